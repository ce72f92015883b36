// Package tests under the real `grok test` and test library, from a green run to a repaired source.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { Package } from './package.mjs';

function app({ sync, apply, exporter, column }) {
  const button = (attributes, text) => (attributes ? `<button ${attributes}>${text}</button>` : '');
  const columns = column
    ? ['Age', 'Height', 'Site name'].map((name) => `<li class="${column}">${name}</li>`)
    : [];
  return `<h1>Demography</h1>
    <div class="d4-ribbon">${button(sync, 'Refresh')}${button(exporter, 'Export')}${button('name="button-Help"', 'Help')}</div>
    <h2>Columns</h2><ul>${columns.join('')}</ul><div class="grok-status"></div>
    <template data-dialog="Add Column"><div class="d4-dialog"><div class="d4-dialog-title">Add Column</div>
      <label>Name <input name="input-Name"></label>
      <div class="d4-dialog-footer">${button(apply, 'Apply')}${button('class="ui-btn" name="button-CANCEL"', 'CANCEL')}</div>
    </div></template>
    <script>onclick = (event) => (document.querySelector('div.grok-status').textContent = event.target.textContent)</script>`;
}

const APPS = {
  green: app({
    sync: 'name="icon-sync"',
    apply: 'class="ui-btn" name="button-Apply"',
    exporter: 'class="shop-export"',
    column: 'shop-column',
  }),
  drifted: app({
    sync: 'name="icon-redo"',
    apply: 'class="ui-btn" name="button-Add-Column---Apply"',
    exporter: 'name="button-Export"',
    column: 'shop-field',
  }),
  gone: app({}),
};
const COLUMNS = ['adds a column', 'exports', 'lists the columns'];
const ONLY_COLUMNS = ['--category=Columns'];

let shop, source;
const seen = {};
const passed = ({ results }) => COLUMNS.map((name) => results[name].success);
const recordedIn = (title) =>
  seen.entries
    .filter((it) => it.test === title && it.found.length > 0)
    .map(({ locator }) => locator)
    .sort();

before(async () => {
  shop = await Package.create();
  source = shop.read('src/tests/columns.ts');
  await shop.build();
  shop.platform.body = APPS.green;
  seen.green = await shop.grokTest();
  [seen.entries, seen.registry] = [shop.entries(), shop.files('.self-heal/registry')];
  shop.platform.body = APPS.gone;
  seen.gone = await shop.grokTest(ONLY_COLUMNS);
  shop.platform.body = APPS.drifted;
  seen.drifted = await shop.grokTest(ONLY_COLUMNS);
  seen.cases = shop.cases();
  seen.run = await shop.selfHeal(['run', '--write'], shop.env);
  seen.review = await shop.selfHeal(['review', '--accept-all']);
  await shop.build();
  seen.repaired = await shop.grokTest(['--no-retry'], {});
  rmSync(shop.path('dist/package-test.js.map'));
  seen.unmapped = await shop.grokTest(ONLY_COLUMNS);
});
after(() => shop.platform.close());

test("a green run records the tests' look-ups under their own file, and none of the application's", () => {
  assert.deepEqual(passed(seen.green), [true, true, true], seen.green.stdout + seen.green.stderr);
  assert.deepEqual(recordedIn('Columns › (before)'), ['[name="icon-sync"]']);
  assert.deepEqual(recordedIn('Columns › adds a column'), [
    '.grok-status',
    ':scope',
    `locator(':scope').locator('[name="button-Apply"]')`,
  ]);
  assert.deepEqual(recordedIn('Columns › exports'), ['.grok-status', '.shop-export']);
  assert.deepEqual(recordedIn('Columns › lists the columns'), ['.shop-column']);
  assert.deepEqual(
    Object.values(seen.registry).map((json) => JSON.parse(json).file),
    ['src/tests/columns.ts', 'src/tests/hazards.ts'],
  );
});

