// One try at making a chain work again: stage by stage, through earlier heals or the resolver.
import type { Assurance, Judgement, Link, Miss, Verdict } from '../generated/messages.js';
import type { ProbeWishes } from '../page/messages.js';
import { acts, type LocatorCall } from './call.js';
import { healsOf, startsWith, workingStandIn } from './heals.js';
import { elementsOf, NoAnswer, probe, show, type Seen } from './probe.js';
import type { Heal, TestScope } from './scope.js';
import type { Stage } from './stage.js';

/** What could stand in for a chain. Nothing is logged or remembered before `commit`. */
export interface HealedChain {
  /** Missing if a link found no stand-in. Those before it may have. */
  chain?: Link[];
  assurances: Assurance[];
  /** Whether the element takes a password or a one-time code. */
  isSecret: boolean;
  /** Whether the step must have its recorded effect. */
  isHeld: boolean;
  commit(): void;
}

/** The stand-in for one stage. Its chain includes the stages before it. */
interface HealedStage extends Pick<HealedChain, 'isSecret' | 'isHeld' | 'commit'> {
  chain: Link[];
  assurance: Assurance;
}

/** What the state machine allows this try. */
interface Allowed {
  judge: boolean;
  last: boolean;
}

const sorted = (nodes: number[]) => nodes.toSorted((a, b) => a - b).join();

function joined(stages: HealedStage[], chain: Link[] | undefined): HealedChain {
  return {
    chain,
    assurances: stages.map(({ assurance }) => assurance),
    isSecret: stages.some(({ isSecret }) => isSecret),
    isHeld: stages.some(({ isHeld }) => isHeld),
    commit: () => stages.splice(0).forEach(({ commit }) => commit()),
  };
}

