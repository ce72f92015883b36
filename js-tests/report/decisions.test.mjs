// What a reviewer sees and does in the report, by keyboard and on a phone. The tests build on one another.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';
import { openReport } from './open.mjs';

const SPEC = `import { test, expect } from 'self-heal/playwright';
const pick = (healthy, drifted) => (process.env.DRIFTED ? drifted : healthy);
const body = \`<html lang="en"><title>Ticket</title><main><h1>Ticket 12</h1>
  <h2 class="part">\${pick('Replies', 'Comments')}</h2>
  <p><button id="\${pick('assign', 'take')}" name="assign" \${pick('', 'disabled')}>Assign to me</button>
  <button id="\${pick('watch', 'follow')}" name="watch" onclick="out.textContent='\${pick('On', 'Error')}'">Watch</button></p>
  <div role="dialog" aria-label="Tips"><div class="\${pick('tips-box', 'tips-panel')}"><h3>Tips</h3>
    <button onclick="this.closest('[role=dialog]').remove()">Got it</button></div></div>
  <output id="out"></output></main>\`;

test.beforeEach(async ({ page }) => {
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('http://localhost/ticket');
});
for (const title of ['lists replies', 'still lists replies'])
  test(title, ({ page }) => expect(page.getByRole('heading', { name: 'Replies' })).toBeVisible());
test('assigns', ({ page }) => page.locator('#assign').click());
test('watches', async ({ page }) => {
  await page.locator('#watch').click();
  expect(await page.evaluate('out.textContent')).toBe('On');
});
test('hides the tips', async ({ page }) => {
  await page.getByRole('button', { name: 'Got it' }).click();
  await expect(page.locator('.tips-box')).toBeHidden();
});
`;
const HEADING = "getByRole('heading', { name: 'Replies' })";
const DRIFTED = { DRIFTED: '1' };

const project = new Project({
  'playwright.config.mjs': playwrightConfig({ use: { actionTimeout: 1500 }, expect: { timeout: 1500 } }),
  'self-healing.config.json': { primarySelectorTimeoutMs: 50 },
  'ticket.spec.mjs': SPEC,
});
await project.playwright();
await project.playwright([], DRIFTED);
const report = async () => JSON.parse((await project.selfHeal(['report', '--json'])).stdout);

test('each card leads with what happened and says what to do', async () => {
  const { card, page, totals } = await openReport(project);
  assert.equal(await totals(), '4 all, 1 refused, 1 healed, then failed, 1 proposed, 1 stale check');
  const refusal = await card('#assign').innerText();
  assert.match(refusal, /disabled[^]*Next\s+Check the app first[^]*ticket\.spec\.mjs:\d+ by hand/);
  assert.match(refusal, /the rule decided, not this score/);
  assert.match(await card('#watch').innerText(), /^healed, then failed\s+#watch\s+ticket[^]*the test failed/);
  assert.match(
    await page.getByLabel('1 question for you').innerText(),
    /"Replies".*"Comments"[^]*2 tests[^]*None yet/,
  );
  assert.match(
    await page.getByLabel('Checks that can no longer fail').innerText(),
    /\.tips-box.*spec\.mjs:\d+.*tips-panel/,
  );
});

test('the keyboard alone copies a command, opens a card, filters and clears', async () => {
  const { card, page, shown, totals, trouble } = await openReport(project, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Tab', 'Enter');
  await page.getByRole('button', { name: 'Copy npx self-heal run' }).getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'npx self-heal run');

  await press('Tab', 'Tab', 'ArrowRight');
  assert.deepEqual(await shown(), ['#assign']);
  await press('Tab');
  await page.keyboard.type('watch');
  assert.deepEqual(await shown(), []);
  assert.equal(await totals(), '1 all, 0 refused, 1 healed, then failed, 0 proposed, 0 stale check');
  assert.ok(await page.getByText('No locator fits').isVisible());
  await press('Escape');
  assert.equal((await shown()).length, 4);

  await page.keyboard.type('assign');
  await page.getByRole('link', { name: HEADING }).press('Enter');
  assert.match(await card(HEADING).innerText(), /Proposed\s+getByRole\('heading', \{ name: 'Comments' \}\)/);
  assert.deepEqual(trouble, []);
});

test('a phone shows every locator whole, and the element at a readable size', async () => {
  const { card, page } = await openReport(project, { viewport: { width: 360, height: 740 } });
  const name = await card(HEADING)
    .locator('.name')
    .evaluate((it) => [it.clientWidth, it.scrollWidth]);
  assert.ok(name[0] > 200 && name[1] <= name[0], String(name));
  await page.locator('.card').evaluateAll((cards) => cards.forEach((it) => (it.open = true)));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const label = await card('#assign').locator('svg text:text-is("Assign to me")').boundingBox();
  assert.ok(label.height >= 12 && label.x >= 0 && label.x + label.width <= 360, JSON.stringify(label));
});

test('a proven proposal shows its proof, and the command on its button answers it', async () => {
  const { locators } = await report();
  const id = locators.find((it) => it.name === HEADING).findings[0].event.caseId;
  await project.selfHeal(['run', '--case', id], DRIFTED);
  const question = (await openReport(project)).page.getByLabel('1 question for you');
  assert.match(await question.innerText(), /Proof\s+2 tests/);
  const command = await question.getByText('--reject').innerText();
  assert.equal((await project.selfHeal(command.split(' ').slice(2))).status, 0);
  const { questions, totals } = await report();
  assert.deepEqual([questions, totals.proposed, totals.rejected], [[], 0, 1]);
});

test('capture mode counts no heal, and a retry is no second break', async () => {
  await project.playwright(['-g', 'watches', '--retries', '1'], { ...DRIFTED, SELF_HEAL: 'capture' });
  const { totals, days } = await report();
  assert.deepEqual([totals.wouldHeal, totals.healed, totals.failedAfterHeal], [1, 0, 0]);
  assert.deepEqual(
    Object.values(days).flatMap((day) => day.wouldHeal ?? []),
    [1],
  );
});
