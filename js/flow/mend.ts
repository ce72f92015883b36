// One try at making a chain work again: stage by stage, through earlier heals or the resolver.
import type { Judgement, Link, Miss, StandIn, Verdict } from '../generated/messages.js';
import { acts, type Errand } from './errand.js';
import { healsOf, workingStandIn, startsWith } from './heals.js';
import { elementsOf, NoAnswer, probe, show, type Seen } from './probe.js';
import type { TestScope } from './scope.js';
import type { Stage } from './stage.js';

/** How far the wait has come. */
export interface Moment {
  /** Whether the resolver may be asked at all. */
  mayJudge: boolean;
  isLastTry: boolean;
  /** The document's revision a moment ago. */
  earlierRevision?: string;
  /** The probe that missed, if it brought a snapshot of the document that chains start in. */
  miss?: Seen;
}

const sorted = (nodes: number[]) => nodes.toSorted((a, b) => a - b).join();

export class Mender {
  /** The stage that the latest try could not get past. */
  blamed: Stage;
  /** Whether the element that it found takes a password or a one-time code. */
  isSecret = false;
  readonly verdicts = new Map<Stage, Verdict>();
  private readonly element: Stage;
  private readonly favourites = new Map<Stage, StandIn | undefined>();

  constructor(
    private readonly scope: TestScope,
    private readonly errand: Errand<unknown>,
    private readonly stages: Stage[],
  ) {
    this.blamed = this.element = stages.at(-1)!;
  }

  /** Whether this test has healed a link of the chain before, which spares a second wait. */
  get followsAHeal(): boolean {
    return this.stages.some((stage) => this.healsOf(stage).length > 0);
  }

  /** A chain that finds the recorded element now, if there is one that may be used. */
  async mend(moment: Moment): Promise<Link[] | undefined> {
    let prefix: Link[] = [];
    for (const stage of this.stages) {
      const own = [...prefix, ...stage.links];
      const isKnownToMiss = !stage.isContainer && startsWith(own, this.errand.links);
      const isThere = !isKnownToMiss && (await this.probe(own)).count > 0;
      const found = isThere
        ? own
        : ((await this.reuse(stage, prefix)) ?? (await this.heal(stage, prefix, moment)));
      if (!found) {
        this.blamed = this.verdicts.has(stage) ? stage : this.element;
        return this.mayBypass(stage) ? this.bypass(stage, prefix, moment) : undefined;
      }
      prefix = stage.isFrame ? [...found, { kind: 'enterFrame' }] : found;
    }
    return prefix;
  }

  /** The chain for the recorded one among the several elements that the locator now matches. */
  async singleOut(): Promise<Link[] | undefined> {
    const { element, errand } = this;
    const seen = await this.probe(errand.links, { snapshot: 'fresh' });
    const judgement = this.judge(element, seen, { several: seen.nodes.filter((node) => node >= 0) });
    return judgement && this.commit(element, element, errand.links.slice(0, element.start), judgement, seen);
  }

  private probe(chain: Link[], wishes?: Parameters<typeof probe>[3]): Promise<Seen> {
    return probe(this.scope, this.errand.driver, chain, wishes);
  }

  private healsOf(stage: Stage) {
    if (this.scope.heals.length === 0) return [];
    return healsOf(this.scope, this.errand.driver, stage.recall().page, this.errand.links, stage.start);
  }

  private async reuse(stage: Stage, prefix: Link[], broken = stage): Promise<Link[] | undefined> {
    const { caseId, recorded } = stage.recall();
    const isOfList = (chain: Link[]) => chain.length < stage.end && startsWith(stage.chain, chain);
    for (const heal of this.healsOf(broken)) {
      const isOfThisElement = recorded && heal.caseId === caseId;
      if (!isOfThisElement && !(heal.isList && isOfList(heal.chain))) continue;
      const found = await workingStandIn(this.scope, this.errand.driver, heal, prefix);
      if (!found) continue;
      const { link, replaces } = found.standIn;
      const chain = [...prefix, link, ...stage.chain.slice(broken.start + replaces)];
      if (isOfThisElement && !(await this.meetsDemands(stage, chain))) continue;
      stage.close({ kind: 'reused', writtenAt: broken.writtenAt });
      this.isSecret = found.seen.secret;
      return chain;
    }
    return undefined;
  }

  /** The state that a locator selects by is an expectation each time, not only when it healed. */
  private async meetsDemands(stage: Stage, chain: Link[]): Promise<boolean> {
    if (!stage.isOpen || (acts(this.errand) && !stage.isContainer)) return true;
    const seen = await this.probe(chain, { snapshot: 'fresh' });
    const holds = (node: number) => node >= 0 && this.scope.native.meetsDemands(stage.id, node);
    return show(this.scope, seen) && seen.nodes.every(holds);
  }

