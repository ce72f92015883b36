// A user's project with one file for each test, and a server that shows each test a page of its own.
import { readFileSync, rmSync } from 'node:fs';
import { launchOptions } from '../../dist/chromium.js';
import { Project } from '../../js-tests/support/project.mjs';
import { servePages } from './pages.mjs';

/**
 * @import { Test } from './tests.mjs'
 * @typedef {Test & { error: string | null, events: object[] }} Result
 * @typedef {{ lanes: number, timeout: number, enough?: number }} Pace
 *   Once `enough` tests of a group have failed, the rest of it is left out.
 */

/** @param {Test} test */
const sourceOf = ({ body }) => `export default async (page, expect) => {\n  ${body}\n};\n`;
/** @param {Test} test */
const fileOf = ({ title }) => `tests/${title}.mjs`;

export class Suite extends Project {
  #server;
  /** Whether pages have their regressions and renames. */
  isChanged = false;

  /** @param {Test[]} tests */
  static async of(tests) {
    const suite = new Suite({
      'runner.mjs': readFileSync(new URL('runner.mjs', import.meta.url), 'utf8'),
      'self-healing.config.json': { primarySelectorTimeoutMs: 300 },
    });
    suite.#server = await servePages(tests, () => suite.isChanged);
    return suite;
  }

  /** Makes these the project's only tests, as they were first written. @param {Test[]} tests */
  setTests(tests) {
    rmSync(this.path('tests'), { recursive: true, force: true });
    this.write(Object.fromEntries(tests.map((test) => [fileOf(test), sourceOf(test)])));
  }

  /** @type {(tests: (Test & { timeout?: number })[], pace: Pace, isPlain: boolean) => void} */
  #plan(tests, pace, isPlain) {
    const runs = tests.map(({ title, group, timeout = pace.timeout }) => ({ title, group, timeout }));
    const plan = { runs, url: this.#server.url, ...pace, launch: launchOptions(), isPlain };
    this.write({ 'node_modules/plan.json': plan });
  }

  /** @type {(tests: Test[], mode: 'off' | 'heal' | 'frozen', pace: Pace) => Promise<Result[]>} */
  async run(tests, mode, pace) {
    if (tests.length === 0) return [];
    this.#plan(tests, pace, mode === 'off');
    const earlier = new Set(this.events().map(({ eventId }) => eventId));
    const { status, stderr } = await this.node(['runner.mjs'], { SELF_HEAL: mode });
    if (status !== 0 || stderr.includes('self-heal: warning'))
      throw new Error(`The tests did not run:\n${stderr}`);
    const errors = JSON.parse(this.read('node_modules/errors.json'));
    const events = this.events().filter(({ eventId }) => !earlier.has(eventId));
    return tests
      .filter(({ title }) => title in errors)
      .map((test) => ({
        ...test,
        error: errors[test.title],
        events: events.filter(({ testRef }) => testRef.title === test.title),
      }));
  }

  /**
   * Runs `self-heal run --write` on the whole queue, and gives the tests that it changed. A test's own timeout wins.
   * @type {(tests: (Test & { timeout?: number })[], pace: Pace) => Promise<(Test & { source: string })[]>}
   */
  async repair(tests, pace) {
    this.#plan(tests, pace, false);
    const { status, stderr } = await this.selfHeal(['run', '--write']);
    if (status !== 0) throw new Error(`\`run --write\` failed:\n${stderr}`);
    return tests
      .map((test) => ({ ...test, source: this.read(fileOf(test)) }))
      .filter((test) => test.source !== sourceOf(test));
  }

  close() {
    return this.#server.close();
  }
}
