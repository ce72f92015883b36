// Who made the current call. Only V8 can tell.
import type { ScriptPlace } from './messages.js';

export type Caller = NodeJS.CallSite;

const asTheyAre = (_: unknown, callers: Caller[]) => callers;

/** The nearest `count` callers of `callee`, or none in a browser that does not say. */
export function callersOf(callee: Function, count: number): Caller[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: unknown } = {};
  try {
    Error.prepareStackTrace = asTheyAre;
    Error.stackTraceLimit = count;
    Error.captureStackTrace(holder, callee);
    return Array.isArray(holder.stack) ? holder.stack : [];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
    if (prepareStackTrace) Error.prepareStackTrace = prepareStackTrace;
    else Reflect.deleteProperty(Error, 'prepareStackTrace');
  }
}

export function placeOf(caller: Caller): ScriptPlace {
  return {
    url: caller.getScriptNameOrSourceURL() ?? '',
    line: caller.getLineNumber() ?? 0,
    column: caller.getColumnNumber() ?? 0,
  };
}
