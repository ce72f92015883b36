// One look-up meets one broken link: decides whether the test goes on with it or with a candidate.
import type { CallSite } from '../flow/call-site.js';
import { now, poll } from '../flow/clock.js';
import { acts, type LocatorCall } from '../flow/call.js';
import { elementsOf, NoAnswer, probe, show, type Seen } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import { selects } from '../flow/stage.js';
import type { Finding, Link, StandIn, Sighting, SwapCase } from '../generated/messages.js';
import type { ProbeWishes } from '../page/messages.js';
import { inquire, isWaitedOut, noteWaitedOut } from '../flow/replay-plan.js';
import type { Trial } from './trial.js';

/** A candidate, the old link, or the old link after its time has been spent in waiting. */
export type Choice = StandIn | 'old' | 'spent';

export class Encounter {
  /**
   * @param prefix The links before the broken one, with earlier swaps made.
   * @param rest The broken link and those after it.
   */
  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall<unknown>,
    private readonly trial: Trial,
    private readonly prefix: Link[],
    private readonly rest: Link[],
    private readonly origin: CallSite,
  ) {}

  async choose(): Promise<Choice> {
    const { trial, call } = this;
    const isListed = trial.lists(this.origin.place);
    const isUnproven = trial.pending.length > 0 && (isListed || !trial.accepted);
    if (isUnproven && (!call.passive || (await this.failsOnSeveral()))) return this.prove();
    // Elsewhere in the test, the link is the same locator only on the page where it was proven.
    if (trial.swap.candidates.length === 0 || !(isListed || trial.accepted?.page === this.page)) return 'old';
    const isSure = call.passive || (isListed && trial.accepted && trial.swappedFrom.has(this.origin.stack));
    if (!isSure && !(await this.until(() => this.findsAny(this.stageLength)))) return 'spent';
    return this.follow();
  }

  /** A probe may find nothing, so it cannot wait for a proof. One that finds too much has its element there. */
  private async failsOnSeveral(): Promise<boolean> {
    const { strict, use } = this.call;
    return !!strict && !use.list && ((await this.probe(this.oldChain(this.rest.length)))?.count ?? 0) > 1;
  }

  private get page(): string {
    return this.call.driver.url().split('?')[0]!;
  }

  /** The broken link with its filters and position. */
  private get stageLength(): number {
    const next = this.rest.findIndex(
      (link, index) => index > 0 && (selects(link) || link.kind === 'enterFrame'),
    );
    return next < 0 ? this.rest.length : next;
  }

  private oldChain(span: number): Link[] {
    return [...this.prefix, ...this.rest.slice(0, span)];
  }

  private newChain({ link, replaces }: StandIn, span: number): Link[] {
    return [...this.prefix, this.unmasked(link), ...this.rest.slice(replaces, span)];
  }

  /** A candidate may keep typed text of the old link, which the plan has masked. */
  private unmasked(link: Link): Link {
    return this.scope.native.unmask(link, this.trial.swap.old, this.rest[0]!);
  }

  private note(sighting: Sighting): void {
    this.trial.note(this.origin, sighting);
  }

  /** A selector that the browser refuses finds nothing. */
  private probe(chain: Link[], wishes?: ProbeWishes): Promise<Seen | undefined> {
    return probe(this.scope, this.call.driver, chain, wishes).catch((fault) => {
      if (fault instanceof NoAnswer) return undefined;
      throw fault;
    });
  }

  private async findsAny(span: number): Promise<boolean> {
    for (const chain of [
      this.oldChain(span),
      ...this.trial.swap.candidates.map((it) => this.newChain(it, span)),
    ]) {
      if ((await this.probe(chain))?.count) return true;
    }
    return false;
  }

  /** Tries for as long as the test's own call would wait. A link that has no repair costs that only once. */
  private async until<Result>(attempt: (isLastTry: boolean) => Promise<Result>): Promise<Result | undefined> {
    const [{ timeout: own, signal }, { swap }] = [this.call, this.trial];
    if (own === undefined) return attempt(true);
    const { courtesy } = this.scope.options.limits;
    const isHopeless = swap.candidates.length === 0 && (swap.isWaitedOut || isWaitedOut(swap.id));
    const timeout = isHopeless ? Math.min(own || courtesy, courtesy) : own;
    const ending = await poll({ timeout, testTimeLeft: this.scope.host.timeLeft?.() }, async (isDue) => {
      const isLastTry = isDue || !!signal?.aborted || !this.scope.isOpen;
      const result = await attempt(isLastTry);
      return result || isLastTry ? { result } : undefined;
    });
    if (!ending?.result) noteWaitedOut(swap.id);
    return ending?.result;
  }

  /** For an absence check, at another call of its test: lets the judge see a candidate that finds something. */
  async proveIfThere(): Promise<void> {
    const { trial } = this;
    for (const wanted of trial.pending.filter(({ absent }) => absent)) {
      const answer = (await this.findsAny(wanted.span)) && (await this.judge(wanted));
      if (!answer) continue;
      const { finding, oldFindsAny } = answer;
      if (finding.kind === 'oldIsIt') await this.keepOld(wanted);
      else if (finding.kind !== 'broken' || oldFindsAny || !finding.flaws.includes(null)) continue;
      else {
        this.note({ ...finding, kind: 'judged', case: wanted.id });
        trial.accepted ??= { candidate: finding.flaws.indexOf(null), page: this.page, overridesOld: false };
      }
      trial.settle(wanted);
    }
  }

  /** Goes on with the candidate in use, unless the old link finds something. */
  private async follow(): Promise<Choice> {
    const oldWins =
      !this.trial.accepted?.overridesOld && (await this.probe(this.oldChain(this.stageLength)))?.count;
    return oldWins ? this.keepOld(null) : this.swap();
  }

  private swap(): StandIn {
    const { candidate, swap, swappedFrom } = this.trial;
    swappedFrom.add(this.origin.stack);
    this.note({ kind: 'swapped', candidate, passive: !!this.call.passive });
    const standIn = swap.candidates[candidate]!;
    return { ...standIn, link: this.unmasked(standIn.link) };
  }

  private async keepOld(found: SwapCase | null): Promise<'old'> {
    const { candidate, swap } = this.trial;
    const standIn = swap.candidates[candidate];
    const span = Math.max(this.stageLength, standIn?.replaces ?? 0);
    const old = await this.probe(this.oldChain(span));
    const fresh = standIn && (await this.probe(this.newChain(standIn, span)));
    const differs = standIn && (fresh?.count !== old?.count || fresh?.element !== old?.element);
    this.note({ kind: 'works', case: found?.id ?? null, differing: differs ? candidate : null });
    return 'old';
  }

  /** Lets the judge see the page before the test acts on a candidate. */
  private async prove(): Promise<Choice> {
    const { trial } = this;
    const refusals = new Map<SwapCase, Sighting>();
    this.note({ kind: 'waiting' });
    const watchEnds = now() + this.scope.options.limits.courtesy;
    const choice = await this.until(async (isLastTry) => {
      // The element of a check may show for so short a time that the test run never looked at it.
      const isWatching = trial.swap.candidates.length === 0 && !acts(this.call) && now() < watchEnds;
      let mayGoOn = false;
      for (const wanted of trial.pending) {
        // At the end the judge also sees a page on which nothing was found, where the resolver may yet heal.
        const answer =
          (isLastTry || isWatching || (await this.findsAny(wanted.span))) && (await this.judge(wanted));
        if (!answer) continue;
        const { finding, oldFindsAny } = answer;
        if (finding.kind === 'oldIsIt') {
          trial.settle(wanted);
          return this.keepOld(wanted);
        }
        // Beside a broken link's element there are others, and one of them may be on the page first.
        const isEarly = finding.kind === 'broken' && !isLastTry;
        // A later step through a call that is proven needs no second proof.
        mayGoOn ||= (oldFindsAny && !isEarly) || !!trial.accepted;
        if (finding.kind !== 'broken') continue;
        const judged: Sighting = { ...finding, kind: 'judged', case: wanted.id };
        const candidate =
          finding.flaws[trial.candidate] === null ? trial.candidate : finding.flaws.indexOf(null);
        if (candidate < 0) {
          const earlier = refusals.get(wanted);
          refusals.set(wanted, {
            ...judged,
            heals: finding.heals || (earlier?.kind === 'judged' && earlier.heals),
          });
          // The element is there, and no wait makes it less destructive.
          if (finding.flaws.some((flaw) => flaw?.kind === 'destructive')) return (this.note(judged), 'spent');
          continue;
        }
        this.note(judged);
        trial.accepted = { candidate, page: this.page, overridesOld: oldFindsAny };
        trial.settle(wanted);
        return this.swap();
      }
      return mayGoOn ? 'unjudged' : undefined;
    });
    if (choice && choice !== 'unjudged') return choice;
    const absent = trial.swap.candidates.map(() => ({ kind: 'absent' as const }));
    for (const wanted of trial.pending) {
      const unseen: Sighting | undefined = choice
        ? undefined
        : { kind: 'judged', case: wanted.id, flaws: absent, evidence: [], heals: false };
      const refusal = refusals.get(wanted) ?? unseen;
      if (refusal) this.note(refusal);
    }
    if (!choice) return 'spent';
    return trial.accepted ? this.follow() : this.keepOld(null);
  }

  /** `undefined` if the page gives no snapshot that holds all that the links find. */
  private async judge({
    id,
    span,
  }: SwapCase): Promise<{ finding: Finding; oldFindsAny: boolean } | undefined> {
    const started = now();
    const inside = elementsOf(this.prefix);
    const page = await this.probe(inside, { snapshot: 'fresh' });
    if (!page || !show(this.scope, page)) return undefined;
    const snapshot = this.scope.native.shownText();
    const nodesOf = async (chain: Link[]) =>
      (await this.probe(chain, { nodesIn: page.snapshot?.name }))?.nodes ?? [];
    const { candidates: standIns, rejected: links, trust } = this.trial.swap;
    const old = await nodesOf(this.oldChain(span));
    const candidates = await Promise.all(standIns.map((standIn) => nodesOf(this.newChain(standIn, span))));
    const rejected = await Promise.all(
      links.map((link) => nodesOf(this.newChain({ link, replaces: 1 }, span))),
    );
    if ([page.nodes, old, ...candidates, ...rejected].flat().includes(-1)) return undefined;
    const within = inside === this.prefix ? page.nodes : [];
    const finding = await inquire({
      case: id,
      trust,
      snapshot,
      within,
      old,
      candidates,
      rejected: rejected.flat(),
    });
    if (finding.kind !== 'broken' || finding.flaws.includes(null)) this.scope.host.addTime?.(now() - started);
    return { finding, oldFindsAny: old.length > 0 };
  }
}