export class ChainHealer {
  /** The first link of the locator chain that matched nothing and got no stand-in. */
  failedLink: Stage;
  readonly verdicts = new Map<Stage, Verdict>();
  private readonly element: Stage;

  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall,
    private readonly stages: Stage[],
  ) {
    this.failedLink = this.element = stages.at(-1)!;
  }

  /** Whether a link of the chain has healed before, in this test, in one that passed in this run, or in this replay. */
  get hasHealed(): boolean {
    return this.stages.some((stage) => stage.known.hasHealed);
  }

  /** Whether nothing can stand in, whatever the page shows. A heal that the test has in use still can. */
  get isRefused(): boolean {
    return this.element.known.isRefused && !this.stages.some((stage) => this.healsOf(stage).length > 0);
  }

  /** Looks for a chain that finds the recorded element now, where the test's own finds nothing. */
  async heal(allowed: Allowed): Promise<HealedChain> {
    const healed: HealedStage[] = [];
    if (!allowed.judge && !this.hasHealed) return joined(healed, undefined);
    let prefix = this.call.links.slice(0, this.stages[0]!.start);
    for (const stage of this.stages) {
      const own = [...prefix, ...stage.links];
      const isKnownToMiss = !stage.isContainer && startsWith(own, this.call.links);
      const isThere = !isKnownToMiss && (await this.probe(own)).count > 0;
      const found = isThere
        ? undefined
        : ((await this.reuse(stage, prefix)) ?? (await this.resolve(stage, prefix, allowed)));
      if (!isThere && !found) {
        this.failedLink = this.verdicts.has(stage) ? stage : this.element;
        const alone = this.mayBypass(stage) ? await this.bypass(stage, prefix, allowed) : undefined;
        return joined(alone ? [...healed, alone] : healed, alone?.chain);
      }
      if (found) healed.push(found);
      prefix = [...(found?.chain ?? own), ...(stage.isFrame ? [{ kind: 'enterFrame' as const }] : [])];
    }
    return joined(healed, prefix);
  }

  /** Looks for the recorded one among the several elements that the locator now matches. */
  async singleOut(): Promise<HealedChain> {
    const { call, element } = this;
    const seen = await this.probe(call.links, { snapshot: 'fresh' });
    const judgement = this.judge(element, seen, { several: seen.nodes.filter((node) => node >= 0) });
    const found =
      judgement && (await this.verify(element, element, call.links.slice(0, element.start), judgement, seen));
    return joined(found ? [found] : [], found?.chain);
  }

  private probe(chain: Link[], wishes?: ProbeWishes): Promise<Seen> {
    return probe(this.scope, this.call.driver, chain, wishes);
  }

  private healsOf(stage: Stage): Heal[] {
    if (this.scope.heals.length === 0) return [];
    return healsOf(this.scope, this.call.driver, stage.known.page, this.call.links, stage.start);
  }

  private async reuse(stage: Stage, prefix: Link[], broken = stage): Promise<HealedStage | undefined> {
    const { caseId, recorded } = stage.recall();
    const isOfList = (chain: Link[]) => chain.length < stage.end && startsWith(stage.chain, chain);
    for (const heal of this.healsOf(broken)) {
      const isOfThisElement = recorded && heal.caseId === caseId;
      if (!isOfThisElement && !(heal.isList && isOfList(heal.chain))) continue;
      const found = await workingStandIn(this.scope, this.call.driver, heal, prefix);
      if (!found) continue;
      const { link, replaces } = found.standIn;
      const chain = [...prefix, link, ...stage.chain.slice(broken.start + replaces)];
      if (isOfThisElement && !(await this.mayReuse(stage, chain))) continue;
      const commit = () => stage.close({ kind: 'reused', writtenAt: broken.writtenAt });
      return { chain, assurance: 'proven', isSecret: found.seen.secret, isHeld: heal.isHeld, commit };
    }
    return undefined;
  }

  /** A check needs its element in the recorded state each time, not only when it healed. */
  private async mayReuse(stage: Stage, chain: Link[]): Promise<boolean> {
    if (!stage.isOpen || (acts(this.call) && !stage.isContainer)) return true;
    const seen = await this.probe(chain, { snapshot: 'fresh' });
    const [node = -1] = seen.nodes;
    return (
      stage.isOpen &&
      node >= 0 &&
      show(this.scope, seen) &&
      this.scope.native.mayReuse(stage.id, node, seen.element)
    );
  }

  /** A wrapper may simply be gone. What a test checks about a container must not be dropped with it. */
  private mayBypass(container: Stage): boolean {
    const dropped = this.stages.slice(this.stages.indexOf(container), -1);
    const verdict = this.verdicts.get(container);
    const isObjectedTo = verdict?.question || verdict?.rulings.some(({ limit }) => limit === 'FAIL');
    const checksNothing = !isObjectedTo && dropped.every(({ links }) => links.length === 1);
    return (
      dropped.length > 0 && !dropped.some(({ isFrame }) => isFrame) && (acts(this.call) || checksNothing)
    );
  }

  /** Finds the element without its container. That is never better than `MID`, so it waits for the last try. */
  private async bypass(container: Stage, prefix: Link[], allowed: Allowed): Promise<HealedStage | undefined> {
    const reused = await this.reuse(this.element, prefix, container);
    const found =
      reused ?? (allowed.last ? await this.resolve(this.element, prefix, allowed, container) : undefined);
    const isProposed = (stage: Stage) => !!this.verdicts.get(stage)?.question;
    if (isProposed(this.element) && !isProposed(container)) this.failedLink = this.element;
    return found;
  }

  /** Asks the resolver for `stage`, to replace the links from `broken` on. */
  private async resolve(stage: Stage, prefix: Link[], allowed: Allowed, broken = stage) {
    if (!allowed.judge || !stage.isOpen || stage.recall().isRefused) return undefined;
    const isFiltered = broken === stage && stage.links.length > 1;
    const narrowed = isFiltered && (await this.probe([...prefix, stage.links[0]!])).count > 0;
    const inside = elementsOf(prefix);
    const seen = await this.probe(inside, { snapshot: 'fresh' });
    const within = inside === prefix && seen.count === 1 && seen.nodes[0]! >= 0 ? seen.nodes[0] : null;
    const judgement = this.judge(stage, seen, { narrowed, within }, broken);
    return judgement && this.verify(stage, broken, prefix, judgement, seen);
  }

  /** The judgement, if it has stand-ins. */
  private judge(stage: Stage, seen: Seen, miss: Miss, broken = stage): Judgement | undefined {
    if (!stage.isOpen || !show(this.scope, seen) || stage.recall().isRefused) return undefined;
    const nextWrittenAt = this.call.origins[broken.start + 1]?.place ?? null;
    const place = { brokenLink: broken.start, writtenAt: broken.writtenAt, nextWrittenAt };
    const judgement = this.scope.native.judge(stage.id, { ...miss, ...place, reached: seen.reached });
    if (judgement) this.verdicts.set(stage, judgement.verdict);
    return judgement?.standIns.length ? judgement : undefined;
  }

  /** An uncertain container must prove itself by what is in it. */
  private async isHollow(stage: Stage, chain: Link[], { mustHoldTheRest }: Judgement): Promise<boolean> {
    if (!stage.isContainer || stage.isFrame || !mustHoldTheRest) return false;
    return (await this.probe([...chain, this.call.links[stage.end]!])).count === 0;
  }

  /** Takes the first stand-in that finds, in the browser, exactly what the resolver chose. */
  private async verify(
    stage: Stage,
    broken: Stage,
    prefix: Link[],
    judgement: Judgement,
    seen: Seen,
  ): Promise<HealedStage | undefined> {
    const { scope, call } = this;
    const { verdict, isHeld, assurance, takesFirst } = judgement;
    for (const [index, { link, replaces }] of judgement.standIns.entries()) {
      const chain = [...prefix, link, ...stage.chain.slice(broken.start + replaces)];
      const found = await this.probe(chain, { nodesIn: seen.snapshot?.name }).catch((fault) => {
        if (!(fault instanceof NoAnswer)) throw fault;
      });
      if (!found || sorted(takesFirst ? found.nodes.slice(0, 1) : found.nodes) !== sorted(verdict.chosen))
        continue;
      if (await this.isHollow(stage, chain, judgement)) {
        scope.native.overrule(stage.id, 'hollow', 'the likeliest container does not hold the element');
        return undefined;
      }
      scope.native.dropStandIns(stage.id, index);
      const { element, secret: isSecret } = found;
      const commit = () => {
        const { page, caseId } = stage.known;
        const event = stage.close({ kind: 'healed', element });
        if (event) scope.host.announce?.(event, call.site);
        const isList = stage.isContainer ? verdict.chosen.length > 1 : !!call.use.list;
        const standIns = judgement.standIns.slice(index);
        const heal = {
          page,
          caseId,
          chain: stage.chain,
          brokenLink: broken.start,
          standIns,
          element,
          isList,
          takesFirst,
        };
        const { root, handle } = call.driver;
        if (scope.options.mode !== 'capture') scope.heals.push({ ...heal, isHeld, root, handle });
      };
      return assurance ? { chain, assurance, isSecret, isHeld, commit } : undefined;
    }
    const detail = 'no selector finds the candidate with the filters and position that the test wrote';
    scope.native.overrule(stage.id, 'no-selector', detail);
    return undefined;
  }
}
