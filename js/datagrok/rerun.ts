// How to run one package test again.
import type { Rerun } from '../generated/messages.js';

/** The flags of `grok test` that say where the tests run and which build they get. */
const WITH_A_VALUE = ['--host', '--package'];
const SWITCHES = ['--skip-build', '--skip-publish', '--link', '--ci-cd'];
const ONLY_THE_PAGE = ['--no-retry', '--skip-node', '--skip-playwright'];

export function rerunOf(category: string, test: string | null): Rerun {
  const kept = process.argv.flatMap((word, index, words) => {
    if (WITH_A_VALUE.includes(word)) return [`${word}=${words[index + 1]}`];
    return [...WITH_A_VALUE, ...SWITCHES].includes(word.split('=')[0]!) ? [word] : [];
  });
  const common = { runner: 'grok' as const, cwd: process.cwd() };
  return test === null
    ? { ...common, args: [...kept, ...ONLY_THE_PAGE, `--category=${category}`], titlePath: [category] }
    : { ...common, args: [...kept, ...ONLY_THE_PAGE], titlePath: [category, test] };
}
