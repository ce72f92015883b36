// What an adapter hands to the flow: one call of the test, and the means to carry it out.
import type { Action, Awaited, Dialect, Ending, Link, LookUp } from '../generated/messages.js';
import type { AgentOptions, Sighting } from '../page/messages.js';
import type { CallSite } from './call-site.js';
import type { Traffic } from './traffic.js';

/** Hears what the runner says of a call's element. */
export interface MarkListener {
  found(sighting: Sighting): void;
  /** Another call is running too, and nothing is told while it does. */
  overlapped(): void;
}

export interface Listening {
  /** Whether the listener will be told. */
  isHeard: boolean;
  stop(succeeded?: boolean): void;
}

/** A page or frame of one runner. Its calls are ours: they show in no report and start no look-up. */
export interface Driver {
  readonly dialect: Dialect;
  /** The frame that chains start from. */
  readonly root: object;
  /** The element that a chain's `handle` link stands for. */
  readonly handle?: object;
  readonly traffic: Traffic;
  /** Whether another process runs the calls, so that a step can act before a probe of ours arrives. */
  readonly isRemote?: boolean;
  /** Whether every call of the test, on a locator or not, waits for the scope's backlog. */
  readonly holdsCalls?: boolean;
  url(): string;
  /** Calls `inPage` with all that the chain matches, in their frame. */
  evaluateAll<Result>(chain: Link[], inPage: () => Result, argument: unknown): Promise<Result>;
  /** Waits as the runner does, for at most `ms`, and never rejects. */
  waitFor(chain: Link[], state: Awaited, ms: number): Promise<void>;
  /** For a runner that says which element a call has found: listens from a call's start until `stop`. */
  listen?(options: AgentOptions, listener?: MarkListener): Listening;
  /**
   * For a runner that retries a blocked action: runs `work` before each try while one of the selectors
   * is visible, until the returned function is called.
   */
  beforeEachTry?(selectors: string[], work: () => Promise<unknown>): Promise<() => Promise<void>>;
  /** A PNG of the viewport, taken without a change to the page. Only a main frame has one. */
  screenshot?(timeout: number): Promise<Uint8Array>;
}

/** For `Driver.evaluateAll`: how many elements a chain matches. */
export const COUNT: () => number = Object.assign(() => 0, { toString: () => '(matches) => matches.length' });

/** How to run the test's call. What is left out stays as the test wrote it. */
export interface Plan {
  chain?: Link[];
  timeout?: number;
  /** Withdraws the call. It includes the test's own signal. */
  signal?: AbortSignal;
  /** Whether the flow has seen the element, if it looked before the call. */
  outlook?: 'found' | 'refused';
  /** Whether the element takes a password or a one-time code. */
  isSecret?: boolean;
}

export interface LocatorCall<Result = unknown> {
  driver: Driver;
  links: Link[];
  /** The call that made each link. */
  origins: CallSite[];
  /** The call that uses the locator. */
  site: CallSite;
  use: Omit<LookUp, 'chain' | 'dialect'> & { method: string; action: Action };
  /** An absence check or a probe: it passes when it finds nothing. */
  passive?: boolean;
  /** Whether several matches make the call fail. */
  strict?: boolean;
  /** How long the call waits for its element: 0 for ever, and `undefined` not at all. */
  timeout: number | undefined;
  /** Text that the call enters. */
  typed?: string;
  /** A key that it presses. */
  key?: string;
  signal?: AbortSignal;
  /** Whether `Plan.signal` ends its wait. */
  withdrawable?: boolean;
  /** Whether the runner says which element it has found, before it acts. */
  announces?: boolean;
  /** Whether it can be made only once the flow has looked for its element. */
  needsElement?: boolean;
  /** Whether it gives the element to the test, which then acts by itself. */
  handsOver?: boolean;
  /** Makes the test's call. The flow does so again only if it has not acted. */
  run(plan: Plan): Promise<Result>;
  /** How a call ended that threw this. Without it, every error is `failed`. */
  endingOf?(error: unknown, wasWithdrawn: boolean): Ending;
  /** Whether the result is that of a locator which finds nothing. */
  isEmpty?(result: Result): boolean;
}

/** Whether the test acts on the element, and does not only look at it. */
export function acts({ use }: Pick<LocatorCall, 'use'>): boolean {
  return use.action !== 'read' && use.action !== 'assert';
}

export function entersAFrame(chain: Link[]): boolean {
  return chain.some(({ kind }) => kind === 'enterFrame');
}
