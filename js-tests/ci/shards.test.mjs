// The scale benchmark's suite, at a size that CI can afford.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Suite } from '../../bench/scale/measure.mjs';

test('four merged shards leave the registry bytes of one run, and a report of every heal', async (t) => {
  const suite = new Suite(12);
  t.after(() => suite.remove());
  assert.deepEqual(await suite.run(), { locators: 120, isSame: true });
  await suite.timeMerge();
  await suite.timeReport();
  const { cards, filters } = await suite.openReport();
  assert.deepEqual({ cards, filters }, { cards: 12, filters: true });
});
