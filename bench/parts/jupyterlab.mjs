// Doing no harm, on tests that we did not write: JupyterLab's own browser tests, from its source release
// on PyPI, against a real Jupyter server on loopback. They are unchanged but for `init`.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { duration, targets } from '../table.mjs';
import { GALATA_USE, unpackSource } from '../upgrade/jupyter.mjs';
import { release } from '../upgrade/projects/jupyterlab.mjs';
import { passed, Workspace } from '../upgrade/workspace.mjs';

const RELEASE = release('4.6.4', '5.6.4');

/** Files that compare no screenshots, which depend on fonts, and need no network or debugger. */
const FILES = `docmanager filebrowser console file-edit notebook-max-outputs notebook-no-kernel save
  toolbars`.split(/\s+/);

/** The size of the registry that self-heal 0.1.0 records for these tests. */
const RELEASED_BYTES = 0;

/** @type {(root: string) => Map<string, Buffer>} */
function registryOf(root) {
  const folder = join(root, '.self-heal/registry');
  if (!existsSync(folder)) return new Map();
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [path, readFileSync(path)]));
}

const bytes = (/** @type {Map<string, Buffer>} */ registry) => Buffer.concat([...registry.values()]).length;
const kilobytes = (/** @type {number} */ count) => `${Math.round(count / 1000)} KB`;
const outcome = (test) => [test?.status, test?.error?.split('\n')[0]].filter(Boolean).join(': ');

/** @param {import('../run.mjs').Options} options */
export default async function jupyterlab({ quick, runs: count = 3 }) {
  if (!(count >= 3)) throw new Error('--runs takes a number, 3 or more.');
  const files = quick ? FILES.slice(0, 2) : FILES;
  const workspace = new Workspace({
    name: 'no-harm',
    port: 18_888,
    unpackTests: (target) => unpackSource(`jupyterlab==${RELEASE.version}`, 'galata/test/jupyterlab', target),
    config: { testMatch: files.map((name) => `${name}.test.ts`), use: GALATA_USE },
  });
  const run = (/** @type {string} */ name) => {
    console.error(`${name}…`);
    const before = registryOf(workspace.root);
    workspace.use(RELEASE);
    const result = workspace.test();
    const registry = registryOf(workspace.root);
    const paths = [...new Set([...before.keys(), ...registry.keys()])];
    const changed = paths.filter((path) => String(before.get(path)) !== String(registry.get(path)));
    workspace.commit(name);
    return { name, ...result, bytes: bytes(registry), changed: changed.length };
  };
  workspace.reset(RELEASE);
  const plain = run('Without self-heal');
  workspace.selfHeal('init', '--write');
  const ours = Array.from({ length: count }, (_, index) => run(`Run ${index + 1} with self-heal`));
  const differences = ours.flatMap(({ name, tests }) =>
    plain.tests
      .map((test) => [name, test.title, outcome(test), outcome(tests.find((it) => it.title === test.title))])
      .filter(([, , without, withIt]) => without !== withIt),
  );
  const green = ours.filter((it) => passed(it).length === plain.tests.length).length;
  const third = ours[2];
  return [
    {
      title: `JupyterLab ${RELEASE.version}'s own browser tests, ${files.length} files`,
      columns: ['Run', 'Tests', 'Passed', 'Registry', 'Registry files changed', 'Time', 'CPU time'],
      rows: [plain, ...ours].map((it) => [
        it.name,
        it.tests.length,
        passed(it).length,
        kilobytes(it.bytes),
        it.changed,
        duration(it.cost.wallMs),
        duration(it.cost.cpuMs),
      ]),
    },
    targets('Targets', [
      {
        measure: 'Runs in which every test passes',
        result: `${green} of ${count}`,
        from: `${plain.tests.length} tests, no \`ignore\``,
        target: 'all',
        met: green === count,
      },
      {
        measure: "The registry's size, against that of 0.1.0",
        result: (third.bytes / RELEASED_BYTES).toFixed(2),
        from: `${kilobytes(third.bytes)}, ${kilobytes(RELEASED_BYTES)}`,
        target: 'at most a third',
        met: !quick && third.bytes > 0 && third.bytes <= RELEASED_BYTES / 3,
      },
      {
        measure: 'Registry files that the third run changes',
        result: String(third.changed),
        from: 'their bytes',
        target: 'none',
        met: third.changed === 0,
      },
    ]),
    {
      title: 'Tests with another outcome',
      columns: ['Run', 'Test', 'Without self-heal', 'With it'],
      rows: differences,
    },
  ];
}
