// The wait for a look-up's element: what is tried when, and what the test's call then gets.
import type { Link } from '../generated/messages.js';
import { now, Patience, sleep, within } from './clock.js';
import { acts, type Errand, type Plan } from './errand.js';
import type { Refusal } from './explain.js';
import { Mender } from './mend.js';
import { NoAnswer, probe, type Seen } from './probe.js';
import { Recorder } from './record.js';
import type { TestScope } from './scope.js';
import type { Stage } from './stage.js';

const POLL_MS = 250;
/** A page that navigates fails a probe or two. One that fails more is closed, or the selector is invalid. */
const MAX_SILENCES = 3;
/** How long past its own time a look-up waits for a page that is too busy to answer. */
const GRACE_MS = 5_000;
/** Styles and shadow roots can change without a sign, so an unchanged page is still judged this often. */
const REJUDGE_MS = 1_000;
const HEALED_ASSERTION_MS = 1_000;

export class Search {
  private result: 'unknown' | 'hit' | 'missed' | 'healed' = 'unknown';
  private recordsAfterwards = false;
  private readonly element: Stage;
  private readonly patience: Patience;
  private readonly recorder: Recorder;
  private readonly mender: Mender;
  private earlier: Seen | undefined;
  private judged: { revision?: string; at: number } | undefined;

  constructor(
    private readonly scope: TestScope,
    private readonly errand: Errand<unknown>,
    private readonly stages: Stage[],
  ) {
    this.element = stages.at(-1)!;
    const mayWait = errand.timeout !== undefined || !this.isCapturing;
    const primaryMs = mayWait ? scope.options.primarySelectorTimeoutMs : 0;
    this.patience = new Patience(errand.timeout, primaryMs, scope.host.timeLeft?.());
    this.recorder = new Recorder(scope, errand, stages);
    this.mender = new Mender(scope, errand, stages);
  }

  private get isCapturing(): boolean {
    return this.scope.options.mode === 'capture';
  }

  /** Waits until the test's call can be made. It never rejects. */
  async plan(): Promise<Plan> {
    const { errand, patience, scope } = this;
    for (let round = 0, silences = 0; scope.isOpen && !errand.signal?.aborted; round++) {
      const started = now();
      try {
        const plan = await within(Math.max(patience.untilLastTry, 0) + GRACE_MS, this.look(round));
        // Our own slowness never shortens the runner's time.
        if (plan === undefined) return {};
        if (plan !== 'wait') return plan;
        silences = 0;
      } catch (fault) {
        if (!(fault instanceof NoAnswer)) scope.survive(fault);
        const mayPass = fault instanceof NoAnswer && ++silences < MAX_SILENCES && this.result === 'unknown';
        if (!mayPass) return this.earlier ? { timeout: patience.remaining(now() - started) } : {};
        continue;
      }
      await this.pause(now() - started);
    }
    return { timeout: patience.remaining() };
  }

  private async pause(busyMs: number): Promise<void> {
    const { errand, patience } = this;
    const untilFirstTry = this.scope.options.primarySelectorTimeoutMs - patience.elapsed;
    const poll = Math.max(POLL_MS, 2 * busyMs);
    const ms = Math.ceil(Math.min(poll, patience.untilLastTry, untilFirstTry > 0 ? untilFirstTry : Infinity));
    if (ms <= 0) return;
    await (errand.links.length > 0 ? errand.driver.waitFor(errand.links, 'attached', ms) : sleep(ms));
  }

  private async look(round: number): Promise<Plan | 'wait'> {
    const { errand, patience } = this;
    const isLastTry = patience.untilLastTry <= 0;
    const seen = await this.probeOwn(round);
    if (seen.count > 0 && errand.links.length > 0) return this.hit(seen);

    const isBarred = this.element.recall().bar !== null;
    const chain = await this.tryToMend(seen, isBarred, isLastTry);
    this.earlier = seen;
    if (chain && !this.isCapturing) return this.healed(chain);
    const cannotCome = errand.timeout === undefined || errand.links.length === 0;
    if (!isLastTry && !(isBarred && cannotCome)) return 'wait';
    this.result = 'missed';
    return { outlook: 'refused', timeout: patience.remaining() };
  }

  /** Whether a miss now would be judged on the whole document, with no other probe first. */
  private get judgesNextMiss(): boolean {
    const { errand, scope } = this;
    const { primarySelectorTimeoutMs, enableScreenshots } = scope.options;
    const isDue =
      !this.judged && this.patience.elapsed >= primarySelectorTimeoutMs && errand.driver.traffic.isQuiet;
    const isPlain = errand.links.length === 1 && scope.heals.length === 0 && !enableScreenshots;
    return isDue && isPlain && !this.isCapturing && this.element.recall().bar === null;
  }

