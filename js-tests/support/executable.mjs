// Runs the built command without blocking, so that stand-ins in this process can answer it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { inheritedEnv } from './environment.mjs';

export const repository = fileURLToPath(new URL('../..', import.meta.url));
export const executable = join(
  repository,
  'native',
  process.platform === 'win32' ? 'self-heal.exe' : 'self-heal',
);

/**
 * Starts the command. The result is a promise that also has the running `child`.
 * @param {string[]} args
 * @param {{ cwd: string, env?: Record<string, string>, quiet?: boolean }} options `quiet` drops standard error.
 */
export function selfHeal(args, { cwd, env, quiet }) {
  const child = spawn(executable, args, {
    cwd,
    env: { ...inheritedEnv(), SELF_HEAL_PACKAGE_DIR: repository, SELF_HEAL_NODE: process.execPath, ...env },
    stdio: ['ignore', 'pipe', quiet ? 'ignore' : 'pipe'],
  });
  const finished = Promise.all([
    once(child, 'exit'),
    text(child.stdout),
    quiet ? '' : text(child.stderr),
  ]).then(([[status], stdout, stderr]) => ({
    status,
    stdout,
    stderr,
    json: stdout.startsWith('{') && JSON.parse(stdout),
  }));
  return Object.assign(finished, { child });
}

/**
 * Writes `files` into `folder`.
 * @param {string} folder
 * @param {Record<string, string>} files
 */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/**
 * A folder with these files, which is removed when the process ends.
 * @param {Record<string, string>} [files]
 * @returns {string}
 */
export function throwawayFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'self-heal ')));
  process.setMaxListeners(0).once('exit', () => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/**
 * The text of each file at the top of `folder`, by name.
 * @param {string} folder
 * @returns {Record<string, string>}
 */
export function topFiles(folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, readFileSync(join(folder, name), 'utf8')]));
}
