// What green runs store, in which modes, and what a fault of ours does to a test.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';

const PASSWORD = 'correct horse 9 battery';
const SPEC = `
import { test as base, expect, withHealing } from 'self-heal/playwright';
import { test as plain } from '@playwright/test';

const { FONT = 'sans-serif', SAVE = 'save' } = process.env;
const html = \`<body style="font: \${FONT === 'sans-serif' ? 16 : 19}px \${FONT}"><h1>Account of ada@example.com</h1>
  <p class="private">Member 4711 Lovelace</p>
  <label>Password <input id="password" type="password" oninput="echo.textContent = this.value"></label><p id="echo"></p>
  <table><tr><td>Oslo<td><button class="edit">Edit</button><tr><td>Lima<td><button class="edit">Edit</button></table>
  <button id="\${SAVE}">Save</button><p id="clock">\${Date.now()}</p>\`;

const test = withHealing(plain.extend({
  shared: [async ({ browser }, use) => {
    const page = await browser.newPage();
    await page.setContent(html);
    await page.locator('h1').textContent();
    await use(page);
  }, { scope: 'worker' }],
}));

base('signs in', async ({ page }) => {
  await page.setContent(html.replace('<label>', '<p>Try ${PASSWORD}</p><label>'));
  await expect(page.locator('.private')).toBeVisible();
  await page.locator('#password').fill('${PASSWORD}');
  await expect(page.locator('#echo')).toHaveText('${PASSWORD}');
  if (process.env.GONE) await page.locator('#save').evaluate((button) => button.remove());
  if (process.env.GONE) base.setTimeout(10_000);
  await page.locator('#save').click({ timeout: SAVE === 'save' ? 0 : 1500 });
});
for (const city of ['Oslo', 'Lima'])
  test('edits ' + city, async ({ shared }) => {
    await shared.getByRole('row', { name: city }).locator('.edit').click();
    await expect(shared.locator('.edit')).toHaveCount(2);
    await shared.locator('#clock').innerText();
  });
`;

function shop(config = {}, runner = {}) {
  const projects = [
    { name: 'desktop', use: { viewport: { width: 1280, height: 800 } } },
    { name: 'phone', use: { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true } },
  ];
  return new Project({
    'playwright.config.mjs': playwrightConfig({ projects, fullyParallel: true, ...runner }),
    'self-healing.config.json': { primarySelectorTimeoutMs: 100, redact: ['.private'], ...config },
    'shop.spec.ts': SPEC,
  });
}

const ONE = ['--project=desktop', '--grep=signs in'];
const registryOf = (project) => project.files('.self-heal/registry');
const warningsOf = ({ stdout, stderr }) => (stdout + stderr).match(/self-heal: warning: .*/g) ?? [];

async function green(project, args, env) {
  const run = await project.playwright(args, env);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return run;
}

// This one lets Playwright compile our files, as it does after `npm link`.
const recorded = shop({}, { build: {} });

test('workers, repeats and another font leave the same registry bytes', async () => {
  await green(recorded, ['--workers=1']);
  const parallel = shop();
  await green(parallel, ['--workers=4']);
  await green(parallel, ['--workers=4']);
  assert.equal(recorded.entries().length, 26);
  assert.deepEqual(registryOf(parallel), registryOf(recorded));
  await green(parallel, [], { FONT: 'monospace' });
  assert.deepEqual(registryOf(parallel), registryOf(recorded));
});

test('a heal is summed up, and no file holds the password or private text', async () => {
  const before = registryOf(recorded);
  const { stderr } = await green(recorded, ONE, { SAVE: 'store' });
  assert.match(
    stderr,
    /^self-heal: 1 healed\n +healed +shop\.spec\.ts:\d+ +#save → .*\nNext: `npx self-heal run`/m,
  );
  assert.equal(recorded.cases().length, 1);
  const stored = Object.values(recorded.files('.self-heal')).join();
  assert.deepEqual(stored.match(/.{0,40}(horse|ada@|Lovelace).{0,40}/gi), null);
  assert.deepEqual(registryOf(recorded), before, 'a filtered run with a heal changes no entry');
});

test('capture logs what would have healed, and the test fails', async () => {
  const run = await recorded.playwright(ONE, { SAVE: 'store', SELF_HEAL: 'capture' });
  assert.equal(run.tests[0].status, 'failed');
  assert.equal(recorded.events().at(-1).kind, 'wouldHeal');
});

test('frozen heals and writes no registry; off does neither', async () => {
  await green(recorded, ONE, { SAVE: 'store', SELF_HEAL: 'Frozen' });
  const frozen = shop({ mode: 'frozen' });
  await green(frozen, ONE);
  assert.deepEqual(registryOf(frozen), {});

  const before = recorded.files('.self-heal');
  const run = await recorded.playwright(ONE, { SAVE: 'store', SELF_HEAL: 'off' });
  assert.equal(run.tests[0].status, 'failed');
  assert.deepEqual(recorded.files('.self-heal'), before);
});

test('a test that runs out of time still says why its look-up did not heal', async () => {
  const [{ status, error }] = (await recorded.playwright(ONE, { GONE: '1' })).tests;
  assert.equal(status, 'timedOut');
  assert.match(error, /locator\.click: Test timeout of 10000ms exceeded[^]*not healed \(all_tiers_missed\)/);
});

test('a damaged registry gives one warning and is left as it is', async () => {
  const project = shop();
  project.write({ '.self-heal/registry/shop.spec.ts.json': '{ "schemaVersion": 1, "entr' });
  const warnings = warningsOf(await green(project, ONE));
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /shop\.spec\.ts\.json is damaged/);
  assert.equal(project.read('.self-heal/registry/shop.spec.ts.json'), '{ "schemaVersion": 1, "entr');
});

test('a wrong config names the file, the key and what is allowed', async () => {
  const warnings = warningsOf(await green(shop({ mode: 'mend' }), ONE));
  assert.equal(warnings.length, 1);
  assert.match(
    warnings[0],
    /self-healing\.config\.json: `mode`: .* allowed are heal, frozen, capture and off/,
  );
});
