// A suite that is already red, with nothing recorded, is repaired in two commands as far as it can be.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { IMPORT, repairOf, repairsOf, shareBrowser, startApp, Suite } from './suite.mjs';

const button = (id, caption, more = '') =>
  `<button id="${id}" ${more} onclick="out.textContent = this.textContent">${caption}</button>`;
const appWith = (v) => ({
  'app/save.html':
    button(`save${v}`, 'Save draft', 'data-testid="save"') + button('open', 'Open', 'data-testid="open"'),
  'app/steps.html':
    button(`basket${v}`, 'Basket') + (v ? '' : '<a id="terms" href="#terms">Terms of sale</a>'),
  'app/namesake.html':
    (v ? '<aside hidden><button class="finder" name="shut"></button></aside>' : '') +
    `<section><h2>Orders</h2>${button('orders', 'Shut', 'name="shut"')}</section>`,
  'app/notice.html':
    (v ? '<div role="dialog" aria-label="Finder" hidden></div>' : '') +
    '<div role="dialog"><h2>Watering</h2>Done for today</div>' +
    `<script>window.isBroken = ${!!v}</script>`,
  'app/late.html':
    (v ? '<a href="#tree" aria-label="Leeks table">Tree</a>' : '') +
    `<button id="leeks" onclick="out.textContent = 'Leeks'; this.after('${v ? 'Sown' : 'Planted'}')">Leeks</button>`,
});

/** The tests read the app from the checkout that they run in, as a `webServer` would. */
const OPEN = `import { readFileSync } from 'node:fs';
export async function open(page, name) {
  if (!globalThis.isPreloaded) throw new Error('NODE_OPTIONS was lost');
  await page.goto('/' + name);
  await page.setContent('<p id="out"></p>' + readFileSync('app/' + name + '.html', 'utf8'));
}`;
const specOf = (...tests) => `${IMPORT}import { open } from './open.js';\n${tests.join('')}`;
const check = (title, name, ...steps) =>
  `test('${title}', async ({ page }) => {\n  await open(page, '${name}');\n  ${steps.join('\n  ')}\n});\n`;
const shows = (words) => `await expect(page.locator('#out')).toHaveText('${words}');`;
const saves = (title, first) =>
  check(title, 'save', first, "await page.locator('#save').click();", shows('Save draft'));

const PROBE = "expect(await page.locator('[role=dialog]').isVisible()).toBe(true);";

const FILES = {
  'open.js': OPEN,
  'preload.cjs': 'globalThis.isPreloaded = true;',
  'role.spec.js': specOf(saves('by role', "await page.getByRole('button', { name: 'Open' }).click();")),
  'id.spec.js': specOf(saves('by test id', "await page.getByTestId('open').click();")),
  'others.spec.js': specOf(
    check(
      'stops later',
      'steps',
      "await page.click('#basket');",
      shows('Basket'),
      "await page.click('#terms');",
    ),
    check('namesake', 'namesake', `await page.click('[name="shut"]');`, shows('Shut')),
    check('probe', 'notice', PROBE),
    check(
      'stops at a probe',
      'save',
      "await page.evaluate(() => history.replaceState(0, '', '/' + document.querySelector('button').id));",
      "const save = page.locator('#save');",
      'expect(await save.isVisible()).toBe(true);',
      'await save.click();',
    ),
    check('probe, then a bug', 'notice', PROBE, "expect(await page.evaluate('isBroken')).toBe(false);"),
    check(
      'late',
      'late',
      `const label = () => page.evaluate("leeks.ariaLabel = 'Leeks tab'");`,
      'await (process.env.SELF_HEAL_REPLAY ? setTimeout(label, 300) : label());',
      "await page.getByLabel('Leeks tab').click();",
      shows('Leeks'),
    ),
  ),
};
const PATIENCE = { PATIENCE_MS: '1500' };

let app, suite, recorded, result, tests;

after(await shareBrowser());

before(async () => {
  app = await startApp({});
  suite = Suite.create(app, appWith(''));
  suite.commit();
  suite.git('tag', 'v1');
  suite.write({ ...FILES, ...appWith('-new') });
  suite.commit();
  const playwright = [process.execPath, suite.path('node_modules/@playwright/test/cli.js'), 'test'];
  // Only the test command has these options, so a replay must get them from the queue.
  tests = ['--', 'env', `NODE_OPTIONS=--require ${suite.path('preload.cjs')}`, ...playwright];
  recorded = await suite.command(['record', '--ref', 'v1', '--app', 'app', ...tests]);
  assert.equal(recorded.status, 0, recorded.stderr);
  const { status, stderr, json } = await suite.command(['run', '--write', '--json', ...tests], PATIENCE);
  assert.equal(status, 0, stderr);
  result = json;
});

test("record runs today's tests against the old app, and leaves only the registry behind", () => {
  assert.match(recorded.stdout, /The registry has 3 test files/);
  assert.deepEqual(
    readdirSync(suite.path('.self-heal')).filter((name) => name.startsWith('last-good')),
    [],
  );
  assert.equal(suite.git('status', '--porcelain', 'app'), '');
});

test('a ref, a path or a command that is not there is named', async () => {
  for (const [args, words] of [
    [['--ref', 'v0', '--app', 'app', ...tests], /v0/],
    [['--ref', 'v1', '--app', 'source', ...tests], /source/],
    [['--ref', 'v1', '--app', 'app', '--', 'no-such-runner'], /cannot start no-such-runner/],
  ]) {
    const { status, stderr } = await suite.command(['record', ...args]);
    assert.deepEqual([status, words.test(stderr)], [2, true], stderr);
  }
});

test('one button gets one selector, in files of different styles', () => {
  assert.equal(repairOf(result, 'by role', 'repaired').new, repairOf(result, 'by test id', 'repaired').new);
});

test('a sure heal is written although its test stops at a later locator', () => {
  const [first, second] = ['#basket', '#terms'].map((old) =>
    repairsOf(result, 'stops later').find((it) => it.old === old),
  );
  assert.deepEqual(
    [first.state, first.notes],
    ['repaired', ['its tests get past it, and still stop at another locator']],
  );
  assert.match(second.state, /^(deferred|no_valid_candidate)$/);
  assert.match(suite.read('others.spec.js'), /#basket-new[^]*'#terms'/);
});

test('a selector that first hits a hidden namesake is narrowed', () => {
  assert.match(repairsOf(result, 'namesake')[0].state, /^(repaired|proposed)$/);
});

test('a probe that now matches two is narrowed', () => {
  assert.match(repairsOf(result, 'probe')[0].new, /^\[role=dialog\]./);
  repairOf(result, 'probe, then a bug', 'replay_failed');
});

test('a rename reaches a test that stops at a probe of it, on a page with another address', () => {
  assert.equal(
    repairOf(result, 'stops at a probe', 'proposed').new,
    repairOf(result, 'by role', 'repaired').new,
  );
});

test('a replay waits for the element where its namesake comes first', () => {
  assert.equal(repairOf(result, 'late', 'repaired').new, "getByLabel('Leeks tab', { exact: true })");
});

test('with healing off, only the tests with a bug or a removed element still fail', async () => {
  await suite.json(['review', '--accept-all']);
  const env = { SELF_HEAL: 'off', NODE_OPTIONS: `--require ${suite.path('preload.cjs')}`, ...PATIENCE };
  assert.deepEqual(await suite.failures([], env), ['probe, then a bug', 'stops later']);
});
