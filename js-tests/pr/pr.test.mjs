// Repairs that `run` really proved, published with real git to a bare remote and a stand-in for GitHub.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { ALL_FAIL, IMPORT, says, shareBrowser, spec, startApp, Suite } from '../repair/suite.mjs';
import { connect } from './remote.mjs';

const HOSTILE = '@everyone `` <img src=x> [a](b) closes #1';
const pagesWith = (version) => ({
  '/pay': `<button id="pay-${version}" data-says="Paid">${HOSTILE.replace('<', '&lt;')}</button>`,
  '/help': `<button id="help-${version}">Help</button>`,
  '/search': `<button id="search-${version}">Search</button>`,
});
const clicks = (title, name, words) =>
  IMPORT + spec(title, `/${name}`, `await page.locator('#${name}-old').click();`, says(words));
const [PAY, HELP, SEARCH] = ['cart/pay.spec.js', 'cart/help.spec.js', 'search/search.spec.js'];
const FILES = {
  'cart/package.json': '{ "name": "@shop/cart" }',
  'search/package.json': '{ "name": "search" }',
  [PAY]: clicks(`pays ${HOSTILE}\\n# Approved`, 'pay', 'Paid'),
  [HELP]: clicks('helps', 'help', 'Help').replaceAll('\n', '\r\n'),
  [SEARCH]: clicks('searches', 'search', 'Search'),
  '.gitattributes': 'help.spec.js text eol=crlf\n',
  '.github/CODEOWNERS': '* @lead\n/cart/ @shop/payments @repair-bot @former a@example.com\n/.self-heal/\n',
};

let app, proven, repairs;
const repairIn = (file) => repairs.find(({ place }) => place.file === file);
const actions = ({ pullRequests }) => pullRequests.map(({ action }) => action);
const sources = (paths) => paths.filter((path) => !path.startsWith('.self-heal'));
const marksOf = (suite, file) => JSON.parse(suite.read(`.self-heal/registry/${file}.json`)).marks;

after(await shareBrowser());

before(async () => {
  app = await startApp(pagesWith('old'));
  proven = Suite.create(app, FILES);
  await proven.record();
  app.pages = pagesWith('new');
  await proven.failures();
  ({ repairs } = await proven.json(['run']));
  assert.deepEqual(
    repairs.map(({ state }) => state),
    ['repaired', 'repaired', 'repaired'],
  );
});

async function setUp() {
  const suite = proven.copy(app);
  return { suite, ...(await connect(suite, ['lead', 'payments'])) };
}

test('each package gets a pull request with its repairs, its owners and nothing of the working tree', async () => {
  const { suite, github, remote, filesOf } = await setUp();
  suite.write({ 'unpushed.txt': '' });
  suite.commit();
  suite.write({ [SEARCH]: `${FILES[SEARCH]}// uncommitted`, 'staged.txt': '' });
  suite.git('add', 'staged.txt');
  const local = () => [
    suite.git('status', '--porcelain', '--branch'),
    suite.git('branch', '--verbose'),
    suite.git('diff', 'HEAD'),
  ];
  const [untouched, base] = [local(), remote('rev-parse', 'main')];

  const { pullRequests } = await suite.json(['pr']);
  const [cart, search] = github.pulls;
  assert.deepEqual(
    [cart.title, search.title],
    ['Repair 2 locators in `@shop/cart`', 'Repair 1 locator in `search`'],
  );
  assert.deepEqual(filesOf(search), [`.self-heal/registry/${SEARCH}.json`, SEARCH]);
  assert.deepEqual(sources(filesOf(cart)), [HELP, PAY]);
  assert.equal(remote('show', `${search.head.ref}:${SEARCH}`), FILES[SEARCH].replace('-old', '-new'));
  assert.equal(
    remote('show', `${cart.head.ref}:${HELP}`),
    remote('show', `main:${HELP}`).replace('-old', '-new'),
  );
  assert.match(
    search.body,
    /Old: .*#search-old.*\n- New: .*#search-new.*\n- Proposed by: the resolver\n- Cost: \$0[^]*Evidence/,
  );

  assert.deepEqual([cart.reviewers, search.reviewers], [['payments'], ['lead']]);
  assert.match(pullRequests[0].notes.join(), /former was not asked to review/);
  assert.deepEqual(github.refused, ['Reviews may only be requested from collaborators']);
  assert.deepEqual([local(), remote('rev-parse', 'main')], [untouched, base]);
});

