// Installs one release of an application, and runs its server on loopback with fresh data.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE } from '../corpus.mjs';
import { pythonWith } from '../python.mjs';

/**
 * @typedef {object} Release
 * @property {string[]} [pypi] Requirements, the application's own first. The app's `serve.py` starts it.
 * @property {string} [npm] `name@version`. The app's `serve.cjs` starts it.
 */

const START_MS = 240_000;

/**
 * @param {Release} release
 * @returns {{ command: string[], env?: Record<string, string> }} how to start it, without the port
 */
export function install({ pypi, npm }) {
  if (pypi) return { command: [pythonWith(...pypi), 'serve.py'] };
  const folder = join(CACHE, 'node', npm);
  if (!existsSync(join(folder, 'package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    execSync(`npm install --prefix . --ignore-scripts --omit optional --loglevel error ${npm}`, {
      cwd: folder,
    });
  }
  return { command: [process.execPath, 'serve.cjs'], env: { NODE_PATH: join(folder, 'node_modules') } };
}

/** @returns {Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * @template T
 * @param {string} app its folder beside this file
 * @param {Release} release
 * @param {(url: string) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withServer(app, release, use) {
  const { command, env } = install(release);
  const [cwd, port] = [mkdtempSync(join(tmpdir(), 'app-')), await freePort()];
  for (const part of [app, 'seed']) cpSync(new URL(part, import.meta.url), cwd, { recursive: true });
  const server = spawn(command[0], [command[1], String(port)], {
    cwd,
    env: { ...process.env, ...env, HOME: cwd },
  });
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
  const [url, closed, deadline] = [`http://127.0.0.1:${port}`, once(server, 'exit'), Date.now() + START_MS];
  try {
    while (!(await fetch(url, { redirect: 'manual' }).catch(() => false))) {
      if (server.exitCode !== null || Date.now() > deadline)
        throw new Error(`${app} did not start:\n${output}`);
      await sleep(300);
    }
    return await use(url);
  } finally {
    server.kill('SIGKILL'); // Its data is thrown away, and some servers never finish shutting down.
    await closed;
    rmSync(cwd, { recursive: true, force: true, maxRetries: 10 });
  }
}
