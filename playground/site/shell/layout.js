// The frame around every page: the top bar with the state switch, and the page's heading.
import { PAGES } from '../pages.js';
import { NO_ANSWER, report } from './components.js';
import { fill, h } from './dom.js';
import { isExported, query, rootUrl, siteUrl, source, state } from './state.js';
import { STATES, STATE_NAMES, STATE_QUERIES } from './states.js';
import { save } from './storage.js';

/** @typedef {import('./dom.js').Child} Child */

const SOURCE_NAMES = { url: 'set by the URL', browser: 'set in this browser', flag: 'shared flag' };

/**
 * Sets the state of this tab, of this browser or of everyone, and clears whatever would override it.
 * @param {import('./states.js').State | undefined} next `undefined` leaves it to the next source again.
 * @param {keyof typeof SOURCE_NAMES} where
 */
export async function switchState(next, where) {
  if (where === 'flag') {
    const response = await fetch(rootUrl('flag'), { method: 'PUT', body: next }).catch(() => undefined);
    if (!response?.ok) return report(NO_ANSWER, 'bad');
  }
  if (where === 'browser') save('state', next);
  const url = new URL(location.href);
  for (const name of ['break', 'gone']) url.searchParams.delete(name);
  if (where === 'url' && next) url.search += `${url.search ? '&' : ''}${STATE_QUERIES[next]}`;
  history.replaceState(null, '', url);
  location.reload();
}

function topBar() {
  // A static host's flag is a file, which a page cannot write.
  const where = isExported && source === 'flag' ? 'browser' : source;
  const choices = STATES.map((choice) => {
    const attributes = {
      'aria-pressed': String(choice === state),
      onclick: () => switchState(choice, where),
    };
    return h(`button.state-${choice}`, attributes, STATE_NAMES[choice]);
  });
  return h(
    'header.top-bar',
    h('a.brand', { href: siteUrl('') }, 'self-heal ', h('span', 'playground')),
    h('small', SOURCE_NAMES[source]),
    source === 'url' && h('button.unset', { onclick: () => switchState(undefined, 'url') }, 'Unset'),
    h('div.segments', { role: 'group', 'aria-label': 'State' }, choices),
  );
}

/** Links that reload the page with one of its switches. @param {string[]} switches */
function switchLinks(path, switches) {
  const links = switches.map((text) => {
    const [name, value = ''] = text.split('=');
    const current = query.get(name) === value;
    return h(
      'a',
      { href: siteUrl(current ? path : `${path}?${text}`), 'aria-current': current && 'true' },
      text,
    );
  });
  return h('nav.switches', { 'aria-label': 'Switches' }, 'Switches', links);
}

/** Shows content under the top bar. @param {Child[]} content */
export function showBare(...content) {
  fill(document.body, topBar(), h('main', content));
}

/** Shows one of the listed pages under its heading. @param {Child[]} content */
export function showPage(...content) {
  const { path, title, about, switches } = PAGES.find((page) => page.path === document.body.dataset.page);
  showBare(h('h1', title), h('p.lead', about), switches && switchLinks(path, switches), content);
}

/** Shows a frame's or a popup's content, with nothing around it. @param {Child[]} content */
export function showEmbedded(...content) {
  fill(document.body, h('main.embedded', content));
}
