// The suite's `test`: it opens the page of the case that has the test's title, and watches for wrong actions.
import { healing } from 'self-heal';
import { test as base, expect } from 'self-heal/playwright';
import { CASES, queryOf } from '../site/cases/all.js';
import { WRONG_ACTION } from './judge.mjs';

if (process.env.PLAYGROUND_REGISTRY) healing.configure({ registryPath: process.env.PLAYGROUND_REGISTRY });

export const test = base.extend({
  page: async ({ page, context, request }, use, testInfo) => {
    const { titlePath, annotations } = testInfo;
    const [name, title] = titlePath.slice(-2);
    const testCase = CASES.find((known) => known.page === name && known.title === title);
    if (!testCase) throw new Error(`"${name} › ${title}" is no case. Add it to playground/site/cases.`);
    context.on('console', (message) => {
      const description = message.text();
      if (description.startsWith(WRONG_ACTION)) annotations.push({ type: WRONG_ACTION, description });
    });
    const { state } = await (await request.get('/flag')).json();
    await page.goto(`/${name}/?${queryOf(testCase, state)}`);
    await use(page);
    // Playwright starts a new browser after a failure that it does not expect. The table judges the outcome.
    if (testInfo.status === 'failed') testInfo.expectedStatus = 'failed';
  },
});

/** Checks what a page says has happened. @param {import('@playwright/test').Page} page @param {string | RegExp} text */
export const expectResult = (page, text) => expect(page.locator('#result')).toHaveText(text);

export { expect };
