// One suite with many kinds of drift goes from a green run to repaired source, with no model.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import {
  IMPORT,
  repairOf,
  repairsOf,
  says,
  shareBrowser,
  SOME_FAIL,
  spec,
  startApp,
  Suite,
} from './suite.mjs';

const button = (id, caption, more = '') => `<button id="${id}" ${more}>${caption}</button>`;
const STEPS = ['Basket', 'Address', 'Shipping', 'Coupon'];

/** A new `v` breaks every selector: ids and classes end in it, gain a prefix, or go. */
const pagesWith = (v, isOld = v === '-old', prefix = isOld ? '' : 'app-') => ({
  '/pay': button(`pay${v}`, 'Pay now') + button('help', 'Help'),
  '/steps': STEPS.map((step) => button(step.toLowerCase() + v, step)).join(''),
  '/notice': `<button id="dismiss${v}" onclick="this.hidden = true">Got it</button>`,
  '/dialog': `<dialog open id="ask${v}" aria-label="Newsletter">${button(`yes${v}`, 'Subscribe')}</dialog>`,
  '/role': `<button ${isOld ? 'id=save-old' : ''}>Save draft</button>` + button('open', 'Open'),
  '/named': `<div name="viewer-Grid">Grid</div><button ${isOld ? 'class=ok-old' : ''} name="button-OK">OK</button>`,
  '/search': button(`go${v}`, 'Search'),
  '/archive': button('go-old', 'Search the archive'),
  '/send': button(`send${v}`, 'Send'),
  '/draft': button(`send${v}`, 'Send', `data-says="${isOld ? 'Sent' : 'Lost'}"`),
  '/tools': button('print', 'Print') + (isOld ? button('export', 'Export') : '') + button('share', 'Share'),
  '/list': `<ul><li class="${prefix}item">Tea</li><li class="${prefix}item">Milk</li></ul><p id="${prefix}order" class="paid">Order of today</p>`,
  '/bug': button(`total${v}`, 'Add up', `data-says="${isOld ? '12' : '13'}"`),
});

const WINDOWS = `\uFEFF${IMPORT}// Größe\n${spec('windows', '/pay', 'await page.click( /* here */ "#pay-old" );', says('Pay now'))}`;
const FILES = {
  'pages/checkout.ts': `import { PAY } from './selectors';
export class Checkout {
  constructor(private page: any) {}
  pay = () => this.page.locator(PAY).click();
  search = () => this.page.locator('#go-old').click();
  send = () => this.page.locator('#send-old').click();
}\n`,
  'pages/selectors.ts': "export const PAY = '#pay-old';\n",
  'shared.spec.ts':
    `${IMPORT}import { Checkout } from './pages/checkout';\n` +
    ['pays', 'pays again']
      .map((title) => spec(title, '/pay', 'await new Checkout(page).pay();', says('Pay now')))
      .join('') +
    spec('searches', '/search', 'await new Checkout(page).search();', says('Search')) +
    spec(
      'searches the archive',
      '/archive',
      'await new Checkout(page).search();',
      says('Search the archive'),
    ) +
    spec('sends', '/send', 'await new Checkout(page).send();', says('Send')) +
    spec(
      'sends a draft',
      '/draft',
      'await new Checkout(page).send();',
      "expect(await page.textContent('output')).toBe('Sent');",
    ),
  'windows.spec.js': WINDOWS.replaceAll('\n', '\r\n'),
  'several.spec.js':
    IMPORT +
    spec(
      'steps',
      '/steps',
      ...STEPS.flatMap((it) => [`await page.locator('#${it.toLowerCase()}-old').click();`, says(it)]),
    ) +
    spec(
      'nested',
      '/dialog',
      "await page.locator('#ask-old').locator('#yes-old').click();",
      says('Subscribe'),
    ) +
    spec(
      'twice',
      '/pay',
      "await page.locator('#pay-old').hover();",
      "await page.click('#pay-old');",
      says('Pay now'),
    ),
  'absence.spec.js':
    IMPORT +
    spec(
      'dismisses',
      '/notice',
      "await page.locator('#dismiss-old').click();",
      "await expect(page.locator('#dismiss-old')).toBeHidden();",
    ) +
    spec('has no notice', '/pay', "await expect(page.locator('#dismiss-old')).toHaveCount(0);"),
  'role.spec.js':
    IMPORT +
    spec(
      'by role',
      '/role',
      "await page.getByRole('button', { name: 'Open' }).click();",
      "await page.locator('#save-old').click();",
      says('Save draft'),
    ),
  'named.spec.js':
    IMPORT +
    spec(
      'by name',
      '/named',
      `await page.locator('[name="viewer-Grid"]').hover();`,
      "await page.locator('.ok-old').click();",
      says('OK'),
    ),
  'checks.spec.js':
    IMPORT +
    spec('list', '/list', "await expect(page.locator('.item')).toHaveCount(2);") +
    spec('state', '/list', "await expect(page.locator('#order.paid')).toBeVisible();"),
  'left.spec.js':
    IMPORT +
    spec('computed', '/pay', "await page.locator(['#pay', 'old'].join('-')).click();", says('Pay now')) +
    spec('removed', '/tools', "await page.locator('#export').click();") +
    spec('real bug', '/bug', "await page.locator('#total-old').click();", says('12')),
  'self-healing.config.json': '{ "primarySelectorTimeoutMs": 200, "healBudget": 2 }',
};

let app, suite, dryRun, shown, written;
const seen = {};

after(await shareBrowser());

