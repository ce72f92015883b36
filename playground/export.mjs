// Writes a copy of the playground for a static host.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { flagModule, siteFiles } from './site-files.mjs';

/**
 * @param {string} folder A new or empty folder, or an earlier export.
 * @param {{ base?: string, state?: import('./site/shell/states.js').State }} [options]
 * @returns {number} How many files were written.
 */
export function exportPlayground(folder, { base = '/', state = 'off' } = {}) {
  if (!/^\/([\w.~%-]+\/)*$/.test(base)) {
    throw new Error(`"${base}" cannot be the base.\nGive a URL path between slashes, such as /playground/.`);
  }
  const inUse = existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith('.'));
  if (inUse && !existsSync(join(folder, 'tab-verdicts.js'))) {
    throw new Error(
      `${folder} holds other files.\nExport to a new or empty folder, or over an earlier export.`,
    );
  }
  const files = siteFiles('static', base)
    .set('flag.js', flagModule(state))
    .set('.github/workflows/set-flag.yml', readFileSync(new URL('set-flag.yml', import.meta.url), 'utf8'));
  for (const [name, content] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return files.size;
}
