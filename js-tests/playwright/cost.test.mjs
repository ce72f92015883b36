// What a suite pays for us: nothing in its traces when green, and one wait for a locator that many tests share.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';

const IMPORT = `const { test, expect } = await import(process.env.PLAIN ? '@playwright/test' : 'self-heal/playwright');`;

test('a trace shows the same calls with us as without', async () => {
  const project = new Project({
    'playwright.config.mjs': playwrightConfig({ use: { trace: { mode: 'on', screenshots: false } } }),
    'note.spec.mjs': `${IMPORT}
      test('saves', async ({ page }) => {
        await page.setContent('<form><label>Title <input></label><button type=button onclick="form.remove()">Save</button></form>');
        await page.getByLabel('Title').fill('Leeks');
        await expect(page.getByRole('button')).toBeEnabled();
        await page.locator('form').getByText('Save').click();
        await expect(page.locator('form')).toBeHidden();
      });`,
  });
  async function tracedCalls(env) {
    const run = await project.playwright([], env);
    assert.equal(run.status, 0, run.stdout);
    const { path } = run.test('saves').attachments.find(({ name }) => name === 'trace');
    execFileSync('python3', ['-m', 'zipfile', '-e', path, project.path('test-results/unpacked')]);
    const traces = Object.entries(project.files('test-results/unpacked')).filter(([name]) =>
      name.endsWith('.trace'),
    );
    const events = traces.flatMap(([, lines]) =>
      lines
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
    return events.filter(({ type }) => type === 'before').map((it) => it.title ?? `${it.class}.${it.method}`);
  }
  const plain = await tracedCalls({ PLAIN: 'yes' });
  assert.ok(plain.some((title) => /click/i.test(title)));
  assert.deepEqual(await tracedCalls(), plain, 'on the recording run');
  assert.deepEqual(await tracedCalls(), plain, 'with the registry current');
});

test('a broken check that many tests share costs its wait once', async () => {
  const project = new Project({
    'playwright.config.mjs': playwrightConfig(),
    'basket.spec.mjs': `${IMPORT}
      for (const index of [0, 1, 2, 3])
        test('total ' + index, async ({ page }) => {
          await page.setContent('<h1>Basket</h1><p id=' + process.env.ID + '>12.00</p>');
          await expect(page.locator('#total')).toHaveText('12.00', { timeout: index ? 50_000 : 3000 });
          console.log('waited ' + (test.info().timeout - 60_000));
        });`,
  });
  await project.playwright([], { ID: 'total' });
  const run = await project.playwright([], { ID: 'app-total' });
  assert.equal(run.status, 0, run.stdout);
  const waits = run.tests.map(({ stdout }) => Number(stdout[0].text.split(' ')[1]));
  assert.deepEqual(
    waits.map((ms, index) => ms >= (index ? 50_000 : 3000)),
    [true, false, false, false],
  );
  assert.equal(project.events().filter(({ kind }) => kind === 'healed').length, 4);
});
