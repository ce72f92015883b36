// `self-heal/datagrok`: a look-up that heals, for tests that run inside the page. It needs nothing of Node.
import { FINDER_KEY, type Finder, type FindAnswer, type FindOptions } from './messages.js';

export type { FindOptions } from './messages.js';

const DEFAULT_TIMEOUT_MS = 5000;
const POLL_MS = 50;
const ALLOWED = {
  action: ['click', 'type', 'hover', 'read', 'assert'],
  purpose: ['normal', 'destructive', 'auth'],
};

function check(selector: string, options: FindOptions): void {
  const demand = (holds: boolean, name: string, value: unknown, allowed: string) => {
    if (!holds)
      throw new TypeError(`self-heal: \`${name}\` is ${JSON.stringify(value)}; allowed is ${allowed}`);
  };
  const { timeout = 0, anchorName = 'any', within } = options;
  demand(typeof selector === 'string' && selector !== '', 'selector', selector, 'a CSS selector');
  demand(Number.isFinite(timeout) && timeout >= 0, 'timeout', timeout, 'a number of ms from 0');
  demand(typeof anchorName === 'string' && anchorName !== '', 'anchorName', anchorName, 'a name');
  demand(within === undefined || within?.nodeType === 1, 'within', within, 'an element');
  for (const name of ['action', 'purpose'] as const) {
    const value = options[name];
    demand(
      value === undefined || ALLOWED[name].includes(value),
      name,
      value,
      `one of ${ALLOWED[name].join(', ')}`,
    );
  }
}

/**
 * Waits for the first element that matches a CSS selector. Under `self-heal/register` a selector that
 * has drifted heals. Otherwise, and where nothing can stand in, it rejects when the time is up.
 */
export async function find<Found extends Element = HTMLElement>(
  selector: string,
  options: FindOptions = {},
): Promise<Found> {
  check(selector, options);
  const { timeout = DEFAULT_TIMEOUT_MS, within = document } = options;
  const deadline = performance.now() + timeout;
  let own = within.querySelector<Found>(selector);
  const finder: Finder | undefined = Reflect.get(window, Symbol.for(FINDER_KEY));
  const asked = finder?.(find, selector, { ...options, timeout });

  let answer: FindAnswer | undefined = asked ? undefined : {};
  const answered = asked?.then((given) => (answer = given));
  // The plain wait goes on meanwhile, so whatever it would have found is still found.
  const isWaiting = () => !answer || (!own && !answer.selector && performance.now() < deadline);
  while (isWaiting()) {
    const pause = new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await (answer ? pause : Promise.race([pause, answered]));
    // While we waited for the answer, the page may have drawn the element anew.
    if (!own?.isConnected) own = within.querySelector<Found>(selector) ?? own;
  }
  const found = own ?? (answer?.selector ? within.querySelector<Found>(answer.selector) : null);
  if (found) return found;
  const { message, ...refusal } = answer?.refusal ?? {};
  const error = new Error(
    `nothing matches ${selector} after ${timeout} ms${message ? `\nself-heal: ${message}` : ''}`,
  );
  throw Object.assign(error, message && { name: 'HealingError', ...refusal });
}
