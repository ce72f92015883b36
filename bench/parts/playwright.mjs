// What self-heal adds to a green Playwright suite.
import { compareRuns, overhead } from '../suites/compare.mjs';
import { targets } from '../table.mjs';

/** @param {import('../run.mjs').Options} options */
export default async function playwright({ quick }) {
  const command = ['node_modules/@playwright/test/cli.js', 'test'];
  const { plain, first, green } = await compareRuns({ file: 'playwright.spec.mjs', command, quick });
  return [
    targets('A Playwright suite of 200 actions', [
      overhead('Playwright: green, registry current', green, plain, 1.1),
      overhead('Playwright: the first, recording run', first, plain, 1.5),
    ]),
  ];
}
