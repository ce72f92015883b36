// What the tests of one process share: the addon's session, the run's name, and the one warning.
import { randomUUID } from 'node:crypto';
import { writeSync } from 'node:fs';
import { performance } from 'node:perf_hooks';
import { addon, type NativeSession } from '../native.js';

const STDERR = 2;
let native: NativeSession | undefined;
let hasWarned = false;
let summarise: (() => void) | undefined;

/** Tells of a fault of ours, once. The test goes on as it would without us. */
export function warn(fault: unknown): void {
  if (hasWarned) return;
  hasWarned = true;
  const message = (fault as Error | undefined)?.message ?? String(fault);
  process.stderr.write(`self-heal: warning: ${message}\n`);
}

/**
 * Makes this the process that ends the run with a summary. Workers inherit the run's name.
 * Where several processes could end it, `claimsSummary` must be true for one of them, once.
 */
export function beginRun(runId: string = randomUUID(), claimsSummary = () => true): void {
  if (summarise || process.env.SELF_HEAL_RUN_IS_SHARED) return;
  const since = new Date(performance.timeOrigin).toISOString();
  process.env.SELF_HEAL_RUN_ID = runId;
  summarise = () => {
    try {
      if (claimsSummary() && !isSwitchedOff()) writeSync(STDERR, session().summary(runId, since));
    } catch {
      // The tests have already warned of whatever is wrong.
    }
  };
  process.once('exit', summarise);
}

/** Prints the summary now, for a process that may be killed before it can exit. */
export function endRun(): void {
  if (!summarise) return;
  process.off('exit', summarise);
  summarise();
}

/** `beginRun`, for a run whose child processes would each begin one of their own. */
export function beginSharedRun(): void {
  beginRun();
  process.env.SELF_HEAL_RUN_IS_SHARED = '1';
}

/** Whether the environment turns self-heal off, whatever the config says. */
export function isSwitchedOff(): boolean {
  return process.env.SELF_HEAL?.trim().toLowerCase() === 'off';
}

export function session(): NativeSession {
  if (!process.env.SELF_HEAL_RUN_ID) beginRun();
  return (native ??= new (addon().Session)(process.cwd(), process.env.SELF_HEAL_RUN_ID!));
}

/** Drops what `configure` set, for a process that goes on to a file that must not depend on this one. */
export function resetSession(): void {
  native = undefined;
}
