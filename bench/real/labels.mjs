// Labels name elements by selectors, and a corpus by paths.
import { show } from '../browser.mjs';

/** @import { Page } from '@playwright/test' */
/** @import { Label } from './freeze.mjs' */

/**
 * A label whose selector finds the element in both releases.
 * @type {(id: string, action: string, selector: string) => Label}
 */
export const kept = (id, action, selector) => [id, action, selector, selector];

/**
 * Runs in the page.
 * @param {Element} element
 */
function absolutePath(element) {
  let path = '';
  for (let step = element; step; step = step.parentElement) {
    const sameTag = [...step.parentNode.children].filter(({ localName }) => localName === step.localName);
    path = `/${step.localName}[${sameTag.indexOf(step) + 1}]${path}`;
  }
  return path;
}

/** @type {(page: Page, before: string, after: string, labels: Label[]) => Promise<import('../corpus.mjs').Case[]>} */
export async function casesOf(page, before, after, labels) {
  const pathOf = (/** @type {string} */ selector) => page.locator(selector).evaluate(absolutePath);
  const cases = [];
  await show(page, before);
  for (const [id, action, selector] of labels) cases.push({ id, action, before: await pathOf(selector) });
  await show(page, after);
  for (const [index, [, , , selector, ...also]] of labels.entries()) {
    cases[index].after = selector && (await pathOf(selector));
    cases[index].also = await Promise.all(also.map(pathOf));
  }
  return cases;
}
