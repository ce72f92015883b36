// Tells the addon what a call's own selector found, with the snapshots that it asks for.
import type { ProbeWishes, Sighting } from '../page/messages.js';
import { acts, type LocatorCall } from './call.js';
import { within } from './clock.js';
import { StepEffect } from './effects.js';
import { askAgent, documentOf, NoAnswer, probe, show, type Seen } from './probe.js';
import type { TestScope } from './scope.js';
import type { Stage } from './stage.js';

/** A sighting, and whether the runner's own call gave it. */
type Glimpse = Seen & { isMarked?: boolean };

export class Recorder {
  /** The stages whose element the addon has been told of. */
  readonly hits = new Set<Stage>();
  /** Whether the element takes a password or a one-time code. */
  isSecret = false;
  effect: StepEffect | undefined;
  /** The work that is under way in the page. It never rejects. */
  pending: Promise<unknown> | undefined;
  private latest: Glimpse | undefined;
  private hasActed = false;
  private readonly element: Stage;

  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall,
    private readonly stages: Stage[],
  ) {
    this.element = stages.at(-1)!;
  }

  /** What a probe of the own selector should bring, so that a new recording needs no second one. */
  get wishes(): ProbeWishes {
    const isNew = this.element.recall().wantsElement && this.call.use.action !== 'assert';
    return { line: true, snapshot: isNew ? 'ifVisible' : undefined };
  }

  /** Takes in what the runner says that its call has found. */
  hear(marked: Sighting): void {
    this.see({ ...marked, snapshot: undefined, isMarked: true });
  }

  see(seen: Glimpse): void {
    const { call, element } = this;
    if (!element.isOpen || (seen.count > 1 && call.strict && !call.use.list)) return;
    this.isSecret ||= seen.secret;
    // The state worth remembering is the one in which an assertion holds, which is its last.
    if (call.use.action === 'assert') this.latest = seen;
    else if (!call.use.needsVisible || seen.visible || call.timeout === undefined) this.take(seen);
    else if (seen.isMarked)
      this.queue(() => askAgent(call.driver, documentOf([]), 'announceWhenVisible', null));
  }

  /** Whether a check that has passed has still to be recorded. */
  needsThePage(): boolean {
    const { element, latest } = this;
    const isNew = latest ? this.noteHit(element, latest) : element.known.wantsElement;
    return isNew || !!element.known.pageWish;
  }

  /** Records a check that passed before this recorder was made. */
  async settlePassed(marked: Sighting | undefined): Promise<void> {
    const { call, scope } = this;
    scope.callStarts(false);
    if (marked) this.hear(marked);
    else
      await this.queue(async () => {
        const seen = await probe(scope, call.driver, call.links, this.wishes);
        if (seen.count > 0) this.see(seen);
      });
    await this.settle(true, true);
  }

  /** After the call: completes the recording if its own selector hit, and ends its uses. */
  async settle(isHit: boolean, succeeded: boolean): Promise<void> {
    const { call, element, scope } = this;
    if (isHit) scope.safely(() => this.finish(succeeded));
    const recording = this.pending && within(scope.options.limits.answer, this.pending);
    if (succeeded && !acts(call)) await scope.step?.catchUp(recording);
    await recording;
    scope.safely(() => this.close(isHit, succeeded));
    scope.noteInput(call, this.isSecret || element.known.isSecret || call.use.purpose === 'auth');
  }

  /** Ends the uses of the stages that are still open. */
  close(isHit: boolean, succeeded: boolean): void {
    for (const stage of this.stages) {
      const wasFound = isHit && (stage === this.element || this.hits.has(stage));
      stage.close(wasFound ? { kind: 'hit', succeeded } : { kind: 'skipped' });
    }
  }

  private finish(succeeded: boolean): void {
    const { call, element, latest } = this;
    this.hasActed = acts(call);
    const isCurrent = latest?.isMarked || (latest && !this.noteHit(element, latest));
    if (latest && isCurrent) return this.take(latest);
    if (!latest && (this.hits.has(element) || !succeeded || !element.known.wantsElement || acts(call)))
      return;
    this.queue(() => this.lookAgain());
  }

  /** Records what the check's own locator finds now; with `line`, only if that still describes it. */
  private async lookAgain(line?: string): Promise<void> {
    const seen = await probe(this.scope, this.call.driver, this.call.links, {
      line: true,
      snapshot: 'reuse',
    });
    if (seen.count > 0 && seen.line === (line ?? seen.line))
      await this.complete(seen, this.noteHit(this.element, seen), false);
  }

  private queue(work: () => Promise<unknown>): Promise<unknown> {
    const survive = (fault: unknown) => fault instanceof NoAnswer || this.scope.survive(fault);
    return (this.pending = (this.pending ? this.pending.then(work) : work()).catch(survive));
  }

  /** Answers whether the addon wants a snapshot of it. */
  private noteHit(stage: Stage, { element, line, count }: Seen): boolean {
    if (!stage.isOpen) return false;
    if (!this.hits.has(stage)) stage.recall();
    this.hits.add(stage);
    const isList = stage.isContainer ? count > 1 : this.call.use.list;
    return this.scope.native.noteHit(stage.id, { element, line: isList ? `${count} ${line}` : line });
  }

  private take(seen: Glimpse): void {
    const { call, element, scope } = this;
    const isNew = this.noteHit(element, seen);
    if (!element.isOpen) return;
    const { wantsEffect, hasEffect, pageWish } = element.known;
    const followStep = !this.hasActed && (wantsEffect || (isNew && hasEffect && scope.records));
    if (followStep) this.effect = new StepEffect(scope, call, element.id, call.links);
    const lacksContainer = this.stages.some((stage) => stage.isContainer && stage.recall().wantsElement);
    if (isNew || followStep || pageWish || lacksContainer)
      this.queue(() => this.complete(seen, isNew || lacksContainer, followStep));
  }

  /** A step's call is still running, so all that it may change is taken in the first round trip. */
  private async complete(first: Glimpse, isNew: boolean, followStep: boolean): Promise<void> {
    const { call, element, scope } = this;
    const { pageWish } = element.known;
    const chain = first.isMarked ? documentOf([]) : call.links;
    const wishes = { marked: first.isMarked ? first.element : undefined, line: true, pageWish };
    const isEnough = first.snapshot && !followStep;
    let seen = isEnough
      ? first
      : await probe(scope, call.driver, chain, {
          ...wishes,
          followStep,
          snapshot: isNew ? 'reuse' : undefined,
        });
    if (pageWish && element.isOpen) scope.native.notePage(element.id, show(scope, seen));
    // A check's element may have been drawn again. To a check of its presence it is the same with more content.
    const isOfPresence = call.use.action === 'assert' && call.use.reads === 'presence';
    if (isNew && seen.line !== first.line && first.isMarked && !acts(call))
      return this.lookAgain(isOfPresence ? undefined : first.line);
    if (!isNew || seen.line !== first.line) return;
    if (!this.record(element, seen)) {
      // Hovering can show an element while the DOM stays the same.
      seen = await probe(scope, call.driver, chain, { ...wishes, snapshot: 'fresh' });
      if (seen.line !== first.line || !this.record(element, seen)) return;
    }
    if (scope.records) await this.recordContainers(seen);
  }

  /** Answers `false` if the snapshot is out of date. */
  private record(stage: Stage, seen: Seen): boolean {
    if (seen.count === 0 || !this.noteHit(stage, seen) || !show(this.scope, seen)) return true;
    const nodes = stage.isContainer || this.call.use.list ? seen.nodes : seen.nodes.slice(0, 1);
    const hit = { nodes, visible: seen.visible, writtenAt: stage.writtenAt };
    return !nodes.includes(-1) && this.scope.native.record(stage.id, hit);
  }

  private async recordContainers(ofElement: Seen): Promise<void> {
    const { call, scope } = this;
    const node = ofElement.nodes[0] ?? -1;
    for (const stage of this.stages.slice(0, -1).reverse()) {
      if (!stage.isOpen) return;
      stage.recall();
      const isInSnapshot = node >= 0 && show(scope, ofElement);
      if (isInSnapshot && scope.native.recordContainer(stage.id, node, stage.writtenAt)) this.hits.add(stage);
      else
        this.record(stage, await probe(scope, call.driver, stage.chain, { line: true, snapshot: 'reuse' }));
    }
  }
}
