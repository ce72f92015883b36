// The private names of Playwright that we use, but for `Locator._expect` and `Browser._newContextForReuse`.
// A release without one loses only what the comment names, and never fails a test.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { Frame, Locator, TestInfo } from '@playwright/test';

/** Keeps our probes out of reports and traces. */
export function unreported<Result>(frame: Frame, work: () => Promise<Result>): Promise<Result> {
  const { _wrapApiCall } = frame as { _wrapApiCall?: (work: unknown, options: object) => Promise<Result> };
  if (!_wrapApiCall) return work();
  // Playwright first formats the stack through source maps, which is a third of a probe's time in Node.
  const { prepareStackTrace } = Error;
  const restore = () => (Error.prepareStackTrace = prepareStackTrace);
  Error.prepareStackTrace = () => '';
  try {
    return _wrapApiCall.call(frame, () => (restore(), work()), { internal: true });
  } finally {
    restore();
  }
}

/** The timeout of a call with these options. Unknown is 0, which leaves the call its whole timeout. */
export function timeoutOf(frame: Frame, options: { timeout?: number } | undefined): number {
  const resolved = (frame.page() as any)._timeoutSettings?.timeout?.(options ?? {}) ?? options?.timeout;
  return resolved?.timeout ?? resolved ?? 0;
}

const signalSupport = new WeakMap<object, boolean>();

/** Whether this release's calls take a `signal`. Unknown is no, and each step is then probed first. */
export function takesSignal(frame: Frame): boolean {
  const prototype = Object.getPrototypeOf(frame);
  if (!signalSupport.has(prototype))
    signalSupport.set(prototype, /\bsignal\b/.test(String(prototype._expect)));
  return signalSupport.get(prototype)!;
}

/** Whether the browser was reached with `connect`. Unknown is yes, and a step is then probed before it is recorded. */
export function isRemote(frame: Frame): boolean {
  return (frame as any)._connection?.isRemote?.() ?? true;
}

const MAY_CHANGE_THE_PAGE = new Set(['BrowserContext', 'Page', 'Frame', 'ElementHandle', 'JSHandle']);
const gated = new WeakSet<object>();

/**
 * Holds each call that may change a page until `gate` lets it go, and answers whether this release allows
 * that. Otherwise a check is recorded before the test goes on.
 */
export function holdCalls(frame: Frame, gate: () => Promise<void> | undefined): boolean {
  const connection = (frame as any)._connection;
  const send = connection?.sendMessageToServer;
  if (typeof send !== 'function' || gated.has(connection)) return gated.has(connection);
  gated.add(connection);
  connection.sendMessageToServer = (...args: any[]) => {
    const held = MAY_CHANGE_THE_PAGE.has(args[0]?._type) && !args[3]?.internal && gate();
    return held ? held.then(() => send.apply(connection, args)) : send.apply(connection, args);
  };
  return true;
}

/** A locator as one string, for `page.click(selector)` and its kin. */
export function selectorOf(locator: Locator): string | undefined {
  return (locator as { _selector?: string })._selector;
}

/** Whether the context makes every locator skip hidden elements. Unknown is no. */
export function locatesOnlyVisible(frame: Frame): boolean {
  return !!(frame.page().context() as any)._options?.locateOnlyVisible;
}

/** A title for the hook or worker fixture that runs now on behalf of several tests. */
export function sharedTitle(testInfo: TestInfo): string | undefined {
  const runnable = (testInfo as any)._timeoutManager?._running?.runnable;
  if (runnable?.fixture?.slot) return `(fixture ${runnable.fixture.title})`;
  return ['beforeAll', 'afterAll'].includes(runnable?.type) ? `(${runnable.type})` : undefined;
}

/** Calls `started` as each `test.step` starts, and what that gives if the step then fails. */
export function onFailedStep(testInfo: TestInfo, started: () => () => void): void {
  const info = testInfo as any;
  const addStep = info._addStep;
  if (typeof addStep !== 'function') return;
  info._addStep = function (data: { category?: string }, ...rest: unknown[]) {
    const step = addStep.call(this, data, ...rest);
    const { complete } = step ?? {};
    if (data?.category !== 'test.step' || typeof complete !== 'function') return step;
    const failed = started();
    step.complete = (result?: { error?: unknown }) => {
      if (result?.error) failed();
      return complete.call(step, result);
    };
    return step;
  };
}

/** Makes steps in reports and traces point at the user's line, and not at our wrapper. */
export function hideOurFrames(): void {
  try {
    const runner = createRequire(require.resolve('@playwright/test')).resolve('playwright/package.json');
    const { utils } = createRequire(runner)('playwright-core/lib/coreBundle');
    utils.setBoxedStackPrefixes([dirname(runner), dirname(__dirname)]);
  } catch {
    // Steps then point at the wrapper. Errors still point at the user's line.
  }
}
