// Scrapling's `relocate` at its default floor, in a Python process that reads the page's HTML.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { pythonWith } from '../python.mjs';

/** @import { Page } from '@playwright/test' */

const VERSION = '0.5';

/** Runs in the page: its HTML, with each element's place in document order. */
function numberedHtml() {
  const copy = document.documentElement.cloneNode(true);
  [copy, ...copy.querySelectorAll('*')].forEach((element, n) => element.setAttribute('data-bench-number', n));
  return copy.outerHTML;
}

export function scrapling() {
  const script = fileURLToPath(new URL('scrapling_peer.py', import.meta.url));
  const child = spawn(pythonWith(`scrapling==${VERSION}`), [script], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();

  /** @type {(page: Page, request: object) => Promise<any>} */
  async function ask(page, request) {
    child.stdin.write(`${JSON.stringify({ ...request, html: await page.evaluate(numberedHtml) })}\n`);
    const { value, done } = await replies.next();
    if (done) throw new Error('Scrapling stopped; its error is above.');
    return JSON.parse(value);
  }

  return {
    name: `Scrapling ${VERSION}`,
    /** @type {(page: Page, number: number) => Promise<object>} */
    remember: (page, number) => ask(page, { number }),
    /** @type {(page: Page, memory: object) => Promise<{ number: number | null, ms: number }>} */
    find: (page, memory) => ask(page, { memory }),
    close: () => void child.stdin.end(),
  };
}
