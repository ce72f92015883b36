// What an adapter hands to the flow: one look-up, and the means to carry it out.
import type { Action, Dialect, Link, LookUp } from '../generated/messages.js';
import type { CallSite } from './call-site.js';
import type { Traffic } from './traffic.js';

/** A page or frame of one runner. Its calls are ours: they show in no report and start no look-up. */
export interface Driver {
  readonly dialect: Dialect;
  /** The frame that chains start from. */
  readonly root: object;
  readonly traffic: Traffic;
  url(): string;
  /** Calls `inPage` with all that the chain matches, in their frame. */
  evaluateAll<Result>(chain: Link[], inPage: () => Result, argument: unknown): Promise<Result>;
  /** Waits as the runner does, for at most `ms`, and never rejects. */
  waitFor(chain: Link[], state: 'attached' | 'visible', ms: number): Promise<void>;
  /**
   * For a runner that retries a blocked action: runs `work` before each try while one of the selectors
   * is visible, until the returned function is called.
   */
  beforeEachTry?(selectors: string[], work: () => Promise<unknown>): Promise<() => Promise<void>>;
  /** A PNG of the viewport, taken without a change to the page. Only a main frame has one. */
  screenshot?(): Promise<Uint8Array>;
}

/** For `Driver.evaluateAll`: how many elements a chain matches. */
export const COUNT: () => number = Object.assign(() => 0, { toString: () => '(matches) => matches.length' });

/** How to run the test's call. What is left out stays as the test wrote it. */
export interface Plan {
  chain?: Link[];
  timeout?: number;
  /** What the flow came to, unless it could not look. */
  outlook?: 'found' | 'refused';
  /** Whether the element takes a password or a one-time code. */
  isSecret?: boolean;
}

export interface Errand<Result> {
  driver: Driver;
  links: Link[];
  /** The call that made each link. */
  origins: CallSite[];
  /** The call that uses the locator. */
  site: CallSite;
  use: Omit<LookUp, 'chain' | 'dialect'> & { method: string; action: Action };
  /** An absence check or a probe: it follows earlier heals, and starts none. */
  passive?: boolean;
  /** Whether several matches make the call fail. */
  strict?: boolean;
  /** How long the call waits for its element: 0 for ever, and `undefined` not at all. */
  timeout: number | undefined;
  /** Text that the call enters. */
  typed?: string;
  signal?: AbortSignal;
  /** Makes the test's call. The flow does this exactly once. */
  run(plan: Plan): Promise<Result>;
}

/** Whether the test acts on the element, and does not only look at it. */
export function acts({ use }: Errand<unknown>): boolean {
  return use.action !== 'read' && use.action !== 'assert';
}
