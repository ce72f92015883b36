// The green suite under Puppeteer. It runs in a project of its own, beside plan.json.
import { readFileSync } from 'node:fs';
import puppeteer from 'puppeteer';

const healing = process.env.WITH_SELF_HEAL && (await import('self-heal')).healing;
const browser = await puppeteer.launch(JSON.parse(process.env.LAUNCH));

async function runTest(index, steps) {
  const page = await browser.newPage();
  if (healing) healing.attach(page);
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(`${process.env.SITE}/?screen=${index}`);
  for (const { id, use } of steps)
    await (use === 'fill' ? page.type(`#${id}`, 'gift') : page.click(`#${id}`));
  await page.close();
}

try {
  for (const [index, { title, steps }] of JSON.parse(readFileSync('plan.json', 'utf8')).entries()) {
    const body = () => runTest(index, steps);
    await (healing ? healing.test({ file: import.meta.url, title }, body) : body());
  }
} finally {
  await browser.close();
}
