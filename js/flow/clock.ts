// Time, and how a look-up spends it. The functions are taken at load, before a test can fake them.
import { performance } from 'node:perf_hooks';
import * as timers from 'node:timers';

const { setTimeout, clearTimeout } = timers;
export const now: () => number = performance.now.bind(performance);

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Calls `work` after `ms`, unless the returned function is called first. */
export function later(ms: number, work: () => unknown): () => void {
  const timer = setTimeout(work, ms);
  return () => clearTimeout(timer);
}

/** What `work` gives, or `undefined` if it takes longer than `ms`. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** For a call without a timeout in a test without one. */
const LONGEST_WAIT_MS = 30_000;
/** The end of a test's time that is kept for a last try. */
const LAST_TRY_MS = 3_000;
const TAIL_MS = 250;

/** The time that one look-up has. */
export class Patience {
  private readonly started = now();
  /** When the resolver gets its last try, in ms from the start. */
  private readonly limit: number;

  constructor(
    private readonly timeout: number | undefined,
    primaryMs: number,
    testTimeLeft: number | undefined,
  ) {
    const own = timeout === undefined ? primaryMs : timeout > 0 ? timeout - this.tail : Infinity;
    const ofTest =
      testTimeLeft === undefined ? Infinity : testTimeLeft - Math.min(LAST_TRY_MS, testTimeLeft / 3);
    this.limit = Number.isFinite(Math.min(own, ofTest)) ? Math.min(own, ofTest) : LONGEST_WAIT_MS;
  }

  /** The end of the timeout is the runner's, so that it makes its own error. */
  private get tail(): number {
    return Math.min(TAIL_MS, (this.timeout ?? 0) / 4);
  }

  get elapsed(): number {
    return now() - this.started;
  }

  get untilLastTry(): number {
    return this.limit - this.elapsed;
  }

  /** The timeout that is left for the runner, with `extra` for time that was our own doing. */
  remaining(extra = 0): number | undefined {
    if (!this.timeout) return undefined;
    return Math.ceil(Math.min(this.timeout, Math.max(this.timeout - this.elapsed, this.tail, 1) + extra));
  }
}
