// What a test's own queries found, with the snapshots that Node will need and no others.
import { dom } from '../collector/dom.js';
import { AGENT_KEY, type ProbeRequest, type ProbeWishes, type Sighting } from '../messages.js';
import type { Known, Query, RawLookUp, WatchRequest } from './messages.js';
import { sha256 } from './sha256.js';

/** A loop over a long list is recorded by its first turns. */
const MAX_VISITS = 10;
const MAX_LOOK_UPS = 1_000;
/** Snapshots for new fingerprints get this much, and a tenth of the time since. The rest wait for a later run. */
const SNAPSHOT_ALLOWANCE_MS = 250;
/** As `Scope::note_hit` makes a digest of a line. */
const digestOf = (line: string) => sha256(`${line}\0`).slice(0, 10);

interface Visit {
  lookUp: RawLookUp;
  receiver: Document | Element;
  first: Element | undefined;
  count: number;
}

export class Journal {
  private visits: Visit[] = [];
  private readonly sites = new Map<string, Visit[]>();
  private readonly known: { selector: RegExp; entry: Known }[];
  private readonly started = performance.now();
  private snapshotMs = 0;
  private held: string | undefined;
  /** The snapshot of a miss may yet be dropped, so none is a patch of it. */
  private takesPatch = true;

  constructor(private readonly request: WatchRequest) {
    this.held = request.held;
    this.known = request.known.map((entry) => ({ selector: new RegExp(entry.selector), entry }));
  }

  note(query: Query, receiver: Document | Element, matches: ArrayLike<Element>): void {
    const site = `${query.stack[0]?.line}:${query.stack[0]?.column} ${query.selector}`;
    const earlier = this.sites.get(site) ?? [];
    const [last, first, count] = [earlier[earlier.length - 1], matches[0], matches.length];
    if (last?.receiver === receiver && last.first === first && last.count === count) {
      // The test still waits, so it is the page at the end of its wait that counts.
      if (count === 0) this.forgetPage(last);
      return;
    }
    if (last?.receiver === receiver && last.count === 0) this.drop(earlier.pop()!);
    if (earlier.length >= MAX_VISITS || this.visits.length >= MAX_LOOK_UPS) return;
    const visit: Visit = { lookUp: { ...query, isHit: count > 0 }, receiver, first, count };
    if (count > 0) {
      // The test moves on, and may soon change the page on which it missed.
      this.lookAtMisses();
      if (this.request.reports === 'known' && this.knownAs(query).length === 0) return;
      visit.lookUp.sighting = this.lookAtHit(query, Array.prototype.slice.call(matches));
    }
    this.sites.set(site, earlier.concat(visit));
    this.visits.push(visit);
  }

  close(): RawLookUp[] {
    this.lookAtMisses();
    return this.visits.map(({ lookUp }) => lookUp);
  }

  private drop(visit: Visit): void {
    this.forgetPage(visit);
    this.visits = this.visits.filter((other) => other !== visit);
  }

  /** Later look-ups may share the snapshot, so its text moves to the first of them. */
  private forgetPage({ lookUp }: Visit): void {
    const snapshot = lookUp.sighting?.snapshot;
    lookUp.sighting = undefined;
    if (!snapshot?.text) return;
    const heir = this.visits.filter((other) => other.lookUp.sighting?.snapshot?.name === snapshot.name)[0];
    if (heir) heir.lookUp.sighting!.snapshot = snapshot;
    else if (this.held === snapshot.name) this.held = undefined;
  }

  private knownAs({ selector }: Query): Known[] {
    return this.known.filter((known) => known.selector.test(selector)).map(({ entry }) => entry);
  }

  private probe(matches: Element[], wishes: ProbeWishes): Sighting {
    const { scope, options } = this.request;
    const agent: { probe(matches: Element[], request: ProbeRequest): Sighting } = Reflect.get(
      window,
      Symbol.for(AGENT_KEY),
    );
    const sighting = agent.probe(matches, {
      ...wishes,
      scope,
      options,
      held: this.held,
      takesPatch: this.takesPatch,
    });
    this.held = sighting.snapshot?.name ?? this.held;
    return sighting;
  }

  private lookAtHit(query: Query, matches: Element[]): Sighting {
    const glimpse = this.probe(matches, { line: true });
    const digest = digestOf(
      query.method === 'querySelector' ? glimpse.line : `${matches.length} ${glimpse.line}`,
    );
    const isRecorded = ({ address, digests }: Known) =>
      digests.indexOf(digest) >= 0 && new RegExp(address).test(query.url);
    const now = performance.now();
    const hasTime = this.snapshotMs < SNAPSHOT_ALLOWANCE_MS + (now - this.started) / 10;
    if (!hasTime || this.knownAs(query).some(isRecorded)) return glimpse;
    const sighting = this.probe(matches, { line: true, snapshot: 'reuse' });
    this.takesPatch = true;
    this.snapshotMs += performance.now() - now;
    return sighting;
  }

  /** Only a selector that once found something can be repaired, and only one that still finds nothing. */
  private lookAtMisses(): void {
    for (const { lookUp, receiver } of this.visits) {
      if (lookUp.isHit || lookUp.sighting || this.knownAs(lookUp).length === 0) continue;
      const searched = lookUp.isInElement ? (receiver as Element) : dom().rootElement(document);
      if (!searched?.isConnected || receiver.querySelector(lookUp.selector)) continue;
      this.takesPatch = false;
      lookUp.sighting = this.probe([searched], { snapshot: 'reuse' });
    }
  }
}
