// The three states, and the order in which their sources count. Shared by pages, API and server.

/** @typedef {'off' | 'on' | 'gone'} State */

/** @type {Record<State, string>} */
export const STATE_NAMES = { off: 'Healthy', on: 'Drifted', gone: 'Gone' };
export const STATES = /** @type {State[]} */ (Object.keys(STATE_NAMES));

/** @type {Record<State, string>} The query that forces each state. */
export const STATE_QUERIES = { off: 'break=0', on: 'break', gone: 'gone' };

/** @param {unknown} value @returns {value is State} */
export const isState = (value) => STATES.some((state) => state === value);

/**
 * Whether a URL switch is on: present, and neither `0` nor `false`.
 * @param {URLSearchParams} query
 * @param {string} name
 */
export const isSwitchedOn = (query, name) =>
  query.has(name) && !['0', 'false'].includes(query.get(name).toLowerCase());

/**
 * @param {{ query: URLSearchParams, stored?: string | null, flag: string }} sources
 * @returns {{ state: State, source: 'url' | 'browser' | 'flag' }}
 */
export function resolveState({ query, stored, flag }) {
  if (isSwitchedOn(query, 'gone')) return { state: 'gone', source: 'url' };
  if (isSwitchedOn(query, 'break')) return { state: 'on', source: 'url' };
  if (query.has('gone') || query.has('break')) return { state: 'off', source: 'url' };
  if (isState(stored)) return { state: stored, source: 'browser' };
  return { state: isState(flag) ? flag : 'off', source: 'flag' };
}
