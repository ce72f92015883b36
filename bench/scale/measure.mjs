// Runs the generated suite whole and in shards, and measures the commands on what that leaves.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isDeepStrictEqual, promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { timed } from '../timing.mjs';
import { driftingSelectorOf, fileOf } from './suite.mjs';

const SHARDS = [0, 1, 2, 3];
const GNU_TIME = '/usr/bin/time';
const local = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const executable = local(`../../native/self-heal${process.platform === 'win32' ? '.exe' : ''}`);
const execute = promisify(execFile);

/** One size of the suite, in a temporary folder. */
export class Suite {
  /** The most memory that a command has used, or 0 where that cannot be measured. */
  peakMegabytes = 0;
  #folder = fs.mkdtempSync(join(tmpdir(), 'self-heal-scale-'));

  /** @param {number} tests */
  constructor(tests) {
    this.tests = tests;
  }

  /**
   * A fresh project, with the registry of the project `from`.
   * @param {string} name
   * @param {string} [from]
   */
  #project(name, from) {
    const root = join(this.#folder, name);
    // Set aside, since deleting thousands of files slows the next writes and would be timed with them.
    if (fs.existsSync(root))
      fs.renameSync(root, join(fs.mkdtempSync(join(this.#folder, 'used-')), 'project'));
    fs.mkdirSync(join(root, '.self-heal'), { recursive: true });
    const registry = '.self-heal/registry';
    if (from) fs.cpSync(join(this.#folder, from, registry), join(root, registry), { recursive: true });
    return root;
  }

  /** @type {(cwd: string, shard: number, shards: number, drifted: boolean) => Promise<unknown>} */
  #work = (cwd, shard, shards, drifted) => {
    const options = JSON.stringify({ tests: this.tests, shard, shards, drifted });
    return execute(process.execPath, [local('worker.mjs'), options], { cwd, maxBuffer: 1 << 26 });
  };

  /** @type {(cwd: string, args: string[]) => Promise<number>} */
  #command = (cwd, args) =>
    timed(async () => {
      if (process.platform !== 'linux' || !fs.existsSync(GNU_TIME)) return execute(executable, args, { cwd });
      const { stderr } = await execute(GNU_TIME, ['-f', '%M', executable, ...args], { cwd });
      this.peakMegabytes = Math.max(this.peakMegabytes, Number(stderr.trim().split('\n').at(-1)) / 1024);
    });

  /** @param {string} name */
  #registryOf(name) {
    const folder = join(this.#folder, name, '.self-heal/registry/tests');
    return fs.readdirSync(folder).map((file) => [file, fs.readFileSync(join(folder, file), 'utf8')]);
  }

  /** A green run with one worker, a green run in shards, and a run in shards in which each test heals once. */
  async run() {
    const greens = SHARDS.map((shard) =>
      this.#work(this.#project(`green/${shard}`), shard, SHARDS.length, false),
    );
    await Promise.all([this.#work(this.#project('whole'), 0, 1, false), ...greens]);
    await Promise.all(
      SHARDS.map((shard) =>
        this.#work(this.#project(`drifted/${shard}`, 'whole'), shard, SHARDS.length, true),
      ),
    );
    await this.#command(this.#project('merged'), ['merge', '../green']);
    const whole = this.#registryOf('whole');
    const locators = whole.reduce(
      (sum, [, text]) => sum + JSON.parse(text).tests.flatMap((test) => test.entries).length,
      0,
    );
    return { locators, isSame: isDeepStrictEqual(this.#registryOf('merged'), whole) };
  }

  /** Merges both sharded runs into an empty project. */
  timeMerge() {
    return this.#command(this.#project('merged'), ['merge', '../green', '../drifted']);
  }

  timeReport() {
    return this.#command(join(this.#folder, 'merged'), ['report']);
  }

  /** From a new process to the end of its first, empty test. */
  timeStartUp() {
    const test = JSON.stringify({ file: fileOf(0), title: 'empty' });
    const script = `require(${JSON.stringify(local('../../dist/index.js'))}).healing.test(${test}, () => {})`;
    return timed(() => execute(process.execPath, ['-e', script], { cwd: join(this.#folder, 'merged') }));
  }

  /** Opens the report in Chromium, and filters it down to the last test's healed locator. */
  async openReport() {
    const path = join(this.#folder, 'merged/.self-heal/report.html');
    const browser = await chromium.launch(launchOptions());
    try {
      const page = await browser.newPage();
      const openMs = await timed(() => page.goto(pathToFileURL(path).href, { timeout: 120_000 }));
      const cards = await page.locator('.card').count();
      const selector = driftingSelectorOf(this.tests - 1);
      const filterMs = await timed(() => page.getByRole('searchbox').fill(selector));
      const shown = await page.locator('.card:not([hidden]) summary').allTextContents();
      const filters = shown.length === 1 && shown[0].includes(selector);
      return { cards, filters, openMs, filterMs, megabytes: fs.statSync(path).size / 2 ** 20 };
    } finally {
      await browser.close();
    }
  }

  remove() {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }
}
