// Runs a probe on all that a chain matches, by the cheapest way that finds what Playwright would.
import type { Frame } from '@playwright/test';
import { directly } from '../flow/patch.js';
import type { Link } from '../generated/messages.js';
import { valueOf as valueIn } from '../raw/dom-driver.js';
import { locatesOnlyVisible, unreported } from './internals.js';
import { locatorOf } from './links.js';
import { Marks } from './marks.js';

/** Tags, ids, classes and attributes with their combinators: no engine, pseudo-class or `>>` of Playwright's. */
const PLAIN_CSS =
  /^(?::root$|(?:[\w\-.#, ]|>(?!>)|\[[\w-]+(?:[~|^$*]?=(?:[\w-]+|"[^"\\]*"|'[^'\\]*'))?\])+$)/;
const MAX_PLAIN_LENGTH = 1_000;

/** The address at which a frame last turned out to need Playwright's engines. */
const shadowed = new WeakMap<Frame, string>();

function plainCssOf([link, ...others]: Link[]): string | undefined {
  const isLone = link?.kind === 'selector' && others.length === 0 && link.selector.length <= MAX_PLAIN_LENGTH;
  return isLone && PLAIN_CSS.test(link.selector) ? link.selector : undefined;
}

/** Playwright's CSS reaches into shadow roots, so the browser's own only serves where there is none. */
function expression(css: string, inPage: () => unknown, argument: unknown): string {
  return `(() => {
    const find = (css) => Document.prototype.querySelectorAll.call(document, css);
    let matches;
    try {
      const all = ${css === ':root' ? '[]' : "find('*')"};
      for (let i = 0, count = all.length; i < count; i++) if (all[i].shadowRoot) return null;
      matches = [...find(${JSON.stringify(css)})];
    } catch {
      return null;
    }
    return { answer: (${inPage})(matches, ${JSON.stringify(argument)}) };
  })()`;
}

/** Our own DevTools session, where there is one, spares Playwright's layers and is ahead of the test's call. */
function valueOf<Value>(frame: Frame, text: string): Promise<Value> {
  const session = frame.parentFrame() ? undefined : Marks.of(frame.page())?.session;
  return unreported(frame, () =>
    session ? valueIn(session, text) : directly(() => frame.evaluate<Value>(text)),
  );
}

/**
 * `Locator.evaluateAll` takes three round trips, and loads Playwright's selector engines into each document
 * a second time. Plain CSS needs one round trip and no engine.
 */
export async function evaluateAll<Result>(
  frame: Frame,
  chain: Link[],
  inPage: () => Result,
  argument: unknown,
): Promise<Result> {
  const css = plainCssOf(chain);
  const mayTry = css === ':root' || (shadowed.get(frame) !== frame.url() && !locatesOnlyVisible(frame));
  if (css && mayTry) {
    const found = await valueOf<{ answer: Result } | null>(frame, expression(css, inPage, argument));
    if (found) return found.answer;
    shadowed.set(frame, frame.url());
  }
  return unreported(frame, () => directly(() => locatorOf(frame, chain).evaluateAll(inPage, argument)));
}
