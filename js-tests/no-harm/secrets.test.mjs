// No store and no prompt holds a secret that a test typed or that a page showed, and the test still heals.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { startAnthropic } from '../support/anthropic.mjs';
import { playwrightConfig, Project } from '../support/project.mjs';

const PHRASE = 'ridge maple cannon velvet orbit tiny harvest puzzle lemon swift anchor dune';
const SECRETS = {
  regrouped: '7305918264410937',
  pressed: 'plumtree',
  key: 'zq_live_4eC39HqLyjWDarjtT1zdp7dc',
  cards: ['4012 8888 8888 1881', '5555 5555 5555 4444', '4111 1111 1111 1111'],
  phrase: PHRASE,
  listed: 'gravel nephew pigeon quantum raccoon saddle tackle umbrella vessel walnut yellow zebra',
};

const SPEC = `import { expect, test } from 'self-heal/playwright';
const { regrouped, pressed, key, cards, phrase, listed } = JSON.parse(process.env.SECRETS);
const drifted = (name) => (process.env.DRIFTED ? name + '-button' : name);
const row = (card) => '<tr><td>' + card + '<td><button class=' + drifted('use') + ' onclick="out.value = this.closest(\\'tr\\').cells[0].innerText">Use</button>';
const body = \`<!doctype html><html lang=en><title>Wallet</title><h1>Wallet</h1>
  <label>Member <input id=member oninput="echo.textContent = this.value.replace(/(....)(?=.)/g, '$1 ')"></label>
  <label>Hint <input id=hint oninput="again.textContent = this.value"></label>
  <section><p id=echo></p><p id=again></p><code>\${key}</code><p>\${phrase}</p>
    <ol>\${listed.split(' ').map((word) => '<li>' + word).join('')}</ol>
    <button id=\${drifted('save')} onclick="out.value = 'Saved'">Save</button>
    \${process.env.DRIFTED ? '<button>Print them all</button>' : '<button id=print>Print all</button>'}</section>
  <table>\${(process.env.DRIFTED ? cards.toReversed() : cards).map(row).join('')}</table><input id=out>\`;

test.beforeEach(async ({ page }) => {
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('http://localhost/wallet');
  await page.locator('#member').fill(regrouped);
  await page.locator('#hint').focus();
  for (const letter of pressed) await page.keyboard.press(letter);
});

test('saves', async ({ page }) => {
  await expect(page.getByText(key)).toBeVisible();
  await expect(page.locator('#again')).toHaveText(pressed);
  await page.locator('#save').click();
  await expect(page.locator('#out')).toHaveValue('Saved');
});

test('uses a card', async ({ page }) => {
  await page.locator('tr', { hasText: cards[0] }).locator('.use').click();
  await expect(page.locator('#out')).toHaveValue(cards[0]);
});

test('prints', ({ page }) => expect(page.locator('#print')).toBeVisible({ timeout: 3000 }));
`;

const project = new Project({ 'playwright.config.mjs': playwrightConfig(), 'wallet.spec.mjs': SPEC });
const env = { SECRETS: JSON.stringify(SECRETS) };
let drifted;

before(async () => {
  assert.equal((await project.playwright([], env)).status, 0);
  drifted = await project.playwright([], { ...env, DRIFTED: '1' });
});

test('tests heal among masked text, in rows that differ by nothing else too', () => {
  const statuses = drifted.tests.map(({ status }) => status);
  assert.deepEqual(statuses, ['passed', 'passed', 'failed'], drifted.stdout);
  assert.equal(project.events().filter((event) => event.kind === 'healed').length, 2);
});

test('no store, report or prompt holds a secret', async () => {
  await project.selfHeal(['report']);
  const api = await startAnthropic(() => assert.fail('a dry run asks nothing'));
  const { stdout } = await project.selfHeal(['run', '--dry-run', '--json'], api.env);
  await api.close();
  const texts = { ...project.files('.self-heal'), prompts: stdout };
  assert.ok(
    JSON.parse(stdout).groups.some((group) => group.question?.prompt.includes('‹')),
    stdout,
  );
  const parts = [
    /7305.?9182/,
    /plumtree/,
    /4eC39HqL/,
    /4012.?8888|5555.?5555.?5555|4111.?1111/,
    /\b(ridge|maple|cannon|velvet|dune|gravel|nephew|raccoon|zebra)\b/,
  ];
  const leaks = Object.entries(texts).flatMap(([name, text]) =>
    parts.flatMap((it) => (it.test(text) ? [`${name}: ${it}`] : [])),
  );
  assert.deepEqual(leaks, []);
});
