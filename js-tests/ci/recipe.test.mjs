// docs/github-actions.yml through a whole cycle: record, drift, gate, repair by night, and merge.
// GitHub and the Anthropic API are stand-ins on loopback; the runner, the browser and git are real.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import { throwawayFolder } from '../support/executable.mjs';
import { startGitHub } from '../support/github.mjs';
import { checkout, playwrightConfig, Project } from '../support/project.mjs';
import { Actions } from './actions.mjs';

const pageWith = (body) => `export const open = (page) => page.setContent(${JSON.stringify(body)});\n`;
const CLICK = `onclick="document.title = this.textContent"`;
const BEFORE = `<button id="pay" ${CLICK}>Pay now</button><button id="coupon" name="coupon" ${CLICK}>Remove coupon</button>`;
const AFTER = `<button id="submit" ${CLICK}>Pay now</button><button id="voucher" name="coupon" ${CLICK}>Remove coupon</button>`;
const spec = (selector, caption) => `import { expect, test } from 'self-heal/playwright';
import { open } from '../app.mjs';

test('${caption}', async ({ page }) => {
  await open(page);
  await page.locator('${selector}').click();
  await expect(page).toHaveTitle('${caption}');
});
`;

const project = new Project({
  'playwright.config.mjs': playwrightConfig({ use: { actionTimeout: 2500 } }),
  'app.mjs': pageWith(BEFORE),
  'web/package.json': { name: 'web' },
  'web/coupon.spec.mjs': spec('#coupon', 'Remove coupon'),
  'till/package.json': { name: 'till' },
  'till/pay.spec.mjs': spec('#pay', 'Pay now'),
  // No evidence outweighs this, so the resolver leaves the till's locator to the model.
  'till/self-healing.config.json': { weights: { gone: 100 } },
  'self-healing.config.json': { failureBudget: { modelProposedPerWeek: 0 } },
});
const folder = throwawayFolder();
const remote = join(folder, 'remote.git');
const machine = {
  PATH: process.env.PATH,
  HOME: folder,
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
};
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd: project.root,
    env: machine,
    encoding: 'utf8',
    stdio: 'pipe',
  });
function push(branch) {
  git('add', '-A');
  git('commit', '-m', 'Change');
  git('push', remote, `HEAD:refs/heads/${branch}`);
}
git('init', '--bare', '-b', 'main', remote);
git('init', '-b', 'main');
push('main');

const browser = await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' });
const github = await startGitHub(remote);
const anthropic = await startAnthropic(() => toolCall('propose_locators', proposal('#submit')));
after(() => Promise.all([browser, github, anthropic].map((it) => it.close())));

const { GITHUB_TOKEN, ANTHROPIC_API_KEY, ...addresses } = { ...github.env, ...anthropic.env };
const actions = new Actions({
  workflow: join(checkout, 'docs/github-actions.yml'),
  folder,
  remote,
  install: (cwd) => symlinkSync(project.path('node_modules'), join(cwd, 'node_modules')),
  env: {
    ...machine,
    ...addresses,
    GITHUB_REPOSITORY: 'shop/web',
    PW_TEST_CONNECT_WS_ENDPOINT: browser.wsEndpoint(),
  },
  secrets: { GITHUB_TOKEN, ANTHROPIC_API_KEY },
});
actions.workflow.jobs.test.strategy.matrix.shard = [1, 2];

/** Runs the workflow, and checks which jobs ran and which of them passed. */
async function trigger(event, expected, options) {
  const { artifacts, ...jobs } = await actions.trigger(event, options);
  const results = Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, job.passed]));
  assert.deepEqual(
    results,
    expected,
    Object.values(jobs)
      .map((job) => job.output)
      .join('\n'),
  );
  assert.ok(existsSync(join(artifacts, 'self-heal-report')));
  return jobs;
}

function mergePulls() {
  for (const pull of github.pulls.filter(({ state }) => state === 'open')) {
    git('pull', '--no-rebase', '--no-edit', remote, pull.head.ref);
    github.closePull(pull, { merge: true });
  }
  git('push', '--force', remote, 'main');
}

test('the recordings of a green push reach git in one pull request', async () => {
  await trigger('push', { test1: true, test2: true, record: true });
  assert.equal(github.pulls.length, 1);
  mergePulls();
  assert.deepEqual(
    project.entries().map(({ locator }) => locator),
    ['#pay', '#coupon'],
  );
});

test('a pull request heals without recording, and its flagged heal shuts the gate', async () => {
  project.write({
    'app.mjs': pageWith(`${AFTER}<button id="help" ${CLICK}>Help</button>`),
    'web/help.spec.mjs': spec('#help', 'Help'),
  });
  push('redesign');
  const { test2, review } = await trigger(
    'pull_request',
    { test1: false, test2: true, review: false },
    { branch: 'redesign' },
  );
  assert.equal(execFileSync('git', ['status', '--porcelain'], { cwd: test2.cwd, encoding: 'utf8' }), '');
  assert.match(
    review.output,
    /^::warning file=web\/coupon\.spec\.mjs,line=6,[^]*^FAIL 1 flagged heal that nobody has accepted/m,
  );
  assert.match(review.summary, /\| refused \| `#pay`[^]*\| flagged \| `#coupon`/);
});

test('the queue reaches the night, and a batch that outlasts it reaches the next', async () => {
  git('push', remote, 'main');
  await trigger('push', { test1: false, test2: true, record: true });
  anthropic.holdBatches = true;
  await trigger('schedule', { repair: false }, { isTimeUp: () => anthropic.batches[0]?.polls > 0 });
  anthropic.holdBatches = false;
  await trigger('schedule', { repair: true });
  assert.deepEqual([anthropic.batches.length, anthropic.requests.length], [1, 1]);
  assert.deepEqual([...anthropic.refused, ...github.refused], []);
  assert.equal(github.pulls.filter(({ state }) => state === 'open').length, 3);
});

test('with the pull requests merged nothing heals, and the budget remembers the week', async () => {
  mergePulls();
  assert.equal(project.read('till/pay.spec.mjs'), spec('#submit', 'Pay now'));
  const { record } = await trigger('push', { test1: true, test2: true, record: false });
  assert.match(record.output, /Locators in 6 runs on record: 2 closed\./);
  assert.match(record.output, /^ok +1 flagged heal in 7 days[^]*^FAIL 1 model-proposed repair in 7 days/m);
  // The repaired locators now hit, so their elements are recorded as they are today.
  const open = github.pulls.filter(({ state }) => state === 'open').map(({ head }) => head.ref);
  assert.deepEqual(open, [github.pulls[0].head.ref]);
});
