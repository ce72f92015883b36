// One broken link in one running test: what is known so far, and what is noted.
import type { TestScope } from '../flow/scope.js';
import type { Link, Sighting, SourcePlace, Swap, SwapCase, TestRef } from '../generated/messages.js';
import { MASK, unmasked } from '../patterns.js';
import { fromRoot, note, plan } from './plan.js';

/** Whether two pieces of a link are equal. Where redaction has masked part of `old`, any text fits. */
function fits(piece: unknown, old: unknown): boolean {
  if (typeof piece === 'string' && typeof old === 'string' && MASK.test(old))
    return new RegExp(unmasked(old), 's').test(piece);
  // An empty option may be spelled out on one side and left out on the other.
  const [ours, theirs] = [piece ?? {}, old ?? {}] as [Record<string, unknown>, Record<string, unknown>];
  if (typeof ours !== 'object' || typeof theirs !== 'object') return piece === old;
  return Object.keys({ ...ours, ...theirs }).every((key) => fits(ours[key], theirs[key]));
}

function isSameFile(a: TestRef, b: TestRef): boolean {
  return a.file === b.file && (a.project ?? '') === (b.project ?? '');
}

function isSameTest(a: TestRef, b: TestRef): boolean {
  return isSameFile(a, b) && a.title === b.title;
}

export class Trial {
  /** The candidate that the judge accepted, and the page on which it did. */
  accepted: { candidate: number; page: string; overridesOld: boolean } | undefined;
  private readonly test: TestRef;
  private readonly settled = new Set<SwapCase>();

  constructor(
    readonly swap: Swap,
    private readonly scope: TestScope,
  ) {
    this.test = scope.options.test;
  }

  /** The cases of the test or hook that is running. */
  get cases(): SwapCase[] {
    const isInHook = !!this.scope.host.sharedTitle?.();
    const isOurs = (it: SwapCase) => (it.shared ? isSameFile : isSameTest)(it.test, this.test);
    return this.swap.cases.filter((it) => it.shared === isInHook && isOurs(it));
  }

  /** Those whose element has not been found yet. */
  get pending(): SwapCase[] {
    return this.cases.filter((it) => !this.settled.has(it));
  }

  settle(found: SwapCase): void {
    this.settled.add(found);
  }

  get skips(): boolean {
    return this.swap.skipIn.some((it) => isSameTest(it, this.test));
  }

  /** The candidate in use. Before the judge has spoken it is the best one. */
  get candidate(): number {
    return this.accepted?.candidate ?? 0;
  }

  /** Whether a repair is known to change the call at `place`. */
  lists(place: SourcePlace | null): boolean {
    const file = place && fromRoot(place.file);
    return this.swap.places.some(
      (it) => it.line === place?.line && it.column === place.column && it.file === file,
    );
  }

  note(place: SourcePlace | null, sighting: Sighting): void {
    const inProject = place && { ...place, file: fromRoot(place.file) };
    note({ test: this.test, event: { kind: 'seen', swap: this.swap.id, place: inProject, sighting } });
  }
}

/** The trials of one test. */
export class Trials {
  readonly all: Trial[];

  constructor(scope: TestScope) {
    this.all = plan().swaps.map((swap) => new Trial(swap, scope));
  }

  /** The trial of a link that is written at `place`, if it is a broken one. */
  of(link: Link, place: SourcePlace | null): Trial | undefined {
    const trials = this.all.filter(({ swap }) => fits(link, swap.old));
    return trials.find((trial) => trial.lists(place)) ?? trials.find((trial) => trial.cases.length > 0);
  }
}
