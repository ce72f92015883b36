// Freezes real UIs from npm as a corpus: node bench/real/write.mjs [folder] [ui…]
// A UI is named by its file in uis/, without `.mjs`. All are written if none is named.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withPage } from '../browser.mjs';
import { CACHE, writeScreen } from '../corpus.mjs';
import { freeze } from './freeze.mjs';
import { casesOf } from './labels.mjs';

/** @import { Page } from '@playwright/test' */
/** @import { Ui } from './freeze.mjs' */

/** @type {(page: Page, ui: Ui) => Promise<import('../corpus.mjs').Screen>} */
async function screenOf(page, ui) {
  const [before, after] = [await freeze(page, ui.before), await freeze(page, ui.after)];
  const cases = await casesOf(page, before, after, ui.labels);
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
