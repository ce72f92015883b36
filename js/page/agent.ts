// The part of self-heal that lives in a document. It answers probes, and changes nothing there
// but to close an overlay that the config lists, and to scroll where Puppeteer is about to.
import { Blockers } from './blockers.js';
import { collect, glance, isVisible } from './collector.js';
import { dom } from './collector/dom.js';
import { controlFlags, SECRET } from './collector/state.js';
import { AGENT_KEY, type ProbeRequest, type Sighting } from './messages.js';

interface Taken {
  name: string;
  revision: string;
  elements: Element[];
}

/** Look-ups that heal at the same time each check their selectors against a snapshot of their own. */
const KEPT_SNAPSHOTS = 4;
const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

class Agent {
  readonly blockers = new Blockers();
  private scope = '';
  private reached: Element[] = [];
  private snapshots: Taken[] = [];
  private serial = 0;
  private changes = 0;
  private isWatching = false;
  private problem: string | undefined;
  // It stops at the first change, so a busy page pays for one record and no more.
  private readonly observer = new MutationObserver(() => this.stopWatching());

  constructor(private readonly documentName: string) {}

  probe(matches: Element[], request: ProbeRequest): Sighting {
    if (request.scope !== this.scope) {
      [this.scope, this.reached, this.snapshots, this.problem] = [request.scope, [], [], undefined];
    }
    const first = matches[0];
    const sighting: Sighting = {
      count: matches.length,
      element: first ? this.nameOf(first) : '',
      glance: first && request.glance ? glance(first, request.options) : '',
      visible: !!first && isVisible(first),
      secret: !!first && (controlFlags(first, dom().tag(first)) & SECRET) !== 0,
      revision: this.revision(!!request.watch),
      nodes: [],
      reached: [],
    };
    const isWanted = { fresh: !!first, reuse: !!first, ifVisible: sighting.visible, ifMissing: !first };
    const wantsSnapshot = request.snapshot && isWanted[request.snapshot];
    const earlier = this.snapshots.filter(({ name }) => name === request.nodesIn)[0];
    const taken = wantsSnapshot ? this.snapshot(first, request, sighting) : earlier;
    if (taken) sighting.nodes = placesOf(matches, taken.elements);
    return sighting;
  }

  private nameOf(element: Element): string {
    const index = this.reached.indexOf(element);
    return `${this.documentName}:${index < 0 ? this.reached.push(element) - 1 : index}`;
  }

  private stopWatching(): void {
    this.observer.disconnect();
    this.isWatching = false;
  }

  private revision(watch: boolean): string {
    if (this.isWatching && this.observer.takeRecords().length > 0) this.stopWatching();
    if (!this.isWatching) this.changes++;
    if (!this.isWatching && watch) {
      this.observer.observe(document, EVERY_CHANGE);
      this.isWatching = true;
    }
    return `${this.documentName}:${this.changes}`;
  }

  private snapshot(first: Element | undefined, request: ProbeRequest, sighting: Sighting): Taken | undefined {
    const revision = (sighting.revision = this.revision(true));
    const held = this.snapshots.filter(({ name }) => name === request.held)[0];
    const isFresh = request.snapshot === 'fresh' || !first;
    // The observer does not see into shadow roots.
    if (!isFresh && held?.revision === revision && dom().root(first) === document) {
      sighting.snapshot = { name: held.name };
      return held;
    }
    try {
      if (this.problem) throw new Error(this.problem);
      const { text, elements } = collect(document, request.options);
      const taken = { name: `${this.documentName}:${++this.serial}`, revision, elements };
      this.snapshots = [taken].concat(this.snapshots.slice(0, KEPT_SNAPSHOTS - 1));
      sighting.snapshot = { name: taken.name, text };
      for (const element of isFresh ? this.reached : []) {
        const node = element.isConnected ? elements.indexOf(element) : -1;
        if (node >= 0) sighting.reached.push({ element: this.nameOf(element), node });
      }
      return taken;
    } catch (error) {
      // Finding out that a page is too large takes long, so it is found out once.
      sighting.problem = this.problem = (error as Error).message;
      return undefined;
    }
  }
}

/** Matches mostly come in document order, so the search goes on from the previous one. */
function placesOf(matches: Element[], elements: Element[]): number[] {
  let previous = 0;
  return matches.map((match) => {
    const onward = elements.indexOf(match, previous);
    const place = onward < 0 ? elements.indexOf(match) : onward;
    previous = Math.max(place, 0);
    return place;
  });
}

// Node names the document: a page may have replaced `Math.random` and the clock.
declare const DOCUMENT_NAME: string;
const key = Symbol.for(AGENT_KEY);
if (!(key in window)) Object.defineProperty(window, key, { value: new Agent(DOCUMENT_NAME) });
