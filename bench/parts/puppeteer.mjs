// What self-heal adds to a green Puppeteer suite.
import { compareRuns, overhead } from '../suites/compare.mjs';
import { targets } from '../table.mjs';

/** @param {import('../run.mjs').Options} options */
export default async function puppeteer({ quick }) {
  const { plain, green } = await compareRuns(
    { file: 'puppeteer.mjs', command: ['puppeteer.mjs'], rounds: quick ? 1 : 5, runs: ['first', 'green'] },
    { by: 'css', tests: quick ? 2 : 10, elements: 2_000 },
  );
  return [
    targets('A Puppeteer suite of 200 actions', [
      overhead('Puppeteer: green, registry current', green, plain, 1.15),
    ]),
  ];
}
