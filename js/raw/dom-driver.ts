// Drives a document with the DOM's own selectors, through the watcher, over the DevTools protocol.
import { poll } from '../flow/clock.js';
import type { Driver } from '../flow/call.js';
import type { Traffic } from '../flow/traffic.js';
import type { Link } from '../generated/messages.js';
import { WATCHER_KEY } from '../page/watcher/messages.js';

/** A DevTools session of Playwright or Puppeteer. */
export interface DevTools {
  send(method: any, params?: any): Promise<any>;
  on(event: any, listener: (event: any) => void): unknown;
}

export const WATCHER = `window[Symbol.for('${WATCHER_KEY}')]`;

/** The value of an expression in the page, or in a call that stands still in the debugger. */
export async function valueOf(devTools: DevTools, expression: string, callFrameId?: string): Promise<any> {
  const method = callFrameId ? 'Debugger.evaluateOnCallFrame' : 'Runtime.evaluate';
  const { result, exceptionDetails } = await devTools.send(method, {
    expression,
    callFrameId,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

export interface Ground {
  evaluate(expression: string): Promise<any>;
  root: object;
  traffic: Traffic;
  url(): string;
  /** The element that is searched, by the watcher's name for it. */
  container: number | null;
  /** The test's own selector, if it takes the first match and ignores the others. */
  firstOf: string | undefined;
}

/** The selector that a chain ends with. What comes before it can only be the container. */
export function selectorOf(chain: Link[]): string {
  const last = chain.at(-1);
  if (last?.kind !== 'selector') throw new Error('code in a page can only look up a CSS selector');
  return last.selector;
}

export function domDriver({ evaluate, container, firstOf, root, traffic, url }: Ground): Driver {
  const matches = (chain: Link[]) => {
    const selector = selectorOf(chain);
    const all = `${WATCHER}.steering.select(${container}, ${JSON.stringify(selector)})`;
    return selector === firstOf ? `${all}.slice(0, 1)` : all;
  };
  return {
    dialect: 'dom',
    root,
    traffic,
    url,
    evaluateAll: async (chain, inPage, argument) =>
      evaluate(`(${inPage})(${matches(chain)}, ${JSON.stringify(argument)})`),
    async waitFor(chain, _state, ms) {
      await poll({ timeout: Math.max(ms, 1) }, () =>
        evaluate(`${matches(chain)}.length > 0`).catch(() => true),
      );
    },
  };
}
