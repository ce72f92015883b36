// The packed tarballs, installed with npm outside the checkout and with no Rust on PATH.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { PLATFORMS, thisPlatform } from '../../dist/binaries.js';
import { checkout } from '../support/project.mjs';
import { Consumer } from './consumer.mjs';

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const inCheckout = (program, args) => promisify(execFile)(program, args, { cwd: checkout });
const tarballsOf = (consumer) => readdirSync(consumer.root).filter((name) => name.endsWith('.tgz'));
const installTarballs = (consumer) =>
  consumer.install(['--offline', ...tarballsOf(consumer).map((it) => `./${it}`)]);

/** What a user writes with each optional peer. */
const USES = {
  'puppeteer-core': `import type { ElementHandle, Page } from 'puppeteer-core';
    export const found = (page: Page): Promise<ElementHandle> => healing.resolve(healing.attach(page).mainFrame(), 'a');`,
  '@playwright/test': `import { test, expect } from 'self-heal/playwright';
    test('a', async ({ page }) => expect(await healing.resolve(page, 'a')).toBeVisible());`,
};

describe('tarballs', { concurrency: 2 }, () => {
  test('a plain `npm pack` works by itself', async () => {
    const consumer = new Consumer();
    await inCheckout('npm', ['pack', '--pack-destination', consumer.root]);
    await installTarballs(consumer);
    await consumer.assertItHealsAndRepairs();
  });

  describe('of a release', { concurrency: 1 }, () => {
    const consumer = new Consumer();
    const installed = consumer.path('node_modules/self-heal');
    before(async () => {
      await inCheckout(process.execPath, ['scripts/pack.mjs', consumer.root]);
      await installTarballs(consumer);
    });

    test('heal and repair', () => consumer.assertItHealsAndRepairs());

    test('keep the binaries in a package for each platform', () => {
      const names = readdirSync(join(checkout, 'npm')).map(
        (it) => manifestIn(join(checkout, 'npm', it)).name,
      );
      assert.deepEqual(
        names,
        PLATFORMS.map((platform) => `self-heal-${platform}`),
      );
      assert.deepEqual(Object.keys(manifestIn(installed).optionalDependencies), names);
      assert.ok(!existsSync(join(installed, 'native')));
    });

    for (const [peer, use] of Object.entries(USES)) {
      test(`give types for every entry, with only ${peer} installed`, async () => {
        consumer.borrow(peer);
        const entries = Object.keys(manifestIn(installed).exports).filter((entry) =>
          /^\.\/[\w-]+$/.test(entry),
        );
        const imports = entries
          .filter((entry) => entry !== './playwright')
          .map((entry, index) => `export * as entry${index} from 'self-heal${entry.slice(1)}';`);
        const source = [`import { healing } from 'self-heal';`, ...imports, use].join('\n');
        consumer.write({ 'use.mts': source, 'use.cts': source });
        for (const [module, moduleResolution] of [
          ['node16', 'node16'],
          ['preserve', 'bundler'],
        ]) {
          const typeRoots = [join(checkout, 'node_modules/@types')];
          const compilerOptions = {
            module,
            moduleResolution,
            strict: true,
            noEmit: true,
            typeRoots,
            types: ['node'],
          };
          consumer.write({ 'tsconfig.json': { compilerOptions, files: ['use.mts', 'use.cts'] } });
          const { stdout } = await consumer.node([join(checkout, 'node_modules/typescript/bin/tsc')]);
          assert.equal(stdout, '', moduleResolution);
        }
      });
    }

    test('name a platform that has no build', async () => {
      consumer.write({ 'other.js': "Object.defineProperty(process, 'platform', { value: 'freebsd' });" });
      const { status, stderr } = await consumer.node([
        '-r',
        './other.js',
        join(installed, 'dist/bin.js'),
        'queue',
      ]);
      assert.equal(status, 1);
      assert.match(stderr, /no build for freebsd-\w+, only for darwin-arm64.*git repository/);
    });

    test('warn of a missing platform package, and leave the tests as they are', async () => {
      renameSync(consumer.path(`node_modules/self-heal-${thisPlatform()}`), consumer.path('left-out'));
      consumer.write({ 'plain.js': "it('passes', () => {}); it('passes too', () => {});" });
      consumer.borrowMocha();
      const { passed, stderr } = await consumer.mocha(['plain.js']);
      assert.equal(passed, 2);
      assert.match(
        stderr,
        /^self-heal: warning: the package self-heal-[\w-]+ is not installed.*--omit=optional`\n$/,
      );
    });
  });
});
