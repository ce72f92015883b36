// Runs every test. Name folders or files of js-tests/ to run only those.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setUp } from './set-up.mjs';
import { root, run } from './shell.mjs';

const wanted = process.argv.slice(2);
await setUp();
if (wanted.length === 0) run('cargo', ['test', '--workspace', '--locked']);

const files = readdirSync(join(root, 'js-tests'), { recursive: true })
  .map((name) => join('js-tests', name))
  .filter((path) => path.endsWith('.test.mjs') && !/fixtures|node_modules/.test(path))
  .filter((path) => wanted.length === 0 || wanted.some((part) => path.includes(part)));
// Most of these tests wait for a browser, so two at once fill two cores.
run(process.execPath, ['--test', '--test-concurrency=2', '--test-reporter=spec', ...files.sort()]);
