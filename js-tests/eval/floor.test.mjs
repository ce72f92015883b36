// An accuracy floor, on generated pages of a seed that the weights were not fitted to.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeScreen } from '../../bench/corpus.mjs';
import { generateScreens } from '../../bench/generated/screens.mjs';
import { Project } from '../support/project.mjs';

test('on generated pages, most elements heal, and none heals to another', async () => {
  const project = new Project({});
  for (const screen of generateScreens('floor')) writeScreen(project.path('pages'), screen);
  const run = await project.selfHeal(['eval', 'pages', '--json']);
  const { browser, conditions, misses } = JSON.parse(run.stdout);
  const { released, renamed, deleted } = conditions;
  assert.equal(browser, true);
  assert.ok(released.cases >= 150 && deleted.cases >= 200);
  assert.deepEqual(
    misses.filter(({ outcome }) => outcome === 'wrong').map((miss) => `${miss.case}: ${miss.explanation}`),
    [],
  );
  const shares = {
    'released, healed': [released.right / released.cases, 0.8],
    'released, healed or proposed': [(released.right + released.proposed) / released.cases, 0.95],
    'renamed, healed': [renamed.right / renamed.cases, 0.75],
    'renamed, healed or proposed': [(renamed.right + renamed.proposed) / renamed.cases, 0.9],
    'deleted, not proposed': [1 - deleted.wronglyProposed / deleted.cases, 0.95],
  };
  for (const [name, [share, floor]] of Object.entries(shares))
    assert.ok(share >= floor, `${name}: ${share.toFixed(3)} is below ${floor}`);
});
