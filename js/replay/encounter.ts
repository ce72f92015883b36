// One look-up meets one broken link: decides whether the test goes on with it or with a candidate.
import { now, sleep } from '../flow/clock.js';
import type { Errand } from '../flow/errand.js';
import { elementsOf, NoAnswer, probe, show, type Seen } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import { selects } from '../flow/stage.js';
import type { Finding, Link, StandIn, Sighting, SourcePlace, SwapCase } from '../generated/messages.js';
import type { ProbeWishes } from '../page/messages.js';
import { inquire } from './plan.js';
import type { Trial } from './trial.js';

const POLL_MS = 100;
/** How long to wait where neither the call nor its test has a limit. */
const LONGEST_WAIT_MS = 30_000;
/** Left for the test to fail by itself, before its runner ends it. */
const MARGIN_MS = 500;

/** A candidate, the old link, or the old link after its time has been spent in waiting. */
export type Choice = StandIn | 'old' | 'spent';

export class Encounter {
  /**
   * @param prefix The links before the broken one, with earlier swaps made.
   * @param rest The broken link and those after it.
   */
  constructor(
    private readonly scope: TestScope,
    private readonly errand: Errand<unknown>,
    private readonly trial: Trial,
    private readonly prefix: Link[],
    private readonly rest: Link[],
    private readonly place: SourcePlace | null,
  ) {}

  async choose(): Promise<Choice> {
    const { trial, errand } = this;
    const isListed = trial.lists(this.place);
    if (!errand.passive && trial.pending.length > 0 && (isListed || !trial.accepted)) return this.prove();
    // Elsewhere in the test, the link is the same locator only on the page where it was proven.
    if (trial.swap.candidates.length === 0 || !(isListed || trial.accepted?.page === this.page)) return 'old';
    const isSure = errand.passive || (isListed && trial.accepted);
    if (!isSure && !(await this.until(() => this.findsAny(this.stageLength)))) return 'spent';
    return this.follow();
  }

  private get page(): string {
    return this.errand.driver.url().split('?')[0]!;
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
    return [...this.prefix, link, ...this.rest.slice(replaces, span)];
  }

  private note(sighting: Sighting): void {
    this.trial.note(this.place, sighting);
  }

  /** A selector that the browser refuses finds nothing. */
  private probe(chain: Link[], wishes?: ProbeWishes): Promise<Seen | undefined> {
    return probe(this.scope, this.errand.driver, chain, wishes).catch((fault) => {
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

  /** Tries for as long as the test's own call would wait. */
  private async until<Result>(attempt: (isLastTry: boolean) => Promise<Result>): Promise<Result> {
    const { timeout, signal } = this.errand;
    const timeLeft = (this.scope.host.timeLeft?.() ?? Infinity) - MARGIN_MS;
    const deadline = now() + Math.min(timeout === 0 ? LONGEST_WAIT_MS : (timeout ?? 0), timeLeft);
    for (;;) {
      const isLastTry = now() >= deadline || !!signal?.aborted || !this.scope.isOpen;
      const result = await attempt(isLastTry);
      if (result || isLastTry) return result;
      await sleep(POLL_MS);
    }
  }

  /** Goes on with the candidate in use, unless the old link finds something. */
  private async follow(): Promise<Choice> {
    const oldWins =
      !this.trial.accepted?.overridesOld && (await this.probe(this.oldChain(this.stageLength)))?.count;
    return oldWins ? this.keepOld(null) : this.swap();
  }

  private swap(): StandIn {
    const { candidate, swap } = this.trial;
    this.note({ kind: 'swapped', candidate, passive: !!this.errand.passive });
    return swap.candidates[candidate]!;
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
    const choice = await this.until(async (isLastTry) => {
      let mayGoOn = false;
      for (const wanted of trial.pending) {
        // At the end the judge also sees a page on which nothing was found, where the resolver may yet heal.
        const answer = (isLastTry || (await this.findsAny(wanted.span))) && (await this.judge(wanted));
        if (!answer) continue;
        const { finding, oldFindsAny } = answer;
        if (finding.kind === 'oldIsIt') {
          trial.settle(wanted);
          return this.keepOld(wanted);
        }
        // A later step through a call that is proven needs no second proof.
        mayGoOn ||= oldFindsAny || !!trial.accepted;
        if (finding.kind !== 'broken') continue;
        const judged: Sighting = { ...finding, kind: 'judged', case: wanted.id };
        const candidate =
          finding.flaws[trial.candidate] === null ? trial.candidate : finding.flaws.indexOf(null);
        if (candidate < 0) {
          refusals.set(wanted, judged);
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
    const finding = inquire({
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