test('after a reload tests are still followed, and one that timed out adds nothing to the next', () => {
  assert.match(seen.green.stdout, /Refreshing page for retry/);
  const tries = seen.green.reports.filter(({ name }) => name === 'runs out of time');
  assert.deepEqual(
    tries.map(({ success }) => success),
    [false, false, true],
  );
  assert.equal(seen.green.results['comes after it'].success, true);
  assert.deepEqual(recordedIn('Hazards › comes after it'), ['h1']);
  assert.deepEqual(recordedIn('Hazards › runs out of time'), []);
});

test('find gives the same with and without self-heal/register', () => {
  for (const { results } of [seen.green, seen.repaired]) {
    assert.equal(results['finds what is there only for a moment'].result, 'true');
    assert.equal(results['waits for a late element'].result, 'dialog');
    assert.deepEqual(results['refuses bad options'].result.split('\n'), [
      'self-heal: `selector` is ""; allowed is a CSS selector',
      "Failed to execute 'querySelector' on 'Document': '#' is not a valid selector.",
      'self-heal: `timeout` is -1; allowed is a number of ms from 0',
      'self-heal: `within` is null; allowed is an element',
    ]);
  }
});

test('elements that are gone fail their tests, and find says why', () => {
  assert.deepEqual(passed(seen.gone), [false, false, false]);
  assert.equal(seen.gone.status, 1);
  assert.match(
    seen.gone.results['adds a column'].result,
    /^HealingError: nothing matches \[name="button-Apply"\] after 3000 ms\nself-heal: not healed \(\w+\)/,
  );
});

test('after a drift find heals, raw look-ups fail, and all are queued where they are written', () => {
  assert.deepEqual(passed(seen.drifted), [true, false, false]);
  const cases = seen.cases.map(({ kind, writtenAt: { file, line, column } }) => [
    kind,
    file,
    source.split('\n')[line - 1].slice(column - 1, column + 17),
  ]);
  assert.deepEqual(cases.sort(), [
    ['healed', 'src/tests/columns.ts', `find('[name="butto`],
    ['healed', 'src/tests/columns.ts', `find('[name="icon-`],
    ['rawMiss', 'src/tests/columns.ts', 'getElementsByClass'],
    ['rawMiss', 'src/tests/columns.ts', 'querySelector<HTML'],
  ]);
});

test('the run ends with one summary, though the runner calls process.exit', () => {
  assert.equal(seen.drifted.stderr.match(/^self-heal: /gm).length, 1, seen.drifted.stderr);
  assert.match(seen.drifted.stderr, /2 healed/);
});

test('run --write rewrites each sure selector, and review the one that changed a word', () => {
  assert.match(seen.run.stdout, /4 cases: 3 repaired, 1 proposed/);
  const expected = source
    .replace('[name="icon-sync"]', '[name="icon-redo"]')
    .replace('button-Apply', 'button-Add-Column---Apply')
    .replace('.shop-export', '[name="button-Export"]')
    .replace('shop-column', 'shop-field');
  assert.equal(shop.read('src/tests/columns.ts'), expected, seen.run.stdout + seen.review.stdout);
});

test('the repaired package is green without self-heal', () => {
  assert.deepEqual(passed(seen.repaired), [true, true, true], seen.repaired.stdout);
  assert.doesNotMatch(seen.repaired.stderr, /self-heal/);
});

test('without a source map the tests pass, with one warning', () => {
  assert.deepEqual(passed(seen.unmapped), [true, true, true]);
  assert.equal(seen.unmapped.stderr.match(/warning: raw look-ups are not recorded/g).length, 1);
});

test('self-heal/register loads nothing in another process', async () => {
  shop.write({ 'other.cjs': 'console.log(Object.keys(require.cache).length, process.env.SELF_HEAL_RUN_ID)' });
  const run = await shop.node(['other.cjs', 'test'], { NODE_OPTIONS: '--require self-heal/register' });
  assert.deepEqual(run, { status: 0, stdout: '2 undefined\n', stderr: '' });
});
