// Chooses tests for each operator and for each kind of rename.
import { show, withPage } from '../browser.mjs';
import { SETS } from './page/app.mjs';
import { RENAMES } from './page/renames.mjs';
import { SCRIPT } from './pages.mjs';

/**
 * @import { Page } from './pages.mjs'
 * @import { Random } from '../random.mjs'
 * @typedef {object} Change
 * @property {string} group The operator, or else the rename.
 * @property {string} [operator]
 * @property {string} [rename]
 * @property {string} [alone] The title of the test with the same regression and no rename.
 * @typedef {import('./page/app.mjs').Subject & Change & { title: string, page: Page, seed: number }} Test
 */

/** The locators that a rename can break. */
const BY_NAME = ['id', 'class', 'test id', 'icon', 'row'];

/** Digits in an address would count as a record's id, and make all tests share a page. @param {number} number */
const inLetters = (number) => String(number).replace(/\d/g, (digit) => 'ghijklmnop'[digit]);

/**
 * Shuffles so that the values of each key take turns, however many items each has.
 * @type {<T>(items: T[], keys: ((item: T) => unknown)[], random: Random) => T[]}
 */
function takingTurns(items, [key, ...keys], random) {
  if (!key) return random.shuffled(items);
  const queues = random.shuffled([...new Set(items.map(key))]).map((value) =>
    takingTurns(
      items.filter((item) => key(item) === value),
      keys,
      random,
    ),
  );
  return items.flatMap((_, turn) => queues.flatMap((queue) => queue.slice(turn, turn + 1)));
}

/** @type {(pages: Page[], set: string) => Promise<(Test & { operators: string[] })[]>} */
function subjectsOf(pages, set) {
  return withPage(async (tab) => {
    const all = [];
    for (const page of pages) {
      await show(tab, page.html);
      await tab.addScriptTag({ content: SCRIPT });
      const subjects = await tab.evaluate((args) => mutants.subjects(...args), [page.paths, set]);
      const counts = new Map();
      for (const single of new Set(subjects.flatMap((it) => it.single || [])))
        counts.set(single, await new Function('page', `return page.${single}`)(tab).count());
      const usable = subjects.filter(({ single }) => !single || counts.get(single) === 1);
      all.push(...usable.map((subject) => ({ ...subject, page })));
    }
    return all;
  });
}

/** At most `perGroup` for each. @type {(pages: Page[], set: string, perGroup: number, random: Random) => Promise<Test[]>} */
export async function candidatesFor(pages, set, perGroup, random) {
  const subjects = await subjectsOf(pages, set);
  /** @type {(change: Change, fits: (subject: (typeof subjects)[0]) => boolean) => Test[]} */
  const some = (change, fits) =>
    takingTurns(subjects.filter(fits), [(it) => it.page.kind, (it) => it.locator, (it) => it.use], random)
      .slice(0, perGroup)
      .map((subject) => ({ ...subject, ...change, seed: random.below(2 ** 31) }));
  const groups = [
    ...Object.keys(SETS[set]).map((group) =>
      some({ group, operator: group }, ({ operators }) => operators.includes(group)),
    ),
    ...Object.keys(RENAMES).map((group) =>
      some({ group, rename: group }, ({ locator }) => BY_NAME.includes(locator)),
    ),
  ];
  return Array.from({ length: perGroup }, (_, turn) => groups.flatMap((tests) => tests[turn] ?? []))
    .flat()
    .map((test, nth) => ({ ...test, title: `page-${inLetters(nth)}` }));
}

/** The same regression, together with a harmless rename. @type {(test: Test) => Test} */
export function withRename(test) {
  const renames = Object.keys(RENAMES);
  const rename = renames[test.seed % renames.length];
  return { ...test, rename, alone: test.title, title: `${test.title}-again` };
}
