// Sends the calls of locators, pages and frames through the flow.
import type { Frame, Locator, Page } from '@playwright/test';
import { CallSite } from '../flow/call-site.js';
import { acts as actsOn, type Plan } from '../flow/call.js';
import { lookUp } from '../look-up.js';
import { patch } from '../flow/patch.js';
import { currentScope, type TestScope } from '../flow/scope.js';
import type { Link } from '../generated/messages.js';
import { driverOf } from './driver.js';
import { endingOf } from './endings.js';
import { evaluate } from './evaluations.js';
import { selectorOf, takesSignal, timeoutOf } from './internals.js';
import { locatorOf } from './links.js';
import {
  ANNOUNCING,
  asCalled,
  DRAGGING,
  EVALUATING_METHODS,
  FRAME_METHODS,
  LOCATOR_METHODS,
  type Method,
} from './methods.js';
import { frameOf, isInMainFrame, traceItems, traceOf, type Trace } from './traces.js';

export const attachedPages: WeakSet<Page> = new WeakSet();
/** Locators from the core API whose element takes a password or a one-time code. */
export const secretLocators: WeakSet<Locator> = new WeakSet();

/** The running test, if it heals on the frame's page. */
export function scopeFor(frame: Frame): TestScope | undefined {
  const scope = currentScope();
  return scope?.host.healsEveryPage || (scope && attachedPages.has(frame.page())) ? scope : undefined;
}

/** One of the test's calls. `args` are those after the selector. */
interface Call {
  name: string;
  method: Method;
  args: any[];
  site: CallSite;
  strict: boolean;
}

function carryOut(
  scope: TestScope,
  { frame, links, origins }: Trace,
  { name, method: general, args, site, strict }: Call,
  run: (chain: Link[] | undefined, args: any[]) => Promise<unknown>,
): Promise<any> {
  const options = args[general.options ?? -1];
  const method = asCalled(general, options);
  const { action, reads = 'presence', needsVisible, list, passive, isEmpty } = method;
  const argsFor = ({ timeout, signal }: Plan) => {
    const changes = { ...(timeout !== undefined && { timeout }), ...(signal && { signal }) };
    return timeout === undefined && !signal
      ? args
      : Object.assign([...args], { [method.options!]: { ...options, ...changes } });
  };
  const waits = method.options !== undefined;
  const use = { method: name, action, reads, needsVisible: !!needsVisible, list: !!list };
  const acts = name === 'dispatchEvent' ? 'at once' : actsOn({ use }) ? 'later' : 'never';
  return lookUp(scope, {
    driver: driverOf(frame),
    links,
    origins,
    site,
    use,
    passive,
    strict: options?.strict ?? strict,
    timeout: waits ? timeoutOf(frame, options) : undefined,
    typed: method.types ? args[0] : undefined,
    key: name === 'press' ? args[0] : undefined,
    signal: options?.signal,
    withdrawable: waits && takesSignal(frame),
    announces: ANNOUNCING.has(name) && isInMainFrame({ frame, links }),
    needsElement: DRAGGING.has(name),
    isEmpty,
    endingOf: (error, wasWithdrawn) =>
      endingOf({
        message: String((error as Error)?.message),
        wasWithdrawn: wasWithdrawn && (error as Error)?.name === 'AbortError',
        acts,
      }),
    // Playwright names a call in its errors only if something awaits it.
    run: async (plan) => noteTypingOfHandles(await run(plan.chain, argsFor(plan))),
  });
}

export function healLocators(prototype: object): void {
  for (const [name, method] of Object.entries(LOCATOR_METHODS)) {
    patch(prototype, name, (self: Locator, args, call) => {
      const trace = traceOf(self);
      const scope = trace && scopeFor(trace.frame);
      if (!scope && method.types) currentScope()?.noteTyped(args[0], secretLocators.has(self));
      if (!scope)
        return name === 'elementHandle' ? call(self, args).then(noteTypingOfHandles) : call(self, args);
      const made = { name, method, args, site: new CallSite(), strict: true };
      const inUse = (own: Locator, chain?: Link[]) => (chain ? locatorOf(trace.frame, chain) : own);
      const target = name === 'dragTo' ? traceOf(args[0]) : undefined;
      const result = carryOut(scope, trace, made, (chain, planned) => {
        const watchable = { scope, frame: trace.frame, links: chain ?? trace.links, name, site: made.site };
        if (target?.frame !== trace.frame)
          return evaluate(watchable, planned, (watched) => call(inUse(self, chain), watched));
        return carryOut(scope, target, { ...made, args: planned }, (targetChain, [own, ...rest]) =>
          call(inUse(self, chain), [inUse(own, targetChain), ...rest]),
        );
      });
      return name === 'all' ? result.then((items) => traceItems(items, trace, made.site)) : result;
    });
  }
}

export function healSelectorCalls(prototype: object): void {
  for (const [name, method] of Object.entries(FRAME_METHODS)) {
    patch(prototype, name, (self: Page | Frame, [selector, ...args], call) => {
      const frame = frameOf(self);
      const scope = typeof selector === 'string' ? scopeFor(frame) : undefined;
      if (!scope && method.types) currentScope()?.noteTyped(args[0]);
      if (!scope) return call(self, [selector, ...args]);
      const made = { name, method, args, site: new CallSite(), strict: false };
      const traceOfText = (text: string): Trace => ({
        frame,
        links: [{ kind: 'selector', selector: text }],
        origins: [made.site],
      });
      const inUse = (own: string, chain?: Link[]) => (chain && selectorOf(locatorOf(frame, chain))) ?? own;
      return carryOut(scope, traceOfText(selector), made, (chain, planned) => {
        const source = inUse(selector, chain);
        const watchable = { scope, frame, links: chain ?? [], name, site: made.site };
        if (name !== 'dragAndDrop' || typeof args[0] !== 'string')
          return evaluate(watchable, planned, (watched) => call(self, [source, ...watched]));
        return carryOut(
          scope,
          traceOfText(args[0]),
          { ...made, args: planned },
          (targetChain, [own, ...rest]) => call(self, [source, inUse(own, targetChain), ...rest]),
        );
      });
    });
  }
}

export function watchEvaluations(prototype: object): void {
  for (const name of EVALUATING_METHODS) {
    patch(prototype, name, (self: Page | Frame, args, call) => {
      const frame = frameOf(self);
      const scope = scopeFor(frame);
      if (!scope) return call(self, args);
      return evaluate({ scope, frame, links: [], name }, args, (watched) => call(self, watched));
    });
  }
}

/** Notes the text that a keyboard or an element handle enters. */
export function noteTyping(prototype: object): void {
  for (const name of ['fill', 'type', 'insertText']) {
    patch(prototype, name, (self, args, call) => {
      currentScope()?.noteTyped(args[0]);
      return call(self, args);
    });
  }
  for (const name of ['press', 'down']) {
    patch(prototype, name, (self, args, call) => {
      currentScope()?.noteKey(args[0]);
      return call(self, args);
    });
  }
}

function noteTypingOfHandles(result: any): unknown {
  const sample = Array.isArray(result) ? result[0] : result;
  if (typeof sample?.ownerFrame === 'function') noteTyping(Object.getPrototypeOf(sample));
  return result;
}
