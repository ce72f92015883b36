// A small Playwright project whose page drifts when SHOP=drifted, with one locator for each outcome.
import { playwrightConfig } from '../support/project.mjs';

/** Text that would act in HTML, Markdown, a terminal, a template or a CI log, were it not kept as text. */
const HOSTILE =
  '<img src=x onerror=alert(1)></script>"\'`${a}`{{ 7*7 }}|@team \u001b[2J\u202e\n::error::forged %0A';

const PAGE = `
export const HOSTILE = ${JSON.stringify(HOSTILE)};
const isDrifted = process.env.SHOP === 'drifted';
const pick = (healthy, drifted) => (isDrifted ? drifted : healthy);
const escaped = HOSTILE.replace(/[<>&"]/g, (sign) => '&#' + sign.charCodeAt(0) + ';');

const body = \`<html lang="en"><title>Checkout</title><main><h1>Checkout</h1>
  <form><label>City <input id="\${pick('city', 'town')}" name="city"></label>
    <button type="button" id="\${pick('pay', 'submit-order')}" name="pay">Pay now</button>
    <button type="button" id="\${pick('coupon', 'voucher')}" name="coupon">Remove coupon</button>
    \${pick('<button type="button" id="export">Export invoice</button>', '')}
    <button type="button" id="print">Print</button></form>
  <p><button id="\${pick('note', 'remark')}" name="note">\${escaped}</button></p>
  <footer>\${pick('<a class="help" href="/faq">Questions</a>', '<button class="help">Open chat</button>')}</footer></main>\`;

export async function open(page) {
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html; charset=utf-8', body }));
  await page.goto('http://localhost/checkout');
}
`;

const spec = (tests) => `import { test } from 'self-heal/playwright';
import { HOSTILE, open } from '../../page.mjs';

test.beforeEach(({ page }) => open(page));
${tests}`;

export const SHOP = {
  'playwright.config.mjs': playwrightConfig({ use: { actionTimeout: 3000 } }),
  'self-healing.config.json': { primarySelectorTimeoutMs: 50 },
  'page.mjs': PAGE,
  'packages/web/package.json': { name: '@shop/web' },
  'packages/web/pay.spec.mjs': spec(`
test('pays', async ({ page }) => {
  await page.locator('#pay').click();
});
test('pays twice', async ({ page }) => {
  await page.locator('#pay').dblclick();
});
test('uses a coupon', async ({ page }) => {
  await page.locator('#coupon').click();
});
test('asks for help', async ({ page }) => {
  await page.locator('#cookies').click({ timeout: 100 }).catch(() => {});
  await page.locator('.help').hover();
});
`),
  'packages/office/package.json': { name: '@shop/office' },
  'packages/office/a,b.spec.mjs': spec(`
test('exports', async ({ page }) => {
  await page.locator('#export').click({ timeout: process.env.SHOP ? 500 : 9000 });
});
test(HOSTILE, async ({ page }) => {
  await page.locator('#note').click();
});
`),
};
