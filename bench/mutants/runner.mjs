// Is copied into the benchmark's project. Runs the tests that `plan.json` names side by side in one
// browser, since most of them only wait, and writes down the error of each.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium, expect as plainExpect } from '@playwright/test';
import { healing } from 'self-heal';

const readJson = (/** @type {string} */ path) => JSON.parse(readFileSync(path, 'utf8'));
const { runs, url, lanes, enough, launch, isPlain } = readJson('node_modules/plan.json');
/** @type {Record<string, string | null>} */
const errors = {};

/**
 * A script is not told which tests a replay is for, and all of them would take several times as long.
 * Only a case with a candidate can end in an edit, and no test here has a second broken locator to discover.
 */
function replayedTitles() {
  const { swaps } = readJson(process.env.SELF_HEAL_REPLAY);
  const skipping = swaps.flatMap(({ skipIn }) => skipIn);
  const proving = swaps.flatMap(({ candidates, cases }) => (candidates.length > 0 ? cases : []));
  const tests = skipping.length > 0 ? skipping : proving.map(({ test }) => test);
  return process.env.SELF_HEAL === 'off' ? tests.map(({ title }) => title) : [];
}

const replayed = process.env.SELF_HEAL_REPLAY && replayedTitles();
const wanted = runs.filter(({ title }) => !replayed || replayed.includes(title));
const waiting = wanted.values();
if (wanted.length === 0) process.exit();

/** @type {(run: { title: string, timeout: number }, page: import('@playwright/test').Page) => Promise<string | null>} */
async function errorOf({ title, timeout }, page) {
  const expect = plainExpect.configure({ timeout });
  page.setDefaultTimeout(timeout);
  const file = fileURLToPath(new URL(`tests/${title}.mjs`, import.meta.url));
  const { default: body } = await import(file);
  await page.evaluate((path) => mutants.open(path), `/${title}`);
  const done = isPlain
    ? body(page, expect)
    : healing.test({ file, title }, () => body(healing.attach(page), expect));
  return done.then(
    () => null,
    (error) => error.message,
  );
}

/** @param {string} group */
const failuresIn = (group) => runs.filter((it) => it.group === group && errors[it.title]).length;

/** @param {import('@playwright/test').BrowserContext} context */
async function lane(context) {
  const page = await context.newPage();
  await page.goto(url);
  // The first locator of a page loads Playwright's scripts, which must not count against a timeout.
  await page.locator('body').evaluate(() => {});
  for (const run of waiting)
    if (!(failuresIn(run.group) >= enough)) errors[run.title] = await errorOf(run, page);
}

const browser = await chromium.launch(launch);
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
await Promise.all(wanted.slice(0, lanes).map(() => lane(context)));
writeFileSync('node_modules/errors.json', JSON.stringify(errors));
await browser.close();
