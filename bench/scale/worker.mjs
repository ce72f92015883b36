// One worker of the generated suite, on the core API: node worker.mjs '<options as JSON>'
import { chromium } from '@playwright/test';
import { healing } from 'self-heal';
import { launchOptions } from '../../dist/chromium.js';
import { driftingSelectorOf, fileOf, markupOf, selectorsOf } from './suite.mjs';

/** @type {{ tests: number, shard: number, shards: number, drifted: boolean }} */
const { tests, shard, shards, drifted } = JSON.parse(process.argv[2]);

healing.configure({ primarySelectorTimeoutMs: 1 });
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage();
// Round robin, so that every registry file is written by every shard.
for (let test = shard; test < tests; test += shards) {
  await page.evaluate((html) => void (document.body.innerHTML = html), markupOf(test, drifted));
  // Hits on recorded locators leave nothing to merge or report, so the drifted run skips them.
  const selectors = drifted ? [driftingSelectorOf(test)] : selectorsOf(test);
  await healing.test({ file: fileOf(test), title: `order ${test}` }, async () => {
    for (const selector of selectors)
      await healing.resolve(page, selector, { action: 'click', timeout: 60_000 });
  });
}
await browser.close();
