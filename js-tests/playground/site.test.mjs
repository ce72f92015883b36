import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { exportPlayground } from '../../playground/export.mjs';
import { CASES } from '../../playground/site/cases/all.js';
import { PAGES } from '../../playground/site/pages.js';
import { check, newPage, playground } from './browser.mjs';

const result = (page) => page.locator('#result');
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

test("a state chosen where the URL sets it is that tab's alone", async (t) => {
  const page = await newPage(t);
  await page.goto('/checkout/?break&disabled');
  await page.getByRole('button', { name: 'Gone' }).click();
  await check(shownState(page)).toHaveText('Gone');
  await page.getByRole('button', { name: 'Unset' }).click();
  await check(shownState(page)).toHaveText('Healthy');
  assert.match(page.url(), /\?disabled=?$/);
});

test('a blocked popup and a failed request are shown', async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => (window.open = () => null));
  await page.route(/\/(api\/[\w-]+\?|flag$)/, (route) => route.abort());
  for (const [path, name, message] of [
    ['tabs/', 'Sales report', 'blocked a pop-up'],
    ['windows/', 'Open payment', 'blocked a pop-up'],
    ['tab-lab/', 'Launch', 'blocked a pop-up'],
    ['login/', 'Sign in', 'did not answer'],
    ['back-end/', 'Create order', 'did not answer'],
    ['checkout/', 'Drifted', 'did not answer'],
    ['inspector/', 'Read again', 'did not answer'],
  ]) {
    await page.goto(path);
    await page.getByRole('button', { name }).first().click();
    await check(page.locator('main')).toContainText(message);
  }
});

test('the inspector shows itself while the browser asks for a password, and with one in its URL', async (t) => {
  const [waiting, page] = [await newPage(t), await newPage(t)];
  await waiting.route('**/api/basic-auth?*', () => {});
  await waiting.goto('/inspector/?auth', { waitUntil: 'commit' });
  await check(waiting.locator('main')).toContainText('any user and password');
  await page.goto(`${playground.url.replace('//', '//reader:any@')}/inspector/`);
  await check(page.getByRole('row', { name: 'Extra headers' })).toContainText('{}');
});

test('checkout says only what is so, and sign-up starts over', async (t) => {
  const page = await newPage(t);
  await page.goto('/checkout/');
  await page.getByLabel('Wrap as a gift').dblclick();
  await check(result(page)).toHaveText('Gift wrap removed');
  await page.getByLabel('Send me offers').dblclick();
  await check(result(page)).toHaveText('No offers will be sent');
  for (let row = 0; row < 3; row++) await page.getByRole('button', { name: 'Remove' }).first().click();
  await page.click('#place-order');
  await check(result(page)).toHaveText('Your cart is empty');

  await page.goto('/sign-up/');
  await page.fill('#email', 'a@example.com');
  await page.fill('#new-password', 'Vellum-7');
  await page.click('#create-account');
  await page.click('#start-over');
  await check(page.locator('.is-met, #result:not(:empty)')).toHaveCount(0);
  await check(page.locator('#attempts')).toHaveText('0');
  await check(page.locator('#email')).toBeEmpty();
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
  const statuses = await page.evaluate(async () => {
    const post = (route, body) => fetch(`../api/${route}`, { method: 'POST', body });
    const issued = await (await post('code', '{}')).text();
    return [(await post('verify', issued)).status, (await post('verify', issued)).status];
  });
  assert.deepEqual(statuses, [200, 410]);
  await page.goto('dead/link');
  await check(page.locator('h1')).toHaveText('Page not found');

  const [, written] = readFileSync(join(folder, '.github/workflows/set-flag.yml'), 'utf8').match(
    /echo "(.*)" > flag\.js/,
  );
  writeFileSync(join(folder, 'flag.js'), written.replace('$STATE', 'gone'));
  await order();
  await check(page.locator('#answers')).toContainText('Error 503');
});
