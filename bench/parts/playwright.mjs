// What self-heal adds to a green Playwright suite.
import { compareRuns, overhead } from '../suites/compare.mjs';
import { targets } from '../table.mjs';

const SUITE = { file: 'playwright.spec.mjs', command: ['node_modules/@playwright/test/cli.js', 'test'] };
const STYLES = { role: 'By role, with `expect`', css: 'By CSS' };

/** @param {import('../run.mjs').Options} options */
export default async function playwright({ quick, runs = 5 }) {
  const rows = [];
  for (const [by, style] of Object.entries(STYLES)) {
    const { plain, first, green, restyled } = await compareRuns(
      { ...SUITE, rounds: quick ? 1 : runs, runs: ['first', 'green', 'restyled'] },
      { by, tests: quick ? 2 : 10, elements: 2_000 },
    );
    const large = await compareRuns(
      { ...SUITE, rounds: quick ? 1 : 3, runs: ['first'] },
      { by, tests: quick ? 1 : 2, elements: 20_000 },
    );
    rows.push(
      overhead(`${style}: green, registry current`, green, plain, 1.03),
      overhead(`${style}: the first, recording run`, first, plain, 1.2),
      overhead(`${style}: the same on 20,000 elements`, large.first, large.plain, 1.5),
      overhead(`${style}: a class added to every element, later runs`, restyled, plain, 1.05),
    );
  }
  return [targets('A Playwright suite of 200 calls', rows)];
}
