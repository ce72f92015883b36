// Packs a release from what `npm run build` made: `node scripts/pack.mjs <folder> [main] [platform]`.
// `platform` has this machine's binaries. `main` has all else, and every platform as an optional dependency.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PLATFORMS, thisPlatform } from '../dist/binaries.js';
import { refuse, root, run } from './shell.mjs';

/** @param {string} folder */
const manifestIn = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
const { scripts: _, devDependencies: __, puppeteer: ___, ...main } = manifestIn('.');

/** @type {Record<string, () => { manifest: { files: string[] }, from: string }>} */
const PACKAGES = {
  main() {
    const optionalDependencies = Object.fromEntries(
      PLATFORMS.map((name) => [`self-heal-${name}`, main.version]),
    );
    const files = main.files.filter((name) => name !== 'native');
    return { manifest: { ...main, files, optionalDependencies }, from: root };
  },
  platform() {
    const { version, license, repository } = main;
    const manifest = { ...manifestIn(`npm/${thisPlatform()}`), version, license, repository };
    return { manifest, from: join(root, 'native') };
  },
};

const [destination, ...wanted] = process.argv.slice(2);
if (!destination || wanted.some((name) => !Object.hasOwn(PACKAGES, name)))
  refuse('Usage: node scripts/pack.mjs <folder> [main] [platform]');

mkdirSync(destination, { recursive: true });
for (const name of wanted.length > 0 ? wanted : Object.keys(PACKAGES)) {
  const { manifest, from } = PACKAGES[name]();
  const stage = mkdtempSync(join(tmpdir(), 'self-heal-pack-'));
  process.on('exit', () => rmSync(stage, { recursive: true }));
  for (const file of manifest.files.filter((pattern) => !pattern.startsWith('!')))
    cpSync(join(from, file), join(stage, file), { recursive: true });
  for (const file of ['README.md', 'LICENSE']) cpSync(join(root, file), join(stage, file));
  writeFileSync(join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  run('npm', ['pack', stage, '--loglevel=warn', '--pack-destination', resolve(destination)]);
}
