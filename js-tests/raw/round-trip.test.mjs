// A querySelector inside page.evaluate, from a green run to a repaired source, in a suite that shares one page.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { serveJson } from '../support/loopback.mjs';
import { playwrightConfig, Project } from '../support/project.mjs';

const SHARED_PAGE = `
import { test as base } from '@playwright/test';
import { withHealing } from 'self-heal/playwright';

export const test = withHealing(
  base.extend({
    sharedPage: [async ({ browser }, use) => use(await browser.newPage()), { scope: 'worker' }],
    page: async ({ sharedPage }, use) => {
      if (sharedPage.url() === 'about:blank') await sharedPage.goto(process.env.APP_URL);
      await use(sharedPage);
    },
  }),
);
`;

const SPEC = `import { expect } from '@playwright/test';
import { test } from './shared-page';

test('opens the orders', async ({ page }) => {
  await page.locator('#orders').click({ timeout: 4000 });
  await expect(page.locator('output')).toHaveText('Orders');
});

test('saves in a script', async ({ page }) => {
  const said = await page.evaluate(async (): Promise<string> => {
    const form = document.querySelector('form')!;

    await new Promise((resolve) => setTimeout(resolve));
    form.querySelector<HTMLElement>('.save')!.click();
    return document.querySelector('output')!.textContent!;
  });
  expect(said).toBe('Save');
  await page.evaluate(() => document.forms[0].remove());
  expect(await page.evaluate(() => document.querySelector('.save'))).toBeNull();
});

test('waits for the items', async ({ page }) => {
  await page.waitForFunction(() => document.getElementsByClassName('item').length === 3, null, { timeout: 2000 });
});

test('exports by an argument', async ({ page }) => {
  await page.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.click(), '#export');
  await expect(page.locator('output')).toHaveText('Export', { timeout: 1000 });
});
`;

function app({ orders, save, item, exporter }) {
  const button = (attributes, text) =>
    attributes ? `<button type="button" ${attributes}>${text}</button>` : '';
  const items = item ? ['Tea', 'Milk', 'Rye bread'].map((name) => `<li class="${item}">${name}</li>`) : [];
  return `<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1>
    <nav>${button(orders, 'Orders')}${button('id="help"', 'Help')}${button(exporter, 'Export')}</nav>
    <form><h2>Profile</h2><label>Name <input></label>${button(save, 'Save')}${button('class="undo"', 'Cancel')}</form>
    <h2>Basket</h2><ul>${items.join('')}</ul><output></output>
    <script>onclick = (event) => (document.querySelector('body > output').textContent = event.target.textContent)</script>`;
}

const APPS = {
  green: app({ orders: 'id="orders"', save: 'class="save"', item: 'item', exporter: 'id="export"' }),
  drifted: app({
    orders: 'id="my-orders"',
    save: 'class="keep"',
    item: 'article',
    exporter: 'id="download"',
  }),
  gone: app({}),
};

let html, server, project;
const seen = {};
const statuses = ({ tests }) => tests.map(({ status }) => status);

before(async () => {
  server = await serveJson(() => ({ headers: { 'content-type': 'text/html' }, body: html }));
  project = new Project({
    'playwright.config.mjs': playwrightConfig(),
    'self-healing.config.json': { primarySelectorTimeoutMs: 200 },
    'shared-page.ts': SHARED_PAGE,
    'shop.spec.ts': SPEC,
  });
  const env = { APP_URL: server.url };
  html = APPS.green;
  seen.green = await project.playwright([], env);
  seen.entries = project.entries();
  html = APPS.gone;
  seen.gone = await project.playwright([], env);
  seen.goneCases = project.cases();
  html = APPS.drifted;
  seen.drifted = await project.playwright([], env);
  seen.cases = project.cases();
  seen.run = await project.selfHeal(['run', '--write'], env);
  seen.repaired = await project.playwright([], { ...env, SELF_HEAL: 'off' });
});
after(() => server.close());

test("a green run records the test's own queries, and not the handler's", () => {
  assert.deepEqual(statuses(seen.green), Array(4).fill('passed'), seen.green.stdout);
  const locators = seen.entries.filter((it) => it.test === 'saves in a script').map((it) => it.locator);
  assert.deepEqual(locators.sort(), ['.save', 'form', "locator(':scope').locator('.save')", 'output']);
});

test('elements that are gone fail their tests, and get no stand-in', () => {
  assert.deepEqual(statuses(seen.gone), Array(4).fill('failed'));
  assert.equal(seen.goneCases.length, 4);
  assert.deepEqual(
    seen.goneCases.flatMap(({ proposals }) => proposals),
    [],
  );
});

test('after a drift the locator heals, and each raw miss is queued where its query is written', () => {
  assert.deepEqual(statuses(seen.drifted), ['passed', 'failed', 'failed', 'failed']);
  const raw = seen.cases.filter(({ kind }) => kind === 'rawMiss');
  const written = raw.map(({ writtenAt: { line, column } }) =>
    SPEC.split('\n')[line - 1].slice(column - 1, column + 34),
  );
  assert.deepEqual(written.sort(), [
    "getElementsByClassName('item').leng",
    "querySelector<HTMLElement>('.save')",
    'querySelector<HTMLElement>(selector',
  ]);
});

test('run --write rewrites each selector, that of the absence check too', () => {
  const expected = SPEC.replace('#orders', '#my-orders')
    .replaceAll('.save', '.keep')
    .replace("'item'", "'article'")
    .replace('#export', '#download');
  assert.equal(project.read('shop.spec.ts'), expected, seen.run.stdout + seen.run.stderr);
  assert.equal(seen.run.status, 0);
});

test('the repaired suite is green with healing off', () => {
  assert.deepEqual(statuses(seen.repaired), Array(4).fill('passed'), seen.repaired.stdout);
});
