// Every case with its expected outcomes. The index shows this list and the suite is judged by it.
import { ACCOUNT_CASES } from './accounts.js';
import { DOUBT_CASES } from './doubts.js';
import { ELEMENT_CASES } from './elements.js';
import { INTERRUPTION_CASES } from './interruptions.js';
import { passes } from './outcomes.js';
import { UNHEALED_CASES } from './unhealed.js';

/** @typedef {import('./outcomes.js').Outcome} Outcome */
/** @typedef {import('../shell/states.js').State} State */

/**
 * @typedef {object} Entry
 * @property {Outcome} [off] `passes`, unless given.
 * @property {Outcome} on
 * @property {Outcome} gone
 * @property {string} [query] Switches for every state.
 * @property {string} [bug] Switches for the drifted and gone states only, so that the case is green once.
 * @property {boolean} [quick] Whether it belongs to the short run that covers every page.
 */
/** @typedef {Record<string, Record<string, Entry>>} Entries By page, then by the title of the case's test. */
/** @typedef {{ page: string, title: string, expected: Record<State, Outcome> } & Pick<Entry, 'query' | 'bug' | 'quick'>} Case */

/** @type {Case[]} */
export const CASES = Object.entries({
  ...ELEMENT_CASES,
  ...DOUBT_CASES,
  ...ACCOUNT_CASES,
  ...INTERRUPTION_CASES,
  ...UNHEALED_CASES,
}).flatMap(([page, entries]) =>
  Object.entries(entries).map(([title, { off = passes, on, gone, ...rest }]) => ({
    page,
    title,
    expected: { off, on, gone },
    ...rest,
  })),
);

/** The switches that a case opens its page with. @param {Case} testCase @param {State} state */
export const queryOf = ({ query, bug }, state) => [query, state !== 'off' && bug].filter(Boolean).join('&');
