// Listens to the DOM's query methods, for as long as someone listens and no longer.
import { dom } from '../collector/dom.js';
import { callersOf, type Caller } from './callers.js';
import { QUERY_METHODS, type QueryMethod } from './messages.js';

export type Found = Element | ArrayLike<Element> | null;

export interface Call {
  method: QueryMethod;
  receiver: Document | Element;
  argument: string;
  found: Found;
  callers: Caller[];
}

export interface Listener {
  /** Decides quickly whether finding out who called is worth its time. */
  mayOwn(argument: string): boolean;
  owns(caller: Caller | undefined, argument: string): boolean;
  /** Gives what the call returns. Only a replay ever changes that. */
  hear(call: Call): Found;
}

const KEPT_CALLERS = 12;
let listeners: Listener[] = [];
let removals: (() => void)[] = [];
let isBusy = false;

/** Runs our own code, whose queries nobody hears. */
export function unheard<Result>(work: () => Result): Result {
  const wasBusy = isBusy;
  isBusy = true;
  try {
    return work();
  } finally {
    isBusy = wasBusy;
  }
}

function mayBeOwned(argument: string): boolean {
  for (let i = 0; i < listeners.length; i++) if (listeners[i]!.mayOwn(argument)) return true;
  return false;
}

function tell(call: Omit<Call, 'callers'>, callee: Function): Found {
  try {
    const [caller] = callersOf(callee, 1);
    const owner = listeners.filter((listener) => listener.owns(caller, call.argument))[0];
    if (!owner) return call.found;
    return unheard(() => owner.hear({ ...call, callers: callersOf(callee, KEPT_CALLERS) }));
  } catch {
    // Whatever went wrong, the page gets its answer.
    return call.found;
  }
}

function hook(prototype: Document | Element, method: QueryMethod): void {
  const native: Function = prototype[method];
  // The name marks the frame, so that Node can take it out of an error's stack.
  const { selfHealQuery } = {
    selfHealQuery(_: unknown, receiver: Document | Element, args: unknown[]): Found {
      const found: Found = Reflect.apply(native, receiver, args);
      const argument = args[0];
      if (isBusy || typeof argument !== 'string' || !mayBeOwned(argument)) return found;
      return tell({ method, receiver, argument, found }, selfHealQuery);
    },
  };
  // A proxy keeps the method's name and length, and still prints as native code.
  const hooked = new Proxy(native, { apply: selfHealQuery });
  Reflect.set(prototype, method, hooked);
  removals.push(() => prototype[method] === hooked && Reflect.set(prototype, method, native));
}

export function listen(listener: Listener): void {
  if (listeners.indexOf(listener) >= 0) return;
  // The latest comes first, as the code that runs now is most likely its own.
  if (listeners.unshift(listener) > 1) return;
  // The collector binds the methods on first use, and must get the real ones.
  dom();
  for (const method of QUERY_METHODS) {
    hook(Document.prototype, method);
    hook(Element.prototype, method);
  }
}

export function stopListening(listener: Listener): void {
  listeners = listeners.filter((other) => other !== listener);
  if (listeners.length > 0) return;
  removals.forEach((remove) => remove());
  removals = [];
}
