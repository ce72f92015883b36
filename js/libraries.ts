// Adopts Puppeteer and the Playwright library as a suite loads them, so that its pages heal with no call of ours.
import Module, { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { patch } from './flow/patch.js';
import { warn } from './flow/session.js';
import { adoptLaunches } from './playwright/adapter.js';
import { adoptLibrary } from './puppeteer/adapter.js';
import { versionProblem } from './versions.js';

/** The entry files that every way to import a library ends in. */
const ENTRIES: [RegExp, (exports: any) => void][] = [
  [/[\\/]puppeteer-core[\\/]lib[\\/].*[\\/]puppeteer-core\.js$/, adoptLibrary],
  // From version 25 it is an ES module, and `require` shows only this file of all that it loads.
  [/[\\/]puppeteer[\\/]lib[\\/]puppeteer[\\/]puppeteer\.js$/, adoptLibrary],
  [/[\\/]playwright-core[\\/]index\.js$/, (playwright) => adoptLaunches(playwright.chromium)],
];

export function isLibrary(file: string): boolean {
  return ENTRIES.some(([pattern]) => pattern.test(file));
}

/** Adopts a module that has been loaded, if it is one of the libraries. */
export function adoptModule(file: string, exports: unknown): void {
  try {
    const [, adopt] = ENTRIES.find(([pattern]) => pattern.test(file)) ?? [];
    const problem = adopt && versionProblem(file);
    if (problem) warn(problem);
    else adopt?.(exports);
  } catch (fault) {
    warn(new Error(`the pages of ${file} will not heal: ${(fault as Error).message}`));
  }
}

let isWatching = false;

/** Covers CommonJS, loaded before or after this call, and so Playwright in ES modules too. */
export function adoptOnRequire(): void {
  if (isWatching) return;
  isWatching = true;
  for (const [file, module] of Object.entries(require.cache))
    if (module?.loaded) adoptModule(file, module.exports);
  const prototype = Module.prototype as Module & { load(file: string, ...rest: unknown[]): unknown };
  const { load } = prototype;
  prototype.load = function (file, ...rest) {
    const result = load.call(this, file, ...rest);
    adoptModule(file, this.exports);
    return result;
  };
}

function resolved(request: string, from: string): string[] {
  try {
    return [createRequire(from).resolve(request)];
  } catch {
    return [];
  }
}

/** Puppeteer's ES build has classes of its own, and Node tells no one when it loads them. So it is loaded here. */
export async function adoptPuppeteerModules(): Promise<void> {
  const project = join(process.cwd(), 'package.json');
  const users = [project, ...resolved('puppeteer/package.json', project)];
  for (const manifest of users.flatMap((user) => resolved('puppeteer-core/package.json', user))) {
    const entry = join(manifest, '..', require(manifest).exports['.'].import);
    const [library, problem] = [await import(pathToFileURL(entry).href), versionProblem(entry)];
    // The suite may not use it at all, so an old one is named only once it talks to a browser.
    if (problem)
      patch(
        library.Connection?.prototype ?? {},
        'send',
        (self, args, call) => (warn(problem), call(self, args)),
      );
    else adoptModule(entry, library);
  }
}
