// Runs a release of a real UI and saves what it shows as static HTML.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAGE_URL, show } from '../browser.mjs';
import { fetchPackage } from './packages.mjs';

/** @import { Page } from '@playwright/test' */
/**
 * @typedef {object} Release
 * @property {Record<string, string>} packages Versions by name, the UI's own first. Each is served at `/<name>/`.
 * @property {string[]} [assets] Scripts and style sheets to load.
 * @property {string} [body]
 * @property {string} [file] A whole page that the UI's package ships, in place of `assets` and `body`.
 * @property {(page: Page) => Promise<unknown>} [prepare] Brings the UI to the screen that is labelled.
 *
 * @typedef {[id: string, action: string, before: string, after: string | null, ...also: string[]]} Label
 *   Each selector matches one element of its frozen page. `after` is null if the release removed the element.
 * @typedef {{ name: string, license: string, before: Release, after: Release, labels: Label[] }} Ui
 */

/** Runs in the page. */
export function staticHtml() {
  const rulesOf = (/** @type {CSSStyleSheet} */ sheet) => {
    try {
      const own = [...sheet.cssRules].flatMap((rule) =>
        rule instanceof CSSImportRule ? rulesOf(rule.styleSheet) : rule,
      );
      return matchMedia(sheet.media.mediaText).matches ? own : [];
    } catch {
      return []; // A style sheet on another host, which was not loaded.
    }
  };
  const rules = [...document.styleSheets]
    .flatMap(rulesOf)
    .filter((rule) => !(rule instanceof CSSFontFaceRule));
  const style = document.createElement('style');
  style.textContent = rules.map((rule) => rule.cssText.replaceAll('</', '<\\/')).join('\n');
  const copy = document.documentElement.cloneNode(true);
  for (const element of copy.querySelectorAll('script, link, style')) element.remove();
  copy.querySelector('head').append(style);
  return `<!DOCTYPE html>\n${copy.outerHTML}\n`;
}

/** @param {Release} release */
function startPage({ packages, assets = [], body, file }) {
  const [[name, version]] = Object.entries(packages);
  if (file) {
    const html = readFileSync(join(fetchPackage(name, version), file), 'utf8');
    return html
      .replace('<head>', `<head><base href="/${name}/${file}">`)
      .replace(/<script[^]*?<\/script>/g, '');
  }
  const tags = assets.map((path) =>
    path.endsWith('.css') ? `<link rel="stylesheet" href="/${path}">` : `<script src="/${path}"></script>`,
  );
  return `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>${name}</title>${tags.join('')}<body>${body}`;
}

/**
 * @param {Page} page
 * @param {Release} release
 * @returns {Promise<string>}
 */
export async function freeze(page, release) {
  for (const [name, version] of Object.entries(release.packages)) {
    const folder = fetchPackage(name, version);
    await page.route(`${PAGE_URL}${name}/**`, (route) => {
      const path = join(folder, new URL(route.request().url()).pathname.slice(name.length + 1));
      return existsSync(path) ? route.fulfill({ path }) : route.abort();
    });
  }
  await show(page, startPage(release));
  await release.prepare?.(page);
  await page.waitForTimeout(500); // Opening animations leave inline styles until they end.
  await page.unrouteAll();
  return page.evaluate(staticHtml);
}
