import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startPlayground } from '../../playground/server.mjs';
import { playwrightConfig, Project } from '../support/project.mjs';

const SPEC = `import { appendFileSync } from 'node:fs';
import { test, expect } from 'self-heal/playwright';

test('inspects', async ({ page }) => {
  await page.goto('/inspector/?auth');
  await page.click('#read-again');
  await expect(page.locator('#readings')).toHaveText('Reading 2');
  appendFileSync('readings.log', JSON.stringify(await page.locator('#json').textContent()) + '\\n');
});
`;
const NORWEGIAN = {
  locale: 'nb-NO',
  colorScheme: 'dark',
  permissions: ['geolocation'],
  extraHTTPHeaders: { 'x-team': 'paper' },
  httpCredentials: { username: 'inspector', password: 'any' },
};

test('the inspector reads the same without us, on a green run, on a healed one and in replay', async (t) => {
  const playground = await startPlayground();
  t.after(() => playground.close());
  const projects = [{ name: 'plain' }, { name: 'norwegian', use: NORWEGIAN }];
  const project = new Project({
    'playwright.config.mjs': playwrightConfig({
      projects,
      use: { baseURL: playground.url },
    }),
    'inspector.spec.mjs': SPEC,
  });
  const run = (env) => project.playwright(['--project=norwegian'], env);
  await run({ SELF_HEAL: 'off' });
  await run();
  playground.setState('on');
  await run();
  const { stdout, stderr } = await project.selfHeal(['run']);

  const readings = project.read('readings.log').trim().split('\n');
  assert.ok(readings.length >= 4, stdout + stderr);
  assert.match(readings[0], /nb-NO.*dark.*granted/);
  assert.deepEqual([...new Set(readings)], [readings[0]]);
});
