// Runs the tests. Name folders or files of js-tests/ to run only those, or `slow` for those that are left out.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setUp } from './set-up.mjs';
import { refuse, root, run } from './shell.mjs';

/** They install other releases of every runner, or take minutes each, so `.ci/run` leaves them out. */
const SLOW = ['versions', join('ci', 'recipe'), join('claude', 'run'), join('repair', 'review-at-size')];

const wanted = process.argv.slice(2).flatMap((part) => (part === 'slow' ? SLOW : [part]));
const isAmong = (/** @type {string[]} */ parts, /** @type {string} */ path) =>
  parts.some((part) => path.includes(part));
const files = readdirSync(join(root, 'js-tests'), { recursive: true })
  .map((name) => join('js-tests', name))
  .filter((path) => path.endsWith('.test.mjs') && !/fixtures|node_modules/.test(path))
  .filter((path) => (wanted.length === 0 ? !isAmong(SLOW, path) : isAmong(wanted, path)));
// Given no file, Node would run all that it can find.
if (files.length === 0)
  refuse(`No test file matches ${wanted.join(' or ')}. Name a folder or file of js-tests/.`);

await setUp();
if (wanted.length === 0) run('cargo', ['test', '--workspace', '--locked']);
// These tests spend much of their time waiting out timeouts, so it takes three at once to fill two cores.
run(process.execPath, ['--test', '--test-concurrency=3', '--test-reporter=spec', ...files.sort()]);
