// The same two tests for each runner and library. "pays" needs a button that drifts. "gives up" passes only
// if the library's own short timeout still holds.
import { LAUNCH } from '../runners/shop.mjs';
import { playwrightConfig } from '../support/project.mjs';

const manifest = (...names) => ({
  name: 'shop',
  devDependencies: Object.fromEntries(names.map((it) => [it, '*'])),
});

const PAYS = `await page.goto(process.env.SHOP);
  page.setDefaultTimeout(process.env.SHOP.endsWith('gone') ? 3000 : 30000);
  await page.click('#pay');
  assert.equal(await page.evaluate("document.querySelector('output').textContent"), 'Pay now');`;

/** The element comes in time on green runs, and long after the timeout on all others. */
const GIVES_UP = `await page.goto(process.env.SHOP);
  const isGreen = process.env.SHOP.endsWith('green');
  await page.evaluate((ms) => void setTimeout(() => document.body.append(Object.assign(document.createElement('h2'), { id: 'late', textContent: 'Saved' })), ms), isGreen ? 0 : 9000);
  page.setDefaultTimeout(isGreen ? 30000 : 1000);
  const came = await page.waitForSelector('#late').then(() => true, () => false).finally(() => page.setDefaultTimeout(30000));
  assert.equal(came, isGreen);`;

const suite = (imports, declare, parameter = '') => `${imports}
${declare}('pays', async (${parameter}) => {
  ${PAYS}
});
${declare}('gives up', async (${parameter}) => {
  ${GIVES_UP}
});
`;

const launching = (library, before, after) => `${library}
let browser, page;
${before}(async () => {
  browser = await library.launch(${LAUNCH});
  page = await browser.newPage();
});
${after}(() => browser.close());`;

const ASSERT = "const assert = require('node:assert');";
const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test', '--reporter=line'];
const JEST = ['node_modules/jest/bin/jest.js', '--runInBand'];
const MOCHA = ['node_modules/.bin/mocha'];
const config = playwrightConfig({ build: undefined, use: { actionTimeout: 6000 } });

const mocha = (spec, imports, library) => ({
  spec,
  command: MOCHA,
  files: {
    'package.json': manifest('mocha', library),
    '.mocharc.json': { timeout: 60_000 },
    [spec]: suite(launching(imports, 'before', 'after'), 'it'),
  },
});

/** `spec` holds the selector, and `command` runs the tests. */
export const STACKS = {
  'Playwright Test': {
    spec: 'pay.spec.js',
    command: PLAYWRIGHT,
    files: {
      'playwright.config.mjs': config,
      'pay.spec.js': suite(`${ASSERT}\nconst { test } = require('@playwright/test');`, 'test', '{ page }'),
    },
  },
  'jest-puppeteer': {
    spec: 'pay.test.js',
    command: JEST,
    files: {
      'package.json': manifest('jest', 'jest-puppeteer'),
      'jest.config.json': { preset: 'jest-puppeteer', testTimeout: 60_000 },
      'jest-puppeteer.config.js': `module.exports = { launch: ${LAUNCH} };`,
      'pay.test.js': suite(ASSERT, 'it'),
    },
  },
  'Jest with Puppeteer': {
    spec: 'pay.test.mjs',
    command: ['--experimental-vm-modules', ...JEST],
    files: {
      'package.json': manifest('jest', 'puppeteer'),
      'jest.config.json': { testTimeout: 60_000, testMatch: ['**/*.test.mjs'], transform: {} },
      'pay.test.mjs': suite(
        launching(
          "import assert from 'node:assert';\nimport library from 'puppeteer';",
          'beforeAll',
          'afterAll',
        ),
        'it',
      ),
    },
  },
  'Mocha with Puppeteer': mocha(
    'test/pay.js',
    `${ASSERT}\nconst library = require('puppeteer');`,
    'puppeteer',
  ),
  'Mocha with Puppeteer as an ES module': mocha(
    'test/pay.mjs',
    "import assert from 'node:assert';\nimport library from 'puppeteer';",
    'puppeteer',
  ),
  'Mocha with Playwright': mocha(
    'test/pay.js',
    `${ASSERT}\nconst library = require('playwright').chromium;`,
    'playwright',
  ),
};

export const BDD = {
  spec: 'features/steps.mjs',
  command: PLAYWRIGHT,
  generate: ['node_modules/.bin/bddgen'],
  files: {
    'package.json': { ...manifest('@playwright/test', 'playwright-bdd'), type: 'module' },
    '.gitignore': 'node_modules\ntest-results\n.features-gen/\n',
    'playwright.config.mjs': `import { defineBddConfig } from 'playwright-bdd';\n${config.replace(
      '{',
      "{ testDir: defineBddConfig({ features: 'features/*.feature', steps: 'features/*.mjs' }),",
    )}`,
    'features/pay.feature': 'Feature: Basket\n  Scenario: pays\n    When I pay\n',
    'features/steps.mjs': `import assert from 'node:assert';
import { createBdd, test as base } from 'playwright-bdd';
export const test = base.extend({});
createBdd(test).When('I pay', async ({ page }) => {
  ${PAYS}
});
`,
  },
};
