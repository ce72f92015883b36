// The corpus format: a folder for each screen, with before.html, after.html and cases.json.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {{ id: string, before: string, after: string | null, also: string[], action: string }} Case
 * @typedef {{ source: object, labels: string, cases: Case[] }} Labels
 * @typedef {Labels & { name: string, before: string, after: string }} Screen
 */

/** Everything that the benchmarks download or generate. Git ignores it. */
export const CACHE = fileURLToPath(new URL('.cache', import.meta.url));

/**
 * @param {string} corpus
 * @param {Screen} screen
 */
export function writeScreen(corpus, { name, before, after, ...labels }) {
  const folder = join(corpus, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'before.html'), before);
  writeFileSync(join(folder, 'after.html'), after);
  writeFileSync(join(folder, 'cases.json'), `${JSON.stringify(labels, null, 2)}\n`);
}

/**
 * @param {string} corpus
 * @returns {Screen[]}
 */
export function readScreens(corpus) {
  const names = readdirSync(corpus).filter((name) => existsSync(join(corpus, name, 'cases.json')));
  if (names.length === 0) throw new Error(`No folder in ${corpus} has a cases.json. Name a corpus folder.`);
  return names.sort().map((name) => {
    const read = (/** @type {string} */ file) => readFileSync(join(corpus, name, file), 'utf8');
    return {
      ...JSON.parse(read('cases.json')),
      name,
      before: read('before.html'),
      after: read('after.html'),
    };
  });
}
