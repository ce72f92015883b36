// A project with runners of its own from npm, and a copy of this checkout's package beside them.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Shop } from '../runners/shop.mjs';
import { checkout, Project } from '../support/project.mjs';

/** Installs `packages`, and gives the folder that holds them. */
export async function install(packages) {
  const store = new Project();
  rmSync(store.path('node_modules'), { recursive: true });
  const flags = ['--no-audit', '--no-fund', '--ignore-scripts', '--legacy-peer-deps'];
  await promisify(execFile)('npm', ['install', ...flags, ...packages], { cwd: store.root });
  // Through a link, self-heal would find the checkout's own runners.
  for (const name of ['package.json', 'dist'])
    cpSync(join(checkout, name), store.path('node_modules/self-heal', name), { recursive: true });
  symlinkSync(join(checkout, 'native'), store.path('node_modules/self-heal/native'));
  return store.path('node_modules');
}

export const versionIn = (modules, name) =>
  JSON.parse(readFileSync(join(modules, name, 'package.json'))).version;

/** A shop whose packages are those of one installation. */
export function shopWith(modules, files) {
  const shop = new Shop(files);
  rmSync(shop.path('node_modules'), { recursive: true });
  symlinkSync(modules, shop.path('node_modules'));
  return shop;
}
