// A Puppeteer frame, as the flow drives it.
import type { Frame } from 'puppeteer-core';
import { within } from '../flow/clock.js';
import type { Driver } from '../flow/call.js';
import { directly } from '../flow/patch.js';
import { Traffic } from '../flow/traffic.js';
import type { Link } from '../generated/messages.js';

/** A prefix such as `text/`, a deep combinator or a `::-p-` pseudo-element. */
const OWN_SYNTAX = /^[a-z]+[=/]|>>>|::-p-/i;

/** Puppeteer has no chains: each of its look-ups is one selector. */
export function selectorOf(chain: Link[]): string {
  const [link] = chain;
  if (chain.length === 1 && link?.kind === 'selector') return link.selector;
  throw new Error(`Puppeteer has no selector for ${JSON.stringify(chain)}`);
}

async function evaluateAll(frame: Frame, selector: string, inPage: () => unknown, argument: unknown) {
  if (OWN_SYNTAX.test(selector)) return directly(() => frame.$$eval(selector, inPage as never, argument));
  // One round trip, where `$$eval` takes several for each match.
  const matches = `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
  return directly(() => frame.evaluate(`(${inPage})(${matches}, ${JSON.stringify(argument)})`));
}

async function waitFor(frame: Frame, chain: Link[], visible: boolean, signal: AbortSignal): Promise<void> {
  const handle = await directly(() =>
    frame.waitForSelector(selectorOf(chain), { visible, signal, timeout: 0 }),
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

export function driverOf(frame: Frame): Driver {
  return {
    dialect: 'puppeteer',
    root: frame,
    traffic: Traffic.of(frame.page()),
    url: () => frame.url(),
    screenshot: frame.parentFrame() ? undefined : () => screenshot(frame),
    evaluateAll: async (chain, inPage, argument) =>
      evaluateAll(frame, selectorOf(chain), inPage, argument) as Promise<never>,
    // The time is kept here, since Puppeteer's own clock stops when a test fakes the timers.
    async waitFor(chain, state, ms) {
      const stop = new AbortController();
      await within(ms, waitFor(frame, chain, state === 'visible', stop.signal)).catch(() => {});
      stop.abort();
    },
  };
}
