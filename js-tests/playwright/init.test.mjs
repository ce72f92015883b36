// What `init --write` leaves is a suite that really records.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';

const spec = (source, id) => `import { test } from '${source}';

test('pays', async ({ page }) => {
  await page.setContent('<button id="${id}">Pay</button>');
  await page.locator('#${id}').click();
});
`;

test('init shows the change, --write makes it once, and the specs then record', async () => {
  const project = new Project({
    'package.json': { devDependencies: { '@playwright/test': '*', 'shop-fixtures': '*' } },
    'playwright.config.mjs': playwrightConfig(),
    'a.spec.mjs': spec('@playwright/test', 'plain'),
    'b.spec.mjs': spec('shop-fixtures', 'wrapped'),
  });
  project.write({
    'node_modules/shop-fixtures/index.js': "exports.test = require('@playwright/test').test.extend({});",
  });
  assert.match(
    (await project.selfHeal(['init'])).stdout,
    /^\+import \{ test \} from 'self-heal\/playwright';$[^]*To change 2 files/m,
  );
  assert.equal(project.read('a.spec.mjs'), spec('@playwright/test', 'plain'));

  await project.selfHeal(['init', '--write']);
  assert.match((await project.selfHeal(['init', '--write'])).stdout, /Already set up/);
  assert.equal((await project.playwright()).status, 0);
  assert.deepEqual(
    project.entries().map(({ locator }) => locator),
    ['#plain', '#wrapped'],
  );
});
