// One running test, as the flow sees it.
import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { AuditEvent, ScopeOptions, TestStart } from '../generated/messages.js';
import type { NativeScope } from '../native.js';
import type { CallSite } from './call-site.js';
import type { Refusal } from './explain.js';
import type { Heal } from './heals.js';
import { overseer } from './overseer.js';
import type { HeldSnapshot } from './probe.js';
import { isSwitchedOff, session, warn } from './session.js';

/** What a runner can do for the flow. */
export interface Host {
  /** The name by which the page knows the test, if the test began there. */
  name?: string;
  /** Whether pages heal without `healing.attach`. */
  healsEveryPage?: boolean;
  /** Whether the test is marked as failing. It is green by failing, perhaps on the very locator that would heal. */
  isMeantToFail?(): boolean;
  /** The time until the test's limit, if it has one. */
  timeLeft?(): number | undefined;
  /** Moves that limit. */
  addTime?(ms: number): void;
  /** Shows a heal or a refusal in the runner's own report. */
  announce?(event: AuditEvent, site: CallSite): void;
  /** A title for the look-ups of set-up that several tests share, while that runs. */
  sharedTitle?(): string | undefined;
}

const ofAsyncFlow = new AsyncLocalStorage<TestScope | undefined>();
let ofProcess: TestScope | undefined;

/** The test that the calling code belongs to, while it runs. */
export function currentScope(): TestScope | undefined {
  return [ofAsyncFlow.getStore(), ofProcess].find((scope) => scope?.isOpen);
}

/** Runs `work`, and all that it starts, as part of one test. For tests that may overlap. */
export function runInScope<Result>(scope: TestScope | undefined, work: () => Result): Result {
  return ofAsyncFlow.run(scope, work);
}

/** Makes `scope` the test of all code in this process. For runners that take one test at a time. */
export function enterScope(scope: TestScope | undefined): void {
  ofProcess = scope;
}

/** Whether tests get scopes. They do in a replay even with self-heal switched off. */
export function isActive(): boolean {
  return !isSwitchedOff() || overseer() !== undefined;
}

export class TestScope {
  readonly name: string;
  private readonly configured: ScopeOptions;
  readonly heals: Heal[] = [];
  /** The latest snapshot, which serves again until its document changes. */
  held: HeldSnapshot | undefined;
  /** Ends each look-up that was refused while its call still waits. */
  readonly waiting = new Set<() => Refusal | undefined>();
  isOpen = true;

  /** `undefined` if self-heal is off, or cannot work and has said why. */
  static begin(start: TestStart, host: Host = {}): TestScope | undefined {
    try {
      if (!isActive()) return undefined;
      const scope = new TestScope(session().begin(start), host);
      if (scope.configured.mode === 'off' && !overseer()) return undefined;
      const problem = scope.native.registryProblem();
      if (problem) warn(problem);
      overseer()?.testStarted(scope);
      return scope;
    } catch (fault) {
      warn(fault);
      return undefined;
    }
  }

  private constructor(
    readonly native: NativeScope,
    readonly host: Host,
  ) {
    this.name = host.name ?? randomUUID();
    this.configured = native.options();
  }

  get options(): ScopeOptions {
    return this.host.isMeantToFail?.() ? { ...this.configured, mode: 'off' } : this.configured;
  }

  /** Keeps typed text out of every store. */
  noteTyped(text: unknown, secret = false): void {
    this.safely(() => typeof text === 'string' && this.native.noteTyped(text, secret));
  }

  /** For a runner whose own time limit ends the test before such a call fails. */
  overdueRefusals(): Refusal[] {
    return [...this.waiting].flatMap((giveUp) => giveUp() ?? []);
  }

  /** Gives a function that drops all that is recorded from now on, for a step whose failure the test may catch. */
  checkpoint(): () => void {
    const latest = this.safely(() => this.native.latestUse());
    return () => this.safely(() => latest !== undefined && this.native.disownAfter(latest));
  }

  /** Runs a step of ours whose failure must not reach the test. */
  safely<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch (fault) {
      return this.survive(fault);
    }
  }

  /** A look-up may outlive its test, which is no fault. */
  survive(fault: unknown): undefined {
    if (this.isOpen) warn(fault);
    return undefined;
  }

  end(passed: boolean, error?: string): void {
    if (!this.isOpen) return;
    this.safely(() => overseer()?.testEnded(this, passed, error));
    this.safely(() => session().finish(this.native, passed));
    this.isOpen = false;
    this.held = undefined;
  }
}
