// `self-heal/mocha`, for `--require`: gives each test a scope, in which every page heals.
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { patch } from '../flow/patch.js';
import { fromRoot, isReplay, plan } from '../flow/replay-plan.js';
import { isActive } from '../flow/scope.js';
import { beginRun, warn } from '../flow/session.js';
import { adoptOnRequire, adoptPuppeteerModules } from '../libraries.js';
import { replayedFlags, type Flags } from '../suite/flags.js';
import { versionProblem } from '../versions.js';
import { follow } from './follow.js';

const REPLAYED_FLAGS: Flags = {
  config: { type: 'string' },
  package: { type: 'string' },
  require: { type: 'string', short: 'r' },
  file: { type: 'string' },
  ui: { type: 'string', short: 'u' },
  timeout: { type: 'string', short: 't' },
  delay: { type: 'boolean' },
};

/** The Mocha that runs, which may be a global one. */
function mochaFile(): string {
  return require.resolve('mocha', { paths: [dirname(realpathSync(process.argv[1] ?? '.')), __dirname] });
}

/** Mocha adds its config's `spec` to the files that it is given. Their root hooks may be needed, and stay. */
function keepReplayedFiles(root: Record<'suites' | 'tests', { file?: string }[]>): void {
  const isReplayed = ({ file }: { file?: string }) => !file || plan().files.includes(fromRoot(file));
  [root.suites, root.tests] = [root.suites.filter(isReplayed), root.tests.filter(isReplayed)];
}

function followRunners(): void {
  const { Runner } = require(mochaFile());
  patch(Runner.prototype, 'run', (runner, args, call) => {
    if (isReplay()) keepReplayedFiles(runner.suite);
    follow(runner, JSON.parse(process.env.SELF_HEAL_MOCHA_FLAGS ?? '{}'));
    return call(runner, args);
  });
}

if (process.env.MOCHA_WORKER_ID === undefined) {
  beginRun();
  const { entry, args } = replayedFlags(process.argv.slice(2), REPLAYED_FLAGS);
  // Mocha hands flags such as `--import` to a second Node, and takes them back under this name.
  const ofNode = process.execArgv
    .join('\0')
    .replace(/\0(?!-)/g, '=')
    .split('\0');
  const kept = ofNode
    .filter((flag) => /^--(?!inspect)/.test(flag))
    .map((flag) => `--node-option=${flag.slice(2)}`);
  process.env.SELF_HEAL_MOCHA_FLAGS = JSON.stringify({ entry, args: [...args, ...kept] });
}

/** Mocha awaits this before it loads the tests. It adds no hook. */
export async function mochaHooks(): Promise<Record<string, never>> {
  if (!isActive()) return {};
  try {
    const problem = versionProblem(mochaFile());
    if (problem) throw new Error(problem);
    followRunners();
    adoptOnRequire();
    await adoptPuppeteerModules();
  } catch (fault) {
    warn(fault);
  }
  return {};
}
