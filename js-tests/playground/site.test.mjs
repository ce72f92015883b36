import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import { chromium, expect } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { exportPlayground } from '../../playground/export.mjs';
import { startPlayground } from '../../playground/server.mjs';
import { CASES } from '../../playground/site/cases/all.js';
import { PAGES } from '../../playground/site/pages.js';

const check = expect.configure({ timeout: 30_000 });
const playground = await startPlayground();
const browser = await chromium.launch(launchOptions());
after(() => Promise.all([browser.close(), playground.close()]));

async function newPage(t, options) {
  const context = await browser.newContext({ baseURL: playground.url, ...options });
  t.after(() => context.close());
  return context.newPage();
}
const shownState = (page) =>
  page.getByRole('group', { name: 'State' }).getByRole('button', { pressed: true });

test('every page fits a phone and runs without an error', async (t) => {
  const page = await newPage(t, { viewport: { width: 360, height: 740 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(`${page.url()}: ${error.message}`));
  for (const { path, title } of [
    { path: '', title: 'What heals' },
    { path: 'dead/link', title: 'not found' },
    ...PAGES,
  ]) {
    await page.goto(`/${path}?break`);
    await check(page.locator('h1')).toContainText(title);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
  assert.deepEqual(errors, []);
});

test('the index lists every case, and its button sets the flag for other browsers', async (t) => {
  t.after(() => playground.setState('off'));
  const [page, other] = [await newPage(t), await newPage(t)];
  await page.goto('/');
  await check(page.locator('tbody th')).toHaveCount(CASES.length);
  await page.getByRole('button', { name: 'Gone' }).click();
  await check(shownState(page)).toHaveText('Gone');
  await other.goto('/checkout/');
  await check(shownState(other)).toHaveText('Gone');
});

test('the lab shows what the scorer says in each state', async (t) => {
  const page = await newPage(t);
  await page.goto('/tab-lab/?break');
  await check(page.locator('#verdict-fragment')).toContainText(/HIGH 0\.\d\d .* another fragment/);
  await check(page.locator('#verdict-path')).toContainText(/LOW .* is another page/);
  await page.goto('/tab-lab/?gone');
  await check(page.locator('.outcome.heals')).toHaveCount(0);
  await check(page.locator('#verdict-order')).toContainText('is not open');
});

/** Serves files and nothing else under /demo/, with the long caching of a static host. */
async function hostStatically(t, folder) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
  const server = createServer(async ({ url }, response) => {
    const name = new URL(url, 'http://host').pathname.replace('/demo', '').replace(/\/$/, '/index.html');
    const content = await readFile(join(folder, name)).catch(() => undefined);
    const type = content ? (types[extname(name)] ?? 'text/plain') : 'text/html';
    response.writeHead(content ? 200 : 404, { 'content-type': type, 'cache-control': 'max-age=600' });
    response.end(content ?? readFileSync(join(folder, '404.html')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/demo/`;
}

test('an exported copy answers its own API, and follows its flag file', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'playground-'));
  t.after(() => rmSync(folder, { recursive: true }));
  exportPlayground(folder, { base: '/demo/' });
  const page = await newPage(t, { baseURL: await hostStatically(t, folder) });
  const order = async () => {
    await page.goto('back-end/');
    await page.getByRole('button', { name: 'Create order' }).click();
  };

  await order();
  await check(page.locator('#answers')).toHaveText('Order confirmed');
  await page.goto('dead/link');
  await check(page.locator('h1')).toHaveText('Page not found');

  const [, written] = readFileSync(join(folder, '.github/workflows/set-flag.yml'), 'utf8').match(
    /echo "(.*)" > flag\.js/,
  );
  writeFileSync(join(folder, 'flag.js'), written.replace('$STATE', 'gone'));
  await order();
  await check(page.locator('#answers')).toContainText('Error 503');
});
