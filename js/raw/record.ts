// Tells a test's scope what its raw look-ups found, after the fact.
import { textOf } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import type { Ask, Link, LookUp, SourcePlace } from '../generated/messages.js';
import type { Query, RawLookUp } from '../page/watcher/messages.js';

/** A query on an element is filed as a chain that starts at that element. */
export function chainOf({ selector, isInElement }: Pick<Query, 'selector' | 'isInElement'>): Link[] {
  return [...(isInElement ? [':scope'] : []), selector].map((text) => ({ kind: 'selector', selector: text }));
}

/** What the test does with the result is unknown, so whatever the selector demands counts as asserted. */
export function useOf({ method }: Query) {
  return {
    method,
    action: 'assert',
    route: 'query',
    reads: 'anything',
    list: method !== 'querySelector',
  } satisfies LookUp;
}

export interface Batch {
  lookUps: RawLookUp[];
  /** Where a query is written, unless it turns out not to be the test's. */
  placeOf(query: Query): SourcePlace | undefined;
  /** Whether the code that made the queries ran to its end. */
  succeeded: boolean;
  /** The snapshot that the page was told Node holds. */
  held?: TestScope['held'];
}

export function recordLookUps(scope: TestScope, { lookUps, placeOf, succeeded, held }: Batch): void {
  const texts = new Map(held && [[held.name, held.text]]);
  for (const { sighting } of lookUps) {
    if (sighting?.problem) scope.survive(new Error(sighting.problem));
    const snapshot = sighting?.snapshot;
    const text = snapshot && textOf(snapshot, texts.get(snapshot.patches ?? ''));
    if (text) texts.set(snapshot.name, (scope.held = { name: snapshot.name, text }).text);
  }
  for (const lookUp of lookUps) {
    const place = placeOf(lookUp);
    if (place) recordLookUp(scope, lookUp, place, succeeded, texts);
  }
}

function recordLookUp(
  { native, host }: TestScope,
  lookUp: RawLookUp,
  writtenAt: SourcePlace,
  succeeded: boolean,
  texts: Map<string, string>,
): void {
  const { sighting, url } = lookUp;
  const [chain, use] = [chainOf(lookUp), useOf(lookUp)];
  const ask: Ask = {
    lookUp: { ...use, chain, dialect: 'dom' },
    usedAt: writtenAt,
    filedAs: host.sharedTitle?.() ?? null,
    takesFirst: true,
  };
  const id = native.open(ask);
  if (id === null) return;
  const { recorded, isRefused } = native.recall(id, url);
  const show = (): boolean => {
    const name = sighting?.snapshot?.name ?? '';
    const isWhole = texts.has(name) && !sighting?.nodes.includes(-1);
    if (isWhole) native.show(name, texts.get(name)!);
    return isWhole;
  };
  if (lookUp.isHit && sighting) {
    const { element, line, count, nodes, visible } = sighting;
    const isNew = native.noteHit(id, { element, line: use.list ? `${count} ${line}` : line });
    if (isNew && succeeded && show()) native.record(id, { nodes, visible, writtenAt });
    native.close(id, { kind: 'hit', succeeded });
    return;
  }
  if (!recorded) native.noteAbsence(ask, Array(chain.length).fill(writtenAt), url);
  const within = lookUp.isInElement ? sighting?.nodes[0] : null;
  if (!isRefused && show()) native.judge(id, { brokenLink: chain.length - 1, writtenAt, within });
  native.close(id, { kind: 'rawMissed' });
}
