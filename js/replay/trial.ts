// One broken link in one running test: what is known so far, and what is noted.
import type { CallSite } from '../flow/call-site.js';
import type { TestScope } from '../flow/scope.js';
import type { Link, Sighting, SourcePlace, Swap, SwapCase, TestRef } from '../generated/messages.js';
import { MASK, unmasked } from '../patterns.js';
import { fromRoot, note, plan } from '../flow/replay-plan.js';

/** Helpers are rarely nested deeper, and each note repeats its callers. */
const MOST_CALLERS = 12;

/** Whether two pieces of a link are equal. `fitsMasked` compares a text with one that redaction has masked. */
function fits(piece: unknown, old: unknown, fitsMasked: (text: string, masked: string) => boolean): boolean {
  if (typeof piece === 'string' && typeof old === 'string' && MASK.test(old))
    return piece === old || fitsMasked(piece, old);
  // An empty option may be spelled out on one side and left out on the other.
  const [ours, theirs] = [piece ?? {}, old ?? {}] as [Record<string, unknown>, Record<string, unknown>];
  if (typeof ours !== 'object' || typeof theirs !== 'object') return piece === old;
  return Object.keys({ ...ours, ...theirs }).every((key) => fits(ours[key], theirs[key], fitsMasked));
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
  /** The stacks of the look-ups that have gone on with it. */
  readonly swappedFrom = new Set<string>();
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

  /** Whether `link` is the broken one. At a listed place, any text fits where redaction has masked some. */
  isOld(link: Link, isListed = false, old = this.swap.old): boolean {
    return fits(link, old, (text, masked) =>
      isListed ? new RegExp(unmasked(masked), 's').test(text) : this.scope.native.redact(text) === masked,
    );
  }

  /** Whether `links` begin with the broken one, and go on with those that its candidate replaces too. */
  begins([first, ...rest]: Link[], isListed = false): boolean {
    const { candidates, following } = this.swap;
    const replaced = following.slice(0, (candidates[this.candidate]?.replaces ?? 1) - 1);
    const isThere = (old: Link, index: number) => !!rest[index] && this.isOld(rest[index], isListed, old);
    return this.isOld(first!, isListed) && replaced.every(isThere);
  }

  /** Whether a repair is known to change the call at `place`. */
  lists(place: SourcePlace | null): boolean {
    const file = place && fromRoot(place.file);
    return this.swap.places.some(
      (it) => it.line === place?.line && it.column === place.column && it.file === file,
    );
  }

  note({ place, callers }: CallSite, sighting: Sighting): void {
    const inProject = (it: SourcePlace) => ({ ...it, file: fromRoot(it.file) });
    const origin = {
      place: place && inProject(place),
      callers: callers.slice(0, MOST_CALLERS).map(inProject),
    };
    note({ test: this.test, event: { kind: 'seen', swap: this.swap.id, ...origin, sighting } });
  }
}

/** The trials of one test. */
export class Trials {
  readonly all: Trial[];

  constructor(scope: TestScope) {
    this.all = plan().swaps.map((swap) => new Trial(swap, scope));
  }

  /** The trial of the first of `links`, which is written at `place`, if it is a broken one. */
  of(links: Link[], place: SourcePlace | null): Trial | undefined {
    // The callers of one helper may have a swap each. This test's own comes first, and then the latest.
    const listed = this.all.filter((trial) => trial.lists(place)).reverse();
    listed.sort((a, b) => Math.sign(b.cases.length) - Math.sign(a.cases.length));
    return (
      listed.find((trial) => trial.begins(links)) ??
      listed.find((trial) => trial.begins(links, true)) ??
      this.all.find((trial) => trial.cases.length > 0 && trial.begins(links))
    );
  }
}
