// `self-heal eval` and `calibrate`, on a corpus that is small enough to know every answer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';

const button = (place) => `/html[1]/body[1]/button[${place}]`;
const click = (id, before, after) => ({
  id,
  action: 'click',
  before: button(before),
  after: after && button(after),
});
const screen = (name, before, after, cases) => ({
  [`corpus/${name}/before.html`]: before,
  [`corpus/${name}/after.html`]: after,
  [`corpus/${name}/cases.json`]: `\ufeff${JSON.stringify({ cases }, null, 2).replaceAll('\n', '\r\n')}`,
});
const CORPUS = {
  ...screen(
    'toolbar',
    '<button id=print>Print</button><button id=export>Export</button><button id=share>Share</button>',
    '<button>Share</button><button>Print</button>',
    [click('print', 1, 2), click('export', 2, null), click('mislabelled', 3, 2)],
  ),
  ...screen(
    'styled',
    '<button class=go>Send</button>',
    '<style>.old { display: none }</style><button class=old>Send</button><button>Send</button>',
    [click('send', 1, 2)],
  ),
};
const counts = ({ cases, right, wrong, refused }) => ({ cases, right, wrong, refused });

test('eval scores each condition in a browser, and lists the misses with their evidence', async () => {
  const project = new Project(CORPUS);
  const run = await project.selfHeal(['eval', 'corpus', '--json', '--snapshots=kept', '--plot=plot.svg']);
  assert.equal(run.stderr, '');
  const { browser, conditions, misses } = JSON.parse(run.stdout);
  assert.equal(browser, true);
  assert.deepEqual(counts(conditions.released), { cases: 3, right: 2, wrong: 1, refused: 0 });
  assert.deepEqual(counts(conditions.renamed), { cases: 3, right: 2, wrong: 1, refused: 0 });
  assert.deepEqual(counts(conditions.deleted), { cases: 4, right: 0, wrong: 1, refused: 3 });
  assert.deepEqual([...new Set(misses.map((miss) => miss.case))], ['toolbar: mislabelled']);
  assert.ok(misses[0].candidates[0].evidence.some(({ signal }) => signal === 'name'));
  assert.match(project.read('plot.svg'), /<circle/);

  const noBrowser = { SELF_HEAL_CHROMIUM: project.path('missing') };
  const kept = await project.selfHeal(['eval', 'corpus', '--snapshots=kept'], noBrowser);
  assert.match(kept.stdout, /^released +3 +2 \(66\.7%\) +1 \(33\.3%\) +0 \(0\.0%\) /m);

  const saved = await project.selfHeal(['eval', 'corpus', '--json'], noBrowser);
  assert.match(saved.stderr, /boxes and visibility are missing/);
  const withoutStyles = JSON.parse(saved.stdout);
  assert.equal(withoutStyles.browser, false);
  assert.deepEqual(counts(withoutStyles.conditions.released.uis.styled), {
    cases: 1,
    right: 0,
    wrong: 0,
    refused: 1,
  });
  assert.equal(withoutStyles.conditions.deleted.uis.toolbar.refused, 2);
});

test('eval counts apart the cases whose selector finds nothing, or several elements', async () => {
  const selecting = (selector, before, after) => ({ ...click(selector, before, after), selector });
  const project = new Project(
    screen(
      'bar',
      '<button id=a>Print</button><button id=b>Share</button><button class=c>Zoom</button><button id=d>Reply</button>',
      '<button id=a>Print</button><button class=c>Share</button><button class=c>Zoom</button><button>Answer</button>',
      [selecting('#a', 1, 1), selecting('#b', 2, 2), selecting('.c', 3, 3), selecting('#d', 4, 4)],
    ),
  );
  const { conditions, broken } = JSON.parse((await project.selfHeal(['eval', 'corpus', '--json'])).stdout);
  assert.equal(conditions.released.cases, 4);
  assert.deepEqual([broken.cases, broken.right, broken.proposed, broken.onTrial], [3, 2, 1, 1]);
});

