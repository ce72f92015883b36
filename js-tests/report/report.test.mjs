// The report and the queue after a real green run and a real red one. The tests build on one another.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { Project } from '../support/project.mjs';
import { openReport } from './open.mjs';
import { SHOP } from './shop.mjs';

const project = new Project(SHOP);
const configure = (options) =>
  project.write({ 'self-healing.config.json': { ...SHOP['self-healing.config.json'], ...options } });
await project.playwright();
await project.playwright([], { SHOP: 'drifted' });

const json = async (...args) => JSON.parse((await project.selfHeal([...args, '--json'])).stdout);
const caseOf = async (selector) =>
  (await json('queue')).find((it) => it.originalSelector === selector).caseId;
const steersTerminal = (text) => text.includes('\u001b') || text.includes('\u202e');

test('the report groups by locator, the most urgent first, with the evidence and the place', async () => {
  const { page, card, shown } = await openReport(project);
  assert.deepEqual(await shown(), ['#export', '#coupon', '#pay', '#note']);
  assert.match(await card('#export').textContent(), /refused[^]*Next[^]*Export invoice[^]*all_tiers_missed/);
  const pay = card('#pay');
  await pay.locator('summary').click();
  assert.equal(await pay.locator('.cases li').count(), 2);
  assert.match(
    await pay.innerText(),
    /Old\s+#pay[^]*New[^]*Pay now[^]*Like the recorded element\s+\+[^]*Unlike it/,
  );
  assert.ok((await pay.innerText()).includes(`npx self-heal mark ${await caseOf('#pay')} --rejected`));
  const [frame, label] = await Promise.all(
    ['svg .candidate', 'svg text:text-is("Pay now")'].map((it) => pay.locator(it).boundingBox()),
  );
  assert.ok(
    Math.abs(frame.x + frame.width / 2 - label.x - label.width / 2) < 3,
    'the frame is around its button',
  );
  assert.match(
    await page.getByLabel('Trends').innerText(),
    /peak 5[^]*@shop\/web\s+3\s+@shop\/office\s+2[^]*#pay\s+2/,
  );
  assert.match(await page.getByLabel('Optional look-ups').innerText(), /#cookies/);
  assert.match(await page.getByLabel('Replaced recordings').innerText(), /\.help.*Questions.*Open chat/);
});

test('the filters narrow the cards', async () => {
  const { page, shown } = await openReport(project);
  await page.locator('.totals .healed').click();
  assert.deepEqual(await shown(), ['#pay', '#note']);
  await page.getByRole('combobox').selectOption('@shop/office');
  assert.deepEqual(await shown(), ['#note']);
  await page.getByRole('combobox').selectOption('');
  await page.getByRole('searchbox').fill('TWICE pay.spec');
  assert.deepEqual([await shown(), await page.locator('#count').innerText()], [['#pay'], '1 of 4']);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  assert.equal((await shown()).length, 4);
});

test('hostile text stays text in the page', async () => {
  const { page, card, trouble } = await openReport(project);
  await card('#note').locator('summary').click();
  for (const part of ['.pair', '.cases'])
    assert.ok(
      (await card('#note').locator(part).innerText()).includes('<img src=x onerror=alert(1)></script>'),
    );
  assert.ok((await card('#note').innerText()).includes('{{ 7*7 }}'));
  assert.deepEqual(
    [await page.locator('img').count(), await page.locator('script').count(), trouble],
    [0, 1, []],
  );
  assert.ok(!steersTerminal(project.read('out/report.html')));
});

test('hostile text stays text in the summary, the annotations and the terminal', async () => {
  const { stdout } = await project.selfHeal([
    'report',
    '--check',
    '--annotations',
    '--markdown',
    'summary.md',
  ]);
  assert.deepEqual(stdout.match(/^\s*::.*?title/gm), [
    '::error file=packages/office/a%2Cb.spec.mjs,line=7,title',
    '::warning file=packages/web/pay.spec.mjs,line=13,title',
    '::notice file=packages/web/pay.spec.mjs,line=7,title',
    '::notice file=packages/web/pay.spec.mjs,line=10,title',
    '::notice file=packages/office/a%2Cb.spec.mjs,line=10,title',
  ]);
  const queue = (await project.selfHeal(['queue'])).stdout;
  assert.ok(queue.includes('::error::forged') && !/^\s*::/m.test(queue));
  const summary = project.read('summary.md');
  assert.match(summary, /<img src=x/);
  assert.doesNotMatch(summary.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, ''), /<img|@team|`/);
  assert.ok(![stdout, queue, summary].some(steersTerminal));
});

test('the queue filters by package, band, date and anchor', async () => {
  for (const [args, selectors] of [
    [
      ['--package', '@shop/office'],
      ['#export', '#note'],
    ],
    [['--package', './packages/web', '--band', 'mid'], ['#coupon']],
    [['--band', 'LOW,FAIL', '--since', '1d'], ['#export']],
    [['--since', '1 Jan 2999'], []],
    [['--anchor', 'pay'], []],
  ])
    assert.deepEqual(
      (await json('queue', ...args)).map((it) => it.originalSelector),
      selectors,
    );
  const { status, stderr } = await project.selfHeal(['queue', '--since', '01/02/2026']);
  assert.equal(status, 2);
  assert.match(stderr, /ambiguous; write 2026-02-01 or 2026-01-02/);
});

test('--check fails past each limit of the budget, and names what needs a test id', async () => {
  const failures = async (failureBudget) => {
    configure({ failureBudget });
    const { status, stdout } = await project.selfHeal(['report', '--check']);
    assert.match(
      stdout,
      /the history starts only on[^]*most need a test id:\s+- button "Pay now" on \/checkout \(2 breaks/,
    );
    return [status, ...(stdout.match(/^FAIL[^,;\n]*/gm) ?? [])];
  };
  assert.deepEqual(await failures({ flaggedPerWeek: 1 }), [0]);
  assert.deepEqual(await failures({ flaggedPerWeek: 0 }), [1, 'FAIL 1 flagged heal in 7 days']);
  assert.deepEqual(await failures({ unrepairedDays: 0 }), [1, 'FAIL 3 heals unrepaired for over 0 days']);
});

test('--gate stays shut until the flagged heal is accepted', async () => {
  const id = await caseOf('#coupon');
  const shut = await project.selfHeal(['report', '--gate']);
  assert.deepEqual(
    [shut.status, shut.stdout.includes(`#coupon (packages/web/pay.spec.mjs:13, case ${id})`)],
    [1, true],
  );
  await project.selfHeal(['mark', id, '--accepted']);
  assert.equal((await project.selfHeal(['report', '--gate'])).status, 0);
  assert.equal((await json('report')).totals.flagged, 0);
});

