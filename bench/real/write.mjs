// Freezes real UIs from npm as a corpus: node bench/real/write.mjs [folder] [ui…]
// A UI is named by its file in uis/, without `.mjs`. All are written if none is named.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { show, withPage } from '../browser.mjs';
import { CACHE, writeScreen } from '../corpus.mjs';
import { freeze } from './freeze.mjs';

/** @import { Page } from '@playwright/test' */
/** @import { Ui } from './freeze.mjs' */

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

/** @type {(page: Page, ui: Ui) => Promise<import('../corpus.mjs').Screen>} */
async function screenOf(page, ui) {
  const [before, after] = [await freeze(page, ui.before), await freeze(page, ui.after)];
  const pathOf = (/** @type {string} */ selector) => page.locator(selector).evaluate(absolutePath);
  const cases = [];
  await show(page, before);
  for (const [id, action, selector] of ui.labels) cases.push({ id, action, before: await pathOf(selector) });
  await show(page, after);
  for (const [index, [, , , selector, ...also]] of ui.labels.entries()) {
    cases[index].after = selector && (await pathOf(selector));
    cases[index].also = await Promise.all(also.map(pathOf));
  }
  const [[name, version]] = Object.entries(ui.before.packages);
  const versions = { before: version, after: ui.after.packages[name] };
  const source = { package: name, registry: 'npm', ...versions, license: ui.license };
  return { name: ui.name, before, after, source, labels: 'model-labelled', cases };
}

const [folder = join(CACHE, 'real'), ...named] = process.argv.slice(2);
const known = readdirSync(new URL('uis', import.meta.url)).map((file) => basename(file, '.mjs'));
const unknown = named.find((ui) => !known.includes(ui));
if (unknown) throw new Error(`There is no UI "${unknown}". Choose from ${known.join(', ')}.`);
await withPage(async (page) => {
  for (const ui of named.length > 0 ? named : known) {
    const screen = await screenOf(page, (await import(`./uis/${ui}.mjs`)).default);
    writeScreen(folder, screen);
    console.log(`${screen.name}: ${screen.cases.length} cases in ${folder}`);
  }
});
