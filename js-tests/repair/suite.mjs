// A Playwright suite in a git repository, and the app that it tests.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { selfHeal } from '../support/executable.mjs';
import { playwrightConfig, Project } from '../support/project.mjs';

export const IMPORT = "import { test, expect } from 'self-heal/playwright';\n";

/** A click on a button shows its text in the `output`, and is reported to the server. */
const SHELL = `<!doctype html><html lang=en><title>Shop</title><output></output><script>
addEventListener('click', ({ target }) => {
  if (!target.matches('button')) return;
  document.querySelector('output').textContent = target.dataset.says ?? target.textContent;
  navigator.sendBeacon('/clicked', target.textContent);
});</script>`;

/** One browser for every start of the runner, which saves a launch each time. Gives the function that closes it. */
export async function shareBrowser() {
  const server = await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' });
  process.env.SHARED_BROWSER = server.wsEndpoint();
  return () => server.close();
}

/** Serves `pages`, which a test may change. A page is its markup, or a function that may hold the reply back. */
export async function startApp(pages) {
  const app = { pages, clicked: [] };
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') app.clicked.push(await text(request));
    const page = app.pages[request.url] ?? '';
    const markup = typeof page === 'function' ? await page() : page;
    response.setHeader('content-type', 'text/html; charset=utf-8').end(`${SHELL}<main>${markup}</main>`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  app.url = `http://127.0.0.1:${server.address().port}`;
  app.close = () => server.close().closeAllConnections();
  return app;
}

/** A spec of one test, which opens `path` and takes `steps`. */
export function spec(title, path, ...steps) {
  const body = [`await page.goto('${path}');`, ...steps].map((step) => `  ${step}\n`).join('');
  return `test('${title}', async ({ page }) => {\n${body}});\n`;
}

/** The environment for a run in which every test is meant to fail, and for one in which some are. */
export const [ALL_FAIL, SOME_FAIL] = [{ PATIENCE_MS: '600' }, { PATIENCE_MS: '3000' }];

export const says = (words) => `await expect(page.locator('output')).toHaveText('${words}');`;

const CONFIG = `import { appendFileSync } from 'node:fs';
import config from './settings.js';
config.use.actionTimeout = Number(process.env.PATIENCE_MS ?? 12_000);
config.expect = { timeout: config.use.actionTimeout };
config.use.baseURL = process.env.APP_URL;
if (process.env.SHARED_BROWSER) config.use.connectOptions = { wsEndpoint: process.env.SHARED_BROWSER };
if (process.env.TEST_WORKER_INDEX === undefined) appendFileSync(__dirname + '/starts.log', '.');
export default config;`;

export class Suite extends Project {
  static create(app, files, config = {}) {
    const suite = new Suite(app, {
      '.gitignore': 'node_modules\ntest-results\n*.log\n',
      'self-healing.config.json': { primarySelectorTimeoutMs: 200 },
      'settings.js': playwrightConfig({ workers: 2, timeout: 120_000, ...config }),
      'playwright.config.js': CONFIG,
      ...files,
    });
    suite.git('init', '--quiet');
    return suite;
  }

  constructor(app, files) {
    super(files);
    this.env = {
      APP_URL: app.url,
      SHARED_BROWSER: process.env.SHARED_BROWSER ?? '',
      GIT_CONFIG_GLOBAL: '/dev/null',
    };
  }

  /** The same suite with the same queue, for a test to spoil. */
  copy(app) {
    const copy = new Suite(app);
    cpSync(this.root, copy.root, { recursive: true, filter: (path) => path !== this.path('node_modules') });
    return copy;
  }

  git(...args) {
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...author, ...args], {
      cwd: this.root,
      env: { ...process.env, ...this.env },
    }).toString();
  }

  commit() {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', 'Save');
  }

  /** How often Playwright has been started. */
  get starts() {
    return existsSync(this.path('starts.log')) ? this.read('starts.log').length : 0;
  }

  /** Runs Playwright, and gives the titles of the tests that failed. */
  async failures(args = [], env = {}) {
    const { tests } = await this.playwright(args, { ...this.env, ...env });
    return tests.flatMap(({ status, title }) => (status === 'passed' ? [] : [title])).toSorted();
  }

  /** A green run, whose recordings are committed. */
  async record() {
    assert.deepEqual(await this.failures(), []);
    this.commit();
  }

  command(args, env) {
    return selfHeal(args, { cwd: this.root, env: { ...this.env, ...env } });
  }

  /** The result of a command that must succeed. */
  async json(args, env) {
    const { status, stderr, json } = await this.command([...args, '--json'], env);
    assert.equal(status, 0, stderr);
    return json;
  }

  /** The cases in the queue. */
  queue() {
    return this.cases();
  }
}

/** The repairs that hold a case of the test with this title. */
export function repairsOf({ repairs }, title) {
  return repairs.filter(({ cases }) => cases.some(({ testRef }) => testRef.title === title));
}

/** The only such repair, which must be in `state`. */
export function repairOf(result, title, state) {
  const found = repairsOf(result, title);
  assert.deepEqual(
    found.map((repair) => repair.state),
    [state],
    JSON.stringify(found, null, 1),
  );
  return found[0];
}
