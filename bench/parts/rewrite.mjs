// Rewrites each `.locator()` call of Datagrok's TestTrack suite, one at a time, and checks every
// result with a second parser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';
import { share, targets } from '../table.mjs';

/** @typedef {{ file: string, offset: number, old: string, new: string }} Edit */

const PACKAGE = '@datagrok/usage-analysis@2.7.1';
const SUITE = 'package/files/TestTrack';
const TARGET = 0.92;
const EXECUTABLE = fileURLToPath(new URL('../../native/self-heal', import.meta.url));
/** A string literal, a template, a sum of those, or a name. */
const STRING_OR_NAME = /^(['"`].*|[\w$.]+( *\+.*)?)$/s;

/** @param {string} folder */
function fetchSuite(folder) {
  const tarball = execFileSync('npm', ['pack', '--silent', PACKAGE], { cwd: folder, encoding: 'utf8' });
  execFileSync('tar', ['xzf', tarball.trim(), SUITE], { cwd: folder });
  return join(folder, SUITE);
}

/** The code as esbuild prints it, so that equal programs have equal text. */
async function printed(/** @type {string} */ code, /** @type {string} */ file) {
  const loader = extname(file) === '.ts' ? 'ts' : 'js';
  return (await transform(code, { loader, charset: 'utf8', minifyWhitespace: true })).code;
}

/**
 * Fails unless the edit replaces one string by the trial selector, and the file parses with it.
 * @param {string} suite
 * @param {Edit} edit
 * @param {string} selector
 * @returns {Promise<'literal' | 'expression'>} what the edit replaced
 */
async function check(suite, { file, offset, old, new: fresh }, selector) {
  const bytes = readFileSync(join(suite, file));
  const [before, rest] = [bytes.subarray(0, offset).toString(), bytes.subarray(offset).toString()];
  assert.ok(rest.startsWith(old), `${file}: the edit is not where it says`);
  const after = rest.slice(old.length);
  const quote = /['"`]$/.test(before) && after.startsWith(before.at(-1)) ? before.at(-1) : '';
  assert.match(quote + old, STRING_OR_NAME, `${file}: ${old} is no string`);
  const literal = quote + fresh + quote;
  assert.equal(new Function(`return ${literal}`)(), selector, `${file}: ${literal} reads as another text`);
  const marked = `${before.slice(0, before.length - quote.length)}MARK${after.slice(quote.length)}`;
  const alone = (await printed(`f(${literal})`, file)).slice('f('.length, -');\n'.length);
  const expected = (await printed(marked, file)).replace(/\bMARK\b/, () => alone);
  assert.ok((await printed(before + fresh + after, file)) === expected, `${file}: more than ${old} changed`);
  return quote ? 'literal' : 'expression';
}

/** @param {import('../run.mjs').Options} options */
export default async function rewrite({ quick }) {
  const folder = mkdtempSync(join(tmpdir(), 'self-heal-bench-'));
  try {
    const suite = fetchSuite(folder);
    const json = execFileSync(EXECUTABLE, ['rewritable', suite, '--json'], { maxBuffer: 1 << 28 });
    const { trialSelector, unreadable, calls } = JSON.parse(json.toString());
    const rewritten = calls.filter(({ obstacle }) => !obstacle);
    const kinds = { literal: 0, expression: 0 };
    for (const { edits } of quick ? rewritten.slice(0, 100) : rewritten) {
      assert.equal(edits.length, 1);
      kinds[await check(suite, edits[0], trialSelector)]++;
    }
    const files = readdirSync(suite, { recursive: true }).filter((file) => String(file).endsWith('.ts'));
    const builtAtRunTime = calls.filter(({ obstacle }) => obstacle?.includes('built at run time')).length;
    return [
      targets(`Rewriting ${PACKAGE}`, [
        {
          measure: '`.locator()` calls that can be rewritten',
          result: share(rewritten.length, calls.length),
          from: `${calls.length} calls in ${files.length} TypeScript files, ${unreadable.length} unreadable`,
          target: `${100 * TARGET}%`,
          met: rewritten.length >= TARGET * calls.length,
        },
      ]),
      {
        title: 'What became of each call',
        columns: ['Outcome', 'Calls'],
        rows: [
          ['One literal changed; checked with esbuild', kinds.literal],
          ['A name or template gave way to a literal; checked with esbuild', kinds.expression],
          ['Left to a person: built at run time', builtAtRunTime],
          [
            'Left to a person: several possible strings, or a shared one',
            calls.length - rewritten.length - builtAtRunTime,
          ],
        ],
      },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
