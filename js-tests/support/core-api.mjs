// The core API in this process: one browser, and one throwaway project for the whole test file.
import assert from 'node:assert/strict';
import { after, before, mock } from 'node:test';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { healing } from '../../dist/index.js';
import { Project } from './project.mjs';

/** @param {import('../../dist/index.js').Options} options */
export function useCoreApi(options = {}) {
  const project = new Project({ 'self-healing.config.json': { primarySelectorTimeoutMs: 50, ...options } });
  const stderr = mock.method(process.stderr, 'write');
  let browser;
  process.chdir(project.root);
  before(async () => (browser = await chromium.launch(launchOptions())));
  after(() => browser.close());

  /**
   * Runs `body` as the test `title` on a new page. `pages` gives the HTML, or the response, for each path.
   * A warning of ours fails it: that is how a fault shows while the test goes on.
   */
  async function visit({ title, pages, prepare, pageOptions }, body) {
    const page = healing.attach(await browser.newPage(pageOptions));
    try {
      await page.route('**', (route) => {
        const answer = pages[new URL(route.request().url()).pathname] ?? '';
        const response = typeof answer === 'string' ? { body: answer } : answer;
        return route.fulfill({ contentType: 'text/html; charset=utf-8', ...response });
      });
      await prepare?.(page);
      await page.goto('http://localhost/');
      stderr.mock.resetCalls();
      return await healing.test({ file: project.path('pages.test.js'), title }, () => body(page));
    } finally {
      await page.close();
      assert.deepEqual(
        stderr.mock.calls
          .map((call) => String(call.arguments[0]))
          .filter((text) => text.includes('self-heal')),
        [],
      );
    }
  }

  return { project, visit };
}
