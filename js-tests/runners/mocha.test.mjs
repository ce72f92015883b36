// What `self-heal/mocha` does with each of Mocha's features. One suite runs on a green page, then on a broken one.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { LAUNCH, Shop, showing, summariesIn } from './shop.mjs';

const OPEN = `
let browser, page;
before(async () => { browser = await library.launch(${LAUNCH}); page = await browser.newPage(); });
beforeEach(() => page.goto(process.env.SHOP));
after(() => browser.close());`;

const FEATURES = `const assert = require('node:assert');
const { mock } = require('node:test');
const library = require('puppeteer');
const { healing } = require('self-heal');
${OPEN}
describe('hooks', () => {
  before(async () => { await page.goto(process.env.SHOP); await page.click('#help'); });
  beforeEach(() => page.type('#coupon', 'SPRING'));
  after(() => page.hover('#help'));
  it('left out', () => {});
  it.skip('skipped', () => {});
  describe('nested', () => ['one', 'two'].forEach((title) => it(title, () => {})));
});
describe('a failing afterEach', () => {
  afterEach(() => { throw new Error('torn'); });
  it('records nothing', () => page.click('h1'));
});
describe('tests', () => {
  let attempts = 0;
  it('retried', async function () {
    this.retries(1);
    await page.click(++attempts === 1 ? 'h1' : '#help');
    assert.equal(attempts, 2);
  });
  it('skips itself', async function () { await page.click('h1'); this.skip(); });
  it('fake timers', async () => {
    mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'] });
    try { await page.waitForSelector('#help', { timeout: 4000 }); } finally { mock.timers.reset(); }
  });
  it('the core API', () => healing.resolve(page, '#help', { timeout: 60000 }));
});`;

const LIMITS = `import { chromium as library } from 'playwright';
import { healing } from 'self-heal';
${OPEN}
const limit = process.env.SHOP.endsWith('green') ? 90000 : 6000;
it('gets its wait back', async () => {
  await page.locator('#print').click();
  if (limit === 6000) await new Promise((resolve) => setTimeout(resolve, 3000));
}).timeout(limit);
it('runs out of time', () => page.locator('#pay').click()).timeout(limit);
describe('a tab', () => {
  const isGreen = limit !== 6000;
  let tab;
  before(async () => {
    tab = await browser.newPage();
    await tab.goto(new URL('/cart', process.env.SHOP).href);
    await tab.evaluate((title) => (document.title = title), isGreen ? 'Cart' : 'Trolley');
  });
  it('is late, moved and retitled', async () => {
    const shownAt = Date.now() + 1200;
    const pages = () => (isGreen ? [tab] : Date.now() < shownAt ? [page] : [page, tab]);
    if ((await healing.tab({ pages }, 'cart', { index: 0 })) !== tab) throw new Error('another tab');
    if (!isGreen) await new Promise((resolve) => setTimeout(resolve, 1200));
  }).timeout(isGreen ? limit : 3000);
});`;

const shop = new Shop({ 'test/features.js': FEATURES, 'test/limits.mjs': LIMITS });
const FLAGS = [
  '-r',
  'self-heal/mocha',
  '-t',
  '90000',
  '--parallel',
  '--jobs=2',
  '--check-leaks',
  '--no-warnings',
];
const run = (version) => shop.mocha([...FLAGS, '--grep=left out', '--invert'], showing(version));
const TORN = 'a failing afterEach "after each" hook for "records nothing"';
let green, gone;
before(async () => {
  [green, gone] = [await run('green'), await run('gone')];
});

test('fails only the tests that fail without us, or whose element is gone', () => {
  assert.deepEqual(Object.keys(green.failures), [TORN], green.stderr);
  assert.deepEqual(Object.keys(gone.failures).sort(), [TORN, 'runs out of time'], gone.stderr);
  assert.doesNotMatch(green.stderr + gone.stderr, /self-heal: warning/);
});

test('records only attempts that passed, and files shared hooks by their group', () => {
  assert.deepEqual(shop.recordedTitles(), [
    '(hooks › after)',
    '(hooks › before)',
    'a tab › is late, moved and retitled',
    'gets its wait back',
    'hooks › nested › one',
    'hooks › nested › two',
    'runs out of time',
    'tests › fake timers',
    'tests › retried',
    'tests › the core API',
  ]);
  assert.equal(shop.entries().filter((entry) => entry.test === 'tests › retried').length, 1);
});

test('heals in every kind of hook, on behalf of a test that runs', () => {
  assert.deepEqual(
    shop.logged('healed').filter((line) => line.startsWith('hooks')),
    [
      'hooks › nested › one: #coupon',
      'hooks › nested › one: #help',
      'hooks › nested › two: #coupon',
      'hooks › nested › two: #help',
    ],
  );
});

test('gives the reason for a refusal when Mocha ends the wait', () => {
  assert.match(
    gone.failures['runs out of time'],
    /Timeout of 6000ms exceeded.*\nself-heal: not healed \(\w+\)/,
  );
});

test('waits for a tab under a short time limit, and gives the wait for its heal back', () => {
  assert.equal(gone.failures['a tab is late, moved and retitled'], undefined);
  const { kind, band } = shop.events().find(({ anchorName }) => anchorName === 'cart');
  assert.deepEqual([kind, band], ['healed', 'MID']);
});

test('ends a parallel run with one summary', () => {
  assert.deepEqual(summariesIn(green), []);
  assert.equal(summariesIn(gone).length, 1, gone.stderr);
  assert.match(gone.stderr, /healed {2}test\/features.js[^]*refused {2}test\/limits.mjs/);
});

test('says how to run a test again', () => {
  const { rerun } = shop.cases().find(({ testRef }) => testRef.title === 'tests › the core API');
  assert.deepEqual(rerun.titlePath, ['tests', 'the core API']);
  assert.deepEqual(rerun.args.toSorted(), [
    '--node-option=no-warnings',
    '--require=self-heal/mocha',
    '--timeout=90000',
    '--ui=bdd',
  ]);
});
