// Builds the addon and the command into native/, and the JavaScript into dist/.
// Name parts to build only those (addon, cli, js); --debug skips optimisation.
import { chmodSync, copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { refuse, root, run } from './shell.mjs';

const { values, positionals } = parseArgs({
  options: { debug: { type: 'boolean' } },
  allowPositionals: true,
});
const PARTS = ['addon', 'cli', 'js'];
const parts = positionals.length > 0 ? positionals : PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown !== undefined) refuse(`"${unknown}" is no part. Use any of: ${PARTS.join(', ')}`);

const library = { win32: 'self_heal_addon.dll', darwin: 'libself_heal_addon.dylib' }[process.platform];
const executable = process.platform === 'win32' ? 'self-heal.exe' : 'self-heal';
const NATIVE_PARTS = {
  addon: { cargoArgs: ['--lib'], built: library ?? 'libself_heal_addon.so', shipped: 'self-heal.node' },
  cli: { cargoArgs: ['--bins'], built: executable, shipped: executable },
};

function buildNative() {
  const wanted = parts.flatMap((part) => NATIVE_PARTS[part] ?? []);
  if (wanted.length === 0) return;
  const profile = values.debug ? [] : ['--release'];
  run('cargo', ['build', '--workspace', ...profile, ...wanted.flatMap((part) => part.cargoArgs)]);
  const output = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', values.debug ? 'debug' : 'release');
  mkdirSync(join(root, 'native'), { recursive: true });
  for (const { built, shipped } of wanted) {
    // Writing into a file that a process has loaded would crash that process.
    rmSync(join(root, 'native', shipped), { force: true });
    copyFileSync(join(output, built), join(root, 'native', shipped));
  }
}

async function buildJs() {
  const { writeTypes } = await import('./types.mjs');
  await writeTypes();
  // The output of a source that has moved would otherwise be packed.
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  run('npx', ['tsc']);
  chmodSync(join(root, 'dist/bin.js'), 0o755);
  const { build } = await import('esbuild');
  await build({
    entryPoints: ['agent', 'watcher', 'package-tests'].map((name) => join(root, `js/page/${name}.ts`)),
    outdir: join(root, 'dist/page'),
    entryNames: '[name].bundle',
    bundle: true,
    minify: true,
    target: 'es2020',
  });
  await build({
    entryPoints: [join(root, 'js/page/collector.ts')],
    outfile: join(root, 'dist/page/collector.bundle.js'),
    bundle: true,
    globalName: 'selfHealCollector',
    target: 'es2020',
  });
}

if (!existsSync(join(root, 'node_modules/typescript')))
  run('npm', ['ci', '--include=dev', '--ignore-scripts']);
buildNative();
if (parts.includes('js')) await buildJs();
