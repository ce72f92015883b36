import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { sha256 } from '../../dist/page/watcher/sha256.js';
import { testScenarios } from '../support/scenarios.mjs';

await testScenarios([new URL('scenarios.mjs', import.meta.url)]);

test("the page's SHA-256 is Node's, at every length of the last block", () => {
  for (let length = 0; length < 200; length++) {
    const text = `é😀${'Save | \0'.repeat(30).slice(0, length)}`;
    assert.equal(sha256(text), createHash('sha256').update(text).digest('hex'));
  }
});
