// The part of self-heal that lives in a document. It answers probes, and changes nothing there
// but to close an overlay that the config lists, and to scroll where Puppeteer is about to.
// It holds elements only weakly, so that a removed one can be collected.
import type { PageChanges, PageWish } from '../generated/messages.js';
import { Blockers } from './blockers.js';
import { Changes } from './changes.js';
import { collect, isVisible } from './collector.js';
import { allIn, dom } from './collector/dom.js';
import { Earlier, type PlaceOf } from './collector/earlier.js';
import { lineOf } from './collector/line.js';
import { controlFlags, SECRET } from './collector/state.js';
import { collapse } from './collector/text.js';
import { Marks } from './marks.js';
import { AGENT_KEY, type AgentOptions, type ProbeRequest, type Sighting } from './messages.js';

interface Taken {
  name: string;
  revision: string;
  placeOf: PlaceOf;
  /** The name of the whole snapshot that it is, or is a patch of. */
  whole: string;
}

/** Look-ups that heal at the same time each check their selectors against a snapshot of their own. */
const KEPT_SNAPSHOTS = 4;
const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
const { stringify } = JSON;

class Agent {
  readonly blockers = new Blockers();
  private marks: Marks | undefined;
  private step: Changes | undefined;
  private scope = '';
  private readonly reached: WeakRef<Element>[] = [];
  private readonly names = new WeakMap<Element, string>();
  private snapshots: Taken[] = [];
  private earlier: Earlier | undefined;
  private serial = 0;
  private mutations = 0;
  private isWatching = false;
  private problem: string | undefined;
  // It stops at the first change, so a busy page pays for one record and no more.
  private readonly observer = new MutationObserver(() => this.stopWatching());

  constructor(private readonly documentName: string) {}

  /** From now on, sends a sighting of what each of the runner's calls finds. */
  announce(send: (sighting: string) => void, options: AgentOptions): void {
    this.marks ??= new Marks((matches) => {
      try {
        if (matches.length > 0) send(stringify(this.sighting(matches, { line: true, options })));
      } catch {
        // An error here would reach the page's own handlers. Node looks for itself when it hears nothing.
      }
    });
  }

  announceWhenVisible(): boolean {
    this.marks?.tellWhenVisible();
    return true;
  }

  /** What has changed since the latest probe with `followStep`, if that was in this document. */
  changes(_: Element[], { isLast }: { isLast: boolean }): PageChanges | null {
    const report = this.step?.report() ?? null;
    if (isLast) this.step?.stop();
    return report;
  }

  probe(found: Element[], request: ProbeRequest): Sighting {
    if (request.scope !== this.scope) {
      this.earlier?.stop();
      [this.scope, this.snapshots, this.problem, this.earlier] = [request.scope, [], undefined, undefined];
    }
    const matches = request.marked ? this.markedWith(request.marked) : found;
    const [first, sighting] = [matches[0], this.sighting(matches, request)];
    const isWanted = { fresh: !!first, reuse: !!first, ifVisible: sighting.visible };
    const wantsSnapshot = (request.snapshot && isWanted[request.snapshot]) || comesTrue(request.pageWish);
    const earlier = this.snapshots.filter(({ name }) => name === request.nodesIn)[0];
    const taken = wantsSnapshot ? this.snapshot(first, request, sighting) : earlier;
    if (taken) sighting.nodes = matches.map((match) => taken.placeOf(match) ?? -1);
    if (first && request.followStep) {
      this.step?.stop();
      this.step = new Changes(first, request.options.redactSelectors.join());
    }
    return sighting;
  }

  private sighting(matches: Element[], request: Pick<ProbeRequest, 'line' | 'watch' | 'options'>): Sighting {
    const first = matches[0];
    return {
      count: matches.length,
      element: first ? this.nameOf(first) : '',
      line: first && request.line ? lineOf(first, request.options) : '',
      visible: !!first && isVisible(first),
      secret: !!first && (controlFlags(first, dom().tag(first)) & SECRET) !== 0,
      revision: this.revision(!!request.watch),
      nodes: [],
      reached: [],
    };
  }

