// Follows the events of one Jest test file.
import { types } from 'node:util';
import { enterScope, runInScope } from '../flow/scope.js';
import type { Rerun, TestRef } from '../generated/messages.js';
import { Attempt } from '../suite/attempt.js';
import {
  hooksOf,
  testsOf,
  titlesOf,
  willRun,
  type Event,
  type Hook,
  type State,
  type Test,
} from './circus.js';
import { Limit } from './limit.js';

/** A `beforeAll` belongs to the first test after it, and an `afterAll` to the last before it. */
export class Follower {
  private readonly attempts = new Map<Test, Attempt>();
  private readonly limits = new Map<Attempt, Limit>();
  private latest: Attempt | undefined;

  constructor(
    private readonly file: Omit<TestRef, 'title'>,
    private readonly rerun: Rerun,
    /** The test that the calling code belongs to, as Jest knows it. */
    private readonly callingTest: () => Test | undefined,
  ) {}

  handle(event: Event, state: State): void {
    const { name, test, hook } = event;
    switch (name) {
      case 'run_start':
        return this.separateConcurrentTests(state);
      case 'test_started':
        return enterScope(this.begin(test!).scope);
      case 'hook_start':
        return this.beginHook(hook!, state);
      case 'test_fn_start':
        return this.enter(this.attemptOf(test), new Limit(test!.timeout || state.testTimeout));
      case 'hook_failure':
      case 'test_fn_failure':
        return this.fail(event, state);
      case 'hook_success':
      case 'test_fn_success':
        return this.enter(this.attemptOf(test), undefined);
      case 'test_done':
        return this.conclude(test!);
      case 'run_finish':
        return this.end(() => true);
    }
  }

  /** What a timer that Jest sets should call. */
  hold(expire: () => void, ms: unknown): () => void {
    const attempt = this.attemptOf(this.callingTest());
    return (attempt && this.limits.get(attempt)?.hold(expire, ms)) ?? expire;
  }

  private attemptOf(test: Test | undefined): Attempt | undefined {
    return (test && this.attempts.get(test)) ?? this.latest;
  }

  private begin(test: Test): Attempt {
    this.end((attempt) => attempt.isDone);
    const rerun = { ...this.rerun, titlePath: titlesOf(test) };
    this.latest = this.attempts.get(test) ?? new Attempt(this.file, rerun, test.failing);
    this.attempts.set(test, this.latest);
    return this.latest;
  }

  private beginHook(hook: Hook, state: State): void {
    const first = hook.type === 'beforeAll' && testsOf(hook.parent).find((test) => willRun(test, state));
    if (first) this.begin(first);
    const isShared = hook.type.endsWith('All');
    if (isShared) enterScope(this.latest?.scope);
    const sharedAs = isShared ? [...titlesOf(hook.parent), hook.type] : undefined;
    this.enter(this.attemptOf(this.callingTest()), new Limit(hook.timeout || state.testTimeout, sharedAs));
  }

  private enter(attempt: Attempt | undefined, limit: Limit | undefined): void {
    if (!attempt) return;
    this.limits.get(attempt)?.release();
    if (limit) this.limits.set(attempt, limit);
    else this.limits.delete(attempt);
    attempt.enter(limit);
  }

  private fail({ test, hook, error }: Event, state: State): void {
    const attempt = this.attemptOf(test);
    const isTimeout = typeof error === 'string' && error.startsWith('Exceeded timeout');
    const reasons = isTimeout && attempt?.overdueReasons();
    attempt?.fail(reasons ? error + reasons : error);
    this.enter(attempt, undefined);
    if (!reasons) return;
    // Jest has just filed the error with each test that it fails.
    const failed = test ? [test] : hook?.type === 'beforeAll' ? testsOf(hook.parent) : undefined;
    for (const errors of failed?.map((it) => it.errors) ?? [state.unhandledErrors]) {
      const pair = errors.at(-1);
      if (Array.isArray(pair) && pair[0] === error) pair[0] = error + reasons;
    }
  }

  private conclude(test: Test): void {
    const attempt = this.attempts.get(test);
    if (!attempt) return;
    this.enter(attempt, undefined);
    const failure = test.errors.length === 0 && attempt.scope?.failure();
    if (failure) test.errors.push(failure);
    // `test.failing` is green by failing.
    if (test.errors.length > 0 || test.failing) attempt.fail(test.errors.flat()[0]);
    attempt.isDone = true;
    this.latest = attempt;
  }

  end(isOver: (attempt: Attempt) => boolean): void {
    for (const [test, attempt] of this.attempts) {
      if (!isOver(attempt)) continue;
      this.enter(attempt, undefined);
      attempt.end();
      this.attempts.delete(test);
    }
  }

  /** Tests that overlap cannot share the process's scope, so each carries its own through its calls. */
  private separateConcurrentTests({ rootDescribeBlock }: State): void {
    const concurrent = testsOf(rootDescribeBlock).filter((test) => test.concurrent);
    if (concurrent.length === 0) return;
    for (const test of concurrent) carryScope(test, () => this.begin(test));
    for (const hook of hooksOf(rootDescribeBlock)) carryScope(hook, () => this.attemptOf(this.callingTest()));
  }
}

function carryScope(owner: Test | Hook, attempt: () => Attempt | undefined): void {
  const { fn } = owner;
  // Jest drives a generator itself, and would not know one that is wrapped.
  if (!fn || types.isGeneratorFunction(fn)) return;
  // A proxy keeps the number of parameters, by which Jest knows a `done` callback.
  owner.fn = new Proxy(fn, {
    apply: (_, self, args) => runInScope(attempt()?.scope, () => Reflect.apply(fn, self, args)),
  });
}
