// Sends the calls of locators, pages, frames and element handles through the flow.
import type { ElementHandle, Frame, Locator, Page } from '@playwright/test';
import { CallSite } from '../flow/call-site.js';
import { acts as actsOn, entersAFrame, type Plan } from '../flow/call.js';
import { lookUp } from '../look-up.js';
import { patch } from '../flow/patch.js';
import { HANDLE } from '../flow/probe.js';
import { currentScope, type TestScope } from '../flow/scope.js';
import type { Link } from '../generated/messages.js';
import { driverOf, selectorInHandle } from './driver.js';
import { endingOf } from './endings.js';
import { evaluate } from './evaluations.js';
import { chainsOfHandles, noteInput } from './input.js';
import { selectorOf, takesSignal, timeoutOf } from './internals.js';
import { locatorOf } from './links.js';
import {
  ANNOUNCING,
  asCalled,
  DRAGGING,
  EVALUATING_METHODS,
  FRAME_METHODS,
  HANDLE_METHODS,
  LOCATOR_METHODS,
  type Method,
} from './methods.js';
import { frameOf, isInMainFrame, traceItems, traceOf, type Trace } from './traces.js';

export const attachedPages: WeakSet<Page> = new WeakSet();
/** Locators from the core API whose element takes a password or a one-time code. */
export const secretLocators: WeakSet<Locator> = new WeakSet();

const framesOfHandles = new WeakMap<ElementHandle, Frame>();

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
  /** The element handle that it is made on. */
  handle?: ElementHandle;
}

function carryOut(
  scope: TestScope,
  { frame, links, origins }: Trace,
  { name, method: general, args, site, strict, handle }: Call,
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
    driver: driverOf(frame, handle),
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
    withdrawable: waits && !handle && takesSignal(frame),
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
    run: async (plan) => adoptHandles(await run(plan.chain, argsFor(plan)), { frame, links }),
  });
}

export function healLocators(prototype: object): void {
  for (const [name, method] of Object.entries(LOCATOR_METHODS)) {
    patch(prototype, name, (self: Locator, args, call) => {
      const trace = traceOf(self);
      const scope = trace && scopeFor(trace.frame);
      if (!scope && method.types) currentScope()?.noteTyped(args[0], secretLocators.has(self));
      if (!scope) return name === 'elementHandle' ? call(self, args).then(adoptHandles) : call(self, args);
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

function healHandleCalls(prototype: object): void {
  for (const name of HANDLE_METHODS) {
    patch(prototype, name, (handle: ElementHandle, [selector, ...args], call) => {
      const frame = framesOfHandles.get(handle);
      const scope = frame && typeof selector === 'string' ? scopeFor(frame) : undefined;
      if (!frame || !scope) return call(handle, [selector, ...args]);
      const site = new CallSite();
      const trace: Trace = { frame, links: [HANDLE, { kind: 'selector', selector }], origins: [site, site] };
      const made = { name, method: FRAME_METHODS[name]!, args, site, strict: false, handle };
      return carryOut(scope, trace, made, (chain, planned) =>
        call(handle, [chain ? selectorInHandle(frame, chain) : selector, ...planned]),
      );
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

/** Follows the calls on any element handles in a call's result. Their frame is unknown after a frame locator. */
function adoptHandles(result: any, found?: Pick<Trace, 'frame' | 'links'>): unknown {
  const handles = Array.isArray(result) ? result : [result];
  if (typeof handles[0]?.ownerFrame !== 'function') return result;
  noteInput(Object.getPrototypeOf(handles[0]));
  healHandleCalls(Object.getPrototypeOf(handles[0]));
  if (!found) return result;
  for (const handle of handles) {
    chainsOfHandles.set(handle, found.links);
    if (!entersAFrame(found.links)) framesOfHandles.set(handle, found.frame);
  }
  return result;
}
