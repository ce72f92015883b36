// Whatever goes wrong with the stores, a passing test passes and nothing stored is lost.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, watch } from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { entriesIn } from '../support/registry.mjs';
import { argsFor, env, REGISTRY_FILE, resultsOf, SuiteProject } from './project.mjs';

const green = new SuiteProject();
await green.run([{ uses: 6 }, { drifted: 1 }]);
const stored = green.files('.self-heal');

function copyOfGreen() {
  const project = new SuiteProject();
  cpSync(green.path('.self-heal'), project.path('.self-heal'), { recursive: true });
  return project;
}

async function finish(child) {
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return resultsOf({ status, stdout, stderr });
}

/** Root ignores permissions, so these faults are mounts, in a namespace that ends with the command. */
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', green.root]).status === 0;
const mounts = { skip: !canMount && 'needs Linux with mount namespaces' };
const NEW_AND_DRIFTED = [{ title: 'new' }, { drifted: 2, uses: 2 }, { title: 'newer' }];

function runMounted(project, script) {
  const args = ['-rm', 'sh', '-ec', script, 'sh', process.execPath, ...argsFor(NEW_AND_DRIFTED)];
  return finish(spawn('unshare', args, { cwd: project.root, env: { ...process.env, ...env } }));
}

function assertPassedWithOneWarning({ status, tests, warnings, stderr }, cause) {
  assert.deepEqual(
    [status, ...tests.map(({ error }) => error)],
    [0, undefined, undefined, undefined],
    stderr,
  );
  assert.equal(warnings.length, 1, stderr);
  assert.match(warnings[0], cause);
}

test('kill -9 in the middle of a write loses no finished test, and leaves no lock', async () => {
  const project = copyOfGreen();
  const finished = ['order'];
  for (let round = 1; round <= 4; round++) {
    const steps = [{ title: `round ${round}`, uses: 6, forever: true }];
    const child = spawn(process.execPath, argsFor(steps), {
      cwd: project.root,
      env: { ...process.env, ...env },
    });
    const drafts = new Set();
    const watcher = watch(project.path('.self-heal/registry'), (_, name) => {
      if (name.endsWith('.tmp') && drafts.add(name).size > round) child.kill('SIGKILL');
    });
    const { status, tests, warnings } = await finish(child);
    watcher.close();
    assert.deepEqual([status, warnings], [null, []]);
    finished.push(...tests.map(({ title }) => title));
    const entries = entriesIn(project.read(REGISTRY_FILE));
    for (const title of finished) assert.equal(entries.filter((it) => it.test === title).length, 6, title);
  }
  assert.ok(finished.length > 10);
  assert.deepEqual(JSON.parse((await project.selfHeal(['report', '--json'])).stdout).notices, []);
});

test('a full disk gives one warning, and the stored files stay whole', mounts, async () => {
  const project = copyOfGreen();
  const result = await runMounted(
    project,
    `cp -r .self-heal before; mount -t tmpfs -o size=256k none .self-heal; cp -r before/. .self-heal
     cat /dev/zero > .self-heal/filler 2>/dev/null || true
     "$@"; rm .self-heal/filler; cp -r .self-heal after`,
  );
  assertPassedWithOneWarning(result, /No space left/);
  assert.deepEqual(
    Object.entries(project.files('after')).filter(([, it]) => it),
    Object.entries(stored),
  );
});

test('a read-only checkout still heals, with one warning', mounts, async () => {
  const result = await runMounted(copyOfGreen(), 'mount -o bind,ro "$PWD" "$PWD"; cd "$PWD"; "$@"');
  assertPassedWithOneWarning(result, /Read-only file system/);
  assert.deepEqual(result.tests[1].read, ['Street', 'Carrier']);
});

test('a cut-off last line of a log costs only that line', async () => {
  const project = copyOfGreen();
  for (const log of Object.keys(project.files('.self-heal/audit')))
    appendFileSync(project.path('.self-heal/audit', log), '{"schemaVersion":1,"timest');
  assert.deepEqual((await project.run([{ drifted: 1 }])).warnings, []);
  const { notices, totals, locators } = JSON.parse((await project.selfHeal(['report', '--json'])).stdout);
  assert.deepEqual([notices, totals.testRuns, locators[0].breaks], [[], 3, 2]);
});

test('a registry with conflict markers is left alone until `merge` resolves it', async () => {
  const project = copyOfGreen();
  const conflicted = project
    .read(REGISTRY_FILE)
    .replace(
      /^.*"locator":.*\n/m,
      (line) => `<<<<<<< HEAD\n${line}=======\n${line.replace('"locator":"', '$&.theirs ')}>>>>>>> b\n`,
    );
  project.write({ [REGISTRY_FILE]: conflicted });
  const result = await project.run([{ title: 'new' }, {}, { title: 'newer' }]);
  assertPassedWithOneWarning(result, /conflict markers; `npx self-heal merge`/);
  assert.equal(project.read(REGISTRY_FILE), conflicted);

  assert.match((await project.selfHeal(['merge'])).stdout, /Resolved the git conflicts in 1 file/);
  assert.equal(project.entries().length, 7);
  assert.deepEqual((await project.run([{ drifted: 1 }])).tests[0].read, ['Street']);
});

test('files of a newer release are named and never overwritten, by a test or a command', async () => {
  const project = copyOfGreen();
  const newer = Object.entries(stored)
    .filter(([name]) => /\.(json|jsonl|tally)$/.test(name))
    .map(([name, it]) => [`.self-heal/${name}`, it.replace(/"schemaVersion": ?2/g, '"schemaVersion":3')]);
  project.write(Object.fromEntries(newer));
  const result = await project.run([{ title: 'new' }, {}, { title: 'newer' }]);
  assertPassedWithOneWarning(result, /schemaVersion 3, from a newer release/);
  for (const args of [
    ['queue'],
    ['report'],
    ['run'],
    ['registry', 'prune'],
    ['merge', green.path('.self-heal')],
  ])
    assert.match((await project.selfHeal(args)).stderr, /from a newer release/, args[0]);
  for (const [name, content] of newer) assert.equal(project.read(name), content, name);
});

test('a stale registry from a shard that skipped the test does not undo a recording', async () => {
  const stale = { ...JSON.parse(green.read(REGISTRY_FILE)), tests: [], entries: green.entries() };
  for (const { found } of stale.entries) found.push({ ...found[0], glance: 'older' });
  const project = new SuiteProject({ [REGISTRY_FILE]: stale, 'idle/registry/order.js.json': stale });
  const { stderr } = await project.selfHeal(['merge', green.root, 'idle']);
  assert.deepEqual([project.read(REGISTRY_FILE), stderr], [green.read(REGISTRY_FILE), '']);
});
