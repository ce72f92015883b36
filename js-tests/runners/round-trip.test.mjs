// Each runner goes from `init` and a green run, through drift and a real bug, to repaired source.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { JEST_CONFIG, LAUNCH, Shop, showing, summariesIn } from './shop.mjs';

const suite = ({ imports, before, after, pay }) => `${imports}
describe('basket (1)', () => {
  let browser, page;
  ${before}(async () => {
    browser = await library.launch(${LAUNCH});
    page = await browser.newPage();
    await page.goto(process.env.SHOP);
    await page.type('#coupon', 'SPRING');
    assert.equal(await page.evaluate("document.querySelector('input').value"), 'SPRING');
  });
  ${after}(() => browser.close());
  it('pays $5', async () => {
    await ${pay};
    assert.equal(await page.evaluate("document.querySelector('output').textContent"), 'Pay now');
  });
});
`;

const STACKS = {
  'Jest with Puppeteer, in workers and with a config of its own': {
    files: {
      'package.json': { name: 'shop', devDependencies: { jest: '*' } },
      'e2e.config.js': `module.exports = { ...require('./jest.config.json'), testMatch: ['**/*.e2e.js'], testTimeout: 90000 };`,
      'jest.config.json': JEST_CONFIG,
      'other.e2e.js': "it('needs no browser', () => {});",
      'basket.e2e.js': suite({
        imports: "const assert = require('node:assert');\nconst library = require('puppeteer');",
        before: 'beforeAll',
        after: 'afterAll',
        pay: "page.click('#pay')",
      }),
    },
    spec: 'basket.e2e.js',
    run: (shop, env) => shop.jest(['-c', 'e2e.config.js', '--maxWorkers', '2', '--no-cache'], env),
    error: /No element found for selector: #pay/,
  },
  'Mocha with Puppeteer, as an ES module': {
    files: {
      'package.json': { name: 'shop', devDependencies: { mocha: '*' } },
      'test/basket.mjs': suite({
        imports: "import assert from 'node:assert';\nimport library from 'puppeteer';",
        before: 'before',
        after: 'after',
        pay: "page.locator('#pay').setTimeout(+process.env.WAIT || 30000).click()",
      }),
    },
    spec: 'test/basket.mjs',
    run: (shop, env) => shop.mocha(['--timeout', '90s'], env),
    error: /Timed out after waiting 2000ms/,
  },
  'Mocha with the Playwright library': {
    files: {
      'package.json': { name: 'shop', devDependencies: { mocha: '*' } },
      '.mocharc.yml': 'timeout: 90000\n',
      'test/basket.js': suite({
        imports: "const assert = require('node:assert');\nconst library = require('playwright').chromium;",
        before: 'before',
        after: 'after',
        pay: "page.locator('#pay').click({ timeout: +process.env.WAIT || 30000 })",
      }),
    },
    spec: 'test/basket.js',
    run: (shop, env) => shop.mocha([], env),
    error: /locator\.click: Timeout 2000ms exceeded/,
  },
};

describe('the round trip', { concurrency: 2 }, () => {
  for (const [title, { files, spec, run, error }] of Object.entries(STACKS)) {
    test(title, async () => {
      const shop = new Shop(files);
      const init = await shop.selfHeal(['init', '--write']);
      assert.equal(init.status, 0, init.stderr);

      const green = await run(shop, showing('green'));
      assert.deepEqual([green.status, green.failures, summariesIn(green)], [0, {}, []], green.stderr);
      assert.equal(shop.entries().length, 2);

      const gone = await run(shop, { ...showing('gone'), WAIT: '2000' });
      assert.equal(gone.status, 1);
      assert.match(gone.failures['basket (1) pays $5'], error);
      assert.match(gone.failures['basket (1) pays $5'], /self-heal: not healed \(\w+\)/);

      const drifted = await run(shop, showing('new'));
      assert.deepEqual(
        [drifted.failures, summariesIn(drifted)],
        [{}, ['self-heal: 2 healed']],
        drifted.stderr,
      );

      const repair = await shop.selfHeal(['run', '--write'], showing('new'));
      assert.equal(repair.status, 0, repair.stdout + repair.stderr);
      assert.doesNotMatch(shop.read(spec), /'#(pay|coupon)'/, repair.stdout + repair.stderr);

      const logged = shop.events().length;
      const repaired = await run(shop, { ...showing('new'), SELF_HEAL: 'off' });
      assert.deepEqual([repaired.status, repaired.failures, shop.events().length], [0, {}, logged]);
    });
  }
});

test('a Mocha test that needs the one before it is replayed with its file, and with no other', async () => {
  const shop = new Shop({
    '.mocharc.json': { require: 'self-heal/mocha', spec: 'test/*.js', timeout: 90000 },
    'test/basket.js': `describe('basket', () => {
      let browser, page;
      before(async () => (browser = await require('puppeteer').launch(${LAUNCH})));
      after(() => browser.close());
      it('opens', async () => (page = await browser.newPage()).goto(process.env.SHOP));
      it('pays', () => page.click('#pay'));
    });`,
    'test/other.js': "it('is slow', () => require('node:fs').appendFileSync('runs.txt', 'x'));",
  });
  await shop.mocha([], showing('green'));
  await shop.mocha([], showing('new'));
  const repair = await shop.selfHeal(['run', '--write'], showing('new'));
  assert.match(shop.read('test/basket.js'), /'#pay-new'/, repair.stdout + repair.stderr);
  assert.equal(shop.read('runs.txt'), 'xx');
});

test('tests that need those before them are searched for further breaks before any proof', async () => {
  const shop = new Shop({
    '.mocharc.json': { require: 'self-heal/mocha', timeout: 90000 },
    'test/basket.js': `describe('basket', () => {
      let browser, page;
      before(async () => (browser = await require('puppeteer').launch(${LAUNCH})));
      after(() => browser.close());
      it('opens', async () => (page = await browser.newPage()).goto(process.env.SHOP));
      it('offers to print', async () => {
        await page.waitForSelector('#print', { timeout: 1500 });
        await page.waitForSelector('#help', { timeout: 1500 });
      });
    });`,
  });
  await shop.mocha([], showing('green'));
  await shop.mocha([], showing('new'));
  const { stdout, stderr } = await shop.selfHeal(['run', '--json'], showing('new'));
  const [search, proof] = ['to find further broken locators', 'with healing off'];
  assert.deepEqual(stderr.match(/(?<=^Replaying 1 test ).*/gm), [search, search, proof], stderr);
  assert.match(JSON.parse(stdout).proposedDiff, /#print-new[^]*#help-new/);
});
