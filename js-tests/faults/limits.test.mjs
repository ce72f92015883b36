// Past each limit of docs/limits.md, the refusal names it and the test goes on as without us.
import assert from 'node:assert/strict';
import { statSync, truncateSync, utimesSync } from 'node:fs';
import { test } from 'node:test';
import { REGISTRY_FILE, SuiteProject } from './project.mjs';

const MISS = { drifted: 1, timeout: 1500 };
const outcomes = ({ tests }) => tests.map(({ read, error }) => error ?? read.join());

for (const [what, extra, refusal] of [
  ['too many elements', { elements: 250_001 }, /over 250,?000 elements/],
  ['nesting that is too deep', { depth: 1001 }, /over 1,?000 deep/],
]) {
  test(`on a page with ${what}, a hit passes and a miss times out`, async () => {
    const project = new SuiteProject();
    const run = await project.run([{}, { title: 'new', ...extra }, { ...MISS, ...extra }]);
    assert.deepEqual(outcomes(run), ['Street', 'Street', 'TimeoutError']);
    assert.equal(run.warnings.length, 1, run.stderr);
    assert.match(run.warnings[0], refusal);
    assert.deepEqual(
      project.entries().map((entry) => entry.test),
      ['order'],
    );
  });
}

test('deep nesting within the limit heals, and a huge text is cut and not stored', async () => {
  const project = new SuiteProject();
  const run = await project.run([{}, { drifted: 1, depth: 990, words: 2_000_000 }]);
  assert.deepEqual([outcomes(run), run.warnings], [['Street', 'Street'], []]);
  assert.ok(Object.values(project.files('.self-heal')).every((text) => text.length < 100_000));
});

test('a registry file past the size limit is neither read nor replaced', async () => {
  const [project, size] = [new SuiteProject({ [REGISTRY_FILE]: '' }), 257 << 20];
  truncateSync(project.path(REGISTRY_FILE), size);
  const run = await project.run([{}, MISS]);
  assert.deepEqual(outcomes(run), ['Street', 'TimeoutError']);
  assert.match(run.warnings.join(), /over the limit of 256 MB/);
  assert.equal(statSync(project.path(REGISTRY_FILE)).size, size);
});

test('the heal after the last of the budget is refused with the runner’s own error', async () => {
  const project = new SuiteProject();
  const { tests } = await project.run([{ uses: 6 }, { uses: 6, drifted: 6, timeout: 2000 }]);
  assert.deepEqual([tests[1].read.length, tests[1].error], [5, 'TimeoutError']);
  assert.equal(project.events().at(-1).reason, 'budget_exhausted');
  assert.match(tests[1].message, /budget/);
});

test('`registry prune` removes old logs, and a screenshot with its snapshot', async () => {
  const ages = {
    'audit/old.jsonl': 181,
    'audit/old.tally': 181,
    'audit/kept.jsonl': 179,
    'queue/snapshots/a.txt': 31,
    'queue/snapshots/a.png': 0,
  };
  const project = new SuiteProject();
  for (const [name, days] of Object.entries(ages)) {
    project.write({ [`.self-heal/${name}`]: '' });
    const time = new Date(Date.now() - days * 24 * 3600 * 1000);
    utimesSync(project.path('.self-heal', name), time, time);
  }
  await project.selfHeal(['registry', 'prune']);
  assert.deepEqual(Object.keys(project.files('.self-heal')), ['audit/kept.jsonl']);
});