  private nameOf(element: Element): string {
    if (!this.names.has(element))
      this.names.set(element, `${this.documentName}:${this.reached.push(new WeakRef(element))}`);
    return this.names.get(element)!;
  }

  private markedWith(name: string): Element[] {
    const first = this.reached[Number(name.slice(this.documentName.length + 1)) - 1]?.deref();
    return first?.isConnected && this.names.get(first) === name ? (this.marks?.matchesWith(first) ?? []) : [];
  }

  private stopWatching(): void {
    this.observer.disconnect();
    this.isWatching = false;
  }

  private revision(watch: boolean): string {
    if (this.isWatching && this.observer.takeRecords().length > 0) this.stopWatching();
    if (!this.isWatching) this.mutations++;
    if (!this.isWatching && watch) {
      this.observer.observe(document, EVERY_CHANGE);
      this.isWatching = true;
    }
    return `${this.documentName}:${this.mutations}`;
  }

  private snapshot(first: Element | undefined, request: ProbeRequest, sighting: Sighting): Taken | undefined {
    const revision = (sighting.revision = this.revision(true));
    const held = this.snapshots.filter(({ name }) => name === request.held)[0];
    const isFresh = request.snapshot === 'fresh';
    // The observer does not see into shadow roots.
    if (!isFresh && held?.revision === revision && (!first || dom().root(first) === document)) {
      sighting.snapshot = { name: held.name };
      return held;
    }
    try {
      if (this.problem) throw new Error(this.problem);
      // Only a recording may copy: what is judged, or ties an absence check, must be exact everywhere.
      const mayCopy = request.takesPatch && !isFresh && !request.pageWish && first;
      const isHeld = held && held.whole === this.snapshots[0]?.whole;
      const earlier = mayCopy && isHeld && this.earlier?.prepare(first) ? this.earlier : undefined;
      const { text, placeOf, columns, isPatch } = collect(document, request.options, earlier);
      // Patches grow, since each holds all that has changed since the whole snapshot.
      if (!isPatch || columns.sizes.length > earlier!.columns.sizes.length / 2) this.earlier?.stop();
      if (!isPatch) this.earlier = isFresh ? undefined : new Earlier(columns, placeOf);
      const name = `${this.documentName}:${++this.serial}`;
      const taken = { name, revision, placeOf, whole: isPatch ? held!.whole : name };
      this.snapshots = [taken].concat(this.snapshots.slice(0, KEPT_SNAPSHOTS - 1));
      sighting.snapshot = { name, text, patches: isPatch ? held!.name : undefined };
      for (const element of isFresh ? this.reached.map((it) => it.deref()!) : []) {
        const node = placeOf(element);
        if (node !== undefined) sighting.reached.push({ element: this.nameOf(element), node });
      }
      return taken;
    } catch (error) {
      // Finding out that a page is too large takes long, so it is found out once.
      sighting.problem = this.problem = (error as Error).message;
      return undefined;
    }
  }
}

function comesTrue(wish: PageWish | null | undefined): boolean {
  const says = (text: string | null | undefined, part: string) =>
    collapse(text ?? '')
      .toLowerCase()
      .includes(part.toLowerCase());
  if (wish?.kind === 'ifShows') return says(document.body?.innerText, wish.text);
  if (wish?.kind !== 'unless') return !!wish;
  try {
    return !wish.cues.every(({ selector, text = '' }) =>
      Array.prototype.some.call(
        allIn(document, selector),
        (it: Element) => !text || says(it.textContent, text),
      ),
    );
  } catch {
    // The cue is in the runner's own syntax.
    return true;
  }
}

// Node names the document: a page may have replaced `Math.random` and the clock.
declare const DOCUMENT_NAME: string;
const key = Symbol.for(AGENT_KEY);
if (!(key in window)) Object.defineProperty(window, key, { value: new Agent(DOCUMENT_NAME) });
