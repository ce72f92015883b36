// Under Yarn Plug'n'Play there is no node_modules: packages are zip files that a preloaded script finds.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { showing } from '../runners/shop.mjs';
import { checkout, Project } from '../support/project.mjs';
import { install } from './installation.mjs';
import { STACKS } from './stacks.mjs';

const npm = (...args) => execFileSync('npm', args, { cwd: checkout, encoding: 'utf8' }).trim();

test("a packed self-heal goes from `init` to a repair under Yarn Plug'n'Play", async () => {
  const { spec, files } = STACKS['Playwright Test'];
  const program = join(await install(['@yarnpkg/cli-dist@4']), '.bin/yarn');
  const settings = {
    npmRegistryServer: npm('config', 'get', 'registry'),
    enableGlobalCache: false,
    enableMirror: false,
    enableTelemetry: false,
    // Playwright registers an ES module hook from its own zip file.
    pnpEnableEsmLoader: true,
  };
  const project = new Project({ ...files, '.yarnrc.yml': settings, 'yarn.lock': '' });
  rmSync(project.path('node_modules'), { recursive: true });
  const yarn = async (args, env) => {
    const { status, stdout, stderr } = await project.node([program, ...args], env);
    assert.equal(status, 0, stdout + stderr);
    return stdout + stderr;
  };
  const tarball = npm('pack', '--loglevel=warn', '--pack-destination', project.root).split('\n').at(-1);
  await yarn(['add', '--dev', '@playwright/test', `self-heal@./${tarball}`]);
  assert.ok(!existsSync(project.path('node_modules')));

  await yarn(['self-heal', 'init', '--write']);
  await yarn(['playwright', 'test'], showing('green'));
  assert.match(await yarn(['playwright', 'test'], showing('new')), /self-heal: 1 healed/);
  const output = await yarn(['self-heal', 'run', '--write'], showing('new'));
  assert.doesNotMatch(project.read(spec), /'#pay'/, output);
  await yarn(['playwright', 'test'], { ...showing('new'), SELF_HEAL: 'off' });
});
