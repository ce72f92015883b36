// A plain script that calls `healing.test` is its own runner.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import { Project } from '../support/project.mjs';
import { repairOf, shareBrowser, startApp } from './suite.mjs';

const pageWith = (v) => `<button id="pay${v}">Pay now</button><button id="tour${v}">Take the tour</button>`;
const SCRIPT = `import assert from 'node:assert';
import { chromium } from 'playwright-core';
import { healing } from 'self-heal';

const browser = await chromium.connect(process.env.SHARED_BROWSER);
const page = await browser.newPage();
const timeout = Number(process.env.PATIENCE_MS ?? 30000);
async function check(title, steps) {
  await page.goto(process.env.APP_URL);
  await healing.test({ file: 'shop.mjs', title }, steps).catch(() => (process.exitCode = 1));
}
await check('pays', async () => {
  await (await healing.anchor(page, 'pay', { selector: '#pay-old', action: 'click', timeout })).click();
  assert.equal(await page.textContent('output'), 'Pay now');
});
await check('tours', async () => {
  await (await healing.resolve(page, '#tour-old', { action: 'click', timeout })).click();
});
await browser.close();
`;

after(await shareBrowser());

async function drifted(config, env) {
  const app = await startApp({ '/': pageWith('-old') });
  const project = new Project({ 'shop.mjs': SCRIPT, 'self-healing.config.json': config });
  const play = async (more) => (await project.node(['shop.mjs'], { APP_URL: app.url, ...more })).status;
  assert.equal(await play(), 0);
  app.pages['/'] = pageWith('-new');
  const status = await play(env);
  async function repair(more) {
    const run = await project.selfHeal(['run', '--write', '--json'], { APP_URL: app.url, ...env, ...more });
    return { ...JSON.parse(run.stdout), stderr: run.stderr };
  }
  return { project, play, status, repair };
}

test('resolve and anchor are proven by running the script again, and written outside git too', async () => {
  const { project, play, status, repair } = await drifted({ primarySelectorTimeoutMs: 200 });
  assert.equal(status, 0);
  const { states, stderr } = await repair();
  assert.deepEqual(states, { repaired: 2 });
  assert.match(stderr, /not in git\. Keep the diff/);
  assert.equal(project.read('shop.mjs'), SCRIPT.replaceAll('-old', '-new'));
  assert.equal(await play({ SELF_HEAL: 'off' }), 0);
});

test("the action on a locator that was handed out can be left out, to try a model's pick", async (t) => {
  const pick = ({ messages }) =>
    JSON.stringify(messages.at(-1)).includes('#pay-old') ? '#pay-new' : '#tour-new';
  const api = await startAnthropic((request) => toolCall('propose_locators', proposal(pick(request))));
  t.after(api.close);
  const { status, repair } = await drifted({ weights: { gone: 100 } }, { PATIENCE_MS: '1500' });
  assert.equal(status, 1);
  const result = await repair(api.env);
  repairOf(result, 'pays', 'repaired');
  assert.match(repairOf(result, 'tours', 'no_valid_candidate').detail, /passes with this step left out/);
});