test('eval gives the size that the registry takes for a fingerprint', async () => {
  const html = '<button id=go>Send</button>';
  const project = new Project({
    ...screen('one', html, html, [click('send', 1, 1)]),
    'playwright.config.mjs': playwrightConfig(),
    'send.spec.mjs': `import { test } from 'self-heal/playwright';
      test('sends', async ({ page }) => {
        await page.setContent('${html}');
        await page.locator('#go').click();
      });`,
  });
  await project.playwright();
  const stored = JSON.stringify(project.entries()[0].found[0].fingerprint).length;
  const { medianFingerprintBytes } = JSON.parse(
    (await project.selfHeal(['eval', 'corpus', '--json'])).stdout,
  );
  // The two pages are laid out apart, so a box may differ by a digit.
  assert.ok(Math.abs(medianFingerprintBytes - stored) <= 4, `${medianFingerprintBytes} against ${stored}`);
});

test('eval names the file and the case that it cannot use', async () => {
  const project = new Project({
    ...screen('typo', '<button>A</button>', '<button>A</button>', [click('lost', 7, 1)]),
    ...screen('relative', '', '', [{ action: 'click', before: '//button', after: null }]),
  });
  const problems = {
    'corpus/typo': /typo.cases\.json: a path of "lost" finds no element in before\.html/,
    'corpus/relative': /relative.cases\.json: "\/\/button" is not an absolute path.* line \d+/,
    '.': /no cases\.json in or below \. has a case/,
  };
  for (const [folder, problem] of Object.entries(problems)) {
    const { status, stderr } = await project.selfHeal(['eval', folder, '--no-browser']);
    assert.equal(status, 2);
    assert.match(stderr, problem);
  }
});

test('calibrate gives the same weights each time, and the config takes them', async () => {
  const project = new Project(CORPUS);
  const calibrate = () =>
    project.selfHeal(['calibrate', 'corpus', '--no-browser', '--json', '--out=weights.json']);
  const [first, second] = [await calibrate(), await calibrate()];
  assert.equal(first.stdout, second.stdout);
  assert.equal(JSON.parse(first.stdout).leftOut.conditions.deleted.cases, 4);

  const refusedWith = async (weights) => {
    project.write({ 'self-healing.config.json': { weights } });
    const { stdout } = await project.selfHeal(['eval', 'corpus/toolbar', '--no-browser', '--json']);
    const { refused, proposed, wronglyProposed } = JSON.parse(stdout).conditions.released;
    return refused - proposed - wronglyProposed;
  };
  const weights = JSON.parse(project.read('weights.json'));
  assert.deepEqual([await refusedWith(weights), await refusedWith({ ...weights, gone: 50 })], [0, 2]);
});

test('a rejected heal makes calibration more cautious than an accepted one', async () => {
  const project = new Project({
    'playwright.config.mjs': playwrightConfig(),
    'save.spec.mjs': `import { test } from 'self-heal/playwright';
      test('saves', async ({ page }) => {
        await page.setContent(\`<button id="\${process.env.BUTTON}">Save</button>\`);
        await page.locator('#save').click();
      });`,
  });
  await project.playwright([], { BUTTON: 'save' });
  await project.playwright([], { BUTTON: 'store' });
  assert.match(
    (await project.selfHeal(['calibrate'])).stderr,
    /no queued heal has been accepted or rejected/,
  );
  const calibrated = async (verdict) => {
    await project.selfHeal(['mark', project.cases()[0].id, verdict]);
    return JSON.parse((await project.selfHeal(['calibrate', '--json'])).stdout);
  };
  const [accepted, rejected] = [await calibrated('--accepted'), await calibrated('--rejected')];
  assert.deepEqual([accepted.agreement.followedBefore, rejected.agreement.followedBefore], [1, 0]);
  assert.ok(rejected.weights.gone > accepted.weights.gone);
});
