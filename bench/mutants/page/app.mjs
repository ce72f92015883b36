// Runs in the page: makes a static page answer to clicks, and plants a regression or a rename in it.
import { FIRST } from './first-operators.mjs';
import { picker } from './reading.mjs';
import { RENAMES } from './renames.mjs';
import { SECOND } from './second-operators.mjs';
import { draftsFor, testIdFor } from './tests.mjs';

/**
 * @typedef {'same' | 'other' | 'none' | 'more' | 'failing'} Effect What the test's step does afterwards.
 * @typedef {(target: Element, pick: <T>(items: T[]) => T, use: string) => Effect | false} Operator
 *   Changes the page, or gives false if it does not apply to this element.
 * @typedef {import('./tests.mjs').Draft & { index: number }} Subject A test of the body's element at `index`.
 */

/** @type {Record<string, Record<string, Operator>>} */
export const SETS = { first: FIRST, second: SECOND };
const OPERATORS = Object.assign({}, ...Object.values(SETS));

/** @type {(body: Element, index: number) => Element} */
const find = (body, index) => body.querySelectorAll('*')[index];

/**
 * Every test that could be written for the visible ones of these elements, with the operators that apply to it.
 * @type {(paths: string[], set: string) => (Subject & { operators: string[] })[]}
 */
export function subjects(paths, set) {
  const all = [...document.body.querySelectorAll('*')];
  const elements = new Set(paths.map((path) => document.evaluate(path, document).iterateNext()));
  return [...elements]
    .filter((element) => element?.checkVisibility({ visibilityProperty: true }))
    .flatMap((element) => {
      const index = all.indexOf(element);
      const byUse = Object.entries(Object.groupBy(draftsFor(element), ({ use }) => use));
      return byUse.flatMap(([use, drafts]) => {
        const operators = Object.keys(SETS[set]).filter((name) =>
          OPERATORS[name](find(document.body.cloneNode(true), index), picker(index), use),
        );
        return drafts.map((draft) => ({ ...draft, index, operators }));
      });
    });
}

/** @type {(target: Element, effect: Effect, use: string) => void} */
function answerClicks(target, effect, use) {
  const bar = document.createElement('aside');
  bar.style.cssText = 'position:fixed;right:0;bottom:0;z-index:99999;background:white';
  bar.innerHTML = `<output form="none"></output>${use === 'absence' ? '<button>Tidy up</button>' : ''}`;
  document.body.append(bar);
  const send = (/** @type {string} */ path, /** @type {string} */ news) => {
    void fetch(path, { method: 'POST' });
    bar.firstChild.textContent = news;
  };
  document.body.addEventListener('click', (event) => {
    event.preventDefault();
    if (bar.contains(event.target)) {
      if (effect === 'more') target.after(target.cloneNode(true));
      if (effect !== 'none') target.remove();
    } else if (!target.contains(event.target) || effect === 'other') send('/api/drafts', 'Draft kept');
    else if (effect !== 'none') {
      send(`/api/requests${effect === 'failing' ? '?status=500' : ''}`, 'Request sent');
      if (effect === 'more') send('/api/charges', 'Request sent');
    }
  });
}

/**
 * Shows a test's page with its change. It routes as a single-page app does: loading a document and
 * Playwright's scripts for each test would cost more than the test.
 * @param {string} path
 */
export async function open(path) {
  const { html, index, locator, use, seed, operator, rename } = await (await fetch(path)).json();
  history.replaceState(null, '', path);
  document.documentElement.replaceWith(new DOMParser().parseFromString(html, 'text/html').documentElement);
  scrollTo(0, 0);
  const [target, pick] = [find(document.body, index), picker(seed)];
  if (locator === 'test id') target.setAttribute('data-testid', testIdFor(target));
  const effect = (operator && OPERATORS[operator](target, pick, use)) || 'same';
  if (rename) RENAMES[rename](target, pick);
  answerClicks(target, effect, use);
}
