// Joins `grok test`, which has no plug-in point, where it opens its page.
import { createRequire } from 'node:module';
import type { Browser, Page } from 'puppeteer-core';
import { patch } from '../flow/patch.js';
import { isActive } from '../flow/scope.js';
import { beginSharedRun, warn } from '../flow/session.js';
import { Traffic } from '../flow/traffic.js';
import { Follower } from './follower.js';
import { TestSources } from './sources.js';

async function follow(page: Page): Promise<void> {
  // The runner has built the package by now.
  const sources = new TestSources(process.cwd());
  const follower = new Follower(sources, await page.createCDPSession(), page, Traffic.of(page));
  // Before the summary, which is written on exit too.
  process.prependOnceListener('exit', () => follower.end(false));
  await follower.connect();
}

/** @param program The runner's script, whose own copy of Puppeteer is the one that counts. */
export function joinRunner(program: string): void {
  if (!isActive()) return;
  try {
    const puppeteer: object = createRequire(program)('puppeteer').default;
    beginSharedRun();
    patch(puppeteer, 'launch', async (self, args, launch) => {
      const browser: Browser = await launch(self, args);
      patch(browser, 'newPage', async (self, args, newPage) => {
        const page: Page = await newPage(self, args);
        await follow(page).catch(warn);
        return page;
      });
      return browser;
    });
  } catch (fault) {
    warn(fault);
  }
}
