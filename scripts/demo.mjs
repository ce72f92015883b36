// Takes one test through a healthy page, a drifted one and a broken one, and then repairs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { setUp } from './set-up.mjs';
import { root } from './shell.mjs';

const PLAYWRIGHT = [join(root, 'node_modules/@playwright/test/cli.js'), 'test'];
const REPAIR = [join(root, 'dist/bin.js'), 'run', '--write'];

/** @type {{ story: string, state: 'off' | 'on' | 'gone', args: string[], status: number, mode?: string }[]} */
const STEPS = [
  {
    story: 'Healthy: the test passes, and its elements are recorded',
    state: 'off',
    args: PLAYWRIGHT,
    status: 0,
  },
  {
    story: 'Drifted: the ids changed and the buttons swapped; the test heals',
    state: 'on',
    args: PLAYWRIGHT,
    status: 0,
  },
  {
    story: 'Gone: the button was removed and a decoy has its place; the test fails',
    state: 'gone',
    args: PLAYWRIGHT,
    status: 1,
  },
  {
    story: 'Drifted again: `npx self-heal run --write` proves and makes the fix',
    state: 'on',
    args: REPAIR,
    status: 0,
  },
  {
    story: 'Repaired: the test passes with SELF_HEAL=off',
    state: 'on',
    args: PLAYWRIGHT,
    status: 0,
    mode: 'off',
  },
];

/** A user's project, with this checkout installed. @param {string} baseURL */
async function makeProject(baseURL) {
  const { launchOptions } = await import('../dist/chromium.js');
  const folder = mkdtempSync(join(tmpdir(), 'self-heal-demo-'));
  const config = { reporter: 'list', use: { baseURL, actionTimeout: 5000, launchOptions: launchOptions() } };
  cpSync(join(root, 'examples/checkout'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "name": "shop", "private": true }\n');
  writeFileSync(join(folder, 'playwright.config.mjs'), `export default ${JSON.stringify(config)};\n`);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/self-heal'), 'junction');
  symlinkSync(join(root, 'node_modules/@playwright'), join(folder, 'node_modules/@playwright'), 'junction');
  return folder;
}

await setUp();
// The playground loads the addon, which a fresh clone has only now.
const { startPlayground } = await import('../playground/server.mjs');
const playground = await startPlayground();
const cwd = await makeProject(playground.url);
for (const [index, { story, state, args, status, mode = 'heal' }] of STEPS.entries()) {
  console.log(styleText('bold', `\n${index + 1}. ${story}\n`));
  playground.setState(state);
  // The demo shows what works without a key, and must not spend one that happens to be set.
  const env = {
    ...process.env,
    SELF_HEAL: mode,
    ANTHROPIC_API_KEY: undefined,
    ANTHROPIC_AUTH_TOKEN: undefined,
  };
  const [actual] = await once(spawn(process.execPath, args, { cwd, env, stdio: 'inherit' }), 'exit');
  if (actual === status) continue;
  console.error(
    `This step should have ended with status ${status}, not ${actual}. The project is in ${cwd}.`,
  );
  process.exit(1);
}
await playground.close();
rmSync(cwd, { recursive: true });
