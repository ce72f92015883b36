// Doing no harm, on tests that we did not write: JupyterLab's own browser tests, from its source release
// on PyPI, against a real Jupyter server on loopback. They are unchanged but for `init`.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entriesIn } from '../../js-tests/support/registry.mjs';
import { duration, targets } from '../table.mjs';
import { GALATA_USE, unpackSource } from '../upgrade/jupyter.mjs';
import { release } from '../upgrade/projects/jupyterlab.mjs';
import { passed, Workspace } from '../upgrade/workspace.mjs';

const RELEASE = release('4.6.4', '5.6.4');

/** Files that compare no screenshots, which depend on fonts, and need no network or debugger. */
const FILES = `docmanager filebrowser console file-edit notebook-max-outputs notebook-no-kernel save
  toolbars`.split(/\s+/);

/** @type {(root: string) => Map<string, Buffer>} */
function registryOf(root) {
  const folder = join(root, '.self-heal/registry');
  if (!existsSync(folder)) return new Map();
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [path, readFileSync(path)]));
}

const bytes = (/** @type {Map<string, Buffer>} */ registry) => Buffer.concat([...registry.values()]).length;

/** The size of the same recordings as version 1 has them: each in full, and without what version 2 adds. */
function bytesInVersion1(/** @type {Map<string, Buffer>} */ registry) {
  const added = new Set(['calls', 'effects', 'perceived', 'neighbours', 'varied', 'former', 'provisional']);
  const entries = [...registry.values()].flatMap((file) => entriesIn(String(file)));
  const active = entries.filter(({ passive }) => !passive);
  return Buffer.byteLength(JSON.stringify(active, (name, value) => (added.has(name) ? undefined : value)));
}

const kilobytes = (/** @type {number} */ count) => `${Math.round(count / 1000)} KB`;
const outcome = (test) => [test?.status, test?.error?.split('\n')[0]].filter(Boolean).join(': ');

/** @param {import('../run.mjs').Options} options */
export default async function jupyterlab({ quick, runs: count = 5 }) {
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
    return { name, ...result, registry, bytes: bytes(registry), changed: changed.length };
  };
  workspace.reset(RELEASE);
  workspace.use(RELEASE);
  workspace.selfHeal('init', '--write');
  const runs = Array.from({ length: count }, (_, index) => run(`Run ${index + 1}`));
  const failures = runs.flatMap(({ name, tests }) =>
    tests.filter(({ status }) => status !== 'passed').map((test) => ({ name, test })),
  );
  const only = [...new Set(failures.map(({ test }) => test.title))];
  workspace.use(RELEASE);
  const plain = only.length > 0 ? workspace.test({ only, env: { SELF_HEAL: 'off' } }).tests : [];
  const green = runs.filter((it) => passed(it).length === it.tests.length).length;
  const third = runs[2];
  const whole = bytesInVersion1(third.registry);
  return [
    {
      title: `JupyterLab ${RELEASE.version}'s own browser tests, ${files.length} files`,
      columns: ['Run', 'Tests', 'Passed', 'Registry', 'Registry files changed', 'Time', 'CPU time'],
      rows: runs.map((it) => [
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
        from: `${third.tests.length} tests, no \`ignore\``,
        target: 'all',
        met: green === count,
      },
      {
        measure: "The registry's size, against the same recordings in version 1",
        result: (third.bytes / whole).toFixed(2),
        from: `${kilobytes(third.bytes)}, ${kilobytes(whole)}`,
        target: 'at most a third',
        met: third.bytes > 0 && third.bytes <= whole / 3,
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
      title: 'Tests that failed',
      columns: ['Run', 'Test', 'With healing', 'Once more, with healing off'],
      rows: failures.map(({ name, test }) => [
        name,
        test.title,
        outcome(test),
        outcome(plain.find(({ title }) => title === test.title)),
      ]),
    },
  ];
}
