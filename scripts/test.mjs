// Runs the tests. Name folders or files of js-tests/ to run only those, or `slow` for those that are left out.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setUp } from './set-up.mjs';
import { root, run } from './shell.mjs';

/** With these, a CI run would come too close to 20 minutes on two cores. */
const SLOW = ['no-harm', join('ci', 'recipe'), join('claude', 'run')];

const wanted = process.argv.slice(2).flatMap((part) => (part === 'slow' ? SLOW : [part]));
const isAmong = (/** @type {string[]} */ parts, /** @type {string} */ path) =>
  parts.some((part) => path.includes(part));
await setUp();
if (wanted.length === 0) run('cargo', ['test', '--workspace', '--locked']);

const files = readdirSync(join(root, 'js-tests'), { recursive: true })
  .map((name) => join('js-tests', name))
  .filter((path) => path.endsWith('.test.mjs') && !/fixtures|node_modules/.test(path))
  .filter((path) => (wanted.length === 0 ? !isAmong(SLOW, path) : isAmong(wanted, path)));
// Most of these tests wait for a browser, so two at once fill two cores.
run(process.execPath, ['--test', '--test-concurrency=2', '--test-reporter=spec', ...files.sort()]);