test('a proven repair shows its diff, and a screenshot replaces the wireframe when on', async () => {
  configure({ enableScreenshots: true });
  await project.playwright(['-g', 'pays'], { SHOP: 'drifted' });
  await project.selfHeal(['run', '--case', await caseOf('#pay')], { SHOP: 'drifted' });
  const { card, page, trouble } = await openReport(project);
  assert.match(await card('#pay').locator('.diff').first().textContent(), /pay\.spec\.mjs:\d+- .*#pay.*\+ /);
  const image = page.locator(await card('#pay').locator('use').first().getAttribute('href'));
  await image.evaluate((it) => it.decode());
  assert.deepEqual(trouble, []);
});

test('a locator is closed once its test passes without a heal', async () => {
  await project.playwright(['-g', 'exports']);
  const { locators, totals } = await json('report', '--package', '@shop/office');
  assert.deepEqual(
    locators.map((it) => [it.name, it.findings[0].progress]),
    [
      ['#note', 'open'],
      ['#export', 'closed'],
    ],
  );
  assert.deepEqual([totals.refused, totals.closed], [0, 1]);
});

test('without the log, the report says so, still shows the queue, and the gate stays shut', async () => {
  rmSync(project.path('.self-heal/audit'), { recursive: true });
  const check = await project.selfHeal(['report', '--check']);
  assert.match(check.stdout, /1 flagged heal in 7 days, of 10 allowed; the history is missing/);
  assert.equal((await project.selfHeal(['report', '--gate'])).status, 1);
  const { page, shown } = await openReport(project);
  assert.match(await page.getByRole('note').innerText(), /The history is missing/);
  assert.equal((await shown()).length, 4);
});
