// Where `pr` sends its token, and what it does with GitHub's refusals. Every host here is on loopback.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { repository, selfHeal, throwawayFolder } from '../support/executable.mjs';
import { startGitHub } from '../support/github.mjs';

/** A clone with a registry file to publish. Its remote is written as an Enterprise server's, at the stand-in. */
async function setUp() {
  const bare = join(throwawayFolder(), 'shop/web.git');
  const cwd = throwawayFolder({ 'package.json': '{}', CODEOWNERS: '# owners\r* @lead\r' });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      stdio: 'pipe',
    });
  const github = await startGitHub(bare, ['lead']);
  const address = `${github.url}/shop/web.git`;
  git('init', '--bare', bare);
  git('init', '-b', 'main');
  git('add', '.');
  git('commit', '-m', 'Start');
  git('config', `url.${bare}.insteadOf`, address);
  git('remote', 'add', 'origin', address);
  git('push', 'origin', 'main');
  cpSync(
    join(repository, 'registry/unhealed.spec.mjs.json'),
    join(cwd, '.self-heal/registry/unhealed.spec.mjs.json'),
  );
  const publish = (env) => selfHeal(['pr', '--registry'], { cwd, env: { ...github.env, ...env } });
  return { github, git, bare, publish };
}

test("the token goes to the remote's own host, or nowhere", async () => {
  const { github, git, bare, publish } = await setUp();
  // Were the command to ask any other host, it would meet this proxy, which is the stand-in too.
  const env = { GITHUB_API_URL: '', HTTPS_PROXY: github.url, https_proxy: github.url };
  const { status, stderr } = await publish(env);
  assert.deepEqual([status, github.pulls.map(({ reviewers }) => reviewers)], [0, [['lead']]], stderr);

  git('remote', 'set-url', 'origin', bare);
  assert.match((await publish(env)).stderr, /names no GitHub server\nSet GITHUB_API_URL/);
});

test('a rate limit that names no retry-after is waited for', async () => {
  const { github, publish } = await setUp();
  Object.defineProperty(github, 'limitedUntil', {
    get: () => (github.refused.length === 0 ? Math.floor(Date.now() / 1000) + 1 : 0),
  });
  const { status, stderr } = await publish();
  assert.deepEqual([status, github.refused.length, github.pulls.length], [0, 1, 1], stderr);
});

test('a 422 names the field that GitHub refused', async () => {
  const { publish } = await setUp();
  // This repository has none of the remote's branches.
  const { env } = await startGitHub(throwawayFolder());
  assert.match((await publish(env)).stderr, /422.*Validation Failed: PullRequest head invalid/);
});
