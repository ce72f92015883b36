// A project outside the checkout that installs self-heal with npm, as a user's does.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { LAUNCH, Shop, showing } from '../runners/shop.mjs';
import { inheritedEnv } from '../support/environment.mjs';
import { checkout } from '../support/project.mjs';

const SPEC = `const assert = require('node:assert');
it('pays', async () => {
  const browser = await require('puppeteer-core').launch(${LAUNCH});
  try {
    const page = await browser.newPage();
    await page.goto(process.env.SHOP);
    await page.click('#pay');
    assert.equal(await page.evaluate("document.querySelector('output').textContent"), 'Pay now');
  } finally {
    await browser.close();
  }
});
`;

const hasRust = (folder) => ['cargo', 'rustc'].some((name) => existsSync(join(folder, name)));
const PATH_WITHOUT_RUST = process.env.PATH.split(delimiter)
  .filter((folder) => !hasRust(folder))
  .join(delimiter);

export class Consumer extends Shop {
  constructor() {
    super({ 'test/pay.js': SPEC, '.mocharc.json': { require: 'self-heal/mocha', timeout: 90_000 } });
    rmSync(this.path('node_modules'), { recursive: true });
    // Node may share its folder with Rust.
    mkdirSync(this.path('.bin'));
    for (const name of readdirSync(dirname(process.execPath)).filter((it) => /^(node|npm|npx)$/.test(it)))
      symlinkSync(join(dirname(process.execPath), name), this.path('.bin', name));
    this.env = { PATH: this.path('.bin') + delimiter + PATH_WITHOUT_RUST };
  }

  /** Runs a program here with no Rust on `PATH`, and rejects if it fails. */
  run(program, args, env = {}) {
    const isOfOurNpm = (name) => /^npm_(?!config_(registry|cache))/.test(name);
    const inherited = Object.fromEntries(
      Object.entries(inheritedEnv()).filter(([name]) => !isOfOurNpm(name)),
    );
    const options = { cwd: this.root, env: { ...inherited, ...this.env, ...env }, maxBuffer: Infinity };
    return promisify(execFile)(program, args, options);
  }

  install(args, env) {
    return this.run('npm', ['install', '--no-audit', '--no-fund', ...args], env);
  }

  /** Makes exactly these of the checkout's packages available, so that none is downloaded. */
  borrow(...names) {
    for (const name of this.borrowed ?? []) rmSync(this.path('node_modules', name), { recursive: true });
    this.borrowed = names;
    for (const name of names) {
      mkdirSync(dirname(this.path('node_modules', name)), { recursive: true });
      symlinkSync(join(checkout, 'node_modules', name), this.path('node_modules', name));
    }
  }

  /** The copy of Mocha gets its dependencies inside it, where self-heal cannot lean on them. */
  borrowMocha(...others) {
    this.borrow('mocha', ...others);
    this.copyMocha();
    const nested = this.path('node_modules/mocha/node_modules');
    mkdirSync(nested, { recursive: true });
    for (const name of readdirSync(join(checkout, 'node_modules')).filter((it) => it !== 'mocha')) {
      if (!existsSync(join(nested, name)))
        symlinkSync(join(checkout, 'node_modules', name), join(nested, name));
    }
  }

  /** Asserts that the installed package heals a drifted test, and that its command repairs it. */
  async assertItHealsAndRepairs() {
    this.borrowMocha('puppeteer-core');
    const mocha = (version) => this.run('node', ['node_modules/mocha/bin/mocha.js'], showing(version));
    await mocha('green');
    assert.match((await mocha('new')).stderr, /self-heal: 1 healed/);
    const { stdout, stderr } = await this.run(
      'npx',
      ['--no', '--', 'self-heal', 'run', '--write'],
      showing('new'),
    );
    assert.doesNotMatch(this.read('test/pay.js'), /'#pay'/, stdout + stderr);
  }
}
