// A real project's tests in a git repository of their own, with self-heal installed as a user has it.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { launchOptions } from '../../dist/chromium.js';
import { checkout } from '../../js-tests/support/project.mjs';
import { CACHE } from '../corpus.mjs';
import { run } from './command.mjs';

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {Record<string, string>} dependencies what the tests need from npm, beside Playwright
 * @property {(folder: string, port: number) => object} server gives Playwright's `webServer`; it may keep files in `folder`
 *
 * @typedef {object} Suite
 * @property {string} name
 * @property {number} port
 * @property {(target: string) => void} unpackTests
 * @property {object} config the part of Playwright's config that is the project's own
 * @property {string} [keep] a pattern for the titles of the tests to run
 * @property {string} [leaveOut] one for those not to run
 *
 * @typedef {{ title: string, status: string, ms: number, error?: string, events: string[] }} TestResult
 * @typedef {{ tests: TestResult[], cost: import('./command.mjs').Cost }} SuiteResult
 */

const manifest = JSON.parse(
  readFileSync(join(checkout, 'node_modules/@playwright/test/package.json'), 'utf8'),
);
const WATCHER = fileURLToPath(new URL('watch-selectors.cjs', import.meta.url));
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const COPY = { recursive: true, preserveTimestamps: true };
const remove = (/** @type {string} */ path) => rmSync(path, { recursive: true, force: true });

/** @returns {TestResult[]} */
function testsOf(group, path = []) {
  const own = (group.specs ?? []).map(({ title, tests }) => {
    const [{ status, duration, error, annotations }] = tests[0].results;
    const message = error?.message && stripVTControlCharacters(error.message);
    const events = annotations.filter(({ type }) => type === 'self-heal').map((it) => it.description);
    return { title: [...path, title].join(' › '), status, ms: duration, error: message, events };
  });
  return [...own, ...(group.suites ?? []).flatMap((inner) => testsOf(inner, [...path, inner.title]))];
}

/** @type {(result: SuiteResult) => string[]} */
export const passed = ({ tests }) =>
  tests.filter(({ status }) => status === 'passed').map(({ title }) => title);

/** @type {(result: SuiteResult) => string[]} */
export const failed = ({ tests }) =>
  tests.filter(({ status }) => status !== 'passed').map(({ title }) => title);

export class Workspace {
  #suite;
  #env = {};

  /** @param {Suite} suite */
  constructor(suite) {
    this.#suite = suite;
    this.folder = join(CACHE, 'suites', suite.name);
    this.root = join(this.folder, 'project');
    mkdirSync(this.root, { recursive: true });
  }

