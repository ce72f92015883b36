// Gives each Playwright test a scope.
import { resolve } from 'node:path';
import { chromium, test as plainTest, type Browser, type TestInfo, type TestType } from '@playwright/test';
import { now } from '../flow/clock.js';
import { describe } from '../flow/explain.js';
import { isReplay } from '../flow/replay-plan.js';
import { enterScope, TestScope, type Host } from '../flow/scope.js';
import { beginRun, isSwitchedOff, warn } from '../flow/session.js';
import type { TestStart } from '../generated/messages.js';
import { versionProblem } from '../versions.js';
import { adoptBrowser, adoptLaunches } from './adapter.js';
import { hideOurFrames, onFailedStep, sharedTitle } from './internals.js';

/** The flags of `playwright test` that change what a test sees, and so must hold in a replay. */
const REPLAYED_FLAGS = ['--browser', '--timeout', '--tsconfig'];

const problem = isSwitchedOff() ? undefined : versionProblem(require.resolve('@playwright/test'));
const isActive = !problem && (!isSwitchedOff() || isReplay());
if (isActive) {
  hideOurFrames();
  adoptLaunches(chromium);
}
// The runner loads the specs once itself, before it starts the workers.
if (process.env.TEST_WORKER_INDEX === undefined) {
  if (problem) warn(problem);
  beginRun();
  const flags = process.argv.flatMap((word, index, words) => {
    if (REPLAYED_FLAGS.includes(word)) return [`${word}=${words[index + 1]}`];
    return REPLAYED_FLAGS.includes(word.split('=')[0]!) ? [word] : [];
  });
  process.env.SELF_HEAL_RUN_FLAGS = JSON.stringify(flags);
}

function startOf({ config, file, line, project, titlePath }: TestInfo): TestStart {
  const [spec = file, ...titles] = titlePath;
  const specFile = resolve(config.rootDir, spec);
  const args = JSON.parse(process.env.SELF_HEAL_RUN_FLAGS ?? '[]');
  return {
    // A test that another module declares has no line in its spec.
    test: {
      file: specFile,
      title: titles.join(' › '),
      line: specFile === file ? line : null,
      project: project.name,
    },
    rerun: {
      runner: 'playwright',
      cwd: process.cwd(),
      entry: config.configFile ?? null,
      args,
      titlePath: titles,
    },
  };
}

function hostOf(testInfo: TestInfo): Host {
  const started = now();
  return {
    healsEveryPage: true,
    drainsBacklog: !isReplay(),
    isMeantToFail: () => testInfo.expectedStatus === 'failed',
    timeLeft() {
      const left = testInfo.timeout - (now() - started);
      // Past the limit only hooks run, on time of their own.
      return testInfo.timeout > 0 && left > 0 ? left : undefined;
    },
    addTime(ms) {
      if (testInfo.timeout > 0 && !sharedTitle(testInfo)) testInfo.setTimeout(testInfo.timeout + ms);
    },
    announce(event, { place }) {
      testInfo.annotations.push({
        type: 'self-heal',
        description: describe(event),
        location: place ?? undefined,
      });
    },
    sharedTitle: () => sharedTitle(testInfo),
  };
}

const fixtures = {
  // A worker's browser may have started before any spec imported us.
  browser: [
    async ({ browser }: { browser: Browser }, use: (browser: Browser) => Promise<void>) => {
      adoptBrowser(browser);
      await use(browser);
    },
    { scope: 'worker', box: true, timeout: 0 },
  ],
  _selfHeal: [
    async ({}, use: () => Promise<void>, testInfo: TestInfo) => {
      const scope = TestScope.begin(startOf(testInfo), hostOf(testInfo));
      enterScope(scope);
      if (scope) onFailedStep(testInfo, () => scope.checkpoint());
      await use();
      await scope?.backlog.drain();
      const failure = testInfo.status === 'passed' && scope?.failure();
      scope?.end(testInfo.status === 'passed', testInfo.error?.message);
      if (failure) throw failure;
    },
    { auto: 'all-hooks-included', box: true, title: 'self-heal' },
  ],
};

/** The same `test`, with its own fixtures, whose locators heal. */
export function withHealing<Test extends TestType<any, any>>(test: Test): Test {
  return isActive ? (test.extend(fixtures as never) as Test) : test;
}

export const test: typeof plainTest = withHealing(plainTest);
