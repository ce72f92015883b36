#!/usr/bin/env node
// `npx self-heal`: starts the executable, and tells it where Node and this package are.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { executablePath, PACKAGE_DIR } from './binaries.js';

function fail(error: Error): never {
  console.error(`self-heal: cannot start the command: ${error.message}`);
  process.exit(1);
}

try {
  const env = { ...process.env, SELF_HEAL_PACKAGE_DIR: PACKAGE_DIR, SELF_HEAL_NODE: process.execPath };
  const command = spawn(executablePath(), process.argv.slice(2), { stdio: 'inherit', env });
  // The command cleans up after an interruption, and its status is ours. On Windows the console tells it
  // of Ctrl-C itself, and `kill` would end it at once.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => process.platform === 'win32' || command.kill(signal));
  command.on('error', fail);
  command.on('exit', (status, signal) =>
    process.exit(status ?? 128 + constants.signals[signal ?? 'SIGKILL']),
  );
} catch (error) {
  fail(error as Error);
}
