// Time. The functions are taken at load, before a test can fake them.
import { performance } from 'node:perf_hooks';
import * as timers from 'node:timers';
import type { Deadline } from '../generated/messages.js';
import { addon } from '../native.js';

const { setTimeout, clearTimeout } = timers;
export const { setImmediate } = timers;
export const now: () => number = performance.now.bind(performance);

/** Whole ms, as the addon takes them. */
export function wholeMs<Ms extends number | undefined>(ms: Ms): Ms {
  return (ms === undefined ? ms : Math.min(Math.max(Math.ceil(ms), 0), 2 ** 31 - 1) || 0) as Ms;
}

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

/** Repeats `attempt` at the turns that the deadline gives, until it gives something or has had its last. */
export async function poll<Result>(
  { timeout, testTimeLeft }: Deadline,
  attempt: (isLastTry: boolean, elapsed: number) => Promise<Result>,
): Promise<Result> {
  const [started, deadline] = [
    now(),
    { timeout: wholeMs(timeout), testTimeLeft: wholeMs(testTimeLeft ?? undefined) },
  ];
  for (let isLastTry = false; ;) {
    const result = await attempt(isLastTry, wholeMs(now() - started));
    if (result || isLastTry) return result;
    const turn = addon().Wait.turnAfter(deadline, wholeMs(now() - started));
    isLastTry = turn.isLast;
    await sleep(turn.pause);
  }
}
