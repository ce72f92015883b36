// Reads from a failed call's log whether it ever found an element, and whether it may have acted.
import type { Ending } from '../generated/messages.js';

/** A locator handler's own waits are logged in between. */
const HANDLER = /intercepting action[^]*?(?:interception handler has finished|$)/g;
const FOUND = /locator resolved to (?!0 elements)/;
/** Pointer actions log that they begin to act. Any other action is logged in the line after its element. */
const POINTER_WAITS = /attempting (?:click|dblclick|tap|hover) action(?![^]*performing)/;
/** A call that is not strict waits for its first match, even if that is a hidden namesake. */
const FIRST_IS_HIDDEN = /Proceeding with the first one[^]*element is not visible/;
const WAS_READY = /element is visible|performing/;
const GAVE_UP = /Timeout \d+ms exceeded|Test timeout|Failed to find element matching/i;
const CLOSED = /Test ended|has been closed/i;

export interface Failure {
  message: string;
  /** Whether it ran out of time, where the message does not say. */
  timedOut?: boolean;
  wasWithdrawn: boolean;
  /** A check never acts, and `dispatchEvent` does as it finds its element. */
  acts: 'never' | 'later' | 'at once';
}

export function endingOf({ message, timedOut, wasWithdrawn, acts }: Failure): Ending {
  const [heading = '', ...rest] = message.replace(HANDLER, '').split('Call log:');
  if (heading.includes('strict mode violation')) return 'several';
  const log = rest.join('');
  const found = log.search(FOUND);
  const gaveUp = timedOut || GAVE_UP.test(heading);
  // An action stays with the element that it found first, which may be a namesake that came early.
  const isStuck = POINTER_WAITS.test(log) || (FIRST_IS_HIDDEN.test(log) && !WAS_READY.test(log));
  if (gaveUp && isStuck) return 'several';
  if (!wasWithdrawn) return found < 0 && (gaveUp || CLOSED.test(heading)) ? 'missed' : 'failed';
  if (found < 0) return 'missed';
  const hasGoneOn = log.slice(found).trim().includes('\n') && !POINTER_WAITS.test(log);
  return acts === 'at once' || (acts === 'later' && hasGoneOn) ? 'crossed' : 'interrupted';
}
