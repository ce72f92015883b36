// Doing no harm, on tests that we did not write: JupyterLab's own browser tests, from its source release
// on PyPI, against a real Jupyter server on loopback. Only their import line is changed.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchOptions } from '../../dist/chromium.js';
import { checkout } from '../../js-tests/support/project.mjs';
import { CACHE } from '../corpus.mjs';
import { pythonWith } from '../python.mjs';
import { duration } from '../table.mjs';

const [RELEASE, GALATA] = ['4.6.4', '5.6.4'];
const FOLDER = join(CACHE, `jupyterlab-${RELEASE}`);
const PORT = 18_888;

/** Files that compare no screenshots, which depend on fonts, and need no network or debugger. */
const FILES = `docmanager filebrowser console file-edit notebook-max-outputs notebook-no-kernel save
  toolbars`.split(/\s+/);

function install(/** @type {string} */ python) {
  if (existsSync(join(FOLDER, 'node_modules'))) return;
  mkdirSync(FOLDER, { recursive: true });
  const options = { cwd: FOLDER, stdio: ['ignore', process.stderr, process.stderr] };
  const download = '-m pip download --quiet --no-deps --no-build-isolation --no-binary :all:'.split(' ');
  execFileSync(python, [...download, `jupyterlab==${RELEASE}`], {
    ...options,
    env: { ...process.env, SKIP_JUPYTER_BUILDER: '1' },
  });
  execFileSync(
    'tar',
    [
      'xzf',
      `jupyterlab-${RELEASE}.tar.gz`,
      '--strip-components=2',
      `jupyterlab-${RELEASE}/galata/test/jupyterlab`,
    ],
    options,
  );
  writeFileSync(join(FOLDER, 'package.json'), '{}');
  execSync(`npm install --ignore-scripts --loglevel error @jupyterlab/galata@${GALATA}`, options);
}

/** Copies, since a link would make our package load the checkout's Playwright beside Galata's. */
function installSelfHeal() {
  const target = join(FOLDER, 'node_modules/self-heal');
  rmSync(target, { recursive: true, force: true });
  for (const part of ['package.json', 'dist', 'native'])
    cpSync(join(checkout, part), join(target, part), { recursive: true });
}

function writeSetUp(/** @type {string} */ python) {
  const write = (/** @type {string} */ name, /** @type {string} */ text) =>
    writeFileSync(join(FOLDER, name), text);
  for (const name of FILES) {
    const file = `test/jupyterlab/${name}.test.ts`;
    write(
      file,
      readFileSync(join(FOLDER, file), 'utf8').replaceAll(
        "from '@jupyterlab/galata';",
        "from '../../fixture';",
      ),
    );
  }
  // Without this folder, the checkout around it would be taken for the project.
  rmSync(join(FOLDER, '.self-heal'), { recursive: true, force: true });
  mkdirSync(join(FOLDER, '.self-heal'));
  write(
    'fixture.js',
    `const galata = require('@jupyterlab/galata');
const ours = process.env.WITH_SELF_HEAL && require('self-heal/playwright');
module.exports = ours ? { ...galata, test: ours.withHealing(galata.test), expect: ours.expect } : galata;`,
  );
  write(
    'server.py',
    `from jupyterlab.galata import configure_jupyter_server
configure_jupyter_server(c)
c.ServerApp.ip, c.ServerApp.port, c.ServerApp.allow_root = "127.0.0.1", ${PORT}, True
c.LabApp.news_url, c.LabApp.extension_manager = None, "readonly"
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"`,
  );
  const baseURL = `http://127.0.0.1:${PORT}`;
  const config = {
    timeout: 120_000,
    workers: 1,
    reporter: [['json', { outputFile: 'report.json' }]],
    use: {
      baseURL,
      viewport: { width: 1024, height: 768 },
      permissions: ['clipboard-read', 'clipboard-write'],
      launchOptions: launchOptions(),
    },
    webServer: {
      command: `"${python}" -m jupyterlab --config server.py`,
      url: `${baseURL}/lab`,
      stderr: 'ignore',
    },
  };
  write('playwright.config.js', `module.exports = ${JSON.stringify(config)};`);
}

/** Each test's status and the first line of its error, by title. */
function outcomes(suite, path = []) {
  const own = (suite.specs ?? []).map(({ title, tests }) => {
    const [{ status, error }] = tests[0].results;
    return [[...path, title].join(' › '), [status, error?.message.split('\n')[0]].filter(Boolean).join(': ')];
  });
  return [...own, ...(suite.suites ?? []).flatMap((inner) => outcomes(inner, [...path, inner.title]))];
}

/** @type {(files: string[], withSelfHeal: boolean) => { outcomes: Map<string, string>, ms: number, recorded: number }} */
function run(files, withSelfHeal) {
  const env = { ...process.env, WITH_SELF_HEAL: withSelfHeal ? 'yes' : '' };
  const tests = files.map((name) => `test/jupyterlab/${name}.test.ts`);
  rmSync(join(FOLDER, 'report.json'), { force: true });
  spawnSync(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...tests], {
    cwd: FOLDER,
    env,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  const report = JSON.parse(readFileSync(join(FOLDER, 'report.json'), 'utf8'));
  if (report.errors.length > 0) throw new Error(report.errors[0].message);
  return { outcomes: new Map(outcomes(report)), ms: report.stats.duration, recorded: recordedLocators() };
}

function recordedLocators() {
  const registry = join(FOLDER, '.self-heal/registry');
  const files = existsSync(registry)
    ? readdirSync(registry, { recursive: true }).filter((name) => name.endsWith('.json'))
    : [];
  return files.flatMap((name) => JSON.parse(readFileSync(join(registry, name), 'utf8')).entries).length;
}

/** @param {import('../run.mjs').Options} options */
export default async function jupyterlab({ quick }) {
  const python = pythonWith(`jupyterlab==${RELEASE}`, 'hatchling', 'hatch-jupyter-builder');
  install(python);
  installSelfHeal();
  writeSetUp(python);
  const files = quick ? FILES.slice(0, 2) : FILES;
  const runs = {
    'Without self-heal': run(files, false),
    'First, recording run': run(files, true),
    'Later run': run(files, true),
  };
  const [plain] = Object.values(runs);
  const differing = ({ outcomes }) =>
    [...plain.outcomes.keys()].filter((title) => outcomes.get(title) !== plain.outcomes.get(title));
  const passed = ({ outcomes }) => [...outcomes.values()].filter((outcome) => outcome === 'passed').length;
  return [
    {
      title: `JupyterLab ${RELEASE}'s own browser tests, ${files.length} files`,
      columns: ['Run', 'Tests', 'Passed', 'With another outcome', 'Locators in the registry', 'Time'],
      rows: Object.entries(runs).map(([name, it]) => [
        name,
        it.outcomes.size,
        passed(it),
        differing(it).length,
        it.recorded,
        duration(it.ms),
      ]),
    },
    {
      title: 'Tests with another outcome',
      columns: ['Run', 'Test', 'Without self-heal', 'With it'],
      rows: Object.entries(runs).flatMap(([name, it]) =>
        differing(it).map((title) => [name, title, plain.outcomes.get(title), it.outcomes.get(title)]),
      ),
    },
  ];
}
