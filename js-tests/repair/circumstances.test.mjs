// One healed locator, and all that can happen between the heal and its repair.
import assert from 'node:assert/strict';
import { chmodSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, beforeEach, test } from 'node:test';
import { ALL_FAIL, IMPORT, repairOf, says, shareBrowser, spec, startApp, Suite } from './suite.mjs';

const pageWith = (id) => `<h1>Signed in</h1><button id="${id}" data-testid="pay">Pay now</button>`;
const SIGNED_IN = "expect(await page.content()).toContain('Signed in');";
const SPEC = IMPORT + spec('pays', '/', SIGNED_IN, "await page.click('#pay');", says('Pay now'));
const REPAIRED = SPEC.replace('#pay', '#pay-now');

let app, healed, suite, id;
const states = () => suite.queue().map(({ state }) => state);
async function run(state, ...args) {
  const result = await suite.json(['run', ...args], state === 'no_valid_candidate' ? ALL_FAIL : {});
  return repairOf(result, 'pays', state);
}

after(await shareBrowser());

before(async () => {
  app = await startApp({ '/': pageWith('pay') });
  healed = Suite.create(app, { 'pay.spec.js': SPEC });
  await healed.record();
  app.pages['/'] = pageWith('pay-now');
  assert.deepEqual(await healed.failures(), []);
  [{ id }] = healed.queue();
});

beforeEach(() => {
  app.pages['/'] = pageWith('pay-now');
  suite = healed.copy(app);
});

test('a selector that works again leaves the queue', async () => {
  app.pages['/'] = pageWith('pay');
  await run('self_resolved', '--write');
  assert.deepEqual([states(), suite.read('pay.spec.js')], [[], SPEC]);
});

test('a case that was refused is repaired once its element is back', async () => {
  app.pages['/'] = '<h1>Signed in</h1>';
  assert.deepEqual(await suite.failures([], ALL_FAIL), ['pays']);
  assert.deepEqual(suite.queue()[0].proposals, []);
  app.pages['/'] = pageWith('pay-now');
  await run('repaired', '--write');
  assert.equal(suite.read('pay.spec.js'), REPAIRED);
});

test('a selector that a person has mended leaves the queue', async () => {
  suite.write({ 'pay.spec.js': SPEC.replace('#pay', '#pay-now') });
  await run('self_resolved');
});

test('an unreachable app is a transient error', async () => {
  const gone = await startApp({});
  gone.close();
  suite = healed.copy(gone);
  assert.match((await run('transient_error')).detail, /cannot be reached.*ERR_CONNECTION_REFUSED/);
  assert.deepEqual(states(), ['transient_error']);
});

test('a failed login is a transient error', async () => {
  app.pages['/'] = '<h1>Wrong password</h1>';
  assert.match((await run('transient_error')).detail, /fails before it reaches the locator/);
});

test('a candidate that has become another control is not clicked', async () => {
  app.pages['/'] = pageWith('pay-now').replace('Pay now', 'Cancel order');
  assert.match((await run('no_valid_candidate', '--write')).detail, /is refused/);
  assert.ok(!app.clicked.includes('Cancel order'));
});

test('a file that does not parse is named with its line, and no test is run', async () => {
  suite.write({ 'pay.spec.js': `${SPEC}}` });
  assert.match((await run('rewrite_failed', '--write')).detail, /^pay\.spec\.js does not parse at line 8/);
  assert.equal(suite.starts, healed.starts);
});

test('uncommitted edits hold the write back until it is allowed, and moved lines are followed', async () => {
  suite.write({ 'pay.spec.js': `// Work in progress\n${SPEC}` });
  chmodSync(join(suite.root, 'pay.spec.js'), 0o755);
  assert.match((await run('rewrite_failed', '--write')).detail, /pay\.spec\.js has uncommitted edits/);
  assert.equal(suite.read('pay.spec.js'), `// Work in progress\n${SPEC}`);
  await run('repaired', '--write', '--allow-dirty');
  assert.equal(suite.read('pay.spec.js'), `// Work in progress\n${REPAIRED}`);
  assert.equal(statSync(join(suite.root, 'pay.spec.js')).mode & 0o777, 0o755);
  assert.equal(suite.starts, healed.starts + 1);
  assert.deepEqual((await suite.json(['run'])).repairs, []);
});

test('a file that is not in git is written only once it is committed', async () => {
  suite.git('rm', '--quiet', '--cached', 'pay.spec.js');
  suite.git('commit', '--quiet', '--message', 'Untrack');
  assert.match((await run('rewrite_failed', '--write')).detail, /not in git.*commit it.*--allow-dirty/);
  assert.equal(suite.read('pay.spec.js'), SPEC);
  suite.commit();
  await run('repaired', '--write');
  assert.deepEqual([suite.read('pay.spec.js'), suite.starts], [REPAIRED, healed.starts + 1]);
});

test('a file that changes during the proof is left alone, and proven anew next time', async () => {
  app.pages['/'] = () => {
    suite.write({ 'pay.spec.js': `${SPEC}// Saved meanwhile\n` });
    return pageWith('pay-now');
  };
  assert.match((await run('rewrite_failed', '--write', '--allow-dirty')).detail, /changed while/);
  app.pages['/'] = pageWith('pay-now');
  await run('repaired', '--write', '--allow-dirty');
  assert.equal(suite.read('pay.spec.js'), `${REPAIRED}// Saved meanwhile\n`);
  assert.equal(suite.starts, healed.starts + 2);
});

