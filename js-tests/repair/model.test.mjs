// A model's picks, from a loopback stand-in for the Anthropic API, meet the proof.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { apiError, message, proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import {
  ALL_FAIL,
  IMPORT,
  SOME_FAIL,
  repairOf,
  says,
  shareBrowser,
  spec,
  startApp,
  Suite,
} from './suite.mjs';

const toolbar = (middle) =>
  `<button class="tool">Print</button>${middle}<button class="tool" id="share">Share</button>`;
const pagesWith = (v) => ({
  '/pay': `<button id="pay${v}">Pay now</button><button id="help">Help</button>`,
  '/tools': toolbar(`<button class="tool" id="export${v}">Export</button>`),
  '/search': `<button id="search${v}">Search</button>`,
  '/tour': `<button id="tour${v}" onclick="event.stopPropagation()">Take the tour</button>`,
  '/account': `<button id="close${v}">Delete account</button>`,
  '/login': `<input type="password" id="secret${v}" aria-label="Password">`,
});

/** What the model answers about each broken selector. */
const PICKS = {
  '#pay-old': ['#help', '#pay-new'],
  '#export-old': ['#share'],
  '#search-old': ['#invented'],
  '#tour-old': ['#tour-new'],
  '#close-old': ['#close-new'],
};
const subjectOf = (request) =>
  Object.keys(PICKS).find((old) => JSON.stringify(request.messages.at(-1)).includes(old));
const answer = (request) => toolCall('propose_locators', proposal(...PICKS[subjectOf(request)]));

const FILES = {
  'pay.spec.js': IMPORT + spec('pays', '/pay', "await page.locator('#pay-old').click();", says('Pay now')),
  'others.spec.js':
    IMPORT +
    spec('exports', '/tools', "await page.locator('#export-old').click();") +
    spec('searches', '/search', "await page.locator('#search-old').click();", says('Search')) +
    spec('tours', '/tour', "await page.locator('#tour-old').click();") +
    spec('closes', '/account', "await page.locator('#close-old').click();", says('Delete account')) +
    spec('logs in', '/login', "await page.locator('#secret-old').fill('hunter2-hunter2');"),
  // No evidence outweighs this, so the resolver leaves everything to the model.
  'self-healing.config.json': '{ "primarySelectorTimeoutMs": 200, "weights": { "gone": 100 } }',
};

let app, api, queued, suite, result;
const idOf = (title) => queued.queue().find(({ testRef }) => testRef.title === title).id;

after(await shareBrowser());

before(async () => {
  [app, api] = await Promise.all([startApp(pagesWith('-old')), startAnthropic(answer)]);
  queued = Suite.create(app, FILES, { fullyParallel: true });
  await queued.record();
  app.pages = pagesWith('-new');
  assert.equal((await queued.failures([], ALL_FAIL)).length, 6);
  // Had it been gone in the test run, the policy would have refused, and no model would be asked.
  app.pages['/tools'] = toolbar('');
  app.clicked = [];
  suite = queued.copy(app);
  result = await suite.json(['run', '--write'], { ...api.env, ...SOME_FAIL });
});
after(() => api.close());

test('the sound one among the picks is proven and written', () => {
  const repair = repairOf(result, 'pays', 'repaired');
  assert.equal(suite.read('pay.spec.js'), FILES['pay.spec.js'].replace('#pay-old', '#pay-new'));
  assert.match(repair.model, /^claude-/);
  assert.ok(repair.costUsd > 0 && repair.evidence.includes('the step has its recorded effect'));
  assert.ok(!app.clicked.includes('Help'));
  assert.deepEqual(api.refused, []);
});

test('the decoy of a removed button is neither clicked nor written', () => {
  assert.ok(api.requests.some((request) => subjectOf(request) === '#export-old'));
  assert.match(repairOf(result, 'exports', 'no_valid_candidate').notes[0], /#share.* is refused/);
  assert.ok(!app.clicked.includes('Share'));
  assert.equal(suite.read('others.spec.js'), FILES['others.spec.js']);
});

test('an invented selector is refused, and the second question says so', () => {
  assert.match(repairOf(result, 'searches', 'no_valid_candidate').notes[0], /#invented.* finds nothing/);
  const questions = api.requests.filter((request) => subjectOf(request) === '#search-old');
  assert.deepEqual(
    questions.map(({ messages }) => JSON.stringify(messages).includes('#invented')),
    [false, true],
  );
});

test('a pick that has no effect, and that the test would not miss, is only a suggestion', () => {
  const repair = repairOf(result, 'tours', 'no_valid_candidate');
  assert.match(repair.detail, /passes with this step left out/);
  assert.equal(repair.new, '#tour-new');
});

test('a refusal by the policy is never put to the model', () => {
  repairOf(result, 'logs in', 'no_valid_candidate');
  assert.doesNotMatch(JSON.stringify(api.requests), /#secret-old|hunter2/);
});

test('a destructive pick is replayed only on request', async () => {
  assert.match(repairOf(result, 'closes', 'deferred').detail, /--allow-destructive/);
  assert.ok(!app.clicked.includes('Delete account'));
  repairOf(await suite.json(['validate', idOf('closes'), '--allow-destructive']), 'closes', 'repaired');
  assert.ok(app.clicked.includes('Delete account'));
});

test('without a key the case waits', async () => {
  const waiting = await queued.copy(app).json(['run', '--case', idOf('pays')], ALL_FAIL);
  assert.match(repairOf(waiting, 'pays', 'deferred').detail, /ANTHROPIC_API_KEY/);
  assert.equal(waiting.repairs.length, 1);
});

test('a wrong key fails the command and loses no case', async () => {
  const copy = queued.copy(app);
  const { status, stderr } = await copy.command(['run', '--write', '--case', idOf('pays')], {
    ...api.env,
    ...ALL_FAIL,
    ANTHROPIC_API_KEY: 'wrong',
  });
  assert.equal(status, 2);
  assert.match(stderr, /ANTHROPIC_API_KEY/);
  assert.equal(copy.queue().length, 6);
  assert.equal(copy.git('status', '--porcelain'), '');
});

test('429, 529, a cut-off reply and one without a tool call each end in a named state', async (t) => {
  const replies = {
    '#pay-old': apiError(429),
    '#search-old': apiError(529),
    '#tour-old': toolCall('propose_locators', {}, { stop_reason: 'max_tokens' }),
  };
  const troubled = await startAnthropic(
    (request) => replies[subjectOf(request)] ?? message([{ type: 'text', text: 'Try #share.' }]),
  );
  t.after(troubled.close);
  const copy = queued.copy(app);
  const ended = await copy.json(['run', '--write'], { ...troubled.env, ...ALL_FAIL });
  repairOf(ended, 'pays', 'transient_error');
  repairOf(ended, 'searches', 'transient_error');
  repairOf(ended, 'tours', 'schema_violation');
  repairOf(ended, 'exports', 'schema_violation');
  assert.equal(copy.queue().length, 6);
  assert.equal(copy.git('status', '--porcelain'), '');
});
