// Sends locator assertions through the flow.
//
// Every matcher ends in `Locator._expect`, with its polarity and timeout. Patching that private method,
// and not `expect`, covers soft, configured and extended copies of `expect`, whichever module they are from.
import type { Locator } from '@playwright/test';
import { CallSite } from '../flow/call-site.js';
import type { LocatorCall, Plan } from '../flow/call.js';
import { describe, refusalOf, withOwnTimeout } from '../flow/explain.js';
import { lookUp } from '../look-up.js';
import { patch } from '../flow/patch.js';
import type { Reads, TextMatch } from '../generated/messages.js';
import { scopeFor } from './calls.js';
import { driverOf } from './driver.js';
import { endingOf } from './endings.js';
import { takesSignal } from './internals.js';
import { locatorOf } from './links.js';
import { isInMainFrame, traceOf } from './traces.js';

interface Options {
  isNot?: boolean;
  timeout: number;
  signal?: AbortSignal;
  expectedNumber?: number;
  expectedText?: { string?: string; regexSource?: string; regexFlags?: string; matchSubstring?: boolean }[];
}

interface Result {
  matches: boolean;
  log?: string[];
  timedOut?: boolean;
  errorMessage?: string;
}

/** Carries a failed assertion through the flow, to which a failure is an error. */
class Failed extends Error {
  constructor(
    readonly result: Result,
    readonly plan: Plan,
  ) {
    super();
  }
}

/** What each of Playwright's assertions compares. The others compare an attribute or a style. */
const READS: [Reads, RegExp][] = [
  ['presence', /visible|hidden|attached|detached|viewport|count/],
  ['text', /text|empty|aria/],
  ['value', /have\.values?$/],
  ['state', /^to\.be\./],
];

/** `to.have.text.array` is `toHaveText`. */
function matcherOf(expression: string): string {
  return expression.replace(/\.array$/, '').replace(/\.(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function expectedOf({ expectedText = [] }: Options): TextMatch[] {
  return expectedText.map(({ string, regexSource, regexFlags = '', matchSubstring }) =>
    regexSource === undefined
      ? { text: string ?? '', exact: !matchSubstring }
      : { source: regexSource, flags: regexFlags },
  );
}

export function healAssertions(prototype: object): void {
  patch(prototype, '_expect', (self: Locator, args, original) => {
    const trace = traceOf(self);
    const scope = trace && scopeFor(trace.frame);
    if (!scope) return original(self, args);
    const [expression, options] = args as [string, Options];
    const list = expression === 'to.have.count' || expression.endsWith('.array');
    const expectsNone = list && (options.expectedNumber ?? options.expectedText?.length) === 0;
    const isAboutShowing = /visible|viewport|hidden/.test(expression);
    const expectsAbsence = options.isNot
      ? /visible|attached/.test(expression)
      : expectsNone || /hidden|detached/.test(expression);
    // Most negated assertions fail on nothing, and so are checks of an element like any other.
    const passesOnNothing =
      expectsAbsence || (options.isNot && (list ? !expectsNone : expression.endsWith('viewport')));
    const reads = READS.find(([, expressions]) => expressions.test(expression))?.[0];
    const call: LocatorCall<Result> = {
      ...trace,
      driver: driverOf(trace.frame),
      site: new CallSite(),
      use: {
        method: matcherOf(expression),
        action: 'assert',
        // What an element must not have leaves all that it has to be judged by us.
        reads: reads ?? (options.isNot ? 'anything' : 'attribute'),
        needsVisible: isAboutShowing,
        list,
        expected: options.isNot ? [] : expectedOf(options),
      },
      passive: passesOnNothing,
      strict: true,
      timeout: options.timeout,
      signal: options.signal,
      withdrawable: takesSignal(trace.frame),
      announces: isInMainFrame(trace),
      isEmpty: expectsAbsence ? () => true : undefined,
      endingOf(error, wasWithdrawn) {
        if (!(error instanceof Failed)) return 'failed';
        const { errorMessage = '', log = [], timedOut } = error.result;
        return endingOf({
          message: `${errorMessage}\nCall log:\n${log.join('\n')}`,
          timedOut,
          wasWithdrawn,
          acts: 'never',
        });
      },
      async run(plan) {
        const locator = plan.chain ? locatorOf(trace.frame, plan.chain) : self;
        const result: Result = await original(locator, [
          expression,
          {
            ...options,
            timeout: plan.timeout ?? options.timeout,
            ...(plan.signal && { signal: plan.signal }),
          },
        ]);
        if (result.matches === !!options.isNot) throw new Failed(result, plan);
        return result;
      },
    };
    return lookUp(scope, call).then(
      // A replay may leave the assertion out.
      (result) => result ?? { matches: !options.isNot },
      (error) => {
        if (!(error instanceof Failed)) throw error;
        const refusal = refusalOf(error);
        const log = (error.result.log ?? []).map((line) => withOwnTimeout(line, call, error.plan));
        return { ...error.result, log: refusal ? [...log, `  - self-heal: ${describe(refusal)}`] : log };
      },
    );
  });
}