test('Ctrl-C during a replay keeps the case and the files', async () => {
  const running = suite.command(['run', '--write']);
  app.pages['/'] = () => new Promise(() => running.child.kill('SIGINT'));
  const { status, stderr } = await running;
  assert.equal(status, 130);
  assert.match(stderr, /interrupted/);
  assert.deepEqual([states(), suite.git('status', '--porcelain')], [['open'], '']);
});

test('the configured command gets the selection, and is ended at its time limit', async () => {
  const replay = { command: [process.execPath, 'hang.js'], timeoutMs: 300 };
  suite.write({
    'self-healing.config.json': JSON.stringify({ replay }),
    'hang.js': 'setInterval(() => {}, 1000)',
  });
  assert.match((await run('transient_error')).detail, /replay\.timeoutMs/);
  suite.write({
    'self-healing.config.json': JSON.stringify({ replay: { command: [process.execPath, 'echo.js'] } }),
    'echo.js': 'console.log(process.argv.slice(2).join(" ")); process.exit(1)',
  });
  assert.match((await run('transient_error')).detail, /--grep=.*pays/);
});

test('the case of a deleted test expires', async () => {
  suite.write({ 'pay.spec.js': IMPORT + spec('browses', '/') });
  await run('expired');
  suite = healed.copy(app);
  rmSync(join(suite.root, 'pay.spec.js'));
  await run('expired');
});

test('the case of a skipped test waits, even if its title is computed', async () => {
  suite.write({ 'pay.spec.js': SPEC.replace("test('pays'", "test.skip(['pay', 's'].join('')") });
  assert.match((await run('transient_error')).detail, /if it is skipped, enable it/);
});

test('validate proves a case and stores nothing', async () => {
  const { status, stdout } = await suite.command(['validate', id.toUpperCase()]);
  assert.equal(status, 0);
  assert.match(
    stdout,
    new RegExp(
      `^repaired {2}${id} {2}pay.spec.js:5\\n {2}old: #pay\\n {2}new: #pay-now \\(from the resolver\\)`,
    ),
  );
  assert.deepEqual([states(), suite.read('pay.spec.js')], [['open'], SPEC]);
});

test('an unknown case is refused with the next step', async () => {
  for (const args of [
    ['validate', 'nope'],
    ['run', '--case', 'nope'],
    ['mark', 'nope', '--accepted'],
  ]) {
    const { status, stderr } = await suite.command(args);
    assert.equal(status, 2);
    assert.match(stderr, /there is no case nope\n.*self-heal queue/);
  }
});

test('a rejected candidate is neither proposed nor healed to again', async () => {
  const marks = () =>
    JSON.parse(suite.read('.self-heal/registry/pay.spec.js.json')).marks.map(({ review }) => review);
  await suite.json(['mark', id, '--accepted']);
  assert.deepEqual(marks(), ['accepted']);
  await suite.json(['mark', id, '--rejected']);
  assert.deepEqual(marks(), ['rejected']);
  assert.match((await run('no_valid_candidate', '--write')).detail, /rejected/);
  assert.deepEqual(await suite.failures([], ALL_FAIL), ['pays']);
});

test('prune removes deleted tests, expired anchors, old snapshots and old repairs, and nothing else', async () => {
  const path = '.self-heal/registry/pay.spec.js.json';
  const registry = { ...JSON.parse(suite.read(path)), tests: [], entries: suite.entries() };
  const [entry] = registry.entries;
  const kept = [
    ...registry.entries,
    { ...entry, test: '(beforeAll)', hook: true },
    { ...entry, anchor: 'current', until: '2999-01-01' },
  ];
  const entries = [...kept, { ...entry, test: 'deleted' }, { ...entry, anchor: 'old', until: '2020-01-01' }];
  suite.write({
    [path]: JSON.stringify({ ...registry, entries }),
    '.self-heal/registry/gone.spec.js.json': JSON.stringify({
      ...registry,
      file: 'gone.spec.js',
      entries: [entry],
    }),
    '.self-heal/queue/snapshots/old.txt': '',
  });
  const longAgo = new Date(Date.now() - 31 * 24 * 3600_000);
  utimesSync(join(suite.root, '.self-heal/queue/snapshots/old.txt'), longAgo, longAgo);

  rmSync(suite.path('pay.spec.js'));
  const repair = { ...(await run('expired')), decidedAt: longAgo };
  suite.write({ 'pay.spec.js': SPEC, [`.self-heal/repairs/${id}.json`]: repair });

  const { stdout } = await suite.command(['registry', 'prune', '--dry-run']);
  assert.match(stdout, new RegExp(`^${id} {2}#pay: .*\\nWould remove .*1 stored repair`, 'm'));
  const planned = await suite.json(['registry', 'prune', '--dry-run']);
  assert.deepEqual(await suite.json(['registry', 'prune']), { ...planned, dryRun: false });
  assert.deepEqual([planned.entries.length, planned.snapshots], [3, 1]);
  assert.deepEqual(planned.repairs, [{ id, state: 'expired', old: '#pay' }]);
  assert.deepEqual(suite.files('.self-heal/repairs'), {});
  assert.equal(suite.entries().length, kept.length);
  assert.deepEqual(readdirSync(join(suite.root, '.self-heal/registry')), ['pay.spec.js.json']);
  assert.deepEqual(readdirSync(join(suite.root, '.self-heal/queue/snapshots')), [
    `${suite.queue()[0].snapshot}.txt`,
  ]);
});