test('text from pages and tests stays inside code', async () => {
  const { suite, github } = await setUp();
  await suite.json(['pr']);
  const [{ title, body }] = github.pulls;
  assert.ok(body.includes(HOSTILE));
  const outsideCode = `${title}\n${body}`.replaceAll(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  assert.doesNotMatch(outsideCode, /[@`]|<img|\[a]|#1|Approved/);
});

test('a second call updates the same pull request, and a third changes nothing', async () => {
  const { suite, github, remote, filesOf } = await setUp();
  const later = `.self-heal/repairs/${repairIn(HELP).id}.json`;
  rmSync(join(suite.root, later));
  await suite.json(['pr']);
  assert.deepEqual(sources(filesOf(github.pulls[0])), [PAY]);

  suite.write({ [later]: proven.read(later) });
  assert.deepEqual(actions(await suite.json(['pr'])), ['updated', 'unchanged']);
  assert.deepEqual([github.pulls.length, sources(filesOf(github.pulls[0]))], [2, [HELP, PAY]]);
  assert.match(github.pulls[0].body, /#help-new/);

  const settled = [github.writes, remote('show-ref')];
  assert.deepEqual(actions(await suite.json(['pr'])), ['unchanged', 'unchanged']);
  assert.deepEqual([github.writes, remote('show-ref')], settled);
});

test('a pull request that is closed unmerged rejects its repairs, and a merged one does not', async () => {
  const { suite, github } = await setUp();
  const freshClone = suite.copy(app);
  Object.assign(freshClone.env, github.env);
  await suite.json(['pr']);
  github.closePull(github.pulls[0], { merge: true });
  github.closePull(github.pulls[1]);

  const result = await freshClone.json(['pr']);
  assert.deepEqual(
    [actions(result), result.pullRequests[0].notes, github.pulls.length],
    [['skipped', 'skipped'], [], 2],
  );
  assert.deepEqual(
    [marksOf(freshClone, SEARCH).map(({ review }) => review), marksOf(freshClone, PAY)],
    [['rejected'], []],
  );
  assert.deepEqual(
    await freshClone.failures(['search'], ALL_FAIL),
    ['searches'],
    'the rejected element is not healed to',
  );

  await suite.json(['mark', repairIn(SEARCH).id, '--accepted']);
  assert.deepEqual(
    actions(await suite.json(['pr'])),
    ['skipped', 'opened'],
    'a person may change their mind',
  );
});

test('repairs that were written to the working tree are published too', async () => {
  const { suite, github, remote } = await setUp();
  await suite.json(['run', '--write']);
  assert.deepEqual(actions(await suite.json(['pr'])), ['opened', 'opened']);
  assert.equal(remote('show', `${github.pulls[1].head.ref}:${SEARCH}`), suite.read(SEARCH));
});

test("a person's commit on the branch is kept, and a file that moved on is left out", async () => {
  const { suite, github, remote } = await setUp();
  await suite.json(['pr']);
  const branch = github.pulls[0].head.ref;
  const byHand = suite
    .git('commit-tree', `origin/${branch}^{tree}`, '-p', `origin/${branch}`, '-m', 'Mine')
    .trim();
  suite.write({ [SEARCH]: `// Moved down\n${FILES[SEARCH]}` });
  suite.commit();
  suite.git('push', '--quiet', 'origin', 'main', `${byHand}:refs/heads/${branch}`);

  const [cart, search] = (await suite.json(['pr'])).pullRequests;
  assert.match(cart.notes.join(), /commits by someone else/);
  assert.match(search.notes.join(), /left out: search\/search.spec.js/);
  assert.equal(remote('rev-parse', branch).trim(), byHand);
});

test('a dry run and bad input publish nothing, and a later call goes on', async () => {
  const { suite, github, remote } = await setUp();
  const refs = remote('show-ref');
  assert.match((await suite.command(['pr', '--dry-run'])).stdout, /search: would open[^]*#search-new/);
  for (const [args, env, problem] of [
    [[], { GITHUB_TOKEN: '' }, /GITHUB_TOKEN is not set/],
    [[], { GITHUB_TOKEN: 'wrong' }, /401.*Bad credentials\nCheck GITHUB_TOKEN/],
    [['--repo', 'shop/other'], {}, /404 for shop\/other/],
    [['--base', 'next'], {}, /no branch next\nPush it first/],
    [['--remote', 'fork'], {}, /no remote named fork/],
  ]) {
    const { status, stderr } = await suite.command(['pr', ...args], env);
    assert.equal(status, 2);
    assert.match(stderr, problem);
  }
  assert.deepEqual([github.writes, remote('show-ref')], [0, refs]);

  // The two lists get through after a rate limit; then the branch is pushed and its pull request fails.
  github.faults.push(
    { status: 429, headers: { 'retry-after': '0' } },
    { body: [] },
    { body: [] },
    { status: 502 },
  );
  assert.match((await suite.command(['pr'])).stderr, /502/);
  assert.deepEqual(actions(await suite.json(['pr'])), ['opened', 'opened']);
});

test('--registry keeps one pull request, in which the recordings of several runs add up', async () => {
  const suite = proven.copy(app);
  suite.git('rm', '--quiet', '-r', '--cached', '.self-heal');
  suite.git('commit', '--quiet', '--message', 'Start with no registry');
  const { github, remote, filesOf } = await connect(suite);
  const path = (file) => `.self-heal/registry/${file}.json`;
  const recordOnly = (file) => {
    rmSync(join(suite.root, '.self-heal/registry'), { recursive: true });
    suite.write({ [path(file)]: proven.read(path(file)) });
    return suite.json(['pr', '--registry']).then(actions);
  };
  assert.deepEqual([await recordOnly(PAY), await recordOnly(HELP), await recordOnly(PAY)].flat(), [
    'opened',
    'updated',
    'unchanged',
  ]);
  const [pull] = github.pulls;
  assert.deepEqual(filesOf(pull), ['.self-heal/.gitignore', path(HELP), path(PAY)]);
  assert.equal(remote('show', `${pull.head.ref}:${path(HELP)}`), proven.read(path(HELP)));

  github.closePull(pull, { merge: true });
  assert.deepEqual([await recordOnly(PAY), await recordOnly(SEARCH)].flat(), ['skipped', 'opened']);
  github.closePull(github.pulls[1]);
  assert.deepEqual([await recordOnly(SEARCH), github.pulls.length], [['skipped'], 2]);

  suite.write({ [path(SEARCH)]: '{' });
  assert.match((await suite.command(['pr', '--registry'])).stderr, /search.spec.js.json is damaged/);
});
