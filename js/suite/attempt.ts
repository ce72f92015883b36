// One run of one test under Jest or Mocha, with the hooks around it.
import { now } from '../flow/clock.js';
import { describe } from '../flow/explain.js';
import { TestScope, type Host } from '../flow/scope.js';
import type { Rerun, TestRef } from '../generated/messages.js';

/** A hook or the test's body. Each has a time limit of its own. */
export interface Step {
  /** In ms from the step's start, with all that was added; 0 for none. */
  limit(): number;
  extend(ms: number): void;
  /** For a hook that several tests share: the titles of its groups, then its kind. */
  sharedAs?: string[];
}

export class Attempt {
  readonly scope: TestScope | undefined;
  /** Whether the runner has given its verdict. Hooks that clean up may still follow. */
  isDone = false;
  private failure: string | undefined;
  private running: { step: Step; started: number } | undefined;

  constructor(test: Omit<TestRef, 'title'>, rerun: Rerun & { titlePath: string[] }, isMeantToFail = false) {
    const host: Host = {
      healsEveryPage: true,
      isMeantToFail: () => isMeantToFail,
      timeLeft: () => {
        const { step, started = 0 } = this.running ?? {};
        return step?.limit() ? Math.max(step.limit() - (now() - started), 0) : undefined;
      },
      addTime: (ms) => this.running?.step.extend(ms),
      sharedTitle: () => this.running?.step.sharedAs && `(${this.running.step.sharedAs.join(' › ')})`,
    };
    this.scope = TestScope.begin({ test: { ...test, title: rerun.titlePath.join(' › ') }, rerun }, host);
  }

  /** Starts a step's clock, or stops the clock. */
  enter(step: Step | undefined): void {
    this.running = step && { step, started: now() };
  }

  fail(error: unknown): void {
    this.failure ??= (error as Error | undefined)?.message ?? (typeof error === 'string' ? error : 'failed');
  }

  /** Lines that say why look-ups that are still waiting were not healed. For the runner's own timeout error. */
  overdueReasons(): string {
    return (this.scope?.overdueRefusals() ?? [])
      .map((refusal) => `\nself-heal: ${describe(refusal)}`)
      .join('');
  }

  end(): void {
    this.scope?.end(this.isDone && this.failure === undefined, this.failure);
  }
}
