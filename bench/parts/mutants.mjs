// Regressions that plain Playwright catches must not pass with self-heal, in the run or after `run --write`.
import { generatedPage } from '../mutants/generated.mjs';
import { measure, passed } from '../mutants/measure.mjs';
import { SETS } from '../mutants/page/app.mjs';
import { REAL_UIS, realPage } from '../mutants/pages.mjs';
import { candidatesFor } from '../mutants/tests.mjs';
import { Random } from '../random.mjs';
import { share } from '../table.mjs';

/**
 * @import { Outcome } from '../mutants/measure.mjs'
 * @import { Options } from '../run.mjs'
 * @import { Table } from '../table.mjs'
 */

/** A piece has one generated page and two real ones. */
const PIECES = Array.from({ length: REAL_UIS.length / 2 }, (_, nth) => String(nth + 1));
/** Plain Playwright catches only some regressions, so each operator gets more tests than are kept. */
const CANDIDATES = 16;

/** @type {(options: Pick<Options, 'quick' | 'seed' | 'operators'>, piece: string) => Promise<Outcome[]>} */
export async function measurePiece({ quick, seed, operators }, piece) {
  const random = new Random(`${seed} ${operators} ${piece}`);
  const uis = quick ? [] : REAL_UIS.slice(2 * piece - 2, 2 * piece);
  const pages = [generatedPage(`generated-${piece}`, random), ...uis.map(realPage)];
  return measure(await candidatesFor(pages, operators, CANDIDATES, random), quick ? 2 : 5);
}

/** A control that works as before may pass on trial, but its new caption is never written. @param {Outcome} mutant */
const isRelabel = ({ operator }) => operator.endsWith('with the same effect');

/** @param {Outcome} outcome */
export const gotThrough = (outcome) =>
  !!outcome.operator && (!!outcome.written || (passed(outcome) && !isRelabel(outcome)));

const cell = (/** @type {string} */ text = '') => text.replace(/\s+/g, ' ').replaceAll('|', '\\|').trim();

/** @param {Outcome} outcome */
export function example({ page, operator, rename, body, events, written }) {
  const change = [operator, rename].filter(Boolean).join(' + ');
  const said = events.map(
    ({ kind, resolvedSelector, explanation }) => `${kind} ${resolvedSelector ?? ''}: ${explanation}`,
  );
  return [page.name, change, body, said.join('; '), written].map(cell);
}

const COUNTED = [() => true, (it) => it.events.length > 0, passed, (it) => it.written];

/** @type {(outcomes: Outcome[]) => [string, Outcome[]][]} */
const byGroup = (outcomes) =>
  [...new Set(outcomes.map(({ group }) => group))]
    .sort()
    .map((group) => [group, outcomes.filter((it) => it.group === group)]);

/** @type {(outcomes: Outcome[], set: string) => Table[]} */
export function tablesOf(outcomes, set) {
  const [mutants, renames] = [true, false].map((is) => outcomes.filter((it) => !!it.operator === is));
  const regressions = mutants.filter((it) => !isRelabel(it));
  const on = (/** @type {string} */ kind) => regressions.filter(({ page }) => page.kind === kind);
  const columns = ['Page', 'Change', 'Test', 'self-heal', 'Written'];
  return [
    {
      title: `Mutants that plain Playwright catches, by the ${set} set of operators`,
      columns: ['Operator', 'Mutants', 'Looked up by self-heal', 'Passed', 'Written into the test'],
      rows: [
        ...byGroup(mutants),
        ['Regressions on real pages', on('real')],
        ['Regressions on generated pages', on('generated')],
        ['All regressions', regressions],
      ].map(([name, some]) => [name, ...COUNTED.map((is) => some.filter(is).length)]),
    },
    {
      title: 'Renames alone that break a test',
      columns: ['Rename', 'Tests', 'Healed', 'Repaired'],
      rows: [...byGroup(renames), ['All', renames]].map(([name, some]) => [
        name,
        some.length,
        ...COUNTED.slice(2).map((is) => share(some.filter(is).length, some.length)),
      ]),
    },
    { title: 'Regressions that got through', columns, rows: mutants.filter(gotThrough).map(example) },
    { title: 'Renames that did not heal', columns, rows: renames.filter((it) => !passed(it)).map(example) },
  ];
}

/** @type {(options: Options) => Promise<Table[]>} */
export default async function mutantsBenchmark(options) {
  const { operators, piece = options.quick ? PIECES[0] : undefined } = options;
  if (!Object.hasOwn(SETS, operators)) throw new Error(`--operators is ${Object.keys(SETS).join(' or ')}.`);
  if (piece && !PIECES.includes(piece)) throw new Error(`--piece is a number from 1 to ${PIECES.length}.`);
  const outcomes = [];
  for (const next of piece ? [piece] : PIECES) {
    console.error(`Piece ${next} of ${PIECES.length}…`);
    outcomes.push(...(await measurePiece(options, next)));
  }
  return tablesOf(outcomes, operators);
}
