// What a replay spends on a broken check that it meets in many tests.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL_FAIL, IMPORT, spec, startApp, Suite } from './suite.mjs';

const PATIENCE_MS = 4000;
const shop = (state, total) => `<h1>Till</h1><p id="${state}">Ready</p><p id="${total}">Total 12</p>`;

const STEPS = [
  "await expect(page.locator('#till-open')).toBeVisible();",
  'const started = Date.now();',
  "await expect(page.locator('#total')).toBeVisible();",
  `const wait = Date.now() - started >= ${PATIENCE_MS} ? 'whole' : 'part';`,
  "if (process.env.SELF_HEAL === 'frozen') require('node:fs').appendFileSync('waits.log', wait + ' ');",
  // Playwright starts a new worker after each failure.
  "expect(process.env.SELF_HEAL).not.toBe('frozen');",
];

test('a replay waits out a newly found break once, even if its tests fail further on', async () => {
  const app = await startApp({ '/': shop('till-open', 'total') });
  const tests = ['one', 'two', 'three'].map((title) => spec(title, '/', ...STEPS));
  const suite = Suite.create(app, { 'till.spec.js': IMPORT + tests.join('') }, { workers: 1 });
  await suite.record();
  app.pages['/'] = shop('till-ajar', 'ui-total');
  assert.equal((await suite.failures([], ALL_FAIL)).length, 3);

  await suite.json(['run'], { PATIENCE_MS: String(PATIENCE_MS) });
  assert.equal(suite.read('waits.log'), 'whole part part ');
});
