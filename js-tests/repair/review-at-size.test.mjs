// Many changed captions in one test, and one changed caption in many tests: each takes one `run` and one `review`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { IMPORT, repairOf, says, shareBrowser, spec, startApp, Suite } from './suite.mjs';
import { inTerminal } from './terminal.mjs';

const PATIENCE = { PATIENCE_MS: '1500' };
const OFF = { SELF_HEAL: 'off' };
const click = (name) => `await page.getByRole('button', { name: '${name}' }).click();`;
const toolbar = (caption, more = 'data-says="Sent"') =>
  `<h1>Thread</h1>\n<button class="tool">Print</button>\n<button class="tool main" ${more}>${caption}</button>\n`;

after(await shareBrowser());

for (const relabels of ['trial', 'propose']) {
  test(`five captions, each behind the last, with relabels: "${relabels}"`, async () => {
    const steps = (captions) =>
      captions.map((caption, index) => {
        const shows = index < 4 ? 'onclick="this.nextSibling.hidden = false"' : '';
        return `<button ${index ? 'hidden' : ''} ${shows} data-says="Step ${'ABCDE'[index]}">${caption}</button>`;
      });
    const captions = ['Begin', 'Pick a day', 'Choose a van', 'Add a driver', 'Book it'];
    const app = await startApp({ '/': steps(captions).join('') });
    const suite = Suite.create(app, {
      'book.spec.js': IMPORT + spec('books', '/', ...captions.map(click), says('Step E')),
      'self-healing.config.json': { primarySelectorTimeoutMs: 200, relabels },
    });
    await suite.record();
    app.pages['/'] = steps(['New trip', 'Set the date', 'Vehicles', 'Crew', 'Reserve']).join('');
    assert.deepEqual(await suite.failures([], PATIENCE), relabels === 'trial' ? [] : ['books']);

    const { diff, proposals } = await suite.json(['run', '--write'], PATIENCE);
    assert.deepEqual([diff, proposals.length], ['', 5]);
    assert.equal((await inTerminal(suite, ['review'], [...'aaaaa'])).status, 0);
    assert.deepEqual(await suite.failures([], OFF), []);
  });
}

test('a caption that 30 tests in 6 files use is one question, with the commit that changed it', async () => {
  const tests = [1, 2, 3, 4, 5].map((n) => spec(`replies ${n}`, '/', click('Reply'), says('Sent'))).join('');
  const specs = Object.fromEntries([...'abcdef'].map((name) => [`${name}.spec.js`, IMPORT + tests]));
  const app = await startApp({ '/': toolbar('Reply') });
  const suite = Suite.create(app, { ...specs, 'app/toolbar.html': app.pages['/'] });
  await suite.record();
  suite.write({ 'app/toolbar.html': (app.pages['/'] = toolbar('Comment')) });
  suite.git('commit', '--quiet', '--all', '--message', 'Call a reply a comment');
  await suite.failures([], PATIENCE);
  await suite.json(['run'], PATIENCE);

  const { screen } = await inTerminal(suite, ['review'], ['d', 'a']);
  assert.match(
    screen,
    /Proposal 1 of 1[^]*30 tests in 6 files pass[^]*Call a reply a comment[^]*27 more places/,
  );
  assert.deepEqual(await suite.failures([], OFF), []);
});

test('a relabelled control with another effect, or none, gets no edit however weak its test is', async () => {
  const titles = ['another', 'none'];
  const app = await startApp({ '/another': toolbar('Reply'), '/none': toolbar('Reply') });
  const suite = Suite.create(app, {
    'a.spec.js': IMPORT + titles.map((title) => spec(title, `/${title}`, click('Reply'))).join(''),
  });
  await suite.record();
  app.pages = {
    '/another': toolbar('Comment', 'data-says="Put on the waiting list"'),
    '/none': toolbar('Comment', 'onclick="event.stopPropagation()"'),
  };
  assert.deepEqual(await suite.failures([], PATIENCE), titles);
  const result = await suite.json(['run', '--write'], PATIENCE);
  assert.deepEqual([result.diff, result.proposedDiff], ['', '']);
  for (const title of titles)
    assert.match(repairOf(result, title, 'no_valid_candidate').detail, /^on green runs the step showed/);
});

test('a destructive proposal is replayed only on request, and says if nothing vouches for it', async () => {
  const pages = (id, label) => ({
    '/bin': `<h1>Bin</h1><p>Two files</p><button id="${id}">Delete files</button>`,
    '/form': `<h1>Address</h1><label>${label} <input name="town"></label><label>Street <input name="street"></label>`,
  });
  const app = await startApp(pages('purge', 'Town'));
  const suite = Suite.create(app, {
    'a.spec.js':
      IMPORT +
      spec('purges', '/bin', "await page.click('#purge');", says('Delete files')) +
      spec('fills', '/form', "await page.getByLabel('Town').fill('Oslo');"),
  });
  await suite.record();
  app.pages = pages('empty', 'Municipality');
  await suite.failures([], PATIENCE);
  // No rule of the policy asks about a destructive step, so the case is given its question.
  const purges = suite.queue().find(({ testRef }) => testRef.title === 'purges');
  purges.verdict.question = 'Was that meant?';
  suite.write({ [`.self-heal/queue/${purges.id}.json`]: purges });
  app.clicked = [];

  const result = await suite.json(['run', '--write'], PATIENCE);
  assert.match(repairOf(result, 'purges', 'deferred').detail, /--allow-destructive/);
  assert.deepEqual([app.clicked, result.proposals[0].vouched], [[], false]);
  assert.match(result.proposals[0].proof.join(), /nothing else vouches/);
  repairOf(await suite.json(['run', '--write', '--allow-destructive'], PATIENCE), 'purges', 'proposed');
  assert.equal(suite.git('diff', 'a.spec.js'), '');
});

test('without a key, a match that scores too low is proposed if its test vouches for it', async () => {
  const pages = (v) => ({
    '/': `<h1>Shop</h1><button id="basket${v}">Basket</button><button id="pay${v}">Pay now</button>`,
  });
  const app = await startApp(pages(''));
  const steps = [
    "await page.click('#basket');",
    says('Basket'),
    "await page.click('#pay');",
    says('Pay now'),
  ];
  const suite = Suite.create(app, { 'a.spec.js': IMPORT + spec('pays', '/', ...steps) });
  await suite.record();
  // With the shipped weights, so plain a rename scores 1.
  const shipped = JSON.parse(
    readFileSync(new URL('../../src/core/src/matching/weights.json', import.meta.url), 'utf8'),
  );
  const strict = { thresholds: { high: 1, mid: 1 }, weights: { ...shipped, gone: shipped.gone + 8 } };
  suite.write({ 'self-healing.config.json': { primarySelectorTimeoutMs: 200, ...strict } });
  app.pages = pages('-new');
  assert.deepEqual(await suite.failures([], PATIENCE), ['pays']);
  assert.deepEqual(
    suite.queue().map(({ verdict }) => verdict.reason),
    ['low_confidence'],
  );

  const { diff, proposals } = await suite.json(['run', '--write'], PATIENCE);
  assert.deepEqual(
    [diff, ...proposals.map(({ selector, vouched }) => vouched && selector)],
    ['', '#basket-new', '#pay-new'],
  );
});
