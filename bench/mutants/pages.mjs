// The pages that tests are written for, and the server that shows each with a test's change.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { serveJson } from '../../js-tests/support/loopback.mjs';
import { CACHE, readScreens } from '../corpus.mjs';

/** @typedef {{ name: string, html: string, kind: 'real' | 'generated', paths: string[] }} Page `paths` lead to the elements to test. */

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

/** Small pages of `bench/real`, since each is loaded some hundred times. */
export const REAL_UIS =
  `simple-datatables mocha gridjs choices leaflet wangeditor qunit docsify select2 jasmine sweetalert2
  datatables bull-board redoc tabulator easymde cookieconsent mochawesome maildev verdaccio`.split(/\s+/);

/** A UI's later release, with its labelled elements. It is frozen on first use. @type {(ui: string) => Page} */
export function realPage(ui) {
  const folder = join(CACHE, 'mutants', ui);
  if (!existsSync(folder))
    execFileSync(process.execPath, [here('../real/write.mjs'), folder, ui], { stdio: ['ignore', 2, 2] });
  const [{ name, after, cases }] = readScreens(folder);
  return { name, html: after, kind: 'real', paths: cases.flatMap((it) => it.after ?? []) };
}

/** The script of `page/`, which defines `mutants`. */
export const SCRIPT = buildSync({
  entryPoints: [here('page/app.mjs')],
  bundle: true,
  write: false,
  globalName: 'mutants',
}).outputFiles[0].text;

const ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
/** Frozen pages name pictures and frames on other hosts. */
const OWN_HOST_ONLY = "default-src 'self' 'unsafe-inline' data:; frame-src 'none'";

/**
 * Serves the app at `/`, and what it shows for each test at `/<title>`.
 * @param {import('./tests.mjs').Test[]} tests
 * @param {() => boolean} isChanged
 */
export function servePages(tests, isChanged) {
  const byPath = new Map(tests.map((test) => [`/${test.title}`, test]));
  const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': OWN_HOST_ONLY };
  return serveJson(({ url }) => {
    if (url.pathname === '/') return { headers, body: `<!doctype html><script>${SCRIPT}</script>` };
    if (url.pathname.endsWith('.svg')) return { headers: { 'content-type': 'image/svg+xml' }, body: ICON };
    if (!byPath.has(url.pathname)) return { status: Number(url.searchParams.get('status') ?? 200), body: {} };
    const { page, index, locator, use, seed, operator, rename } = byPath.get(url.pathname);
    return { body: { html: page.html, index, locator, use, seed, ...(isChanged() && { operator, rename }) } };
  });
}
