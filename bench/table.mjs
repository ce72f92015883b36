// A benchmark's result, in the shape that the docs hold it.

/** @typedef {{ title: string, columns: string[], rows: (string | number)[][] }} Table */

/** @param {Table} table */
export function markdown({ title, columns, rows }) {
  const line = (/** @type {(string | number)[]} */ cells) => `| ${cells.join(' | ')} |\n`;
  return `${title}\n\n${[columns, columns.map(() => '---'), ...rows].map(line).join('')}`;
}

/** @type {(count: number, total: number) => string} */
export const share = (count, total) =>
  total === 0 ? 'none' : `${((100 * count) / total).toFixed(1)}% (${count})`;

/** @type {(ms: number) => string} */
export const duration = (ms) => (ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toPrecision(3)} ms`);

/**
 * A table of figures beside their targets.
 * @param {string} title
 * @param {{ measure: string, result: string, from: string, target: string, met: boolean }[]} rows
 * @returns {Table}
 */
export function targets(title, rows) {
  return {
    title,
    columns: ['Measure', 'Result', 'From', 'Target', 'Met'],
    rows: rows.map(({ measure, result, from, target, met }) => [
      measure,
      result,
      from,
      target,
      met ? 'yes' : 'no',
    ]),
  };
}
