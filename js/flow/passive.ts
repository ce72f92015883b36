// An absence check or a probe. It follows earlier heals and must not pass for free, and heals only if it is polled.
import type { Link } from '../generated/messages.js';
import { entersAFrame, type LocatorCall } from './call.js';
import { ChainHealer, type HealedChain } from './chain-healer.js';
import { now, poll, wholeMs, within } from './clock.js';
import { explain } from './explain.js';
import { followHeals } from './heals.js';
import { documentOf, HANDLE, isOnAHandle, NoAnswer, probe, show } from './probe.js';
import type { TestScope } from './scope.js';
import { askOf, Stage } from './stage.js';

export class PassiveCall<Result> {
  /** Set if the call passes on a locator that finds nothing, in a document that a snapshot describes. */
  private readonly stage: Stage | undefined;
  private readonly page: string | undefined;

  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall<Result>,
  ) {
    const { driver, isEmpty, links } = call;
    this.page = scope.safely(() => scope.native.noteAbsence(askOf(scope, call), this.places, driver.url()));
    const canBeTied = isEmpty && !entersAFrame(links);
    this.stage = canBeTied ? scope.safely(() => Stage.whole(scope, call)) : undefined;
  }

  private get places() {
    return this.call.origins.map((origin) => origin.place);
  }

  async run(): Promise<Result> {
    const { call, scope, stage } = this;
    const chain = scope.heals.length > 0 ? await this.surviving(this.healedChain()) : undefined;
    const isOverdue = !chain && stage && scope.safely(() => this.isOverdue(stage));
    const awaited = isOverdue ? await this.surviving(this.healPolled(stage)) : undefined;
    if (awaited) return call.run({ chain: awaited });
    const marks = call.driver.listen?.(scope.agentOptions);
    const running = call.run({ chain });
    // A check that waits may see its element go.
    const isUntied = stage && call.timeout !== undefined && !stage.known.recorded;
    const before = isUntied ? this.surviving(this.notePage(stage, false)) : undefined;
    let result: Result;
    try {
      result = await running.finally(() => marks?.stop());
    } catch (error) {
      return this.afterFailure(error);
    }
    const stale = stage && (await this.surviving(this.close(stage, before, !call.isEmpty!(result))));
    const failure = stale && (await this.surviving(this.waitForItToGo(stale)));
    if (failure) {
      const error = new Error(`self-heal: ${failure}`);
      explain(error, call);
      throw error;
    }
    await scope.step?.catchUp();
    return result;
  }

  private surviving<Value>(work: Promise<Value>): Promise<Value | undefined> {
    return work.catch((fault) => (fault instanceof NoAnswer ? undefined : this.scope.survive(fault)));
  }

  private async healedChain(): Promise<Link[] | undefined> {
    const { driver, links } = this.call;
    const chain = this.page === undefined ? links : await followHeals(this.scope, driver, this.page, links);
    return JSON.stringify(chain) === JSON.stringify(links) ? undefined : chain;
  }

  private isOverdue(stage: Stage): boolean {
    const isProbe = this.call.timeout === undefined;
    return isProbe && stage.known.recorded && this.scope.native.isOverdue(stage.id, wholeMs(now()));
  }

  /** A probe that the test has long repeated is a wait, and heals as a check does. */
  private async healPolled(stage: Stage): Promise<Link[] | undefined> {
    const { call, scope } = this;
    if ((await probe(scope, call.driver, call.links)).count > 0) return undefined;
    return this.use(await new ChainHealer(scope, call, [stage]).heal({ judge: true, last: true }));
  }

  /** Logs a heal, and gives its chain unless the mode only logs. */
  private use(healed: HealedChain | undefined): Link[] | undefined {
    if (!healed?.chain) return undefined;
    this.scope.safely(healed.commit);
    return this.scope.options.mode === 'capture' ? undefined : healed.chain;
  }

  private async notePage(stage: Stage, hasFound: boolean): Promise<void> {
    const { call, scope } = this;
    const { pageWish } = stage.known;
    if (!pageWish || (pageWish.kind === 'ifFound' && !hasFound)) return;
    const root = isOnAHandle(call.links) ? [HANDLE] : documentOf([]);
    const seen = await probe(scope, call.driver, root, { pageWish });
    const handle = isOnAHandle(root) ? seen.nodes.find((node) => node >= 0) : undefined;
    if (show(scope, seen)) scope.native.notePage(stage.id, true, handle);
  }

  /** Gives a locator for the recorded element, if the call's own has gone stale. */
  private async close(
    stage: Stage,
    before: Promise<unknown> | undefined,
    hasFound: boolean,
  ): Promise<Link[] | null> {
    const { limits } = this.scope.options;
    const after = () => this.notePage(stage, hasFound);
    if (stage.known.pageWish && !(hasFound && stage.known.recorded))
      await within(limits.answer, this.surviving(Promise.resolve(before).then(after)));
    return this.scope.native.closePassive(stage.id, this.places, hasFound);
  }

  /** Gives the test's failure, if the element stays and the test cannot pass without us. */
  private async waitForItToGo(chain: Link[]): Promise<string | null> {
    const { call, scope } = this;
    const [started, { courtesy }] = [now(), scope.options.limits];
    const own = call.timeout ?? 1;
    const timeout = scope.native.isStrictAboutAbsence() ? own : Math.min(own || courtesy, courtesy);
    const isGone = await poll({ timeout, testTimeLeft: scope.host.timeLeft?.() }, async () => {
      const { count, visible } = await probe(scope, call.driver, chain);
      return count === 0 || (!visible && !!call.use.needsVisible);
    });
    scope.host.addTime?.(Math.ceil(now() - started));
    return isGone ? null : scope.native.noteLingering();
  }

  /** A locator that now matches several may be narrowed to the recorded element. */
  private async afterFailure(error: unknown): Promise<Result> {
    const { call, scope, stage } = this;
    const maySingleOut = stage?.known.recorded && call.endingOf?.(error, false) === 'several';
    const healer = maySingleOut ? new ChainHealer(scope, call, [stage]) : undefined;
    const chain = this.use(await (healer && this.surviving(healer.singleOut())));
    if (chain) return call.run({ chain });
    const event = scope.safely(() => stage?.close({ kind: healer ? 'missed' : 'skipped' }));
    if (event) scope.host.announce?.(event, call.site);
    explain(error, call, { refusal: event ? { ...event, candidates: [] } : undefined });
    throw error;
  }
}
