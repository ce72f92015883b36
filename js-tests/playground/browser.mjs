// A playground and a browser for the tests of one file.
import { after } from 'node:test';
import { chromium, expect } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { startPlayground } from '../../playground/server.mjs';

export const check = expect.configure({ timeout: 30_000 });
export const playground = await startPlayground();
const browser = await chromium.launch(launchOptions());
after(() => Promise.all([browser.close(), playground.close()]));

/**
 * A page in a browser context that ends with the test `t`.
 * @param {import('node:test').TestContext} t
 * @param {import('@playwright/test').BrowserContextOptions} [options]
 */
export async function newPage(t, options) {
  const context = await browser.newContext({ baseURL: playground.url, ...options });
  t.after(() => context.close());
  return context.newPage();
}
