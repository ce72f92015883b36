// Writes a project's report and opens it in Chromium.
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';

const browser = await chromium.launch(launchOptions());
after(() => browser.close());

/** Opens a fresh report. `trouble` collects all that a passive, offline page would not cause. */
export async function openReport(project, options) {
  await project.selfHeal(['report', '--output', 'out/report.html']);
  const [page, trouble] = [await browser.newPage(options), []];
  await page.goto('about:blank');
  for (const event of ['dialog', 'console', 'pageerror']) page.on(event, (it) => trouble.push(it));
  page.on(
    'request',
    (request) =>
      request.isNavigationRequest() || request.url().startsWith('data:') || trouble.push(request.url()),
  );
  await page.goto(pathToFileURL(project.path('out/report.html')).href);
  const card = (selector) =>
    page.locator('.card', { has: page.locator('summary').getByText(selector, { exact: true }) });
  const shown = () => page.locator('.card:visible summary code:first-child').allTextContents();
  const totals = async () => (await page.locator('.totals label > span').allInnerTexts()).join(', ');
  return { page, trouble, card, shown, totals };
}
