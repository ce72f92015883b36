import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkout, Project } from '../support/project.mjs';

const project = new Project({ 'notes/todo.txt': 'keep me' });
const playground = (...args) => project.selfHeal(['playground', ...args]);

test('the command serves the playground, toggles its flag, and stops with its process', async (t) => {
  const server = spawn(process.execPath, [
    join(checkout, 'dist/bin.js'),
    'playground',
    '--port',
    '0',
    '--json',
  ]);
  t.after(() => server.kill());
  const { url } = JSON.parse(await once(server.stdout, 'data'));
  const { port } = new URL(url);
  const flag = async () => (await (await fetch(`${url}/flag`)).json()).state;

  await playground('toggle', '--port', port);
  assert.equal(await flag(), 'on');
  await playground('toggle', 'gone', '--port', port);
  assert.equal(await flag(), 'gone');
  const second = await playground('--port', port);
  assert.deepEqual([second.status, /Choose another with --port/.test(second.stderr)], [2, true]);

  server.kill();
  await once(server, 'close');
});

test('an export replaces an earlier one, and nothing else', async () => {
  assert.equal((await playground('--export', 'site')).status, 0);
  assert.equal((await playground('--export', 'site', '--state', 'gone')).status, 0);
  assert.match(project.read('site/flag.js'), /'gone'/);

  const refused = await playground('--export', 'notes');
  assert.deepEqual([refused.status, /holds other files/.test(refused.stderr)], [2, true]);
  assert.deepEqual(project.files('notes'), { 'todo.txt': 'keep me' });
});
