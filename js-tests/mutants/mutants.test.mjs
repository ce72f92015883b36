// The quick, seeded part of the mutation benchmark.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { example, gotThrough, measurePiece } from '../../bench/parts/mutants.mjs';

let outcomes;
before(async () => {
  outcomes = await measurePiece({ quick: true, seed: 'depot', operators: 'first' }, '1');
});

test('no planted regression passes, or is written into a test', () => {
  assert.deepEqual(outcomes.filter(gotThrough).map(example), []);
  const lookedUp = outcomes.filter(({ operator, events }) => operator && events.length > 0);
  assert.ok(lookedUp.length >= 30, `only ${lookedUp.length} mutants reached the policy`);
});

test('renames alone heal and are repaired, but unrelated words may be proposed', () => {
  const renames = outcomes.filter(({ operator }) => !operator);
  const isProposed = ({ rename, events }) => rename === 'other words' && events[0]?.kind === 'proposed';
  const left = renames.filter((it) => (it.error !== null || !it.written) && !isProposed(it));
  assert.deepEqual(left.map(example), []);
  assert.equal(renames.length, 10);
});
