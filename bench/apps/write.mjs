// Runs two releases of whole applications and saves their screens as a corpus: node bench/apps/write.mjs [app…]
// They go to bench/.cache/apps, or to bench/.cache/set-aside if nothing may be fitted to them.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withPage } from '../browser.mjs';
import { CACHE, writeScreen } from '../corpus.mjs';
import { staticHtml } from '../real/freeze.mjs';
import { casesOf } from '../real/labels.mjs';
import { withServer } from './serve.mjs';

/** @import { Browser, Page } from '@playwright/test' */
/** @import { Release } from './serve.mjs' */
/**
 * @typedef {[action: string, selector: string, after?: string | null, ...also: string[]]} Label
 *   `selector` is what a test of the earlier release would say. `after` finds the element in the later one:
 *   it is left out if `selector` still does, and null if the element was removed.
 *
 * @typedef {object} App
 * @property {string} license
 * @property {boolean} setAside
 * @property {Release} before
 * @property {Release} after
 * @property {Record<string, (page: Page) => Promise<unknown>>} screens How to reach each from the one before.
 * @property {Record<string, Label[]>} labels By screen.
 */

const SETTLING_MS = 2000;

/** @type {(release: Release) => string} */
const versionOf = ({ pypi, npm }) => (npm ?? pypi[0]).split(/@|==/).at(-1);

/**
 * The screens of one release. They are kept, so that labels can change without a server.
 * @type {(browser: Browser, name: string, app: App, release: Release) => Promise<Record<string, string>>}
 */
async function frozen(browser, name, app, release) {
  const file = join(CACHE, 'frozen', `${name}-${versionOf(release)}.json`);
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const screens = {};
  await withServer(name, release, async (baseURL) => {
    const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(90_000);
    await page.route(
      (url) => url.origin !== baseURL,
      (route) => route.abort(),
    );
    for (const [screen, reach] of Object.entries(app.screens)) {
      await reach(page);
      await page.waitForTimeout(SETTLING_MS);
      screens[screen] = await page.evaluate(staticHtml);
    }
    await page.close();
  });
  mkdirSync(join(CACHE, 'frozen'), { recursive: true });
  writeFileSync(file, JSON.stringify(screens));
  return screens;
}

const known = readdirSync(import.meta.dirname).filter((it) =>
  existsSync(join(import.meta.dirname, it, 'app.mjs')),
);
const named = process.argv.slice(2);
const unknown = named.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no application "${unknown}". Choose from ${known.join(', ')}.`);
await withPage(async (page, browser) => {
  for (const name of named.length > 0 ? named : known) {
    /** @type {App} */
    const app = (await import(`./${name}/app.mjs`)).default;
    const earlier = await frozen(browser, name, app, app.before);
    const later = await frozen(browser, name, app, app.after);
    const source = {
      package: name,
      before: versionOf(app.before),
      after: versionOf(app.after),
      license: app.license,
    };
    const folder = join(CACHE, app.setAside ? 'set-aside' : 'apps');
    for (const [screen, labels] of Object.entries(app.labels)) {
      const [before, after] = [earlier[screen], later[screen]];
      const pairs = labels.map(([action, selector, now = selector, ...also]) => [
        selector,
        action,
        selector,
        now,
        ...also,
      ]);
      const cases = (await casesOf(page, before, after, pairs)).map((it) => ({ ...it, selector: it.id }));
      writeScreen(folder, {
        name: `${name}-${screen}`,
        before,
        after,
        source,
        labels: 'model-labelled',
        cases,
      });
      console.log(`${name}-${screen}: ${cases.length} cases in ${folder}`);
    }
  }
});
