// Look-ups on an element handle, and probes that a test polls, are repaired in the source.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IMPORT, says, spec, startApp, Suite } from './suite.mjs';

const panel = (
  name,
  v,
) => `<section id="${name}"><h2>${name}</h2><p>Stock <b class="${v}stock">${name.length}</b></p>
  <button class="${v}order" data-says="${name} ordered">Order</button></section>`;
const pages = (v) => ({
  '/': panel('Leeks', v) + panel('Radishes', v),
  '/export': `<h1>Export</h1><p id="${v}export-ready">Export ready</p>`,
  '/offer': `<h1>Offer</h1><p class="${v}promo">Sale today <button>Got it</button></p>`,
});
const specWith = (v) =>
  IMPORT +
  spec(
    'reads',
    '/',
    "const panel = await page.waitForSelector('#Radishes');",
    `expect(await panel.$eval('.${v}stock', (it) => it.textContent)).toBe('8');`,
  ) +
  spec(
    'orders',
    '/',
    "const panel = await page.$('#Radishes');",
    `await (await panel.$('.${v}order')).click();`,
    says('Radishes ordered'),
  ) +
  spec(
    'polls',
    '/export',
    `const ready = page.locator('#${v}export-ready');`,
    'await expect.poll(() => ready.isVisible(), { timeout: 40_000 }).toBe(true);',
  ) +
  spec(
    'clicks only what is there',
    '/offer',
    `const button = page.locator('.${v}promo button');`,
    'if (await button.isVisible()) await button.click();',
    "await expect(page.locator('output')).toHaveText('Got it', { timeout: 2000 });",
  );

test('each gets the smallest edit, and then passes with healing off', async () => {
  const app = await startApp(pages(''));
  const suite = Suite.create(app, { 'shop.spec.js': specWith('') });
  await suite.record();
  Object.assign(app.pages, pages('app-'));
  assert.deepEqual((await suite.failures()).sort(), ['clicks only what is there', 'orders']);

  const { repairs } = await suite.json(['run', '--write']);
  assert.equal(suite.read('shop.spec.js'), specWith('app-'), JSON.stringify(repairs, null, 1));
  assert.deepEqual(await suite.failures([], { SELF_HEAL: 'off' }), []);
});
