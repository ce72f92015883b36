// Both runners' libraries, a server for their pages, and a project for what self-heal stores.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, describe } from 'node:test';
import { chromium } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { launchOptions } from '../../dist/chromium.js';
import { Project } from '../support/project.mjs';

export const project = new Project();
process.chdir(project.root);
// As a worker of some run, this process prints no summary of its own.
process.env.SELF_HEAL_RUN_ID = 'interruptions';
export const { healing, HealingError } = await import('self-heal');

/** HTML by path. Any other path has its own name as its title. */
export const site = {};
const server = createServer(({ url }, response) => {
  const [path] = url.split('?');
  response.setHeader('content-type', 'text/html; charset=utf-8');
  response.end(`<!doctype html>${site[path] ?? `<title>${path}</title>`}`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
server.unref();
export const origin = `http://127.0.0.1:${server.address().port}`;

const RUNNERS = {
  Playwright: { library: chromium, contextOf: (browser) => browser.newContext() },
  Puppeteer: { library: puppeteer, contextOf: (browser) => browser.createBrowserContext() },
};

/** Declares tests for each runner. `run(title, body)` is one healing test in a new context, and gives its events. */
export function withEachRunner(declare) {
  for (const [runner, { library, contextOf }] of Object.entries(RUNNERS)) {
    describe(runner, () => {
      let browser;
      after(async () => (await browser)?.close());
      declare(runner, async (title, body) => {
        const context = await contextOf(await (browser ??= library.launch(launchOptions())));
        const known = project.events().length;
        try {
          const page = healing.attach(await context.newPage());
          await page.goto(origin);
          await healing.test({ file: 'shop.test.mjs', title, project: runner }, () =>
            body({ page, context }),
          );
        } finally {
          await context.close();
        }
        return project.events().slice(known);
      });
    });
  }
}
