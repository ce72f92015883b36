// Gives a suite a bare repository as its remote, with the stand-in for GitHub in front of it.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { throwawayFolder } from '../support/executable.mjs';
import { startGitHub } from '../support/github.mjs';

/**
 * Pushes the suite's HEAD as `main`, and points its commands at the stand-in.
 * @param {import('../repair/suite.mjs').Suite} suite
 * @param {string[]} [collaborators]
 */
export async function connect(suite, collaborators) {
  const bare = join(throwawayFolder(), 'shop/web.git');
  suite.git('branch', '--move', '--force', 'main');
  suite.git('init', '--quiet', '--bare', bare);
  suite.git('remote', 'add', 'origin', bare);
  suite.git('push', '--quiet', 'origin', 'main');
  const github = await startGitHub(bare, collaborators);
  Object.assign(suite.env, github.env);
  /** @param {...string} args */
  const remote = (...args) => execFileSync('git', args, { cwd: bare, encoding: 'utf8' });
  /** @param {any} pull @returns {string[]} */
  const filesOf = (pull) =>
    remote('diff', '--name-only', `${pull.head.ref}^`, pull.head.ref).trim().split('\n');
  return { github, remote, filesOf };
}
