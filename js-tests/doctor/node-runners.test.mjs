// Doctor with real Jest, Mocha, Playwright Test and npm.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchOptions } from '../../dist/chromium.js';
import { startAnthropic } from '../support/anthropic.mjs';
import { repository, selfHeal, throwawayFolder, topFiles } from '../support/executable.mjs';

const bin = (name) => join(repository, 'node_modules/.bin', name);
const doctor = (cwd, options, command, env) =>
  selfHeal(['doctor', '--json', ...options, '--', ...command], { cwd, env });
const classes = (failures) => failures.map((failure) => failure.classification);
const PATH = `${bin('')}:${process.env.PATH}`;
const JEST_PROJECT = {
  'package.json': JSON.stringify({ scripts: { test: 'jest' }, jest: { transform: {} } }),
};

test('Jest: two missing packages are installed, and what was there stays', async () => {
  const files = {
    ...JEST_PROJECT,
    'a.test.js':
      "const ms = require('ms'); require('left-pad');\ntest('a', () => expect(ms('1s')).toBe(1000));",
  };
  const cwd = throwawayFolder({
    ...files,
    'node_modules/unsaved/package.json': '{"name":"unsaved","version":"1.0.0"}',
  });
  const { status, json, stderr } = await doctor(cwd, ['--apply'], ['npm', 'test'], { PATH });
  assert.deepEqual([status, json.classification, json.outcome], [0, 'environment', 'healed'], stderr);
  assert.deepEqual(
    json.attempts.map(({ fix }) => fix.package),
    ['ms', 'left-pad'],
  );
  assert.match(readFileSync(join(cwd, '.self-heal/doctor/npm-test-HEALED.md'), 'utf8'), /--save-dev ms@\d/);
  assert.deepEqual([topFiles(cwd), existsSync(join(cwd, 'node_modules/unsaved'))], [files, true]);
});

for (const [source, command] of [
  ['its JSON', [bin('jest')]],
  ['its output behind a shell', ['sh', '-c', 'jest']],
]) {
  test(`Jest: an assertion read from ${source} must fail, and a local file is never installed`, async () => {
    const files = {
      ...JEST_PROJECT,
      'gate.test.js': `test('gate', () => expect("Cannot find module 'ms'").toBe(''));`,
      'local.test.js': "require('./totals');",
    };
    const [cwd, api] = [throwawayFolder(files), await startAnthropic(assert.fail)];
    const { status, json } = await doctor(cwd, ['--apply'], command, { PATH, ...api.env });
    assert.deepEqual(
      [status, json.classification, json.outcome, json.attempts],
      [1, 'assertion', 'failed', []],
    );
    assert.deepEqual(classes(json.failures).toSorted(), ['assertion', 'environment']);
    assert.match(readFileSync(join(cwd, json.report), 'utf8'), /must fail/);
    assert.deepEqual(
      [api.requests, topFiles(cwd), existsSync(join(cwd, 'node_modules'))],
      [[], files, false],
    );
  });
}

test('declared dependencies are installed with no script run and no file changed', async () => {
  const scripts = { postinstall: 'touch ran', prepare: 'touch ran' };
  const cwd = throwawayFolder({
    'package.json': JSON.stringify({ scripts, devDependencies: { ms: '2.1.2' } }),
  });
  execFileSync('npm', ['install', '--package-lock-only', '--ignore-scripts', '--no-audit'], { cwd });
  const before = topFiles(cwd);
  const { json } = await doctor(cwd, ['--apply'], ['node', '-e', "require('ms')"]);
  assert.deepEqual([json.outcome, json.attempts[0].fix.action], ['healed', 'install_declared']);
  assert.equal(JSON.parse(readFileSync(join(cwd, 'node_modules/ms/package.json'))).version, '2.1.2');
  assert.deepEqual(topFiles(cwd), before);
});

test('a module that git remembers as a file is not installed', async () => {
  const cwd = throwawayFolder({ 'ms.js': '' });
  for (const args of ['init -q', 'add .', '-c user.name=a -c user.email=a@example.com commit -qm a'])
    execFileSync('git', args.split(' '), { cwd });
  rmSync(join(cwd, 'ms.js'));
  const { json } = await doctor(cwd, ['--apply'], ['node', '-e', "require('ms')"]);
  assert.deepEqual([json.outcome, json.attempts], ['failed', []]);
  assert.match(json.notes[0], /ms is a file of the project/);
});

