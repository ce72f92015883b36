// Which versions doctor installs, and from where: real pip, uv, Poetry and npm, with every index on loopback.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { startAnthropic, toolCall } from '../support/anthropic.mjs';
import { selfHeal, throwawayFolder, topFiles, writeFiles } from '../support/executable.mjs';
import { serveJson } from '../support/loopback.mjs';
import { startIndex } from './package-index.mjs';

const tools = throwawayFolder();
execFileSync('python3', ['-m', 'venv', '--without-pip', tools]);
execFileSync('python3', [
  '-m',
  'pip',
  '--python',
  tools,
  'install',
  '--quiet',
  '--no-compile',
  'uv',
  'poetry',
]);
const everyones = await startIndex('public', [
  'shop 1.0 money',
  'shop 2.0 money',
  'money 1.0',
  'money 2.0',
  'acme_pay 1.0',
  'acme_pay 9.0',
  'billing 9.0',
  'till 1.0 acme_pay',
]);
const own = await startIndex('private', ['acme_pay 1.0 money']);
const env = {
  PATH: join(tools, 'bin') + delimiter + process.env.PATH,
  PIP_INDEX_URL: everyones.url,
  PIP_EXTRA_INDEX_URL: '',
  PIP_FIND_LINKS: '',
  PIP_NO_CACHE_DIR: '1',
  UV_INDEX_URL: everyones.url,
  UV_NO_CACHE: '1',
  UV_PYTHON_DOWNLOADS: 'never',
  POETRY_CACHE_DIR: throwawayFolder(),
  POETRY_KEYRING_ENABLED: 'false',
  NO_PROXY: '127.0.0.1',
};
const run = (cwd, tool, ...args) => promisify(execFile)(tool, args, { cwd, env: { ...process.env, ...env } });
const PYTHON = ['.venv/bin/python', 'check.py'];
const printing = (...modules) =>
  `import ${modules}\nprint("got", ${modules.map((name) => `${name}.ORIGIN`)})\n`;

/** A project with an empty environment, which has pip only if `seeded`. */
function project(files, { seeded } = {}) {
  const cwd = throwawayFolder(files);
  execFileSync('python3', ['-m', 'venv', ...(seeded ? [] : ['--without-pip']), '.venv'], { cwd });
  return cwd;
}

async function doctor(cwd, { command = PYTHON, options = [], more } = {}) {
  const before = topFiles(cwd);
  everyones.asked.length = 0;
  const args = ['doctor', '--json', '--apply', ...options, '--', ...command];
  const { json, stderr } = await selfHeal(args, { cwd, env: { ...env, ...more } });
  assert.deepEqual(topFiles(cwd), before);
  return { ...json, got: /^got (.*)/m.exec(stderr)?.[1], stderr };
}

test('a uv project gets the versions and sources of its lock file, in an environment without pip', async () => {
  const cwd = project({
    'pyproject.toml': `[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = ["shop", "acme-pay"]
      [tool.uv.sources]\nacme-pay = { index = "own" }
      [[tool.uv.index]]\nname = "own"\nurl = "${own.url}"\nexplicit = true`,
    'check.py': printing('shop', 'money', 'acme_pay'),
  });
  await run(cwd, 'uv', 'lock', '-P', 'shop==1.0', '-P', 'money==1.0');
  const { outcome, got, stderr } = await doctor(cwd, {
    command: ['uv', 'run', '--no-sync', 'python', 'check.py'],
  });
  assert.deepEqual([outcome, got], ['healed', '1.0 public 1.0 public 1.0 private'], stderr);
});

test("a Poetry project gets its locked versions, and its private package from that package's source", async () => {
  const manifest = (range) => `[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.8"
    dependencies = ["shop${range}", "money${range}"]
    [tool.poetry.group.test.dependencies]\nacme-pay = { version = "*", source = "own" }
    [[tool.poetry.source]]\nname = "mirror"\nurl = "${everyones.url}"\npriority = "primary"
    [[tool.poetry.source]]\nname = "own"\nurl = "${own.url}"\npriority = "explicit"`;
  const cwd = project({ 'check.py': printing('shop', 'money', 'acme_pay') }, { seeded: true });
  // Poetry keeps a locked version when its range widens, so only the lock file says 1.0.
  for (const range of ['==1.0', '>=1']) {
    writeFiles(cwd, { 'pyproject.toml': manifest(range) });
    await run(cwd, 'poetry', 'lock');
  }
  const { outcome, got, stderr } = await doctor(cwd, { command: ['poetry', 'run', 'python', 'check.py'] });
  assert.deepEqual([outcome, got], ['healed', '1.0 public 1.0 public 1.0 private'], stderr);
  assert.ok(!everyones.asked.includes('acme-pay'));
});

test('a requirements folder is read, whatever ends its lines', async () => {
  const cwd = project({
    'requirements/base.txt': '# the app\rshop==1.0\rmoney==1.0\r',
    'requirements/test.txt': '-r base.txt\r',
    'check.py': printing('shop', 'money'),
  });
  assert.equal((await doctor(cwd)).got, '1.0 public 1.0 public');
});

const PRIVATE = `acme-pay @ git+file://${throwawayFolder().replace(' ', '%20')}/pay.git\n`;

test('a private git dependency is refused with the reason, even if it is allowed', async () => {
  const cwd = project({ 'requirements.txt': PRIVATE, 'check.py': printing('acme_pay') });
  const { outcome, attempts, notes } = await doctor(cwd, { options: ['--allow', 'acme-pay'] });
  assert.deepEqual([outcome, attempts, everyones.asked], ['failed', [], []]);
  assert.match(notes[0], /takes acme_pay from git\+file:.*pay\.git.*may be anyone's/);
});

test('an import that may be part of a private dependency is installed only with --allow', async () => {
  const cwd = project({ 'requirements.txt': PRIVATE, 'check.py': printing('billing') });
  assert.match((await doctor(cwd)).notes.join(), /billing may be part of acme-pay.*--allow billing/);
  assert.deepEqual(everyones.asked, []);
  assert.equal((await doctor(cwd, { options: ['--allow', 'billing'] })).got, '9.0 public');
});

test("a package that depends on the private one does not bring in the index's namesake", async () => {
  const cwd = project({ 'requirements.txt': `${PRIVATE}till`, 'check.py': printing('till', 'acme_pay') });
  const { outcome, got, attempts } = await doctor(cwd);
  assert.deepEqual([outcome, got, attempts[0].result], ['failed', undefined, 'not_applied']);
  assert.match(attempts[0].detail, /acme-pay<0/);
});

test("npm: Claude cannot have a private dependency's name fetched from the registry", async () => {
  const asked = [];
  const registry = await serveJson(({ url }) => asked.push(url.pathname) && { status: 404, body: {} });
  const api = await startAnthropic(() =>
    toolCall('propose_fix', {
      action: 'install_npm_package',
      target: 'acme-pay',
      rationale: 'It is declared.',
    }),
  );
  const cwd = throwawayFolder({
    'package.json': JSON.stringify({ optionalDependencies: { 'acme-pay': 'git+file:///pay.git' } }),
  });
  const more = { ...api.env, npm_config_registry: registry.url };
  const { attempts } = await doctor(cwd, { command: ['node', '-e', "require('acme-pay')"], more });
  assert.deepEqual([attempts[0].result, asked], ['refused', []]);
  assert.match(attempts[0].detail, /takes acme-pay from git\+file/);
});
