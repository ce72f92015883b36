// Runs the programs that the project's scripts are made of.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a program at the project's root, and ends this script with its status if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env = {}) {
  // npm and npx are batch files on Windows, which only a shell can start.
  const shell = process.platform === 'win32' && ['npm', 'npx'].includes(program);
  const options = { cwd: root, stdio: 'inherit', shell, env: { ...process.env, ...env } };
  const { status, error } = spawnSync(program, args, options);
  if (error) console.error(`Cannot run ${program}: ${error.message}. Install it, or put it on PATH.`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Ends a script that was called wrongly.
 * @param {string} message
 */
export function refuse(message) {
  console.error(message);
  process.exit(2);
}
