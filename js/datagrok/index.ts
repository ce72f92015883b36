// `self-heal/datagrok`: a look-up that heals, for tests that run inside the page. It needs nothing of Node.
import { checkLookUp, DEFAULT_TIMEOUT_MS, demand, isText } from '../arguments.js';
import { FINDER_KEY, type Finder, type FindAnswer, type FindOptions } from './messages.js';

export type { FindOptions } from './messages.js';

const POLL_MS = 50;

/**
 * Waits for the first element that matches a CSS selector. Under `self-heal/register` a selector that
 * has drifted heals. Otherwise, and where nothing can stand in, it rejects when the time is up.
 */
export async function find<Found extends Element = HTMLElement>(
  selector: string,
  options: FindOptions = {},
): Promise<Found> {
  demand(isText(selector), 'selector', selector, 'a CSS selector');
  checkLookUp(options);
  const { timeout = DEFAULT_TIMEOUT_MS, within = document } = options;
  demand(options.within === undefined || within?.nodeType === 1, 'within', within, 'an element');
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
