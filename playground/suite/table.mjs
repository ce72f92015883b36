// The suite's results as text: one row for each case, then each mismatch in full.

/**
 * @typedef {object} Result One case in one column.
 * @property {string} page
 * @property {string} title
 * @property {string} column
 * @property {string} expected
 * @property {string} expectedInFull
 * @property {string} actual
 * @property {boolean} matches
 * @property {string} error
 * @property {string[]} events
 */

const MAX_ERROR_LINES = 12;

/** @param {Result} result */
const caseName = ({ page, title }) => `${page}: ${title}`;

/** @param {Result | undefined} result */
const cell = (result) =>
  result
    ? `${result.matches ? '✓' : '✗'} ${result.expected} / ${result.actual.replace('refuses: ', '')}`
    : '';

/** @param {string[][]} rows */
function aligned(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

/** @param {Result} result */
function explain(result) {
  const details = [...result.events, ...result.error.split('\n').filter(Boolean).slice(0, MAX_ERROR_LINES)];
  return [
    '',
    `✗ ${caseName(result)} (${result.column})`,
    `  expected: ${result.expectedInFull}`,
    `  actual:   ${result.actual}`,
    ...details.map((line) => `    ${line}`),
  ];
}

/** @param {Result[]} results */
export function formatResults(results) {
  const columns = [...new Set(results.map(({ column }) => column))];
  const names = [...new Set(results.map(caseName))];
  const rows = names.map((name) => [
    name,
    ...columns.map((column) =>
      cell(results.find((result) => caseName(result) === name && result.column === column)),
    ),
  ]);
  const mismatches = results.filter(({ matches }) => !matches);
  return [
    ...aligned([['Case (expected / actual)', ...columns], ...rows]),
    ...mismatches.flatMap(explain),
    '',
    `${names.length} cases, ${results.length} runs, ${mismatches.length} mismatched.`,
  ].join('\n');
}