  /** Keeps the project's files, so that a later stage can start from them again and again. */
  save(/** @type {string} */ name) {
    const saved = join(this.folder, 'saved', name);
    remove(saved);
    for (const entry of this.#entries()) cpSync(join(this.root, entry), join(saved, entry), COPY);
  }

  restore(/** @type {string} */ name) {
    for (const entry of this.#entries()) remove(join(this.root, entry));
    cpSync(join(this.folder, 'saved', name), this.root, COPY);
  }

  #entries() {
    return readdirSync(this.root).filter((entry) => entry !== 'node_modules');
  }

  /** Starts from the maintainers' tests, as they released them. */
  reset(/** @type {Release} */ release) {
    const released = join(this.folder, 'saved/released');
    if (!existsSync(released)) {
      const unpacking = `${released}.part`;
      remove(unpacking);
      mkdirSync(unpacking, { recursive: true });
      this.#suite.unpackTests(unpacking);
      renameSync(unpacking, released);
    }
    this.restore('released');
    const devDependencies = { ...release.dependencies, [manifest.name]: manifest.version };
    writeFileSync(join(this.root, 'package.json'), JSON.stringify({ private: true, devDependencies }));
    writeFileSync(join(this.root, '.gitignore'), 'node_modules\ntest-results\n.nyc_output\n');
    writeFileSync(join(this.root, 'playwright.config.js'), this.#config());
    this.#git('init', '--quiet');
    this.commit('Add the tests');
  }

  #config() {
    const { config, port, keep, leaveOut } = this.#suite;
    const baseURL = `http://127.0.0.1:${port}`;
    const { executablePath, args } = launchOptions();
    const fixed = {
      workers: 1,
      timeout: 120_000,
      ...config,
      use: { baseURL, launchOptions: { executablePath, args: [...args, LOOPBACK_ONLY] }, ...config.use },
    };
    return `if (process.env.WATCHER) require(process.env.WATCHER)(require('@playwright/test'));
module.exports = {
  ...${JSON.stringify(fixed)},
  grep: /${keep ?? '.'}/,
  grepInvert: ${leaveOut ? `/${leaveOut}/` : 'undefined'},
  webServer: { ...JSON.parse(process.env.SERVER), port: ${port}, timeout: 120000, stderr: 'ignore' },
};
`;
  }

  /** Serves this release from now on, and installs what its tests need. */
  use(/** @type {Release} */ { version, dependencies, server }) {
    const modules = join(this.root, 'node_modules');
    const folderOf = (/** @type {string} */ name) => join(this.folder, 'releases', name);
    // Moved, since a link would give Galata's helpers another path in each release.
    if (existsSync(modules))
      renameSync(modules, join(folderOf(readFileSync(join(modules, '.release'), 'utf8')), 'node_modules'));
    const cwd = folderOf(version);
    if (!existsSync(join(cwd, 'node_modules/.release'))) {
      mkdirSync(cwd, { recursive: true });
      const all = { ...dependencies, [manifest.name]: manifest.version };
      writeFileSync(join(cwd, 'package.json'), JSON.stringify({ dependencies: all }));
      run(['npm', 'install', '--ignore-scripts', '--loglevel', 'error'], { cwd });
      writeFileSync(join(cwd, 'node_modules/.release'), version);
    }
    renameSync(join(cwd, 'node_modules'), modules);
    // Copied, since a link would load the checkout's Playwright beside the project's.
    remove(join(modules, 'self-heal'));
    for (const part of ['package.json', 'dist', 'native'])
      cpSync(join(checkout, part), join(modules, 'self-heal', part), COPY);
    this.#env = { SERVER: JSON.stringify(server(cwd, this.#suite.port)) };
  }

  #git(/** @type {string[]} */ ...args) {
    const author = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
    return run(['git', ...author, ...args], { cwd: this.root }).output;
  }

  commit(/** @type {string} */ subject) {
    this.#git('add', '--all');
    this.#git('commit', '--quiet', '--allow-empty', '--no-verify', '--no-gpg-sign', '--message', subject);
  }

  /** Runs a command of self-heal, and gives what it prints with `--json`. */
  selfHeal(/** @type {string[]} */ ...args) {
    const { output, cost } = run(
      [process.execPath, 'node_modules/self-heal/dist/bin.js', ...args, '--json'],
      {
        cwd: this.root,
        env: this.#env,
      },
    );
    return { ...JSON.parse(output), cost };
  }

  /**
   * @param {{ only?: string[], env?: object, watch?: object }} options `only` has titles, and `watch` is for watch-selectors.cjs
   * @returns {SuiteResult}
   */
  test({ only, env, watch } = {}) {
    if (only?.length === 0) return { tests: [], cost: { wallMs: 0, cpuMs: 0 } };
    const list = join(this.folder, 'only.txt');
    if (only) writeFileSync(list, only.join('\n'));
    const args = only ? ['--test-list', list] : [];
    const file = join(this.folder, 'report.json');
    remove(file);
    const playwright = [process.execPath, 'node_modules/@playwright/test/cli.js'];
    const { cost } = run([...playwright, 'test', '--reporter=list,json', ...args], {
      cwd: this.root,
      env: {
        ...this.#env,
        ...env,
        ...(watch && { WATCHER, WATCH: JSON.stringify(watch) }),
        PLAYWRIGHT_JSON_OUTPUT_FILE: file,
      },
      isTestRun: true,
    });
    const report = JSON.parse(readFileSync(file, 'utf8'));
    if (report.errors.length > 0) throw new Error(report.errors[0].message);
    return { tests: testsOf(report).filter(({ status }) => status !== 'skipped'), cost };
  }
}
