// The browser that every benchmark uses, with pages served from memory and no other network.
import { chromium } from '@playwright/test';
import { launchOptions } from '../dist/chromium.js';

/** @import { Browser, Page } from '@playwright/test' */

export const PAGE_URL = 'http://localhost/';
const VIEWPORT = { width: 1280, height: 800 };

/**
 * @template T
 * @param {(page: Page, browser: Browser) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withPage(use) {
  const browser = await chromium.launch(launchOptions());
  try {
    const context = await browser.newContext({ viewport: VIEWPORT });
    await context.route('**', (route) => route.abort());
    return await use(await context.newPage(), browser);
  } finally {
    await browser.close();
  }
}

/**
 * Shows `html`, always at the same address.
 * @param {Page} page
 * @param {string} html
 */
export async function show(page, html) {
  const contentType = 'text/html; charset=utf-8';
  await page.route(PAGE_URL, (route) => route.fulfill({ contentType, body: html }), { times: 1 });
  await page.goto(PAGE_URL);
}
