// Timings that can be compared on a machine whose speed drifts.

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The milliseconds that `work` takes.
 * @param {() => unknown} work
 */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Runs the contenders in turn, after one round to warm up, and gives the median of what each reports.
 * @template {string} Name
 * @param {number} rounds
 * @param {Record<Name, () => Promise<number>>} contenders
 * @returns {Promise<Record<Name, number>>}
 */
export async function interleaved(rounds, contenders) {
  const entries = Object.entries(contenders).map(([name, measure]) => ({ name, measure, samples: [] }));
  for (let round = 0; round <= rounds; round++)
    for (const { measure, samples } of entries) samples.push(await measure());
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples.slice(1))]));
}
