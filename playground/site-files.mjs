// The site as a map from path to content. The server answers from it and the export writes it out.
import { readFileSync, readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OPENED_PAGES, PAGES } from './site/pages.js';
import { tabVerdicts } from './tab-verdicts.mjs';

/** @typedef {'server' | 'static'} Hosting */

const SITE = fileURLToPath(new URL('site', import.meta.url));
const INDEX = { path: '', title: 'self-heal playground', script: 'index' };

/** @param {import('./site/shell/states.js').State} state */
export const flagModule = (state) => `export default '${state}';\n`;

/**
 * @param {import('./site/pages.js').Page} page
 * @param {string} root The way from the page to the site's root.
 * @param {Hosting} hosting
 */
function pageDocument({ path, title, script }, root, hosting) {
  return `<!doctype html>
<html lang="en" data-hosting="${hosting}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}style.css">
<script type="module" src="${root}pages/${script}.js"></script>
<body data-page="${path}"><noscript>The playground needs JavaScript.</noscript></body>
</html>
`;
}

/**
 * Everything but the flag.
 * @param {Hosting} hosting
 * @param {string} base The URL path of the site's root. Only the 404 page, served at any depth, needs it.
 * @returns {Map<string, string>}
 */
export function siteFiles(hosting, base) {
  const files = new Map();
  for (const name of readdirSync(SITE, { recursive: true })) {
    const isPublic = extname(name) && name !== 'package.json';
    if (isPublic) files.set(name.replaceAll('\\', '/'), readFileSync(join(SITE, name), 'utf8'));
  }
  for (const page of [INDEX, ...PAGES, ...OPENED_PAGES]) {
    const root = page.path.replace(/[^/]+/g, '..') || './';
    files.set(`${page.path}index.html`, pageDocument(page, root, hosting));
  }
  files.set(
    '404.html',
    pageDocument({ path: '', title: 'Page not found', script: 'not-found' }, base, hosting),
  );
  return files.set('tab-verdicts.js', `export default ${JSON.stringify(tabVerdicts(), null, 2)};\n`);
}
