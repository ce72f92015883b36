// Packages from PyPI, each set in an environment of its own.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './corpus.mjs';

const WINDOWS = process.platform === 'win32';

/**
 * @param {string[]} requirements the first one names the environment
 * @returns {string} the path of a Python that has them
 */
export function pythonWith(...requirements) {
  const folder = join(CACHE, 'python', requirements[0].replace('==', '-'));
  const python = join(folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  const installed = join(folder, 'installed');
  if (existsSync(installed)) return python;
  const stdio = ['ignore', process.stderr, process.stderr];
  execFileSync(WINDOWS ? 'python' : 'python3', ['-m', 'venv', folder], { stdio });
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...requirements], {
    stdio,
  });
  writeFileSync(installed, '');
  return python;
}
