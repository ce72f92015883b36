// The green suite under Playwright Test. It runs in a project of its own, beside plan.json.
import { readFileSync } from 'node:fs';

const { test } = await import(process.env.WITH_SELF_HEAL ? 'self-heal/playwright' : '@playwright/test');

for (const [index, { title, steps }] of JSON.parse(readFileSync('plan.json', 'utf8')).entries())
  test(title, async ({ page }) => {
    await page.goto(`${process.env.SITE}/?screen=${index}`);
    for (const { selector, use } of steps) {
      if (use === 'fill') await page.locator(selector).fill('gift');
      else await page.locator(selector)[use]();
    }
  });
