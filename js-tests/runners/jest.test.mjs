// What `self-heal/jest` does with each of Jest's features. One suite runs on a green page, then on a drifted one.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { JEST_CONFIG, LAUNCH, Shop, showing, summariesIn } from './shop.mjs';

const CONFIG = { ...JEST_CONFIG, testEnvironment: 'self-heal/jest', testTimeout: 90_000 };
const OPEN = `
let browser;
const open = async () => {
  const page = await browser.newPage();
  await page.goto(process.env.SHOP);
  return page;
};
const said = (page) => page.evaluate("document.querySelector('output').textContent");
beforeAll(async () => { browser = await library.launch(${LAUNCH}); });
afterAll(() => browser.close());`;

const FEATURES = `const library = require('puppeteer-core');
const { healing, HealingError } = require('self-heal');
const isGreen = process.env.SHOP.endsWith('green');
${OPEN}
describe('hooks', () => {
  let page;
  beforeAll(async () => { page = await open(); await page.click('#help'); });
  beforeEach(() => page.type('#coupon', 'SPRING'));
  afterAll(() => page.hover('#pay'));
  test.skip('skipped', () => {});
  test.each(['one', 'two'])('each %s', () => {});
});
describe('a failing afterEach', () => {
  afterEach(() => { throw new Error('torn'); });
  test('records nothing', async () => (await open()).click('#pay'));
});
test('too few assertions', async () => { expect.assertions(1); await (await open()).click('#pay'); });
test.failing('known to fail', async () => { await (await open()).click('#pay'); throw new Error('known'); });
for (const [title, adopt] of [['marked later', (page) => page], ['marked later, attached', healing.attach]])
  (isGreen ? test : test.failing)(title, async () => adopt(await open()).click('#pay'));
test('done', (done) => { open().then((page) => page.click('#pay')).then(done, done); });
test('fake timers', async () => {
  const page = await open();
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] });
  try { await page.waitForSelector('#pay', { timeout: 4000 }); } finally { jest.useRealTimers(); }
});
test('the core API', async () => {
  const page = await open();
  await (await healing.resolve(page, '#pay', { timeout: 60000 })).click();
  expect(await said(page)).toBe('Pay now');
  const events = await healing.audit.read();
  expect(events.filter((it) => it.kind === 'healed' && it.testRef.title === 'the core API')).toHaveLength(isGreen ? 0 : 1);
  await expect(healing.resolve(page, '#never', { timeout: 0 })).rejects.toThrow(HealingError);
});
describe('concurrent', () => {
  for (const [id, caption] of [['pay', 'Pay now'], ['help', 'Help']])
    test.concurrent(id, async () => {
      const page = await open();
      await page.$eval('#' + id, (button) => button.click());
      expect(await said(page)).toBe(caption);
    });
});`;

const RETRIES = `import library from 'puppeteer';
import { jest } from '@jest/globals';
import { healing } from 'self-heal';
${OPEN}
jest.retryTimes(1);
let attempts = 0;
test('retried', async () => {
  const page = await open();
  await (await healing.anchor(page, 'coupon', { selector: '#coupon', action: 'read', timeout: 5000 })).dispose();
  await page.click(++attempts === 1 ? '#help' : '#pay');
  expect(attempts).toBe(2);
});`;

const PLAYWRIGHT = `const library = require('playwright').chromium;
${OPEN}
test('Playwright', async () => (await open()).locator('#pay').click());`;

const titlesOf = (lines, start) => lines.filter((line) => line.startsWith(start));

