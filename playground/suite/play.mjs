// Runs cases through Playwright Test once, and gathers what each did.
import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify, stripVTControlCharacters } from 'node:util';
import { healing } from 'self-heal';
import { WRONG_ACTION } from './judge.mjs';

/** @typedef {import('../site/cases/all.js').Case} Case */

const PLAYWRIGHT = createRequire(import.meta.url).resolve('@playwright/test/cli');
const SUITE = fileURLToPath(new URL('.', import.meta.url));

/** @param {Case} testCase */
const pattern = ({ page, title }) => ` ${page} ${title}`.replace(/[^\w\s]/g, '.') + '$';

/**
 * @param {Case[]} cases
 * @param {{ url: string, mode: string, workers: string, timeout: string }} options
 * @returns {Promise<(testCase: Case) => import('./judge.mjs').Run | undefined>}
 */
export async function play(cases, { url, mode, workers, timeout }) {
  // The nearest `.self-heal` marks the project, and the fingerprints are filed by paths from there.
  mkdirSync(join(SUITE, '.self-heal'), { recursive: true });
  process.chdir(SUITE);
  const since = new Date();
  const args = ['test', '--reporter=json', `--workers=${workers}`, `--grep=${cases.map(pattern).join('|')}`];
  const env = { ...process.env, SELF_HEAL: mode, PLAYGROUND_URL: url, PLAYGROUND_TIMEOUT: timeout };
  // Failing tests are results here, and Playwright exits with 1 for them.
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [PLAYWRIGHT, ...args], {
    env,
    maxBuffer: Infinity,
  }).catch((failure) => failure);
  if (!stdout.startsWith('{')) throw new Error(`Playwright did not run:\n${stdout}${stderr}`);
  const report = JSON.parse(stdout.slice(0, stdout.lastIndexOf('\n}') + 2));
  if (report.errors.length > 0) throw new Error(`Playwright did not run:\n${report.errors[0].message}`);
  const events = await healing.audit.read({ since });

  return ({ page, title }) => {
    const group = report.suites.flatMap((file) => file.suites).find((suite) => suite.title === page);
    const spec = group?.specs.find((known) => known.title === title);
    if (!spec) return undefined;
    const [{ annotations, results }] = spec.tests;
    return {
      status: results[0].status,
      // An error's own message has no source excerpt, which could hold the expected words by chance.
      error: stripVTControlCharacters(results[0].error?.message ?? ''),
      wrongActions: annotations
        .filter(({ type }) => type === WRONG_ACTION)
        .map(({ description }) => description),
      events: events.filter(
        ({ testRef }) => testRef.file.endsWith(spec.file) && testRef.title.endsWith(title),
      ),
    };
  };
}