before(async () => {
  app = await startApp(pagesWith('-old'));
  suite = Suite.create(app, FILES);
  await suite.record();
  app.pages = pagesWith('-new');
  // Left out, this test has no case.
  seen.failedWithHealing = await suite.failures(['--grep-invert', 'sends a draft'], {
    SELF_HEAL: 'frozen',
    ...SOME_FAIL,
  });

  const [starts, queue] = [suite.starts, suite.queue()];
  dryRun = await suite.json(['run', '--dry-run']);
  seen.dryRunChanged = suite.starts !== starts || JSON.stringify(suite.queue()) !== JSON.stringify(queue);
  shown = await suite.json(['run'], SOME_FAIL);
  seen.status = suite.git('status', '--porcelain');
  seen.startsToProve = suite.starts - starts;
  written = await suite.json(['run', '--write']);
  seen.startsToWrite = suite.starts - starts - seen.startsToProve;
  seen.listing = (await suite.command(['queue'])).stdout;
});

test('a dry run plans each group and changes nothing', () => {
  assert.equal(seen.dryRunChanged, false);
  assert.match(dryRun.groups.find(({ cases }) => cases.length === 2).plan, /^prove /);
});

test('run prints the diff and leaves the working tree alone', () => {
  assert.equal(seen.status, '');
  assert.match(shown.diff, /^-export const PAY = '#pay-old';\n\+export const PAY = '#pay-new';$/m);
});

test('replays are batched, and --write applies the shown diff without a second proof', () => {
  assert.ok(seen.startsToProve < shown.repairs.length, `${seen.startsToProve} starts`);
  assert.equal(seen.startsToWrite, 0);
  assert.equal(written.diff, shown.diff);
  assert.deepEqual(written.states, shown.states);
});

test('tests that share a constant are one repair, made where the string is written', () => {
  assert.equal(repairOf(written, 'pays', 'repaired').cases.length, 2);
  assert.equal(suite.read('pages/selectors.ts'), "export const PAY = '#pay-new';\n");
});

test('queue shows what was written in the place of a repaired locator', () => {
  assert.match(seen.listing, /from {2}#pay-old\n {2}rewritten as #pay-new\n/);
});

test('a shared locator that another test still needs is left alone', () => {
  assert.match(repairOf(written, 'searches', 'rewrite_failed').detail, /"searches the archive".*still needs/);
  assert.equal(suite.read('pages/checkout.ts'), FILES['pages/checkout.ts']);
});

test('a repair stops when a test that shares the code fails with it', () => {
  const { detail } = repairOf(written, 'sends', 'rewrite_failed');
  assert.match(detail, /"sends a draft".*fails with the new selector/);
  assert.match(suite.read('pages/checkout.ts'), /#send-old/);
});

test('quotes, comments, line ends and the BOM stay', () => {
  assert.equal(suite.read('windows.spec.js'), FILES['windows.spec.js'].replace('#pay-old', '#pay-new'));
});

test('every broken locator of a test is repaired in one run, even past the heal budget', () => {
  assert.ok(seen.failedWithHealing.includes('steps'));
  assert.equal(repairsOf(written, 'steps').length, STEPS.length);
  assert.equal(suite.read('several.spec.js'), FILES['several.spec.js'].replaceAll('-old', '-new'));
});

test('an absence check in the test is rewritten, and one elsewhere is listed', () => {
  const { staleChecks } = repairOf(written, 'dismisses', 'repaired');
  assert.match(suite.read('absence.spec.js'), /locator\('#dismiss-new'\)\)\.toBeHidden/);
  assert.deepEqual(
    staleChecks.map(({ file, line }) => `${file}:${line}`),
    ['absence.spec.js:9'],
  );
});

test('a list stays a list, and an assertion keeps the state that it selected by', () => {
  assert.match(repairOf(written, 'list', 'repaired').new, /\.app-item/);
  assert.equal(repairOf(written, 'state', 'repaired').new, '#app-order.paid');
});

test("where no small edit is left, the new selector takes the file's style", () => {
  assert.match(suite.read('role.spec.js'), /page\.getByRole\('button', \{ name: 'Save draft'/);
  assert.match(suite.read('named.spec.js'), /page\.locator\('(button)?\[name="button-OK"\]'\)/);
});

test('a selector built at run time goes to a person with its place and a suggestion', () => {
  const repair = repairOf(written, 'computed', 'rewrite_failed');
  assert.equal(repair.detail, 'the selector at left.spec.js:4 is built at run time');
  assert.equal(repair.new, '#pay-new');
});

test('a removed element and a real bug are not repaired', () => {
  assert.match(repairsOf(written, 'removed')[0].state, /^(deferred|no_valid_candidate)$/);
  assert.match(repairOf(written, 'real bug', 'replay_failed').detail, /toHaveText/);
  assert.equal(suite.read('left.spec.js'), FILES['left.spec.js']);
});

test('the repaired tests pass with healing off', async () => {
  const failures = await suite.failures(['--grep-invert', 'left.spec|searches$|sends'], { SELF_HEAL: 'off' });
  assert.deepEqual(failures, []);
});

test('the registry follows, so the new selectors heal with no green run in between', async () => {
  assert.doesNotMatch(suite.read('.self-heal/registry/several.spec.js.json'), /"locator":"[^"]*-old/);
  app.pages = pagesWith('-next');
  assert.deepEqual(await suite.failures(['--grep', 'pays$|nested'], { SELF_HEAL: 'frozen' }), []);
});
