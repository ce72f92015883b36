// This page's state, and the words that pages use to differ by it.
import flag from '../flag.js';
import { STATE_QUERIES, isSwitchedOn, resolveState } from './states.js';
import { load } from './storage.js';

export const query = new URLSearchParams(location.search);
export const { state, source } = resolveState({ query, stored: load('state', null), flag });
export const isDrifted = state !== 'off';
export const isGone = state === 'gone';
export const isExported = document.documentElement.dataset.hosting === 'static';

/** @param {string} name */
export const switchedOn = (name) => isSwitchedOn(query, name);

/** What the page had before its refactoring, or after. @template T @param {T} before @param {T} after */
export const drift = (before, after) => (isDrifted ? after : before);

/** A part that the `gone` state removes. @template T @param {T} part */
export const unlessGone = (part) => (isGone ? null : part);

/** Parts that the refactoring put in the opposite order. @template T @param {T[]} parts */
export const reordered = (...parts) => (isDrifted ? parts.toReversed() : parts);

// Not the whole URL, since `fetch` refuses one with a user and a password in it.
const ROOT = location.origin + new URL('..', import.meta.url).pathname;

/** A URL of this site, wherever it is hosted. @param {string} path */
export const rootUrl = (path) => new URL(path, ROOT);

/** A link within the site, which passes on a state that came from the URL. @param {string} path */
export function siteUrl(path) {
  const url = rootUrl(path);
  if (source === 'url') url.search += `${url.search ? '&' : ''}${STATE_QUERIES[state]}`;
  return url.pathname + url.search + url.hash;
}
