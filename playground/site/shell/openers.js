// Opens tabs and popups the way a drifted shop does: behind an advert.
import { isDrifted, isGone, siteUrl } from './state.js';

/** @param {string} path @param {string} [name] @param {string} [features] */
export const openTab = (path, name = '_blank', features = '') => window.open(siteUrl(path), name, features);

/** Opens the advert that drift puts in front, and tells whether the real tab is to follow. */
export function openAdvert() {
  if (isDrifted) openTab('tabs/advert/');
  return !isGone;
}
