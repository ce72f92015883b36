// Runs the suite in every state, and prints expected against actual. docs/playground.md lists the options.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startPlayground } from '../server.mjs';
import { CASES } from '../site/cases/all.js';
import { describeOutcome } from '../site/cases/outcomes.js';
import { STATES, STATE_NAMES } from '../site/shell/states.js';
import { judge, judgeUnhealed } from './judge.mjs';
import { play } from './play.mjs';
import { formatResults } from './table.mjs';

/** @typedef {import('../site/cases/all.js').Case} Case */
/** @typedef {{ name: string, state: import('../site/shell/states.js').State, mode: string }} Column */

const REGISTRY = new URL('../../registry', import.meta.url);
const FLAG = { type: 'boolean' };
const OPTIONS = {
  quick: FLAG,
  record: FLAG,
  json: FLAG,
  page: { type: 'string', multiple: true },
  workers: { type: 'string', default: '4' },
  timeout: { type: 'string', default: '5000' },
};

/** @type {Column[]} */
const CHECKS = [
  ...STATES.map((state) => ({ name: STATE_NAMES[state], state, mode: 'frozen' })),
  { name: 'Drifted, SELF_HEAL=off', state: 'on', mode: 'off' },
];
/** @type {Column} */
const RECORDING = { name: 'Recording', state: 'off', mode: 'heal' };

/** @param {{ page?: string[], quick?: boolean, record?: boolean }} options @returns {Case[]} */
function chooseCases({ page: pages, quick, record }) {
  const known = [...new Set(CASES.map(({ page }) => page))];
  const unknown = pages?.find((page) => !known.includes(page));
  if (unknown !== undefined) throw new Error(`"${unknown}" is no page. Use one of: ${known.join(', ')}`);
  if (record && (pages || quick))
    throw new Error('--record replaces every fingerprint. Drop --page and --quick.');
  return CASES.filter((testCase) => (pages?.includes(testCase.page) ?? true) && (!quick || testCase.quick));
}

/** @param {Column} column @param {Case[]} cases @param {{ url: string, workers: string, timeout: string }} settings */
async function runColumn({ name, state, mode }, cases, settings) {
  const unhealed = mode === 'off';
  const chosen = unhealed
    ? cases.filter(({ expected }) => ['heals', 'tries'].includes(expected[state].kind))
    : cases;
  if (chosen.length === 0) return [];
  console.error(`${name}: ${chosen.length} cases`);
  playground.setState(state);
  const runOf = await play(chosen, { ...settings, mode });
  return chosen.map((testCase) => {
    const [outcome, run] = [testCase.expected[state], runOf(testCase)];
    return {
      page: testCase.page,
      title: testCase.title,
      column: name,
      expected: unhealed ? 'fails' : outcome.kind,
      expectedInFull: unhealed ? 'fails' : describeOutcome(outcome),
      ...(unhealed ? judgeUnhealed(run) : judge(outcome, run)),
      error: run?.error ?? '',
      events: (run?.events ?? []).map(
        ({ kind, band, originalSelector, explanation }) =>
          `${kind} ${band} ${originalSelector}: ${explanation}`,
      ),
    };
  });
}

/** Records into a folder of its own, so that only a run that went as expected replaces the registry. */
async function recordAnew(cases, settings) {
  const draft = mkdtempSync(join(tmpdir(), 'self-heal-registry-'));
  process.env.PLAYGROUND_REGISTRY = draft;
  try {
    const results = await runColumn(RECORDING, cases, settings);
    if (results.every((result) => result.matches)) {
      rmSync(REGISTRY, { recursive: true, force: true });
      cpSync(draft, REGISTRY, { recursive: true });
    } else console.error('Some cases did not go as expected, so registry/ is left as it was.');
    return results;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

async function check(cases, settings) {
  const results = [];
  for (const column of CHECKS) results.push(...(await runColumn(column, cases, settings)));
  return results;
}

const playground = await startPlayground();
try {
  const { values } = parseArgs({ options: OPTIONS });
  const run = values.record ? recordAnew : check;
  const results = await run(chooseCases(values), { ...values, url: playground.url });
  console.log(values.json ? JSON.stringify(results, null, 2) : formatResults(results));
  process.exitCode = results.every((result) => result.matches) ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  await playground.close();
}
