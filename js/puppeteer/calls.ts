// Sends the selector calls of frames and element handles through the flow. A page hands its calls to its main frame.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { ElementHandle, Frame, Page, WaitForSelectorOptions } from 'puppeteer-core';
import { CallSite } from '../flow/call-site.js';
import type { LocatorCall, Plan } from '../flow/call.js';
import { refusalOf } from '../flow/explain.js';
import { lookUp } from '../look-up.js';
import { ownerOf, patch } from '../flow/patch.js';
import { HANDLE } from '../flow/probe.js';
import { currentScope, type TestScope } from '../flow/scope.js';
import type { Action, Link } from '../generated/messages.js';
import { driverOf, selectorOf } from './driver.js';
import { chainsOfHandles, noteStepsOf, noteTypingOn } from './input.js';

/** What a method asks of its element. */
export interface Method {
  action: Action;
  needsVisible?: boolean;
  /** Its first argument after the selector is text that it enters. */
  types?: boolean;
  list?: boolean;
  passive?: boolean;
  /** Whether a result is that of a selector which finds nothing. */
  isEmpty?(result: any): boolean;
}

/** None of these waits for its element. */
const METHODS: Record<string, Method> = {
  click: { action: 'click', needsVisible: true },
  tap: { action: 'click', needsVisible: true },
  hover: { action: 'hover', needsVisible: true },
  focus: { action: 'hover' },
  type: { action: 'type', types: true },
  select: { action: 'type' },
  $eval: { action: 'read' },
  $$: { action: 'read', list: true, isEmpty: (handles) => handles.length === 0 },
  $$eval: { action: 'read', list: true },
  $: { action: 'read', passive: true, isEmpty: (handle) => !handle },
};

/** An element handle's `click` and its kin take no selector. */
const HANDLE_METHODS = ['$', '$$', '$eval', '$$eval'];

export const attachedPages: WeakSet<Page> = new WeakSet();

/**
 * Set while a locator acts. It calls `waitForSelector` at each of its retries, long after its own call
 * returned, and those calls are not the test's.
 */
export const inLocator: AsyncLocalStorage<{ own?: string; inUse?: string; hasFound?: boolean }> =
  new AsyncLocalStorage();

/** How the calls that do not wait say that nothing matches. */
const NO_MATCH = /^(No element found for selector|Error: failed to find element matching selector)/;

/** The running test, if it heals in this frame. */
export function scopeFor(frame: Frame): TestScope | undefined {
  const scope = currentScope();
  if (!scope || frame.detached) return undefined;
  noteTypingOn(frame.page());
  return scope.host.healsEveryPage || attachedPages.has(frame.page()) ? scope : undefined;
}

/** One of the test's calls. */
export interface Call extends Pick<LocatorCall<unknown>, 'timeout' | 'signal' | 'typed'> {
  frame: Frame;
  /** The element handle that it is made on. */
  handle?: ElementHandle;
  selector: string;
  name: string;
  method: Method;
  /** Where the selector was written, if not in this call. */
  origin?: CallSite;
  run(selector: string, plan: Plan): Promise<unknown>;
  /** How far a locator's action has come. */
  progress?(): 'waiting' | 'found' | 'acting';
}

