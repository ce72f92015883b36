// A replay gets all that the suite's own config and hooks set up.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IMPORT, startApp, Suite } from './suite.mjs';

const pageWith = (v) =>
  ['Start', 'Add', 'Finish']
    .map((it) => `<button id="${it.toLowerCase()}${v}" onclick="document.title += '${it}'">${it}</button>`)
    .join('');

const SERIAL = `${IMPORT}import { readFileSync } from 'node:fs';
test.describe.serial('order (1+1)', () => {
  let page;
  test.beforeAll(async ({ browser }) => {
    page = await browser.newPage();
    await page.goto(process.env.APP_URL + readFileSync('login.log', 'utf8'));
    await page.click('#start-old');
  });
  test('adds', () => page.getByText('Add').click());
  test('finishes', { tag: '@slow' }, async () => {
    await page.click('#finish-old');
    await expect(page).toHaveTitle('StartAddFinish');
  });
});
`;

test('a replay honours webServer, project dependencies, hooks and serial groups', async () => {
  const app = await startApp({});
  app.close();
  const files = {
    'page.html': pageWith('-old'),
    'server.js': `require('http').createServer((_, reply) => reply.setHeader('content-type', 'text/html').end(require('fs').readFileSync('page.html')))
      .listen(new URL(process.env.APP_URL).port, '127.0.0.1');`,
    'login.setup.js': `${IMPORT}import { writeFileSync } from 'node:fs';\ntest('logs in', () => writeFileSync('login.log', '/shop'));`,
    'order.spec.js': SERIAL,
  };
  const suite = Suite.create(app, files, {
    webServer: { command: 'node server.js', url: app.url },
    projects: [
      { name: 'login', testMatch: '*.setup.js' },
      { name: 'desktop chrome', dependencies: ['login'] },
    ],
  });
  await suite.record();
  suite.write({ 'page.html': pageWith('-new') });
  assert.deepEqual(await suite.failures(), []);
  rmSync(join(suite.root, 'login.log'));

  const { states, repairs } = await suite.json(['run', '--write']);
  assert.deepEqual(states, { repaired: 2 }, JSON.stringify(repairs, null, 1));
  assert.equal(suite.read('order.spec.js'), SERIAL.replaceAll('-old', '-new'));
  assert.doesNotMatch(suite.read('.self-heal/registry/order.spec.js.json'), /"locator":"[^"]*-old/);
});