test("Mocha: a mixed run keeps the user's reporter and its red assertion", async () => {
  const cwd = throwawayFolder({
    'test/a.js': `
      it('writes', () => require('fs').promises.writeFile('out/a.txt', ''));
      it('mentions', () => require('assert').fail("Error: Cannot find module 'ms'"));
      describe('group', () => { before(() => null.total); it('never runs', () => {}); });`,
  });
  const { status, json, stderr } = await doctor(cwd, ['--apply'], [bin('mocha'), '--reporter', 'tap']);
  assert.deepEqual(classes(json.failures), ['environment', 'assertion', 'unknown']);
  assert.deepEqual([status > 0, classes(json.remaining)], [true, ['assertion', 'unknown']]);
  assert.match(stderr, /^ok 1 writes/m);
});

test("Mocha: a file that cannot be loaded is healed, with the user's own hooks still required", async () => {
  const cwd = throwawayFolder({
    '.mocharc.json': '{"require":["./hook.js"]}',
    'hook.js': 'globalThis.second = 1000;',
    'test/a.mjs':
      "import ms from 'ms'; import assert from 'assert'; it('a', () => assert.equal(ms('1s'), second));",
  });
  const { json, stderr } = await doctor(cwd, ['--apply'], [bin('mocha')]);
  assert.equal(json.outcome, 'healed', stderr);
});

for (const reporter of ['tap', 'spec']) {
  test(`node --test: each failure is read once from ${reporter}, by its own error`, async () => {
    const cwd = throwawayFolder({
      'a.test.js': `const { describe, it, test } = require('node:test');
        test('mentions', () => require('assert').equal("Cannot find module 'ms'\\nnot ok 1 - x", ''));
        describe('group', () => {
          it('logs', () => console.log('AssertionError: only logged'));
          it('writes', () => require('fs').writeFileSync('out/a.txt', ''));
        });
        test('planned', { todo: true }, () => require('left-pad'));
        test('bug', () => null.total);`,
      'b.test.js': "require('./totals');",
    });
    const { json } = await doctor(cwd, ['--apply'], ['node', '--test', `--test-reporter=${reporter}`]);
    assert.deepEqual(
      json.failures.map((failure) => `${failure.test}: ${failure.classification}`),
      ['mentions: assertion', 'writes: environment', 'bug: unknown', 'b.test.js: environment'],
    );
    assert.deepEqual(
      [json.attempts.map(({ summary }) => summary), json.remaining.length],
      [['create the folder out'], 3],
    );
  });
}

test('Playwright: locators, assertions and a missing browser are told apart', async () => {
  const cwd = throwawayFolder({
    'playwright.config.js': `module.exports = ${JSON.stringify({
      workers: 1,
      expect: { timeout: 1500 },
      projects: [
        {
          name: 'present',
          testMatch: 'page.spec.js',
          use: { launchOptions: launchOptions(), actionTimeout: 1500 },
        },
        { name: 'absent', testMatch: 'browser.spec.js', use: { browserName: 'firefox' } },
      ],
    })}`,
    'browser.spec.js': "require('@playwright/test').test('opens', ({ page }) => page.title());",
    'page.spec.js': `const { test, expect } = require('@playwright/test');
      test('three errors', async ({ page }) => {
        await page.setContent('<h1>Cart</h1>');
        await expect.soft(page.locator('h1'), "Cannot find module 'ms'").toHaveText('Paid');
        await expect.soft(page.locator('#gone')).toBeVisible();
        await page.locator('#gone').click();
      });`,
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(join(repository, 'node_modules/@playwright'), join(cwd, 'node_modules/@playwright'));
  const { json } = await doctor(cwd, [], [bin('playwright'), 'test'], {
    PLAYWRIGHT_BROWSERS_PATH: join(cwd, 'none'),
  });
  assert.deepEqual(classes(json.failures), ['assertion', 'locator', 'locator', 'environment']);
  assert.deepEqual(json.attempts[0].fix, {
    action: 'install_browser',
    driver: 'playwright',
    browser: 'firefox',
  });
  assert.match(json.notes.join(), /self-heal run/);
});
