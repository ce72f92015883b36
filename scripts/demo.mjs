// Takes two tests through a healthy shop, a drifted one and a broken one, then repairs and reviews them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { setUp } from './set-up.mjs';
import { root } from './shell.mjs';

const PLAYWRIGHT = [join(root, 'node_modules/@playwright/test/cli.js'), 'test'];
const SELF_HEAL = join(root, 'dist/bin.js');
const canAsk = Boolean(process.stdin.isTTY && process.stdout.isTTY);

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

/** Ends the demo unless the command exits with `status`. @param {string} story @param {string[]} args */
async function show(story, args, { status = 0, mode = 'heal' } = {}) {
  console.log(styleText('bold', `\n${story}\n`));
  // The demo shows what works without a key, and must not spend one that happens to be set.
  const env = {
    ...process.env,
    SELF_HEAL: mode,
    ANTHROPIC_API_KEY: undefined,
    ANTHROPIC_AUTH_TOKEN: undefined,
  };
  const [actual] = await once(spawn(process.execPath, args, { cwd, env, stdio: 'inherit' }), 'exit');
  if (actual === status) return;
  console.error(
    `This step should have ended with status ${status}, not ${actual}. The project is in ${cwd}.`,
  );
  process.exit(1);
}

await show('1. Healthy: the tests pass, and their elements and effects are recorded', PLAYWRIGHT);

playground.setState('on');
await show('2. Drifted: a renamed button heals, and "Checkout", now "Continue", passes on trial', PLAYWRIGHT);

playground.setState('gone');
await show('3. Gone: decoys have the buttons’ places, so healing is refused and the tests fail', PLAYWRIGHT, {
  status: 1,
});

playground.setState('on');
await show('4. Drifted again: `self-heal run --write` proves both edits, and writes the sure one', [
  SELF_HEAL,
  'run',
  '--write',
]);

await show('5. `self-heal review` asks whether the new caption was meant', [SELF_HEAL, 'review']);
if (!canAsk)
  await show('With no terminal to answer in: `self-heal review --accept-all`', [
    SELF_HEAL,
    'review',
    '--accept-all',
  ]);

const isDeclined = canAsk && readFileSync(join(cwd, 'checkout.spec.ts'), 'utf8').includes("'#checkout'");
if (isDeclined)
  await show('6. You did not accept the edit, so its test fails with SELF_HEAL=off', PLAYWRIGHT, {
    mode: 'off',
    status: 1,
  });
else await show('6. Repaired: the tests pass with SELF_HEAL=off', PLAYWRIGHT, { mode: 'off' });

await playground.close();
rmSync(cwd, { recursive: true });