describe('a suite in two workers', () => {
  const shop = new Shop({
    'jest.config.json': { ...CONFIG, testMatch: ['**/*.test.?(m)js'] },
    'features.test.js': FEATURES,
    'retries.test.mjs': RETRIES,
    'playwright.test.js': PLAYWRIGHT,
  });
  const run = (version) => shop.jest(['--maxWorkers=2'], showing(version), ['--experimental-vm-modules']);
  let green, drifted, healed;
  before(async () => {
    [green, drifted] = [await run('green'), await run('new')];
    healed = shop.logged('healed');
  });

  test('fails only the tests that fail without us', () => {
    for (const { failures, passed, stderr } of [green, drifted]) {
      assert.deepEqual(
        Object.keys(failures),
        ['a failing afterEach records nothing', 'too few assertions'],
        stderr,
      );
      assert.equal(passed, 12);
      assert.doesNotMatch(stderr, /self-heal: warning/);
    }
  });

  test('records only tests that passed, and files shared hooks by their group', () => {
    assert.deepEqual(shop.recordedTitles(), [
      '(hooks › afterAll)',
      '(hooks › beforeAll)',
      'Playwright',
      'concurrent › help',
      'concurrent › pay',
      'done',
      'fake timers',
      'hooks › each one',
      'hooks › each two',
      'marked later',
      'marked later, attached',
      'retried',
      'the core API',
    ]);
  });

  test('heals in every kind of hook', () => {
    assert.deepEqual(titlesOf(healed, 'hooks'), [
      'hooks › each one: #coupon',
      'hooks › each one: #help',
      'hooks › each two: #coupon',
      'hooks › each two: #pay',
    ]);
  });

  test('does not heal a test that was marked as failing after it was recorded', () => {
    assert.deepEqual(titlesOf(healed, 'marked later'), []);
  });

  test('keeps concurrent tests apart', () => {
    assert.deepEqual(titlesOf(healed, 'concurrent'), ['concurrent › help: #help', 'concurrent › pay: #pay']);
  });

  test('records nothing from an attempt that failed', () => {
    assert.equal(shop.entries().filter((entry) => entry.test === 'retried').length, 2);
  });

  test("names the selector's line in the source, not in what Jest compiled", () => {
    const { writtenAt } = shop.events().find((event) => event.testRef.title === 'Playwright');
    assert.equal(writtenAt.line, 12);
  });

  test('ends with one summary, of all workers', () => {
    assert.deepEqual(summariesIn(green), []);
    assert.equal(summariesIn(drifted).length, 1, drifted.stderr);
    assert.equal(
      new Set(
        shop
          .events()
          .filter(({ kind }) => kind === 'healed')
          .map(({ runId }) => runId),
      ).size,
      1,
    );
  });

  test('says how to run an ES module again', () => {
    const { rerun } = shop.cases().find(({ testRef }) => testRef.title === 'retried');
    assert.deepEqual(rerun.args, ['--maxWorkers=2', '--experimental-vm-modules']);
  });
});

describe('jest-puppeteer, in one process', () => {
  const shop = new Shop({
    'jest.config.json': { ...CONFIG, preset: 'jest-puppeteer' },
    'jest-puppeteer.config.js': `module.exports = { launch: ${LAUNCH} };`,
    'limits.test.js': `
      const limit = process.env.SHOP.endsWith('green') ? 90000 : 6000;
      beforeEach(() => page.goto(process.env.SHOP));
      test('heals', () => page.click('#help'));
      test('gets its wait back', async () => {
        await page.locator('#print').click();
        if (limit === 6000) await new Promise((resolve) => setTimeout(resolve, 3000));
      }, limit);
      test('runs out of time', () => page.waitForSelector('#pay'), limit);`,
  });
  let gone;
  before(async () => {
    const green = await shop.jest([], showing('green'));
    assert.deepEqual(green.failures, {});
    gone = await shop.jest([], showing('gone'));
  });

  test('heals the global page, and adds the wait for an uncertain heal to the time limit', () => {
    assert.deepEqual(Object.keys(gone.failures), ['runs out of time'], gone.stderr);
    assert.deepEqual(summariesIn(gone), ['self-heal: 1 healed; 1 healed on trial; 1 refused']);
  });

  test('gives the reason for a refusal when Jest ends the wait', () => {
    assert.match(
      gone.failures['runs out of time'],
      /Exceeded timeout of 6000 ms[^]*self-heal: not healed \(\w+\)/,
    );
  });
});
