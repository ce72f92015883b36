import { CASES, queryOf } from '../cases/all.js';
import { OUTCOME_MEANINGS, describeOutcome } from '../cases/outcomes.js';
import { PAGES } from '../pages.js';
// In an exported copy this starts the service worker, so that the API answers from the first visit on.
import '../shell/api-client.js';
import { h } from '../shell/dom.js';
import { showBare, switchState } from '../shell/layout.js';
import { isExported, rootUrl, siteUrl, source, state } from '../shell/state.js';
import { STATES, STATE_NAMES, STATE_QUERIES } from '../shell/states.js';

/** @param {import('../cases/all.js').Case} testCase @param {import('../shell/states.js').State} shown */
function outcomeCell(testCase, shown) {
  const outcome = testCase.expected[shown];
  const query = [queryOf(testCase, shown), STATE_QUERIES[shown]].filter(Boolean).join('&');
  const link = { href: rootUrl(`${testCase.page}/?${query}`).href, title: describeOutcome(outcome) };
  return h('td', h(`a.outcome.${outcome.kind}`, link, outcome.kind));
}

/** @param {import('../pages.js').Page} page */
function section({ path, script, title, about }) {
  const rows = CASES.filter((testCase) => testCase.page === script).map((testCase) =>
    h(
      'tr',
      h('th', { scope: 'row' }, testCase.title),
      STATES.map((shown) => outcomeCell(testCase, shown)),
    ),
  );
  const headings = ['Case', ...Object.values(STATE_NAMES)].map((name) => h('th', { scope: 'col' }, name));
  return h(
    `section#${script}.card.cases`,
    h('h2', h('a', { href: siteUrl(path) }, title)),
    h('p.hint', about),
    h('table', h('thead', h('tr', headings)), h('tbody', rows)),
  );
}

const ownState = h('input', {
  type: 'checkbox',
  checked: source === 'browser',
  onchange: () => switchState(ownState.checked ? state : undefined, 'browser'),
});

showBare(
  h('h1', 'What heals, and what must not'),
  h(
    'p.lead',
    `${CASES.length} cases on ${PAGES.length} pages. Each page keeps its URL while it is healthy, drifted by a refactoring, `,
    'or has lost the element. Click an outcome to see the page in that state.',
  ),
  h(
    'dl.legend',
    Object.entries(OUTCOME_MEANINGS).map(([kind, meaning]) =>
      h('div', h('dt', h(`span.outcome.${kind}`, kind)), h('dd', meaning)),
    ),
  ),
  h(
    'nav.switches.contents',
    { 'aria-label': 'Pages' },
    PAGES.map(({ script, title }) => h('a', { href: `#${script}` }, title)),
  ),
  PAGES.map(section),
  h(
    'label.choice',
    ownState,
    `Keep a state for this browser, apart from the shared flag${isExported ? ' in flag.js' : ''}`,
  ),
);