  /** A wrapper may simply be gone. What a test checks about a container must not be dropped with it. */
  private mayBypass(container: Stage): boolean {
    const dropped = this.stages.slice(this.stages.indexOf(container), -1);
    const isRefused = this.verdicts.get(container)?.rulings.some(({ limit }) => limit === 'FAIL');
    const checksNothing = !isRefused && dropped.every(({ links }) => links.length === 1);
    return (
      dropped.length > 0 && !dropped.some(({ isFrame }) => isFrame) && (acts(this.errand) || checksNothing)
    );
  }

  /** Finds the element without its container. That is never better than `MID`, so it waits for the last try. */
  private async bypass(container: Stage, prefix: Link[], moment: Moment): Promise<Link[] | undefined> {
    const reused = await this.reuse(this.element, prefix, container);
    return reused ?? (moment.isLastTry ? this.heal(this.element, prefix, moment, container) : undefined);
  }

  /** Heals `stage`, replacing the links from `broken` on. */
  private async heal(
    stage: Stage,
    prefix: Link[],
    moment: Moment,
    broken = stage,
  ): Promise<Link[] | undefined> {
    if (!moment.mayJudge || !stage.isOpen || stage.recall().bar) return undefined;
    const isFiltered = broken === stage && stage.links.length > 1;
    const narrowed = isFiltered && (await this.probe([...prefix, stage.links[0]!])).count > 0;
    const inside = elementsOf(prefix);
    const seen = moment.miss ?? (await this.probe(inside, { snapshot: 'fresh' }));
    const within = inside === prefix && seen.count === 1 && seen.nodes[0]! >= 0 ? seen.nodes[0] : null;
    const judgement = this.judge(stage, seen, { narrowed, within }, broken);
    if (!judgement || !this.isDue(stage, judgement, seen, moment)) return undefined;
    return this.commit(stage, broken, prefix, judgement, seen);
  }

  /** The judgement, if it heals. */
  private judge(stage: Stage, seen: Seen, miss: Miss, broken = stage): Judgement | undefined {
    if (!show(this.scope, seen) || stage.recall().bar) return undefined;
    const place = { brokenLink: broken.start, writtenAt: broken.writtenAt };
    const judgement = this.scope.native.judge(stage.id, { ...miss, ...place, reached: seen.reached });
    if (judgement) this.verdicts.set(stage, judgement.verdict);
    return judgement?.standIns.length && !judgement.verdict.reason ? judgement : undefined;
  }

  /** `HIGH` is used once the page has settled, and `MID` when no time is left for the original to come. */
  private isDue(stage: Stage, { verdict, standIns }: Judgement, seen: Seen, moment: Moment): boolean {
    const isFavourite = (standIn?: StandIn) => JSON.stringify(standIn) === JSON.stringify(standIns[0]);
    // On a page that never stops moving, the same winner twice is as still as it gets.
    const isSettled = seen.revision === moment.earlierRevision || isFavourite(this.favourites.get(stage));
    this.favourites.set(stage, standIns[0]);
    if (this.errand.driver.traffic.isNavigating) return false;
    const isInUse = this.healsOf(stage).some((heal) => isFavourite(heal.standIns[0]));
    return moment.isLastTry || ((verdict.band === 'HIGH' || isInUse) && isSettled);
  }

  /** An uncertain container must prove itself by what is in it. */
  private async isHollow(stage: Stage, chain: Link[], { verdict }: Judgement): Promise<boolean> {
    if (!stage.isContainer || stage.isFrame || verdict.band === 'HIGH' || verdict.chosen.length > 1)
      return false;
    return (await this.probe([...chain, this.errand.links[stage.end]!])).count === 0;
  }

  /** Takes the first stand-in that finds, in the browser, exactly what the resolver chose. */
  private async commit(stage: Stage, broken: Stage, prefix: Link[], judgement: Judgement, seen: Seen) {
    const { scope, errand } = this;
    const { chosen } = judgement.verdict;
    for (const [index, { link, replaces }] of judgement.standIns.entries()) {
      const chain = [...prefix, link, ...stage.chain.slice(broken.start + replaces)];
      const found = await this.probe(chain, { nodesIn: seen.snapshot?.name }).catch((fault) => {
        if (!(fault instanceof NoAnswer)) throw fault;
      });
      if (!found || sorted(found.nodes) !== sorted(chosen)) continue;
      if (await this.isHollow(stage, chain, judgement)) {
        scope.native.overrule(stage.id, 'hollow', 'the likeliest container does not hold the element');
        return undefined;
      }
      const { page, caseId } = stage.recall();
      const { element } = found;
      this.isSecret = found.secret;
      const event = stage.close({ kind: 'healed', standIn: index, element });
      if (event) scope.host.announce?.(event, errand.site);
      const standIns = judgement.standIns.slice(index);
      const isList = stage.isContainer ? chosen.length > 1 : !!errand.use.list;
      const heal = { page, caseId, chain: stage.chain, brokenLink: broken.start, standIns, element, isList };
      if (scope.options.mode !== 'capture') scope.heals.push({ ...heal, root: errand.driver.root });
      return chain;
    }
    const detail = 'no selector finds the candidate with the filters and position that the test wrote';
    scope.native.overrule(stage.id, 'no-selector', detail);
    return undefined;
  }
}
