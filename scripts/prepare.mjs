// npm runs this before it packs the project, also for an install from git. It builds what is not built yet.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.mjs';

const { INIT_CWD, npm_command: command = '', npm_config_user_agent: client = '' } = process.env;
// npm also runs it when a checkout gets its own packages, which needs no release build.
const isOwnInstall =
  client.startsWith('npm/') &&
  !['pack', 'publish'].includes(command) &&
  join(realpathSync(INIT_CWD ?? root), '/').startsWith(root);

const OUTPUT = {
  addon: 'native/self-heal.node',
  cli: process.platform === 'win32' ? 'native/self-heal.exe' : 'native/self-heal',
  js: 'dist/page/agent.bundle.js',
};
const missing = Object.keys(OUTPUT).filter((part) => !existsSync(join(root, OUTPUT[part])));
if (!isOwnInstall && missing.length > 0) run(process.execPath, ['scripts/build.mjs', ...missing]);
