// One running test, as the flow sees it.
import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { AuditEvent, Candidate, Link, ScopeOptions, StandIn, TestStart } from '../generated/messages.js';
import type { NativeScope } from '../native.js';
import type { AgentOptions } from '../page/messages.js';
import { Backlog } from './backlog.js';
import type { CallSite } from './call-site.js';
import type { LocatorCall } from './call.js';
import { Delays } from './delays.js';
import { isReplay, note, plan } from './replay-plan.js';
import { isSwitchedOff, session, warn } from './session.js';

export type Refusal = AuditEvent & { candidates: Candidate[] };

/** A selector that stands in for another until the test ends or the page changes. */
export interface Heal {
  root: object;
  /** The element handle inside which its stand-ins are known to fit. */
  handle: object | undefined;
  page: string;
  caseId: string;
  /** The chain that missed, as the test wrote it. */
  chain: Link[];
  brokenLink: number;
  /** The one in use, then others for the same element. */
  standIns: StandIn[];
  /** The DOM node that it found. */
  element: string;
  isList: boolean;
  /** Whether its stand-ins may match several elements, of which the call takes the first. */
  takesFirst: boolean;
  /** Whether each step through it must have its recorded effect. */
  isHeld: boolean;
}

export interface HeldSnapshot {
  name: string;
  text: string;
  screenshot?: Uint8Array;
}

/** The latest step, while its effect is being collected. */
export interface FollowedStep {
  /** Takes in what has happened by the end of a check, beside what the check still asks of the page. */
  catchUp(meanwhile?: Promise<unknown>): Promise<void>;
  end(): void;
}

type Input = Pick<LocatorCall, 'typed' | 'key'>;

/** What a runner can do for the flow. */
export interface Host {
  /** The name by which the page knows the test, if the test began there. */
  name?: string;
  /** Whether pages heal without `healing.attach`. */
  healsEveryPage?: boolean;
  /** Whether it drains the backlog before it ends the scope. */
  drainsBacklog?: boolean;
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
  return !isSwitchedOff() || isReplay();
}

export class TestScope {
  readonly name: string;
  private readonly configured: ScopeOptions;
  readonly agentOptions: AgentOptions;
  readonly heals: Heal[] = [];
  readonly delays = new Delays();
  readonly backlog: Backlog;
  step: FollowedStep | undefined;
  /** How many locator calls the test has made. */
  calls = 0;
  /** Whether one of them waited for a look of ours. */
  hasProbedFirst = false;
  private readonly expectedInputs = new Set<Input>();
  /** The latest snapshot, which serves again until its document changes. */
  held: HeldSnapshot | undefined;
  /** Ends each look-up whose call still waits, and gives its refusal. */
  readonly waiting = new Set<() => Refusal | undefined>();
  isOpen = true;

  /** `undefined` if self-heal is off, or cannot work and has said why. */
  static begin(start: TestStart, host: Host = {}): TestScope | undefined {
    try {
      if (!isActive()) return undefined;
      const mayDestroy = process.env.SELF_HEAL_ALLOW_DESTRUCTIVE === '1';
      const replay = isReplay() ? { mayDestroy, notes: plan().notes } : null;
      const scope = new TestScope(session().begin({ ...start, replay }), host);
      if (scope.configured.mode === 'off' && !replay) return undefined;
      const problem = scope.native.registryProblem();
      if (problem) warn(problem);
      if (replay) note({ test: scope.options.test, event: { kind: 'started' } });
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
    const { testIdAttributes, redactSelectors } = this.configured;
    this.agentOptions = { testIdAttributes, redactSelectors };
    this.backlog = new Backlog(this.configured.limits, (fault) => this.survive(fault));
  }

  get options(): ScopeOptions {
    return this.host.isMeantToFail?.() ? { ...this.configured, mode: 'off' } : this.configured;
  }

  /** Whether green runs write the registry. */
  get records(): boolean {
    return this.configured.mode === 'heal' || this.configured.mode === 'capture';
  }

  /** Notes that the test makes a locator call. A step ends the effect of the one before it. */
  callStarts(isStep: boolean): void {
    this.calls++;
    for (const input of this.expectedInputs) this.noteInput(input, false);
    if (isStep) this.step?.end();
  }

  /** A call's input is masked once its own element is recorded, or sooner if anything else happens. */
  expectInput(input: Input): void {
    if (input.typed !== undefined || input.key !== undefined) this.expectedInputs.add(input);
  }

  /** Keeps what a call enters out of every store. */
  noteInput(call: Input & Partial<Pick<LocatorCall, 'use'>>, secret: boolean): void {
    this.expectedInputs.delete(call);
    this.noteTyped(call.typed, secret);
    if (call.key !== undefined) this.noteKey(call.key, secret);
    else if (call.use?.action === 'click') this.safely(() => this.native.noteKey(null, false));
  }

  /** Keeps the text that a key adds out of every store. */
  noteKey(key: unknown, secret = false): void {
    if (typeof key === 'string') this.inTurn(() => this.native.noteKey(key, secret));
  }

  /** Keeps typed text out of every store. */
  noteTyped(text: unknown, secret = false): void {
    if (typeof text === 'string') this.inTurn(() => this.native.noteTyped(text, secret));
  }

  /** Notes a step that the test makes by itself, on an element handle that a look-up of `chain` gave. */
  noteStepOn(chain: Link[] | undefined): void {
    if (chain) this.inTurn(() => this.native.noteStepOn(chain));
  }

  /** For a runner whose own time limit ends the test before such a call fails. */
  overdueRefusals(): Refusal[] {
    return [...this.waiting].flatMap((giveUp) => giveUp() ?? []);
  }

  /** Gives a function that drops all that is recorded from now on, for a step whose failure the test may catch. */
  checkpoint(): () => void {
    const latest = this.safely(() => this.native.latestUse());
    return () => this.inTurn(() => latest !== undefined && this.native.disownAfter(latest));
  }

  /** Tells the addon of something that must not overtake the recordings of earlier checks. */
  private inTurn(step: () => unknown): void {
    this.safely(() => this.backlog.inTurn(step));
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

  /** The error with which the runner must fail the test, if a heal has hidden something that the test caught or missed. */
  failure(): Error | undefined {
    this.step?.end();
    const why = this.isOpen && this.safely(() => this.native.failure());
    return why ? new Error(`self-heal: ${why}`) : undefined;
  }

  end(hasPassed: boolean, ownError?: string): void {
    if (!this.isOpen) return;
    this.callStarts(true);
    const failure = this.failure();
    const [passed, error] = [hasPassed && !failure, (ownError ?? failure?.message)?.toWellFormed()];
    const ending = () => ({
      passed,
      aided: this.native.events().length > 0,
      error: error && this.native.redact(error),
    });
    if (isReplay())
      this.safely(() => note({ test: this.options.test, event: { kind: 'ended', ...ending() } }));
    this.safely(() => session().finish(this.native, passed));
    this.isOpen = false;
    this.held = undefined;
  }
}
