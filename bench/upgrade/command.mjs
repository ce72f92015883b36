// Runs the programs of a benchmark on a real suite, and measures them.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { inheritedEnv } from '../../js-tests/support/environment.mjs';

/** @typedef {{ wallMs: number, cpuMs: number }} Cost */

const TIMED = fileURLToPath(new URL('timed.py', import.meta.url));

/**
 * @param {string[]} words a program and its arguments
 * @param {{ cwd: string, env?: object, isTestRun?: boolean }} options a test run may fail, and its output is shown
 * @returns {{ output: string, cost: Cost }}
 */
export function run(words, { cwd, env, isTestRun = false }) {
  const start = performance.now();
  const { status, error, output } = spawnSync('python3', [TIMED, ...words], {
    cwd,
    env: { ...inheritedEnv(), ...env },
    stdio: ['ignore', isTestRun ? process.stderr : 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) throw error;
  if (status !== 0 && !isTestRun) throw new Error(`${words.join(' ')} exited with ${status}\n${output[1]}`);
  return { output: output[1], cost: { wallMs: performance.now() - start, cpuMs: output[3] * 1000 } };
}
