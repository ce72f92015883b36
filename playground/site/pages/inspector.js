import { callApi } from '../shell/api-client.js';
import { actions, button, card, hint, table } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showBare, showPage } from '../shell/layout.js';
import { drift, switchedOn, unlessGone } from '../shell/state.js';
import { storageBlocked } from '../shell/storage.js';

const prefers = (/** @type {string} */ feature) => matchMedia(`(${feature})`).matches;
const permission = (/** @type {string} */ name) =>
  navigator.permissions.query({ name }).then(
    ({ state }) => state,
    () => 'unknown',
  );

async function customHeaders() {
  const standard =
    /^(accept|authorization$|sec-|host$|connection$|referer$|user-agent$|cache-control$|pragma$)/;
  const { ok, data } = await callApi('headers');
  if (!ok) return data.error;
  return Object.fromEntries(Object.entries(data).filter(([name]) => !standard.test(name)));
}

/** Only on request: without credentials at hand, the browser would prompt for them. */
async function basicAuthUser() {
  if (!switchedOn('auth')) return 'add ?auth to ask';
  const { status, data } = await callApi('basic-auth');
  return status ? (data.user ?? 'none') : data.error;
}

/** Each is a name, whether it is certain, and how to read it. @type {[string, boolean, () => unknown][]} */
const TRAITS = [
  ['Extra headers', true, customHeaders],
  [
    'Cookies',
    true,
    () =>
      document.cookie
        .split('; ')
        .filter(Boolean)
        .map((cookie) => cookie.split('=')[0]),
  ],
  ['Local storage', true, () => (storageBlocked ? 'blocked' : Object.keys(localStorage).sort())],
  ['Session storage', true, () => (storageBlocked ? 'blocked' : Object.keys(sessionStorage).sort())],
  ['Basic auth user', true, basicAuthUser],
  ['Language', true, () => navigator.language],
  ['Time zone', true, () => Intl.DateTimeFormat().resolvedOptions().timeZone],
  ['Colour scheme', true, () => (prefers('prefers-color-scheme: dark') ? 'dark' : 'light')],
  ['Reduced motion', true, () => prefers('prefers-reduced-motion: reduce')],
  ['Viewport', true, () => `${innerWidth}x${innerHeight}`],
  ['Geolocation permission', true, () => permission('geolocation')],
  ['Notification permission', true, () => permission('notifications')],
  ['User agent', true, () => navigator.userAgent],
  ['Automated', false, () => navigator.webdriver],
  ['Headless', false, () => navigator.userAgent.includes('Headless')],
  ['Emulated screen', false, () => screen.width === innerWidth && screen.height === innerHeight],
  ['Touch device', false, () => navigator.maxTouchPoints > 0],
];

const asText = (/** @type {unknown} */ value) => (typeof value === 'string' ? value : JSON.stringify(value));

async function inspect() {
  const read = async ([name, certain, reader]) => ({
    name,
    value: await reader(),
    certainty: certain ? 'certain' : 'heuristic',
  });
  const traits = await Promise.all(TRAITS.map(read));
  const json = h('pre#json', JSON.stringify(traits, null, 2));
  if (switchedOn('json')) return showBare(json);

  const rows = traits.map(({ name, value, certainty }) =>
    h(
      'tr',
      h('th', { scope: 'row' }, name),
      h('td', h('code', asText(value))),
      h('td', h('span.badge', certainty)),
    ),
  );
  const again = button(drift('#read-again', '#inspector-refresh'), 'Read again', { onclick: inspect });
  const readings = h('span#readings', `Reading ${++readingCount}`);
  showPage(
    card('This browser', actions(unlessGone(again), readings), table(['Trait', 'Value', 'How sure'], rows)),
    card('As JSON', h('details', h('summary', 'Show'), json)),
  );
  if (readingCount > 1) again.focus();
}

let readingCount = 0;
// The reading waits for as long as the browser's prompt is open.
if (switchedOn('auth'))
  showPage(card('Basic auth', hint('Give the browser’s prompt any user and password, or cancel it.')));
await inspect();
