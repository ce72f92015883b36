// The run that this process is part of. With workers, Jest's own process never loads an environment.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { beginRun, endRun, warn } from '../flow/session.js';
import type { Rerun } from '../generated/messages.js';
import { replayedFlags, type Flags } from '../suite/flags.js';
import { hasEsModules } from './modules.js';

const WITH_A_VALUE = `env testEnvironment testEnvironmentOptions preset rootDir roots projects selectProjects testMatch
  testRegex testTimeout globalSetup globalTeardown setupFiles setupFilesAfterEnv globals`;
const REPLAYED_FLAGS: Flags = {
  ...Object.fromEntries(WITH_A_VALUE.split(/\s+/).map((name) => [name, { type: 'string' }])),
  config: { type: 'string', short: 'c' },
  maxWorkers: { type: 'string', short: 'w' },
  runInBand: { type: 'boolean', short: 'i' },
  forceExit: { type: 'boolean' },
};

const isChild = /jest-worker.*processChild/.test(process.argv[1] ?? '');
const jestPid = isChild ? process.ppid : process.pid;

/** Jest tells a worker neither its command line nor its config file. Windows does not either. */
function commandLine(): string[] {
  if (isMainThread && !isChild) return process.argv.slice(2);
  if (process.platform === 'win32') return [];
  const words =
    process.platform === 'linux'
      ? readFileSync(`/proc/${jestPid}/cmdline`, 'utf8').split('\0')
      : execFileSync('ps', ['-ww', '-o', 'args=', '-p', `${jestPid}`], { encoding: 'utf8' }).split(/\s+/);
  return words.slice(1);
}

/** Workers agree on the run's name, and the one that removes its folder prints the summary. They end together. */
function joinWorkers(seed: number | undefined): void {
  const runId = createHash('sha256').update(`${hostname()} ${jestPid} ${seed}`).digest('hex').slice(0, 32);
  const token = join(tmpdir(), `self-heal-run-${runId}`);
  beginRun(runId, () => (rmdirSync(token), true));
  mkdirSync(token, { recursive: true });
  // A worker stops listening when Jest is done with it, and is killed if a test has left anything open.
  process.on(
    'removeListener',
    (event) => event === 'message' && process.listenerCount(event) === 0 && endRun(),
  );
}

let rerun: Rerun | undefined;

/** Joins the run, once, and says how to start it again. Jest draws a `seed` for each run. */
export function joinRun(seed: number | undefined): Rerun {
  if (rerun) return rerun;
  rerun = { runner: 'jest', cwd: process.cwd() };
  try {
    if (isChild || !isMainThread) joinWorkers(seed);
    else beginRun();
    const { entry, args } = replayedFlags(commandLine(), REPLAYED_FLAGS);
    Object.assign(rerun, { entry, args: hasEsModules ? [...args, '--experimental-vm-modules'] : args });
  } catch (fault) {
    warn(fault);
  }
  return rerun;
}
