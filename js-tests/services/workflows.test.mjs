// The workflows that we run or hand out. The release's publish step runs with real npm against a loopback registry.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { load } from 'js-yaml';
import { repository, throwawayFolder } from '../support/executable.mjs';
import { serveJson } from '../support/loopback.mjs';

const read = (path) => readFileSync(join(repository, path), 'utf8');
const files = ['.github/workflows', 'docs', 'playground'].flatMap((folder) =>
  readdirSync(join(repository, folder))
    .filter((name) => /\.(yml|md)$/.test(name))
    .map((name) => `${folder}/${name}`),
);
const release = load(read('.github/workflows/release.yml'));

test('an action has one version wherever it is named', () => {
  const versions = new Map();
  for (const file of files) {
    for (const [, action, version] of read(file).matchAll(/uses: (actions\/[\w-]+)\S*@(\S+)/g)) {
      assert.equal(version, versions.get(action) ?? version, `${action} in ${file}`);
      versions.set(action, version);
    }
  }
  assert.ok(versions.has('actions/checkout'));
});

test('no step lets npx fetch a package that the project does not have', () => {
  for (const file of files) assert.doesNotMatch(read(file), /\brun: .*\bnpx (?!--no -- )/, file);
});

test('a release needs no stored token', () => {
  assert.equal(release.jobs.publish.permissions['id-token'], 'write');
  assert.doesNotMatch(JSON.stringify(release), /secrets\./);
});

test('a release that failed half way publishes the rest when it is run again', async () => {
  const published = ['self-heal-darwin-x64'];
  const registry = await serveJson(({ method, url }) => {
    const name = url.pathname.slice(1);
    const manifest = {
      name,
      'dist-tags': { latest: '1.0.0' },
      versions: { '1.0.0': { name, version: '1.0.0' } },
    };
    if (method === 'GET') return published.includes(name) ? { body: manifest } : { status: 404, body: {} };
    if (published.includes(name)) return { status: 403, body: { error: 'cannot publish over a version' } };
    published.push(name);
    return { body: {} };
  });
  const cwd = throwawayFolder({
    '.npmrc': `registry=${registry.url}\nupdate-notifier=false\n${registry.url.replace('http:', '')}/:_authToken=stand-in`,
  });
  for (const name of ['self-heal', 'self-heal-darwin-x64', 'self-heal-win32-x64']) {
    const folder = join(cwd, name === 'self-heal' ? 'main' : name.replace('self-heal', 'platform'));
    const source = throwawayFolder({ 'package/package.json': JSON.stringify({ name, version: '1.0.0' }) });
    mkdirSync(folder);
    execFileSync('tar', ['czf', join(folder, `${name}-1.0.0.tgz`), 'package'], { cwd: source });
  }
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    npm_config_registry: registry.url,
    GITHUB_REF_NAME: 'v1.0.0',
  };
  await promisify(execFile)('bash', ['-ec', release.jobs.publish.steps.at(-1).run], { cwd, env });
  assert.deepEqual(published, ['self-heal-darwin-x64', 'self-heal-win32-x64', 'self-heal']);
});
