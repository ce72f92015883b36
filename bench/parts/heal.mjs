// One heal in a browser: against a plain click, and on a page ten times the size.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { withPage } from '../browser.mjs';
import { heal, recordAndDrift } from '../one-heal.mjs';
import { enterProject } from '../project.mjs';
import { duration, targets } from '../table.mjs';
import { interleaved, timed } from '../timing.mjs';

const [SMALL, LARGE] = [5_000, 50_000];

const megabytes = (/** @type {number} */ bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/** @type {(rounds: number) => Promise<Record<string, number>>} */
function timings(rounds) {
  return withPage(async (small) => {
    const large = await small.context().newPage();
    await recordAndDrift(small, SMALL);
    await recordAndDrift(large, LARGE);
    return interleaved(rounds, {
      click: () => timed(() => small.locator('#print').click()),
      small: () => heal(small, SMALL),
      large: () => heal(large, LARGE),
    });
  });
}

/** A process's peak memory never falls, so the heal gets a process of its own. */
function addedMemory() {
  const program = fileURLToPath(new URL('../one-heal.mjs', import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [program, String(LARGE)], { encoding: 'utf8' }));
}

/** @param {import('../run.mjs').Options} options */
export default async function healCost({ quick }) {
  enterProject();
  const { click, small, large } = await timings(quick ? 1 : 11);
  const memory = addedMemory();
  const rows = [
    {
      measure: 'One heal on 5,000 elements, with no wait',
      result: `${(small / click).toFixed(2)} plain clicks`,
      from: `${duration(small)} against ${duration(click)}`,
      target: 'at most 2',
      met: small / click <= 2,
    },
    {
      measure: '50,000 elements against 5,000',
      result: `${(large / small).toFixed(1)} times the time`,
      from: `${duration(large)} against ${duration(small)}`,
      target: 'at most 12',
      met: large / small <= 12,
    },
    {
      measure: 'Memory added by a heal on 50,000 elements',
      result: megabytes(memory.node + memory.page),
      from: `${megabytes(memory.node)} in Node, ${megabytes(memory.page)} in the page`,
      target: 'under 100 MB',
      met: memory.node + memory.page < 100e6,
    },
  ];
  return [targets('Healing', rows)];
}
