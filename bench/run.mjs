// npm run bench -- [part…] [--quick] [--corpus FOLDER] [--no-peers] [--json]
//   mutants: [--seed TEXT] [--operators first|second] [--piece 1…10]
//   upgrade: [--project A,B] [--stage A,B]
//   jupyterlab, playwright: [--runs N]
// A part is a file in parts/ whose default export takes the options and gives tables.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { markdown } from './table.mjs';

/**
 * @typedef {{ quick: boolean, corpus: string | undefined, peers: boolean, seed: string, operators: string,
 *   piece?: string, projects?: string[], stages?: string[], runs?: number }} Options
 */

const PARTS = readdirSync(new URL('parts', import.meta.url)).map((file) => basename(file, '.mjs'));
/** These take many minutes, so they run only by name. */
const ON_REQUEST = ['jupyterlab', 'mutants', 'scale', 'upgrade'];

const { values, positionals } = parseArgs({
  options: {
    quick: { type: 'boolean' },
    corpus: { type: 'string' },
    'no-peers': { type: 'boolean' },
    seed: { type: 'string', default: 'depot' },
    operators: { type: 'string', default: 'first' },
    piece: { type: 'string' },
    project: { type: 'string' },
    stage: { type: 'string' },
    runs: { type: 'string' },
    json: { type: 'boolean' },
  },
  allowPositionals: true,
});
const unknown = positionals.find((part) => !PARTS.includes(part));
if (unknown) {
  console.error(`There is no benchmark named "${unknown}". Choose from: ${PARTS.join(', ')}.`);
  process.exit(2);
}

/** @type {Options} */
const options = {
  quick: values.quick ?? false,
  peers: !values['no-peers'],
  seed: values.seed,
  operators: values.operators,
  piece: values.piece,
  projects: values.project?.split(','),
  runs: values.runs && Number(values.runs),
  stages: values.stage?.split(','),
  corpus: values.corpus && resolve(process.env.INIT_CWD ?? '.', values.corpus),
};
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
const results = {};
if (!values.json) console.log(`${machine}${options.quick ? '; quick run, too short for figures' : ''}\n`);
for (const part of positionals.length > 0
  ? positionals
  : PARTS.filter((part) => !ON_REQUEST.includes(part))) {
  console.error(`Running ${part}…`);
  try {
    results[part] = await (await import(`./parts/${part}.mjs`)).default(options);
    if (!values.json)
      for (const table of results[part].filter(({ rows }) => rows.length > 0)) console.log(markdown(table));
  } catch (error) {
    console.error(`The ${part} benchmark failed:`, error);
    process.exitCode = 1;
  }
}
if (values.json) console.log(JSON.stringify({ machine, quick: options.quick, results }, null, 2));
