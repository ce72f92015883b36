// Fetches one release of a package from npm. None of its install scripts run.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE } from '../corpus.mjs';

/**
 * @param {string} name
 * @param {string} version
 * @returns {string} the folder with the package's files
 */
export function fetchPackage(name, version) {
  const stem = `${name.replace('@', '').replace('/', '-')}-${version}`; // As npm names the archive.
  const folder = join(CACHE, 'npm', stem);
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const cwd = mkdtempSync(`${folder}-`); // Every archive unpacks to `package`.
  execSync(`npm pack --ignore-scripts --loglevel error ${name}@${version}`, { cwd });
  execFileSync('tar', ['xzf', `${stem}.tgz`], { cwd, stdio: 'ignore' }); // Old archives warn for every file.
  if (!existsSync(folder)) renameSync(join(cwd, 'package'), folder);
  rmSync(cwd, { recursive: true });
  return folder;
}
