// The oldest release of each runner and library that we can follow. An older one runs untouched.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** By the package that does the work: what users call it, and its oldest major and minor version. */
const OLDEST: Record<string, [string, number, number]> = {
  '@playwright/test': ['Playwright', 1, 51],
  'playwright-core': ['Playwright', 1, 51],
  puppeteer: ['Puppeteer', 22, 0],
  'puppeteer-core': ['Puppeteer', 22, 0],
  'jest-circus': ['Jest', 29, 0],
  'jest-jasmine2': ['jest-jasmine2', Infinity, 0],
  mocha: ['Mocha', 10, 0],
};

function manifestAround(file: string): { name?: string; version?: string } {
  const folder = dirname(file);
  if (folder === file) return {};
  const path = join(folder, 'package.json');
  // A folder inside a package may have a manifest that only sets its module type.
  const manifest = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8').trimStart()) : {};
  return manifest.name ? manifest : manifestAround(folder);
}

/** The warning for the package that holds `file`, if we cannot follow it. */
export function versionProblem(file: string): string | undefined {
  const { name = '', version = '' } = manifestAround(file);
  if (!Object.hasOwn(OLDEST, name)) return undefined;
  const [title, major, minor] = OLDEST[name]!;
  const [hasMajor = 0, hasMinor = 0] = version.split('.').map(Number);
  if (hasMajor > major || (hasMajor === major && hasMinor >= minor)) return undefined;
  const remedy =
    major === Infinity ? "Use Jest's default `testRunner`" : `Upgrade to ${major}.${minor} or later`;
  return `${title} ${version} is not supported, so nothing is recorded or healed. ${remedy}.`;
}