  /** A look-up that is sure to be recorded or judged gets its snapshot in the same round trip. */
  private probeOwn(round: number): Promise<Seen> {
    const { errand, scope } = this;
    const isNew = scope.options.mode !== 'frozen' && !this.element.recall().recorded;
    const toRecord = isNew && errand.use.action !== 'assert' ? 'ifVisible' : undefined;
    const snapshot = this.judgesNextMiss ? 'ifMissing' : toRecord;
    const chain: Link[] =
      errand.links.length > 0 ? errand.links : [{ kind: 'selector', selector: ':not(*)' }];
    const watch = round > 0 || scope.heals.length > 0 || errand.links.length === 0;
    return probe(scope, errand.driver, chain, { glance: true, watch, snapshot });
  }

  private async tryToMend(seen: Seen, isBarred: boolean, isLastTry: boolean): Promise<Link[] | undefined> {
    const { errand, judged, mender, patience, scope } = this;
    const { followsAHeal } = mender;
    const hasWaited = patience.elapsed >= scope.options.primarySelectorTimeoutMs || errand.links.length === 0;
    const isNews = !judged || judged.revision !== seen.revision || now() - judged.at > REJUDGE_MS;
    const isTime =
      (hasWaited || followsAHeal) && isNews && errand.driver.traffic.isQuiet && !this.isCapturing;
    const mayJudge = !isBarred && (isLastTry || isTime);
    if (!mayJudge && !followsAHeal) return undefined;
    const earlierRevision = this.earlier?.revision;
    // A first judgement on a page that was still changing is repeated as soon as it can be confirmed.
    if (mayJudge && earlierRevision === seen.revision) this.judged = { revision: seen.revision, at: now() };
    return mender.mend({ mayJudge, isLastTry, earlierRevision, miss: seen.snapshot && seen });
  }

  private healed(chain: Link[]): Plan {
    const { errand, patience } = this;
    this.result = 'healed';
    this.scope.host.addTime?.(Math.ceil(patience.elapsed));
    const plan: Plan = { chain, outlook: 'found', isSecret: this.mender.isSecret };
    if (acts(errand) || !errand.timeout) return plan;
    // What an assertion expects must still come in its time.
    return {
      ...plan,
      timeout: Math.max(patience.remaining()!, Math.min(errand.timeout, HEALED_ASSERTION_MS)),
    };
  }

  private async hit(seen: Seen): Promise<Plan> {
    const { errand, patience, recorder } = this;
    const isAmbiguous = seen.count > 1 && errand.strict && !errand.use.list;
    if (isAmbiguous && acts(errand)) return this.amongSeveral();
    this.result = 'hit';
    const isNew = isAmbiguous || recorder.sight(this.element, seen);
    let hasWaited = this.earlier !== undefined;
    if (errand.use.action === 'assert') {
      // The state worth remembering is the one in which the assertion holds.
      this.recordsAfterwards = isNew;
    } else if (isNew && !isAmbiguous) {
      if (
        errand.use.needsVisible &&
        !seen.visible &&
        errand.timeout !== undefined &&
        patience.untilLastTry >= 1
      ) {
        await errand.driver.waitFor(errand.links, 'visible', Math.ceil(patience.untilLastTry));
        hasWaited = true;
      }
      await recorder.recordElement(seen);
    }
    if (!this.recordsAfterwards) await recorder.recordContainers(isNew);
    return {
      outlook: 'found',
      isSecret: seen.secret,
      timeout: hasWaited ? patience.remaining(POLL_MS) : undefined,
    };
  }

  private async amongSeveral(): Promise<Plan> {
    if (this.element.recall().bar) return {};
    const chain = await this.mender.singleOut();
    if (chain && !this.isCapturing) return this.healed(chain);
    this.result = 'missed';
    return { outlook: 'refused' };
  }

  /** Ends the look-up after the test's call. Gives the refusal, if there was one. */
  async end(succeeded: boolean): Promise<Refusal | undefined> {
    const { recorder, scope } = this;
    if (this.recordsAfterwards) {
      const recorded = recorder.recordElement().then(() => recorder.recordContainers(true));
      await within(GRACE_MS, recorded).catch((fault) => fault instanceof NoAnswer || scope.survive(fault));
    }
    return this.close(succeeded);
  }

  /** Only the first call has an effect. */
  close(succeeded: boolean): Refusal | undefined {
    const { errand, recorder, scope } = this;
    // A call that waits and still succeeds found its element at the last moment.
    const isMiss = this.result === 'missed' && (!succeeded || errand.timeout === undefined);
    return scope.safely(() => {
      const refusal = isMiss ? this.mender.blamed.close({ kind: 'missed' }) : null;
      for (const stage of this.stages) {
        const isHit = this.result === 'hit' && recorder.sighted.has(stage);
        stage.close(isHit ? { kind: 'hit', succeeded } : { kind: 'skipped' });
      }
      if (refusal && refusal.reason !== 'no_fingerprint') scope.host.announce?.(refusal, errand.site);
      const candidates = this.mender.verdicts.get(this.mender.blamed)?.candidates ?? [];
      return refusal ? { ...refusal, candidates } : undefined;
    });
  }
}