export async function carryOut(scope: TestScope, made: Call): Promise<unknown> {
  const { frame, handle, selector, name, method, timeout, signal, typed } = made;
  const site = new CallSite();
  let ownMessage: unknown;
  const call: LocatorCall<unknown> = {
    driver: driverOf(frame, handle),
    links: [...(handle ? [HANDLE] : []), { kind: 'selector', selector }],
    origins: handle ? [site, site] : [made.origin ?? site],
    site,
    use: {
      method: name,
      action: method.action,
      reads: method.action === 'read' ? 'anything' : 'presence',
      needsVisible: !!method.needsVisible,
      list: !!method.list,
    },
    passive: method.passive,
    timeout,
    signal,
    typed,
    withdrawable: timeout !== undefined,
    isEmpty: method.passive && timeout !== undefined ? () => true : method.isEmpty,
    endingOf(error, wasWithdrawn) {
      const [progress, { name, message = '' }] = [made.progress?.() ?? 'waiting', Object(error)];
      if (wasWithdrawn)
        return ({ waiting: 'missed', found: 'interrupted', acting: 'crossed' } as const)[progress];
      return progress === 'waiting' && (name === 'TimeoutError' || NO_MATCH.test(message))
        ? 'missed'
        : 'failed';
    },
    async run(plan) {
      try {
        return await made.run(plan.chain ? selectorOf(plan.chain) : selector, plan);
      } catch (error) {
        if (plan.timeout !== undefined) restoreTimeout(error, plan.timeout, timeout);
        ownMessage = (error as Error | undefined)?.message;
        throw error;
      }
    },
  };
  try {
    return adoptHandles(await lookUp(scope, call), call.links);
  } catch (error) {
    // A test may expect this miss and compare the whole message, so here only the stack has our reason.
    if (refusalOf(error)?.reason === 'no_fingerprint') Reflect.set(error as Error, 'message', ownMessage);
    throw error;
  }
}

/** Puppeteer only got the rest of the timeout, and names that in its error or in the error's cause. */
function restoreTimeout(error: unknown, given: number, own: number | undefined): void {
  const restored = (text: string) =>
    text.replace(new RegExp(`(?<=(waiting|failed:) )${given}ms`), `${own}ms`);
  for (const part of [error, (error as Error | undefined)?.cause] as (Error | undefined)[]) {
    if (part?.name !== 'TimeoutError') continue;
    Object.assign(part, { stack: restored(part.stack ?? ''), message: restored(part.message) });
  }
}

/** Follows the look-ups on any element handles in a call's result. */
function adoptHandles(result: any, chain: Link[]): unknown {
  const handles = Array.isArray(result) ? result : [result];
  if (typeof handles[0]?.contentFrame !== 'function') return result;
  healCalls(ownerOf(handles[0], '$'), HANDLE_METHODS, (handle: ElementHandle) =>
    chainsOfHandles.has(handle) ? { frame: handle.frame, handle } : undefined,
  );
  noteStepsOf(handles[0]);
  for (const handle of handles) chainsOfHandles.set(handle, chain);
  return result;
}

export function healSelectorCalls(prototype: object): void {
  healCalls(prototype, Object.keys(METHODS), (frame: Frame) => ({ frame }));
}

/** Patches the named methods and `waitForSelector`. `rootOf` says where an object's look-ups start. */
function healCalls(
  prototype: object,
  names: string[],
  rootOf: (self: any) => Pick<Call, 'frame' | 'handle'> | undefined,
): void {
  for (const name of names) {
    patch(prototype, name, (self, [selector, ...args], call) => {
      const [root, method] = [rootOf(self), METHODS[name]!];
      const scope = root && scopeFor(root.frame);
      const run = (inUse: unknown) => call(self, [inUse, ...args]);
      if (!scope || typeof selector !== 'string') return run(selector);
      const typed = method.types ? args[0] : undefined;
      return carryOut(scope, { ...root, selector, name, method, typed, timeout: undefined, run });
    });
  }
  patch(prototype, 'waitForSelector', (self, args, call) => {
    const [selector, options] = args as [string, WaitForSelectorOptions | undefined];
    const locator = inLocator.getStore();
    if (locator) {
      const found = call(self, [selector === locator.own ? locator.inUse : selector, options]);
      return found.then((handle: unknown) => ((locator.hasFound = true), handle));
    }
    const root = rootOf(self);
    const scope = root && scopeFor(root.frame);
    if (!scope || typeof selector !== 'string') return call(self, args);
    return carryOut(scope, {
      ...root,
      selector,
      name: 'waitForSelector',
      method: {
        action: 'assert',
        needsVisible: options?.visible || options?.hidden,
        passive: options?.hidden && !options.visible,
      },
      timeout: options?.timeout ?? root.frame.page().getDefaultTimeout(),
      signal: options?.signal,
      run: (inUse, { timeout, signal }) =>
        call(self, [
          inUse,
          { ...options, ...(timeout !== undefined && { timeout }), ...(signal && { signal }) },
        ]),
    });
  });
}
