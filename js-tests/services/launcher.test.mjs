// `npx self-heal` passes an interruption on. Windows is only imitated here, by its name.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { repository, throwawayFolder } from '../support/executable.mjs';

// Exits with 7 if it is signalled, and with 0 once the launcher has seen the signal.
const COMMAND = `#!/usr/bin/env node
process.on('SIGINT', () => process.exit(7));
process.stdin.on('data', () => setTimeout(process.exit, 200, 0));
console.log('started');`;

for (const [platform, name, status] of [
  ['linux', 'self-heal', 7],
  ['win32', 'self-heal.exe', 0],
]) {
  test(`on ${platform}, Ctrl-C ${status ? 'is passed on' : 'is left to the console, since a signal would kill at once'}`, async () => {
    const built = ['dist/bin.js', 'dist/binaries.js'].map((path) => [
      path,
      readFileSync(join(repository, path)),
    ]);
    const cwd = throwawayFolder({
      ...Object.fromEntries(built),
      [`native/${name}`]: COMMAND,
      'platform.js': `Object.defineProperty(process, 'platform', { value: '${platform}' });
        process.on('SIGINT', () => console.log('seen'));`,
    });
    chmodSync(join(cwd, 'native', name), 0o755);
    const launcher = spawn(process.execPath, ['-r', './platform.js', 'dist/bin.js'], { cwd });
    const exited = once(launcher, 'exit');
    await once(launcher.stdout, 'data');
    launcher.kill('SIGINT');
    await once(launcher.stdout, 'data');
    if (platform === 'win32') launcher.stdin.write('\n');
    assert.equal((await exited)[0], status);
  });
}
