// Checks the arguments of the public calls. It needs nothing of Node, since Datagrok's `find` runs in a page.
import type { Action, Purpose } from './generated/messages.js';

/** How long `resolve`, `anchor`, `tab` and `find` wait unless told. */
export const DEFAULT_TIMEOUT_MS = 5000;

const ACTIONS: Action[] = ['click', 'type', 'hover', 'read', 'assert'];
const PURPOSES: Purpose[] = ['normal', 'destructive', 'auth'];

export function demand(holds: boolean, option: string, value: unknown, allowed: string): void {
  if (!holds)
    throw new TypeError(`self-heal: \`${option}\` is ${JSON.stringify(value)}; allowed is ${allowed}`);
}

export function isText(value: unknown): boolean {
  return typeof value === 'string' && value !== '';
}

export function checkTimeout(timeout: number): void {
  demand(Number.isFinite(timeout) && timeout >= 0, 'timeout', timeout, 'a number of ms from 0');
}

/** The options that a look-up for an element takes. Any may be left out. */
export function checkLookUp(options: {
  anchorName?: string;
  action?: Action;
  purpose?: Purpose;
  timeout?: number;
}): void {
  const { anchorName, action = 'click', purpose = 'normal', timeout = DEFAULT_TIMEOUT_MS } = options;
  demand(anchorName === undefined || isText(anchorName), 'anchorName', anchorName, 'a name');
  demand(ACTIONS.includes(action), 'action', action, `one of ${ACTIONS.join(', ')}`);
  demand(PURPOSES.includes(purpose), 'purpose', purpose, `one of ${PURPOSES.join(', ')}`);
  checkTimeout(timeout);
}
