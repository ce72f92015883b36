// Changed captions go from a test run, through `run`, to a person who accepts or rejects them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, beforeEach, test } from 'node:test';
import { connect } from '../pr/remote.mjs';
import { proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import { IMPORT, repairOf, says, shareBrowser, spec, startApp, Suite } from './suite.mjs';
import { inTerminal } from './terminal.mjs';

const PATIENCE = { PATIENCE_MS: '1500' };
const click = (name) => `await page.getByRole('button', { name: '${name}', exact: true }).click();`;
const toolbar = (caption, result) =>
  `<h1>Thread</h1>\n<button class="tool">Print</button>\n<button class="tool main" data-says="${result}">${caption}</button>\n`;
const pagesWith = (reply, pin, id) => ({
  '/thread': toolbar(reply, 'Sent') + `<button id="${id}">Share</button>\n`,
  '/board': toolbar(pin, 'Pinned').replace('Thread', 'Board'),
});
const [OLD, NEW] = [pagesWith('Reply', 'Pin', 'share'), pagesWith('Comment', 'Keep on top', 'pass-on')];
const source = (pages) => ({ 'app/thread.html': pages['/thread'], 'app/board.html': pages['/board'] });

const FILES = {
  'a.spec.js':
    IMPORT +
    spec('shares and replies', '/thread', "await page.click('#share');", click('Reply'), says('Sent')) +
    spec('pins', '/board', click('Pin'), says('Pinned')),
  'b.spec.js': IMPORT + spec('replies', '/thread', click('Reply'), says('Sent')),
  // These are left out of the green run.
  'c.spec.js':
    IMPORT +
    `test.describe('new', () => {\n${spec('unrecorded', '/thread', click('Reply'), says('Sent'))}` +
    `${spec('unrecorded elsewhere', '/mail', click('Reply'), says('Reply'))}});\n`,
};
const RECORDED = ['--grep-invert', 'unrecorded'];
const SPECS = Object.keys(FILES);
const REPLY = 'The button "Reply" is now "Comment". Was that meant?';

let app, api, original, proven, suite, result, reply, pin;
const seen = {};
const specs = () => SPECS.map((file) => suite.read(file)).join('');
const registry = () => suite.files('.self-heal/registry');
const questions = (proposals) => proposals.map(({ question }) => question);

after(await shareBrowser());
after(() => api.close());

before(async () => {
  const pick = ({ messages }) =>
    JSON.stringify(messages.at(-1)).includes("name: 'Reply'") ? proposal('.main') : proposal();
  api = await startAnthropic((request) => toolCall('propose_locators', pick(request)));
  app = await startApp({ ...OLD, '/mail': '<button>Reply</button>' });
  proven = Suite.create(app, { ...FILES, ...source(OLD) });
  assert.deepEqual(await proven.failures(RECORDED), []);
  proven.commit();
  Object.assign(app.pages, NEW);
  proven.write(source(NEW));
  proven.git('commit', '--quiet', '--all', '--message', 'Reword the toolbar');
  seen.run = await proven.playwright(RECORDED, { ...proven.env, ...PATIENCE, SELF_HEAL: 'frozen' });
  seen.queued = await proven.command(['queue']);
  seen.early = await proven.json(['review', '--accept-all']);
  result = await proven.json(['run'], { ...PATIENCE, ...api.env });
  [reply, pin] = result.proposals;
  // A copy has other file dates, and so would be proven afresh.
  [original, proven] = [proven, proven.copy(app)];
});

beforeEach(() => {
  suite = proven.copy(app);
});

test('the end of the test run and the queue ask the question, and nothing unproven can be accepted', () => {
  assert.ok(seen.run.stderr.includes(REPLY) && seen.run.stderr.includes('self-heal review'), seen.run.stderr);
  assert.ok(
    seen.queued.stdout.includes(`proposed: getByRole('button', { name: 'Comment', exact: true })  ${REPLY}`),
  );
  assert.deepEqual([seen.early.accepted, seen.early.unproven.length], [[], 3]);
});

test('one change is one question, with its proof and its commit', () => {
  assert.deepEqual(questions(result.proposals), [
    REPLY,
    'The button "Pin" is now "Keep on top". Was that meant?',
  ]);
  assert.equal(reply.proof[0], '3 tests in 3 files pass with the edit and healing off');
  assert.deepEqual([reply.before, reply.after, pin.vouched], ['button "Reply"', 'button "Comment"', true]);
  const { commit, file, line } = reply.git;
  assert.deepEqual([commit.subject, file, line], ['Reword the toolbar', 'app/thread.html', 3]);
});

test("Claude's opinion is asked once for each change, and decides nothing", () => {
  assert.equal(api.requests.length, 2);
  assert.match(reply.opinion, /^claude-.* picks .*: It has the same role\.$/);
  assert.match(pin.opinion, /found no match/);
  repairOf(result, 'pins', 'proposed');
});

test('the proposed diff applies after the diff, and a test without a recording follows only if it must', async () => {
  assert.doesNotMatch(result.diff, /^\+.*(Comment|Keep)/m);
  for (const input of [result.diff, result.proposedDiff])
    execFileSync('git', ['apply'], { cwd: suite.root, input });
  assert.equal(suite.read('c.spec.js'), FILES['c.spec.js'].replace("'Reply'", "'Comment'"));
  assert.deepEqual(await suite.failures([], { SELF_HEAL: 'off' }), []);
});

test('run --write writes the repair with no second replay, and review the proposals on top', async () => {
  suite = original;
  const written = await suite.json(['run', '--write', '--allow-dirty', '--allow-destructive'], PATIENCE);
  assert.deepEqual([suite.starts, written.proposedDiff], [proven.starts, result.proposedDiff]);
  assert.doesNotMatch(specs(), /#share|Comment|Keep/);
  const { accepted, proposals } = await suite.json(['review', '--accept-all']);
  assert.deepEqual([accepted.length, proposals], [2, []]);
  assert.match(suite.read('a.spec.js'), /#pass-on[^]*'Comment'[^]*'Keep on top'/);
  assert.match(suite.read('.self-heal/registry/b.spec.js.json'), /name: 'Comment'/);
});

test('no other command or flag writes a proposal, or accepts one', async () => {
  const flags = ['--write', '--allow-dirty', '--allow-destructive'];
  for (const args of [
    ['validate', pin.id, '--allow-destructive'],
    ['run', ...flags, '--case', pin.id, '--escalate'],
    ['run', ...flags, '--', process.execPath, '--version'],
    ['report'],
    ['registry', 'prune'],
    ['review'],
  ])
    await suite.json(args, { ...PATIENCE, ...api.env });
  assert.equal(specs(), Object.values(FILES).join('').replace('#share', '#pass-on'));
  assert.deepEqual(questions((await suite.json(['review'])).proposals), questions(result.proposals));
});

test('without a terminal, review lists and changes nothing', async () => {
  const { status, stdout } = await suite.command(['review']);
  assert.equal(status, 0);
  assert.match(stdout, /"Reply" is now[^]*Reword the toolbar[^]*\+ await .*'Comment'[^]*2 proposals left/);
  assert.equal(suite.git('status', '--porcelain'), '');
});

test('in a terminal, keys accept, undo, reject and skip', async () => {
  const { status, screen } = await inTerminal(suite, ['review'], ['xa', 'u', 'r', 'A']);
  assert.equal(status, 0);
  assert.match(screen, /Proposal 1 of 2[^]*Accepted[^]*Took back[^]*Proposal 1 of 2[^]*Rejected[^]*Accepted/);
  assert.equal(specs(), Object.values(FILES).join('').replace("'Pin'", "'Keep on top'"));
  assert.deepEqual((await suite.json(['review'])).proposals, []);
  assert.match((await suite.command(['queue'])).stdout, /rejected: .*'Comment'/);
});

test('skipping, quitting and Ctrl-C keep the answers so far', async () => {
  assert.equal((await inTerminal(suite, ['review'], ['s', 'q'])).status, 0);
  assert.equal(suite.git('status', '--porcelain'), '');
  assert.equal((await inTerminal(suite, ['review'], ['a', '\x03'])).status, 130);
  assert.deepEqual(questions((await suite.json(['review'])).proposals), [pin.question]);
});

test('verdicts are undone in any order, to the byte', async () => {
  const untouched = registry();
  await suite.json(['review', '--accept', reply.cases.at(-1).toUpperCase(), pin.id]);
  await suite.json(['review', '--undo', reply.id]);
  assert.equal(specs(), Object.values(FILES).join('').replace("'Pin'", "'Keep on top'"));
  await suite.json(['review', '--reject', pin.id]);
  assert.equal(specs(), Object.values(FILES).join(''));
  assert.equal((await suite.json(['review', '--undo', pin.id])).proposals.length, 2);
  assert.deepEqual(registry(), untouched);
});

test('bad input changes nothing, and a file that was edited since the proof is left alone', async () => {
  for (const [args, words] of [
    [['--accept', pin.id, 'nope'], /there is no case nope/],
    [['--accept', reply.cases[0], '--reject', reply.cases[1]], /gets two answers/],
    [['--accept', result.repairs.find(({ state }) => state === 'repaired').id], /has no proven proposal/],
  ]) {
    const { status, stderr } = await suite.command(['review', ...args]);
    assert.deepEqual([status, words.test(stderr), suite.git('status', '--porcelain')], [2, true, ''], stderr);
  }
  suite.write({ 'b.spec.js': `// Mine\n${FILES['b.spec.js']}` });
  const { status, stderr } = await suite.command(['review', '--accept-all']);
  assert.deepEqual([status, /b\.spec\.js has changed since/.test(stderr)], [2, true]);
  assert.deepEqual([/Comment/.test(specs()), /Keep on top/.test(specs())], [false, true]);
});

test('after a review, run --write writes the repairs and what mark accepted, beside those edits', async () => {
  await suite.json(['review', '--accept', reply.id]);
  await suite.json(['mark', pin.id, '--accepted']);
  assert.doesNotMatch(specs(), /Keep on top/);
  assert.deepEqual((await suite.json(['run', '--write'], PATIENCE)).states, { repaired: 2 });
  assert.match(suite.read('a.spec.js'), /#pass-on[^]*'Comment'[^]*'Keep on top'/);
});

test('an acceptance of the same selector does not answer another question', async () => {
  await suite.json(['mark', pin.id, '--accepted']);
  const file = '.self-heal/registry/a.spec.js.json';
  suite.write({ [file]: suite.read(file).replace('Was that meant?', 'Another question?') });
  assert.equal((await suite.json(['review'])).proposals.length, 2);
});

test('a pull request lists proposals with their questions, and commits only what is accepted', async () => {
  const { github, remote } = await connect(suite);
  const committed = () => remote('show', `${github.pulls[0].head.ref}:a.spec.js`);
  await suite.json(['pr']);
  assert.equal(github.pulls[0].title, 'Repair 1 locator and review 2 proposals in `shop`');
  assert.match(
    github.pulls[0].body,
    /## Proposals[^]*"Reply" is now[^]*Reword the toolbar[^]*## Repairs[^]*#share/,
  );
  assert.equal(committed(), FILES['a.spec.js'].replace('#share', '#pass-on'));
  await suite.json(['review', '--accept', pin.id]);
  await suite.json(['pr']);
  assert.match(committed(), /#pass-on[^]*'Reply'[^]*'Keep on top'/);
});

test('proposals alone open a pull request that changes nothing, and only once', async () => {
  const { github, remote } = await connect(suite);
  await suite.json(['mark', result.repairs.find(({ state }) => state === 'repaired').id, '--rejected']);
  await suite.json(['pr']);
  const [pull] = github.pulls;
  assert.deepEqual([pull.title, remote('diff', 'main', pull.head.ref)], ['Review 2 proposals in `shop`', '']);
  github.closePull(pull);
  await suite.json(['pr']);
  assert.deepEqual([github.pulls.length, (await suite.json(['review'])).proposals.length], [1, 2]);
});
