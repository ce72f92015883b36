// Opens tabs and popups the way a drifted shop does: behind an advert.
import { report } from './components.js';
import { isDrifted, isGone, siteUrl } from './state.js';

const POLL_MS = 20;

/**
 * Resolves once the tab has a page. Tabs that open together reach a test runner in any order.
 * @param {string} path
 * @param {string} [name]
 * @param {string} [features]
 */
export async function openTab(path, name = '_blank', features = '') {
  const tab = window.open(siteUrl(path), name, features);
  if (!tab) return report('The browser blocked a pop-up. Allow pop-ups for this site and try again.', 'bad');
  const isBlank = () => !tab.closed && !tab.document.querySelector('main');
  while (isBlank()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** Opens the advert that drift puts in front, and then the real tab unless it is gone. @param {() => unknown} open */
export async function behindAdvert(open) {
  if (isDrifted) await openTab('tabs/advert/');
  if (!isGone) await open();
}
