// Follows the events of one Mocha run.
import type { EventEmitter } from 'node:events';
import { enterScope } from '../flow/scope.js';
import type { Rerun } from '../generated/messages.js';
import { Attempt, type Step } from '../suite/attempt.js';

interface Suite {
  titlePath(): string[];
  eachTest(visit: (test: Runnable) => void): void;
}

/** A test or a hook. */
interface Runnable {
  type: 'test' | 'hook';
  title: string;
  file?: string;
  parent: Suite;
  titlePath(): string[];
  isPending(): boolean;
  timeout(ms?: number): number;
  clearTimeout(): void;
  run(done: (error?: unknown) => void): void;
}

interface Runner extends EventEmitter {
  /** How many of the tests that `eachTest` gives pass `--grep`. */
  grepTotal(suite: Pick<Suite, 'eachTest'>): number;
}

function firstToRun(runner: Runner, suite: Suite): Runnable | undefined {
  let first: Runnable | undefined;
  suite.eachTest((test) => {
    if (!first && !test.isPending() && runner.grepTotal({ eachTest: (visit) => visit(test) }) > 0)
      first = test;
  });
  return first;
}

/** The test that is running. A `before` belongs to the first test after it, and an `after` to the last before it. */
class Follower {
  private current: { test: Runnable; attempt: Attempt } | undefined;
  private added: { to: Runnable; ms: number } | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly flags: Pick<Rerun, 'entry' | 'args'>,
  ) {}

  /** A retry is a copy of its test, and so gets an attempt of its own. */
  begin(test: Runnable | undefined): void {
    if (test && test !== this.current?.test) {
      this.end();
      const rerun = {
        ...this.flags,
        runner: 'mocha' as const,
        cwd: process.cwd(),
        titlePath: test.titlePath(),
      };
      this.current = { test, attempt: new Attempt({ file: test.file ?? process.argv[1] ?? '' }, rerun) };
      const [{ scope }, { run }] = [this.current.attempt, test];
      enterScope(scope);
      test.run = (done) => run.call(test, (error) => done(error ?? scope?.failure()));
    }
    this.enter(test);
  }

  beginHook(hook: Runnable): void {
    const shared = /^"(before|after) all"/.exec(hook.title)?.[1];
    if (shared === 'before') this.begin(firstToRun(this.runner, hook.parent));
    this.enter(hook, shared ? [...hook.parent.titlePath(), shared] : undefined);
  }

  /** No event tells that a test's body starts. It does so when the last hook before it ends. */
  endHook(): void {
    this.enter(this.current?.test);
  }

  private enter(runnable: Runnable | undefined, sharedAs?: string[]): void {
    this.takeBackTime();
    const step: Step | undefined = runnable && {
      sharedAs,
      limit: () => runnable.timeout(),
      extend: (ms) => {
        if (runnable.timeout() === 0) return;
        runnable.timeout(runnable.timeout() + ms);
        this.added = { to: runnable, ms: (this.added?.ms ?? 0) + ms };
      },
    };
    this.current?.attempt.enter(step);
  }

  /** A hook runs again for the next test. Setting its limit starts its timer, which must not outlive it. */
  private takeBackTime(): void {
    const { to, ms = 0 } = this.added ?? {};
    this.added = undefined;
    if (to?.type !== 'hook' || to.timeout() <= ms) return;
    to.timeout(to.timeout() - ms);
    to.clearTimeout();
  }

  pass(): void {
    if (this.current) this.current.attempt.isDone = true;
  }

  fail(error: Error & { code?: string }): void {
    const attempt = this.current?.attempt;
    const reasons = error?.code === 'ERR_MOCHA_TIMEOUT' && attempt?.overdueReasons();
    if (reasons) {
      const message = error.message + reasons;
      Object.assign(error, { stack: error.stack?.replace(error.message, () => message), message });
    }
    attempt?.fail(error);
  }

  end(): void {
    this.takeBackTime();
    this.current?.attempt.end();
    this.current = undefined;
  }
}

export function follow(runner: Runner, flags: Pick<Rerun, 'entry' | 'args'>): void {
  const follower = new Follower(runner, flags);
  // Ahead of the reporter, which must see our reason in an error.
  runner
    .prependListener('hook', (hook) => follower.beginHook(hook))
    .prependListener('hook end', () => follower.endHook())
    .prependListener('test', (test) => follower.begin(test))
    .prependListener('pass', () => follower.pass())
    .prependListener('retry', (_, error) => follower.fail(error))
    .prependListener('fail', (_, error) => follower.fail(error))
    .prependListener('end', () => follower.end());
}
