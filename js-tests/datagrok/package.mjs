// A Datagrok package in a temporary folder, built with webpack and tested with the real `grok test`.
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { findChromium, QUIET_ARGS } from '../../dist/chromium.js';
import { Project } from '../support/project.mjs';
import { servePlatform } from './platform.mjs';
import { toolModules } from './tools.mjs';

const webpack = promisify(createRequire(join(toolModules, 'any.js'))('webpack'));

const TYPESCRIPT_LOADER = `module.exports = function (source) {
  const options = { loader: 'ts', sourcemap: true, sourcefile: this.resourcePath };
  const { code, map } = require('esbuild').transformSync(source, options);
  this.callback(null, code, JSON.parse(map));
};`;

export class Package extends Project {
  static async create() {
    const made = new Package({
      'package.json': { name: '@datagrok/shop', version: '0.0.1' },
      'self-healing.config.json': { primarySelectorTimeoutMs: 200 },
      '.gitignore': 'node_modules\ndist\n',
    });
    fs.cpSync(fileURLToPath(new URL('fixtures', import.meta.url)), made.path('src'), { recursive: true });
    for (const name of ['datagrok-tools', '@datagrok-libraries'])
      fs.symlinkSync(join(toolModules, name), made.path('node_modules', name));
    made.platform = await servePlatform(made);
    made.write({
      'node_modules/typescript-loader.js': TYPESCRIPT_LOADER,
      'node_modules/home/.grok/config.yaml': {
        default: 'local',
        servers: { local: { url: `${made.platform.url}/api`, key: 'stand-in' } },
      },
      // The runner's launch arguments are fixed.
      'node_modules/chromium': `#!/bin/sh\nexec '${findChromium()}' ${QUIET_ARGS.join(' ')} "$@"\n`,
    });
    fs.chmodSync(made.path('node_modules/chromium'), 0o755);
    return made;
  }

  get env() {
    return {
      HOME: this.path('node_modules/home'),
      PUPPETEER_EXECUTABLE_PATH: this.path('node_modules/chromium'),
    };
  }

  /** Bundles and minifies as a package's own config does. A Node module in the bundle would be an error. */
  async build() {
    const library = { type: 'var', name: 'shop_test' };
    const stats = await webpack({
      mode: 'production',
      context: this.root,
      entry: {
        package: './src/package.ts',
        test: { filename: 'package-test.js', library, import: './src/package-test.ts' },
      },
      resolve: { extensions: ['.ts', '.js'] },
      module: { rules: [{ test: /\.ts$/, loader: this.path('node_modules/typescript-loader.js') }] },
      devtool: 'source-map',
      output: { path: this.path('dist'), library: { type: 'var', name: 'shop' } },
    });
    if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString('errors-warnings'));
  }

  /** `results` has each test's last report to the platform, by its title. */
  async grokTest(args = [], env = { NODE_OPTIONS: '--require self-heal/register' }) {
    const grok = this.path('node_modules/datagrok-tools/bin/grok.js');
    this.platform.reports.length = 0;
    const run = await this.node([grok, 'test', '--skip-build', '--skip-publish', ...args], {
      ...this.env,
      ...env,
    });
    const reports = [...this.platform.reports];
    if (reports.length === 0) throw new Error(`no test ran:\n${run.stdout}${run.stderr}`);
    return { ...run, reports, results: Object.fromEntries(reports.map((report) => [report.name, report])) };
  }
}
