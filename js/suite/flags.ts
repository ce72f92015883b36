// Picks from a runner's command line the flags that a replay needs as well.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** A runner's flags by their long names in camel case, each with its short form if it has one. */
export type Flags = Record<string, { type: 'string' | 'boolean'; short?: string }>;

const camelCase = (name: string) =>
  name.replace(/(?<=\w)-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** The config file, and the other wanted flags as `--name=value`. */
export function replayedFlags(words: string[], wanted: Flags): { entry: string | null; args: string[] } {
  // Jest and Mocha both take `--test-timeout` for `--testTimeout`.
  const args = words.map((word) => word.replace(/^--[\w-]+/, camelCase));
  const { tokens } = parseArgs({ args, options: wanted, strict: false, tokens: true });
  const flags = tokens.flatMap((token) =>
    token.kind === 'option' && Object.hasOwn(wanted, token.name) ? [token] : [],
  );
  // Jest also takes a whole config as JSON.
  const file = flags.findLast(({ name, value }) => name === 'config' && !value?.startsWith('{'));
  return {
    entry: file?.value ? resolve(file.value.replace(/^=/, '')) : null,
    args: flags
      .filter((flag) => flag !== file)
      .map(({ name, value }) => (value === undefined ? `--${name}` : `--${name}=${value.replace(/^=/, '')}`)),
  };
}
