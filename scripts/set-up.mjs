// Takes a fresh clone to where the demo and the tests can run: packages, a quick build, and Chromium.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { run } from './shell.mjs';

/** Debian's build needs root. Everywhere else Playwright downloads its own. */
async function installChromium() {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
    spawnSync('apt-get', ['update', '-qq'], options);
    spawnSync(
      'apt-get',
      ['install', '-qq', '-y', '--no-install-recommends', 'chromium-headless-shell', 'fonts-dejavu-core'],
      options,
    );
    if (existsSync('/usr/bin/chromium-headless-shell')) return '/usr/bin/chromium-headless-shell';
  }
  run('npx', ['playwright', 'install', '--no-shell', 'chromium']);
  return (await import('@playwright/test')).chromium.executablePath();
}

export async function setUp() {
  run(process.execPath, ['scripts/build.mjs', '--debug']);
  const { findChromium } = await import('../dist/chromium.js');
  process.env.SELF_HEAL_CHROMIUM = findChromium() ?? (await installChromium());
}
