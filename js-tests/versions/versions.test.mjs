// The oldest and the newest release of each runner go from `init` to a repair, and older ones run untouched.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { describe, test } from 'node:test';
import { showing } from '../runners/shop.mjs';
import { install, shopWith, versionIn } from './installation.mjs';
import { BDD, STACKS } from './stacks.mjs';

const RUNNERS = ['@playwright/test', 'puppeteer', 'jest', 'jest-puppeteer', 'mocha'];
const at = (...versions) => RUNNERS.map((name, index) => `${name}@${versions[index] ?? 'latest'}`);
const JEST_ENVIRONMENT = 'jest-environment-node';

const SUPPORTED = {
  oldest: [
    ...at('1.51.0', '22.0.0', '29.0.0', '10.0.0', '10.0.0'),
    `${JEST_ENVIRONMENT}@29.0.0`,
    'jest-circus@29.0.0',
  ],
  newest: [...at(), 'playwright-bdd@latest'],
};

/** Each has one package that is too old, for the stack that is named. */
const UNSUPPORTED = [
  {
    packages: ['@playwright/test@1.50.1', 'puppeteer@21.11.0', 'jest@29', 'jest-puppeteer@9', 'mocha@10'],
    warnings: {
      'Playwright Test': 'Playwright 1.50.1',
      'Mocha with Playwright': 'Playwright 1.50.1',
      'Mocha with Puppeteer': 'Puppeteer 21.11.0',
      'Mocha with Puppeteer as an ES module': 'Puppeteer 21.11.0',
      'jest-puppeteer': 'Puppeteer 21.11.0',
    },
  },
  {
    packages: ['puppeteer@22', 'jest@28.1.3', 'mocha@9.2.2'],
    warnings: { 'Jest with Puppeteer': 'Jest 28.1.3', 'Mocha with Puppeteer': 'Mocha 9.2.2' },
  },
];

async function setUp(modules, { files, command, generate }) {
  const shop = shopWith(modules, files);
  assert.deepEqual(JSON.parse((await shop.selfHeal(['init', '--write', '--json'])).stdout).byHand, []);
  const run = async (version, env) => {
    if (generate) await shop.node(generate);
    const { status, stdout, stderr } = await shop.node(command, { ...showing(version), ...env });
    return { status, output: stdout + stderr };
  };
  const expect = async (status, version, pattern, env) => {
    const result = await run(version, env);
    assert.equal(result.status, status, result.output);
    assert.match(result.output, pattern);
    return result.output;
  };
  return { shop, expect };
}

const NO_WARNING = /^(?![^]*self-heal: warning)/;

async function roundTrip(modules, stack, afterRecording = () => {}) {
  const { shop, expect } = await setUp(modules, stack);
  await expect(0, 'green', NO_WARNING);
  await afterRecording(shop);
  await expect(1, 'gone', /self-heal: not healed/);
  await expect(0, 'new', /self-heal: 1 healed/);
  const { stdout, stderr } = await shop.selfHeal(['run', '--write'], showing('new'));
  assert.doesNotMatch(shop.read(stack.spec), /'#pay'/, stdout + stderr);
  await expect(0, 'new', NO_WARNING, { SELF_HEAL: 'off' });
}

async function assertFiledUnderTheFeature(shop) {
  const git = (...args) => execFileSync('git', args, { cwd: shop.root, encoding: 'utf8' });
  git('init', '--quiet');
  git('add', '.');
  git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--message=Record',
  );
  assert.equal(git('ls-files', '.self-heal/registry'), '.self-heal/registry/features/pay.feature.json\n');
  rmSync(shop.path('.features-gen'), { recursive: true });
  assert.deepEqual(JSON.parse((await shop.selfHeal(['registry', 'prune', '--json'])).stdout).entries, []);
}

for (const [age, packages] of Object.entries(SUPPORTED)) {
  describe(`the ${age} releases`, () => {
    let modules;
    const installed = async () => (modules ??= await install(packages));
    for (const [title, stack] of Object.entries(STACKS)) {
      test(`${age} ${title}`, async (context) => {
        await installed();
        context.diagnostic(RUNNERS.map((name) => `${name} ${versionIn(modules, name)}`).join(', '));
        await roundTrip(modules, stack);
      });
    }
    if (age === 'newest')
      test('playwright-bdd', async () => roundTrip(await installed(), BDD, assertFiledUnderTheFeature));
  });
}

for (const { packages, warnings } of UNSUPPORTED) {
  describe('a release that is too old gets one warning and an untouched run', () => {
    let modules;
    for (const [title, release] of Object.entries(warnings)) {
      test(`unsupported ${release} under ${title}`, async () => {
        const { shop, expect } = await setUp((modules ??= await install(packages)), STACKS[title]);
        const output = await expect(
          0,
          'green',
          new RegExp(`warning: ${release} is not supported.*Upgrade to`),
        );
        assert.equal(output.match(/self-heal:/g).length, 1, output);
        assert.deepEqual([shop.entries(), shop.events()], [[], []]);
      });
    }
  });
}
