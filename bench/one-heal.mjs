// Records and heals the order screen's Export button. Run as a program, it prints a heal's added memory.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { healing } from '../dist/index.js';
import { show, withPage } from './browser.mjs';
import { shopPage } from './shop-page.mjs';
import { timed } from './timing.mjs';

/** @import { Page } from '@playwright/test' */

/** @type {<T>(elements: number, body: () => Promise<T>) => Promise<T>} */
const inTest = (elements, body) => healing.test({ file: 'heal.test.js', title: `${elements}` }, body);

const resolveExport = (/** @type {Page} */ page) => healing.resolve(page, '#export', { timeout: 60_000 });

/**
 * Records the button, and leaves the page showing the screen on which its id has changed.
 * @type {(page: Page, elements: number) => Promise<void>}
 */
export async function recordAndDrift(page, elements) {
  healing.configure({ mode: 'heal' });
  await show(page, shopPage({ elements }));
  await inTest(elements, () => resolveExport(page));
  await show(page, shopPage({ elements, drifted: true }));
}

/**
 * The milliseconds until a locator can be used. Only the first heal in a process waits for the old selector.
 * @type {(page: Page, elements: number) => Promise<number>}
 */
export function heal(page, elements) {
  return inTest(elements, async () => {
    let found;
    const ms = await timed(async () => (found = await resolveExport(page)));
    assert.equal(await found.getAttribute('id'), 'download');
    return ms;
  });
}

/** @type {(page: Page, elements: number) => Promise<{ node: number, page: number }>} */
async function addedBytes(page, elements) {
  await show(page, shopPage({ elements, drifted: true }));
  const devTools = await page.context().newCDPSession(page);
  const pageHeap = async () => (await devTools.send('Runtime.getHeapUsage')).usedSize;
  await devTools.send('HeapProfiler.collectGarbage');
  const before = { node: process.memoryUsage.rss(), page: await pageHeap() };
  await heal(page, elements);
  return {
    node: process.resourceUsage().maxRSS * 1024 - before.node,
    page: (await pageHeap()) - before.page,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [elements] = process.argv.slice(2);
  console.log(JSON.stringify(await withPage((page) => addedBytes(page, Number(elements)))));
}
