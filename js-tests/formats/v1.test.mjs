// Every release must open the files that the first one wrote. Never regenerate them: add a v2 beside them.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { playwrightConfig, Project } from '../support/project.mjs';

const fixture = (name) => fileURLToPath(new URL(`fixtures/v1/${name}`, import.meta.url));

function projectOfVersion1() {
  const project = new Project({
    'playwright.config.mjs': playwrightConfig({ use: { actionTimeout: 2000 } }),
  });
  cpSync(fixture('shop.spec.mjs'), project.path('shop.spec.mjs'));
  cpSync(fixture('store'), project.path('.self-heal'), { recursive: true });
  return project;
}

test('the report reads the log, the queue, snapshots, verdicts and repairs of version 1', async () => {
  const project = projectOfVersion1();
  const { notices, locators, optional, totals } = JSON.parse(
    (await project.selfHeal(['report', '--json'])).stdout,
  );
  const leads = Object.fromEntries(locators.map(({ name, findings }) => [name, findings[0]]));
  assert.deepEqual([notices, totals.testRuns, optional.map((it) => it.locator)], [[], 8, ['#cookies']]);
  assert.deepEqual([leads['#export'].outcome, leads['#coupon'].cases[0].review], ['refused', 'accepted']);
  assert.deepEqual([leads['#pay'].progress, leads['#pay'].repair.edits.length], ['repaired', 1]);
  assert.equal(project.read('.self-heal/report.html').match(/<figure class="place/g).length, locators.length);
});

test('merge takes in a store of version 1 whole', async () => {
  const [project, original] = [new Project(), projectOfVersion1()];
  assert.equal((await project.selfHeal(['merge', fixture('store')])).status, 0);
  const counts = (it) => [it.entries().length, it.events().length, it.cases().length];
  assert.deepEqual(counts(project), counts(original));
  assert.equal((await project.selfHeal(['merge', fixture('store')])).stdout, 'Nothing changed.\n');
});

test('fingerprints of version 1 still heal, and still refuse what is gone', async () => {
  const { tests, stderr } = await projectOfVersion1().playwright([], { DRIFTED: '1', SELF_HEAL: 'frozen' });
  assert.deepEqual(
    tests.map(({ status }) => status),
    ['passed', 'passed', 'passed', 'failed'],
    stderr,
  );
  assert.match(tests[3].error, /is gone/);
});

test('a green run renews a registry of version 1, which keeps every entry and verdict, and heals', async () => {
  const project = projectOfVersion1();
  const stored = () => JSON.parse(project.read('.self-heal/registry/shop.spec.mjs.json'));
  const keys = () => project.entries().map((it) => [it.test, it.locator, it.anchor, it.page, it.sites]);
  const before = { keys: keys(), marks: stored().marks };
  const green = await project.playwright();
  assert.equal(green.status, 0, green.stdout);
  assert.deepEqual({ keys: keys(), marks: stored().marks }, before);
  assert.equal(stored().schemaVersion, 2);
  const outdated = project.entries().filter(({ found }) => found.some((it) => !it.fingerprint.perceived));
  assert.deepEqual(outdated, []);

  const { tests, stderr } = await project.playwright([], { DRIFTED: '1', SELF_HEAL: 'frozen' });
  assert.deepEqual(
    tests.map(({ status }) => status),
    ['passed', 'failed', 'passed', 'failed'],
    stderr,
  );
  assert.match(tests[1].error, /has no role any more/, 'which only a renewed fingerprint can tell');
});
