// Datagrok's runner, test library and JS API, and webpack. They are large, so they are installed on first use.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { checkout } from '../support/project.mjs';

function install() {
  const manifest = fs.readFileSync(new URL('tools/package.json', import.meta.url));
  const version = createHash('sha256').update(manifest).digest('hex').slice(0, 8);
  const folder = join(checkout, 'node_modules/.cache', `datagrok-${version}`);
  if (fs.existsSync(folder)) return folder;
  const cwd = `${folder}.partial`;
  fs.mkdirSync(cwd, { recursive: true });
  fs.writeFileSync(join(cwd, 'package.json'), manifest);
  // Without its peer, the library finds this checkout's Playwright.
  execSync('npm install --ignore-scripts --legacy-peer-deps --prefer-offline --no-audit --no-fund', { cwd });
  fs.renameSync(cwd, folder);
  return folder;
}

export const toolModules = join(install(), 'node_modules');

/** The real JS API as one script, which sets `DG` and `grok`. */
export function bundledApi() {
  const outfile = join(toolModules, '../api.js');
  const contents = `import * as DG from 'datagrok-api/dg'; import * as grok from 'datagrok-api/grok';
    Object.assign(window, { DG, grok });`;
  if (!fs.existsSync(outfile))
    buildSync({
      stdin: { contents, resolveDir: toolModules },
      bundle: true,
      minify: true,
      outfile,
      logLevel: 'error',
    });
  return fs.readFileSync(outfile, 'utf8');
}
