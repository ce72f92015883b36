// Fetches one release of a package from npm. None of its install scripts run.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../corpus.mjs';

/**
 * @param {string} name
 * @param {string} version
 * @returns {string} the folder with the package's files
 */
export function fetchPackage(name, version) {
  const cwd = join(CACHE, 'npm');
  const folder = join(cwd, `${name.replace('@', '').replace('/', '-')}-${version}`); // As npm names the archive.
  if (existsSync(folder)) return folder;
  mkdirSync(cwd, { recursive: true });
  execSync(`npm pack --ignore-scripts --loglevel error ${name}@${version}`, { cwd });
  execFileSync('tar', ['xzf', `${folder}.tgz`], { cwd, stdio: 'ignore' }); // Old archives warn for every file.
  renameSync(join(cwd, 'package'), folder);
  return folder;
}
