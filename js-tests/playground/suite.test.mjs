import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CASES } from '../../playground/site/cases/all.js';
import { fails, heals, proposes, refuses, tries } from '../../playground/site/cases/outcomes.js';
import { PAGES } from '../../playground/site/pages.js';
import { judge } from '../../playground/suite/judge.mjs';
import { checkout } from '../support/project.mjs';

function textBelow(folder) {
  const files = readdirSync(join(checkout, folder), { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  return files.map((file) => readFileSync(join(file.parentPath ?? file.path, file.name), 'utf8')).join('\n');
}

test('one case of every page does what the index says, in every state, and stores no secret', () => {
  const quickPages = CASES.filter(({ quick }) => quick).map(({ page }) => page);
  assert.deepEqual(quickPages.sort(), PAGES.map(({ script }) => script).sort());

  const { status, stdout, stderr } = spawnSync(process.execPath, ['playground/suite/run.mjs', '--quick'], {
    cwd: checkout,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout + stderr);
  assert.doesNotMatch(
    textBelow('registry') + textBelow('playground/suite/.self-heal'),
    /Deckled-edge|Blotting-paper|harbour-books\.example/,
  );
});

test('a failure counts only for the expected reason', () => {
  const refusal = {
    kind: 'refused',
    reason: 'all_tiers_missed',
    originalSelector: '#pay',
    demotedBy: [{ rule: 'other-effect' }],
  };
  const proposal = { question: 'Was that meant?' };
  const proposed = { error: proposal.question, events: [{ ...refusal, kind: 'proposed', proposal }] };
  const tried = { status: 'passed', events: [{ kind: 'healed', proposal }] };
  const run = {
    status: 'failed',
    error: 'not healed (all_tiers_missed)',
    wrongActions: [],
    events: [refusal],
  };
  for (const [expected, change, matches] of [
    [refuses('#pay'), {}, true],
    [refuses('#other'), {}, false],
    [refuses('#pay', 'unhealable_auth'), {}, false],
    [refuses('#pay'), { error: 'Received: 2' }, false],
    [refuses('#pay'), { status: 'timedOut' }, false],
    [refuses('#pay'), { wrongActions: ['Wrong action: decoy'] }, false],
    [fails(/Received: 2/), { error: 'Received: 2', events: [] }, true],
    [fails(/Received: 2/), { error: 'Received: 3', events: [] }, false],
    [fails(/Received: 2/), { error: 'Received: 2', events: [{ kind: 'healed' }] }, false],
    [{ ...refuses('#pay'), rule: 'other-effect' }, {}, true],
    [{ ...refuses('#pay'), rule: 'rejected' }, {}, false],
    [proposes('#pay'), proposed, true],
    [proposes('#other'), proposed, false],
    [refuses('#pay'), proposed, false],
    [tries, tried, true],
    [heals, tried, false],
    [heals, { status: 'passed', events: [] }, false],
  ]) {
    assert.equal(judge(expected, { ...run, ...change }).matches, matches, JSON.stringify([expected, change]));
  }
});
