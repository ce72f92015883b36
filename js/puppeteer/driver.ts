// A Puppeteer frame, as the flow drives it.
import type { ElementHandle, Frame } from 'puppeteer-core';
import { within } from '../flow/clock.js';
import type { Driver } from '../flow/call.js';
import { directly } from '../flow/patch.js';
import { isOnAHandle } from '../flow/probe.js';
import { Traffic } from '../flow/traffic.js';
import type { Link } from '../generated/messages.js';

/** A prefix such as `text/`, a deep combinator or a `::-p-` pseudo-element. */
const OWN_SYNTAX = /^[a-z]+[=/]|>>>|::-p-/i;

/** Puppeteer has no chains: each of its look-ups is one selector, on a frame or on a handle. */
export function selectorOf(chain: Link[]): string {
  const [link, ...more] = chain.slice(isOnAHandle(chain) ? 1 : 0);
  if (more.length === 0 && link?.kind === 'selector') return link.selector;
  throw new Error(`Puppeteer has no selector for ${JSON.stringify(chain)}`);
}

async function evaluateAll(frame: Frame, selector: string, inPage: () => unknown, argument: unknown) {
  if (OWN_SYNTAX.test(selector)) return directly(() => frame.$$eval(selector, inPage as never, argument));
  // One round trip, where `$$eval` takes several for each match.
  const matches = `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
  return directly(() => frame.evaluate(`(${inPage})(${matches}, ${JSON.stringify(argument)})`));
}

function evaluateInHandle(handle: ElementHandle, chain: Link[], inPage: () => unknown, argument: unknown) {
  const selector = chain.length > 1 ? selectorOf(chain) : undefined;
  if (selector && OWN_SYNTAX.test(selector))
    return directly(() => handle.$$eval(selector, inPage as never, argument));
  const matches = selector ? `[...root.querySelectorAll(${JSON.stringify(selector)})]` : '[root]';
  const text = `(root, argument) => (${inPage})(${matches}, argument)`;
  return handle.evaluate(Object.assign(() => {}, { toString: () => text }) as never, argument);
}

async function waitFor(
  root: Frame | ElementHandle,
  chain: Link[],
  visible: boolean,
  signal: AbortSignal,
): Promise<void> {
  const handle = await directly(() =>
    (root as Frame).waitForSelector(selectorOf(chain), { visible, signal, timeout: 0 }),
  );
  await handle?.dispose();
}

/** `page.screenshot` holds a lock on the browser, and a tab that never paints would keep it from the test. */
async function screenshot(frame: Frame): Promise<Uint8Array> {
  const session = await frame.page().createCDPSession();
  try {
    return Buffer.from((await session.send('Page.captureScreenshot')).data, 'base64');
  } finally {
    await session.detach();
  }
}

export function driverOf(frame: Frame, handle?: ElementHandle): Driver {
  return {
    dialect: 'puppeteer',
    root: frame,
    handle,
    traffic: Traffic.of(frame.page()),
    url: () => frame.url(),
    screenshot: frame.parentFrame() ? undefined : () => screenshot(frame),
    async evaluateAll(chain, inPage, argument) {
      if (!isOnAHandle(chain))
        return evaluateAll(frame, selectorOf(chain), inPage, argument) as Promise<never>;
      if (!handle) throw new Error('only its own call has the element handle');
      return evaluateInHandle(handle, chain, inPage, argument) as Promise<never>;
    },
    // The time is kept here, since Puppeteer's own clock stops when a test fakes the timers.
    async waitFor(chain, state, ms) {
      const stop = new AbortController();
      await within(ms, waitFor(handle ?? frame, chain, state === 'visible', stop.signal)).catch(() => {});
      stop.abort();
    },
  };
}
