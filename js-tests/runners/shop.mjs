// A page that drifts on demand, and a project whose Jest or Mocha tests visit it.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { launchOptions } from '../../dist/chromium.js';
import { serveJson } from '../support/loopback.mjs';
import { checkout, Project } from '../support/project.mjs';

/** `#pay`, `#coupon`, `#help` and `#print` drift in every version but `green`, and `#print` is relabelled. */
function pageOf(version) {
  const id = (name) => `id="${version === 'green' ? name : `${name}-${version}`}"`;
  const print = `<button ${id('print')} data-testid="print">${version === 'green' ? 'Print' : 'Print it'}</button>`;
  return `<!doctype html><html lang="en"><title>Shop</title><h1>Basket</h1><output></output>
    <label>Coupon <input ${id('coupon')} name="coupon"></label>
    ${version === 'gone' ? '' : `<button ${id('pay')}>Pay now</button>`}
    <button ${id('help')}>Help</button> ${print}
    <script>onclick = ({ target }) => (document.querySelector('output').textContent = target.dataset.testid ?? target.textContent)</script>`;
}

const server = await serveJson(({ url }) => ({
  headers: { 'content-type': 'text/html; charset=utf-8' },
  body: pageOf(url.searchParams.get('version')),
}));

export const LAUNCH = JSON.stringify(launchOptions());
/** Jest would compile this checkout, since its link leads out of `node_modules`. */
export const JEST_CONFIG = { transformIgnorePatterns: ['/node_modules/', join(checkout, 'dist')] };

/** The environment in which `process.env.SHOP` is the address of that version. */
export const showing = (version) => ({ SHOP: `${server.url}/?version=${version}` });

export class Shop extends Project {
  constructor(files) {
    super({ 'self-healing.config.json': { primarySelectorTimeoutMs: 200 }, ...files });
    this.copyMocha();
  }

  /** Mocha resolves `--require` from its own folder, so a link to it would not find this project's packages. */
  copyMocha() {
    rmSync(this.path('node_modules/mocha'), { force: true });
    cpSync(join(checkout, 'node_modules/mocha'), this.path('node_modules/mocha'), { recursive: true });
  }

  /** Runs Jest. `failures` has the messages of each failed test, by its full title. */
  async jest(args, env, nodeFlags = []) {
    const report = this.path('node_modules/report.json');
    const own = ['--json', `--outputFile=${report}`, `--cacheDirectory=${this.path('node_modules/.cache')}`];
    const run = await this.node([...nodeFlags, 'node_modules/jest/bin/jest.js', ...args, ...own], env);
    const { testResults } = JSON.parse(readFileSync(report, 'utf8'));
    const broken = testResults.filter((file) => file.assertionResults.length === 0 || file.testExecError);
    const tests = testResults.flatMap((file) => file.assertionResults);
    const failed = tests.filter(({ status }) => status === 'failed');
    const failures = [
      ...broken.map((file) => [file.name, file.message]),
      ...failed.map((it) => [it.fullName, it.failureMessages.join('\n')]),
    ];
    const passed = tests.filter(({ status }) => status === 'passed').length;
    return { ...run, passed, failures: Object.fromEntries(failures) };
  }

  /** Runs Mocha, with the same result. */
  async mocha(args, env) {
    const report = this.path('node_modules/report.json');
    const own = ['--reporter=json', `--reporter-option=output=${report}`];
    const run = await this.node(['node_modules/mocha/bin/mocha.js', ...args, ...own], env);
    const { stats, failures } = JSON.parse(readFileSync(report, 'utf8'));
    const messages = failures.map(({ fullTitle, err }) => [fullTitle, `${err.message}\n${err.stack}`]);
    return { ...run, passed: stats.passes, failures: Object.fromEntries(messages) };
  }

  /** `test: selector` for each event of that kind, sorted. */
  logged(kind) {
    const events = this.events().filter((event) => event.kind === kind);
    return events.map(({ testRef, originalSelector }) => `${testRef.title}: ${originalSelector}`).sort();
  }

  /** The titles that have fingerprints. */
  recordedTitles() {
    return [...new Set(this.entries().map((entry) => entry.test))].sort();
  }
}

export const summariesIn = ({ stderr }) => stderr.match(/^self-heal: \d.*/gm) ?? [];
