// Opens tabs and popups the way a drifted shop does: behind an advert.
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
  const isBlank = () => tab?.closed === false && !tab.document.querySelector('main');
  while (isBlank()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** Opens the advert that drift puts in front, and then the real tab unless it is gone. @param {() => unknown} open */
export async function behindAdvert(open) {
  if (isDrifted) await openTab('tabs/advert/');
  if (!isGone) await open();
}
