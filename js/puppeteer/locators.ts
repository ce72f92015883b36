// Sends the actions of locators through the flow. A locator hides its selector, so each is traced from its making.
import type { Frame, Locator } from 'puppeteer-core';
import { CallSite } from '../flow/call-site.js';
import { directly, ownerOf, patch } from '../flow/patch.js';
import { carryOut, inLocator, scopeFor, type Method } from './calls.js';

interface Trace {
  frame: Frame;
  selector: string;
  origin: CallSite;
  visibility?: 'visible' | 'hidden' | null;
}

const ACTIONS: Record<string, Method> = {
  click: { action: 'click', needsVisible: true },
  fill: { action: 'type', needsVisible: true, types: true },
  hover: { action: 'hover', needsVisible: true },
  scroll: { action: 'hover', needsVisible: true },
  wait: { action: 'assert' },
  waitHandle: { action: 'assert' },
};

/** The methods that make another locator for the same selector. */
const DERIVERS = [
  'clone',
  'filter',
  'filterHandle',
  'map',
  'mapHandle',
  'setEnsureElementIsInTheViewport',
  'setTimeout',
  'setVisibility',
  'setWaitForEnabled',
  'setWaitForStableBoundingBox',
];

const traces = new WeakMap<object, Trace>();
const adopted = new WeakSet<object>();

/** Traces the locators that frames make. */
export function traceLocators(prototype: object): void {
  patch(prototype, 'locator', (frame: Frame, args, call) => traced(call(frame, args), frame, args[0]));
}

/** A page makes its locators itself, without its main frame. */
export function tracePageLocators(prototype: object): void {
  patch(prototype, 'locator', (page, args, call) => traced(call(page, args), page.mainFrame(), args[0]));
}

function traced(locator: object, frame: Frame, selector: unknown): object {
  return typeof selector === 'string' ? adopt(locator, { frame, selector, origin: new CallSite() }) : locator;
}

function adopt(locator: object, trace: Trace): object {
  traces.set(locator, trace);
  const prototype = Object.getPrototypeOf(locator);
  if (adopted.has(prototype)) return locator;
  adopted.add(prototype);
  healActions(ownerOf(locator, 'click'));
  for (const name of DERIVERS) {
    patch(prototype, name, (self, args, call) => {
      const [made, from] = [call(self, args), traces.get(self)];
      return from ? adopt(made, name === 'setVisibility' ? { ...from, visibility: args[0] } : from) : made;
    });
  }
  return locator;
}

function healActions(prototype: object): void {
  for (const [name, general] of Object.entries(ACTIONS)) {
    // Not called `directly`, since its first `waitForSelector` must reach our patch to be swapped.
    const original: (...args: unknown[]) => Promise<unknown> = Reflect.get(prototype, name);
    patch(prototype, name, (self: Locator<unknown>, args) => {
      const act = (locator: object, own = args) => original.apply(locator, own);
      if (inLocator.getStore()) return act(self);
      const trace = traces.get(self);
      const scope = trace && scopeFor(trace.frame);
      // `Locator.race` has no trace: its locators are alternatives, and any of them may rightly miss.
      if (!scope) return inLocator.run({}, act, self);
      const { frame, selector, origin, visibility } = trace;
      const needsVisible = general.needsVisible || !!visibility;
      const at = general.types ? 1 : 0;
      let state = { own: selector, inUse: selector, hasFound: false, isActing: false };
      return carryOut(scope, {
        frame,
        selector,
        origin,
        name,
        method: { ...general, needsVisible, passive: visibility === 'hidden' },
        timeout: self.timeout,
        signal: args[at]?.signal,
        typed: general.types ? args[0] : undefined,
        progress: () => (state.isActing ? 'acting' : state.hasFound ? 'found' : 'waiting'),
        run(inUse, { timeout = self.timeout, signal }) {
          state = { own: selector, inUse, hasFound: false, isActing: false };
          const withSignal = signal ? Object.assign([...args], { [at]: { ...args[at], signal } }) : args;
          const copy = copyOf(self, timeout, () => (state.isActing = true));
          return inLocator.run(state, act, copy, withSignal);
        },
      });
    });
  }
}

/** A copy has none of the locator's listeners, so it passes its one event on. */
function copyOf(locator: Locator<unknown>, timeout: number, acts: () => void): Locator<unknown> {
  const action = 'action' as Parameters<typeof locator.emit>[0];
  return directly(() => locator.setTimeout(timeout)).on(
    action,
    () => (acts(), locator.emit(action, undefined)),
  );
}
