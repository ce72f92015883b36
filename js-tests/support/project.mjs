// A user's project in a temporary folder, with this checkout installed as `self-heal`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { launchOptions } from '../../dist/chromium.js';
import { inheritedEnv } from './environment.mjs';
import { entriesIn } from './registry.mjs';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
const made = [];
process.on('exit', () => {
  if (!process.env.KEEP_PROJECTS) for (const root of made) fs.rmSync(root, { recursive: true, force: true });
});

/** Playwright compiles a linked package, which it would not do under node_modules, at a second for each start. */
export const AS_INSTALLED = { external: ['**/dist/**'] };

/** The text of a Playwright config that uses this machine's Chromium. */
export function playwrightConfig({ use, ...config } = {}) {
  const whole = {
    workers: 1,
    timeout: 60_000,
    build: AS_INSTALLED,
    ...config,
    use: { launchOptions: launchOptions(), ...use },
  };
  return `export default ${JSON.stringify(whole, null, 2)};\n`;
}

function testsOf(suite) {
  const own = (suite.specs ?? []).flatMap((spec) =>
    spec.tests.map(({ results, annotations, projectName }) => {
      const last = results.at(-1);
      const error = stripVTControlCharacters(last.errors.map(({ message }) => message).join('\n'));
      return { ...last, title: spec.title, projectName, annotations, error };
    }),
  );
  return [...own, ...(suite.suites ?? []).flatMap(testsOf)];
}

export class Project {
  /** `files` maps paths to texts, or to values that are written as JSON. */
  constructor(files = {}) {
    this.root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'self-heal-')));
    made.push(this.root);
    this.write({
      'package.json': { name: 'shop', private: true },
      '.gitignore': 'node_modules\ntest-results\n',
      ...files,
    });
    fs.mkdirSync(this.path('node_modules/.bin'), { recursive: true });
    fs.symlinkSync(checkout, this.path('node_modules/self-heal'));
    fs.symlinkSync(join(checkout, 'dist/bin.js'), this.path('node_modules/.bin/self-heal'));
    for (const folder of ['node_modules', 'node_modules/.bin']) {
      for (const name of fs.readdirSync(join(checkout, folder)).filter((it) => !it.startsWith('.')))
        fs.symlinkSync(join(checkout, folder, name), this.path(folder, name));
    }
  }

  path(...parts) {
    return join(this.root, ...parts);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(
        this.path(name),
        typeof content === 'string' ? content : JSON.stringify(content, null, 2),
      );
    }
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  /** The text of every file below a folder, by its path from there. */
  files(folder) {
    const names = fs.existsSync(this.path(folder))
      ? fs.readdirSync(this.path(folder), { recursive: true })
      : [];
    const files = names.sort().filter((name) => fs.statSync(this.path(folder, name)).isFile());
    return Object.fromEntries(files.map((name) => [name, this.read(join(folder, name))]));
  }

  /** Runs Node here, without the settings of the test run that is going on. */
  async node(args, env = {}) {
    const options = {
      cwd: this.root,
      env: { ...inheritedEnv(), FORCE_COLOR: '0', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    };
    const child = spawn(process.execPath, args, options);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, stdout, stderr };
  }

  selfHeal(args, env) {
    return this.node([join(checkout, 'dist/bin.js'), ...args], env);
  }

  /** Runs `playwright test`. `tests` has each test's last result, and `test(title)` finds one. */
  async playwright(args = [], env = {}) {
    const report = this.path('node_modules/report.json');
    const cli = join(checkout, 'node_modules/@playwright/test/cli.js');
    const run = await this.node([cli, 'test', '--reporter=json,line', ...args], {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      ...env,
    });
    const tests = testsOf(JSON.parse(fs.readFileSync(report, 'utf8')));
    if (tests.length === 0) throw new Error(`no test ran:\n${run.stdout}${run.stderr}`);
    return { ...run, tests, test: (title) => tests.find((it) => it.title === title) };
  }

  events() {
    const logs = Object.entries(this.files('.self-heal/audit')).filter(([name]) => name.endsWith('.jsonl'));
    const lines = logs.flatMap(([, log]) => log.split('\n').filter(Boolean));
    return lines.map((line) => JSON.parse(line)).sort((a, b) => a.timestamp.localeCompare(b.timestamp));
  }

  cases() {
    const files = Object.entries(this.files('.self-heal/queue')).filter(([name]) => /^\w+\.json$/.test(name));
    return files.map(([, json]) => JSON.parse(json));
  }

  /** The entries of every registry file. */
  entries() {
    return Object.values(this.files('.self-heal/registry')).flatMap(entriesIn);
  }
}
