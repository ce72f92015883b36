// Follows Datagrok's package tests from inside the platform's page. It is there before any other script.
import {
  ANSWERS_KEY,
  BINDING,
  FINDER_KEY,
  titleOf,
  type Briefing,
  type FindAnswer,
  type Finder,
  type Notice,
} from '../datagrok/messages.js';
import './watcher.js';
import { callersOf, placeOf, type Caller } from './watcher/callers.js';
import { steering } from './watcher/steering.js';
import { Watch } from './watcher/watch.js';

declare const BRIEFING: Briefing;

const PROGRESS = 'Package testing: ';
const STARTED = /^Started \{\{(.*?)\}\}(?: \{\{(.*)\}\}| skipped \{\{\d+\}\})?$/s;
const FINISHED = /^Finished \{\{.*\}\} with \{\{(success|error)\}\} for \d+ ms$/s;
const RESULT = /^Result for \{\{.*?\}\}(?: \{\{.*?\}\}| before): (.*)$/s;
const TEST_BUNDLE = /package-test[^/]*\.js/;
const KEPT_CALLERS = 12;

const known = new Map(BRIEFING.known);
const awaited = new Map<number, (answer: FindAnswer) => void>();
let running: { watch: Watch; isBefore: boolean } | undefined;
let ending: (Notice & { kind: 'ended' }) | undefined;
let serial = 0;

function send(notice: Notice): void {
  Reflect.get(window, BINDING)(JSON.stringify(notice));
}

function sendEnding(): void {
  if (ending) send(ending);
  ending = undefined;
}

function end(passed: boolean): void {
  if (!running) return;
  const { watch } = running;
  running = undefined;
  ending = { kind: 'ended', passed, lookUps: watch.close() };
  // The line with the error follows at once.
  queueMicrotask(sendEnding);
}

function start(category: string, test: string | null): void {
  // `before()` has no line of its own for success, but no test starts after one that failed.
  end(!!running?.isBefore && test !== null);
  sendEnding();
  const name = `${performance.timeOrigin}:${++serial}`;
  const request = { ...BRIEFING, scope: name, known: known.get(titleOf(category, test)) ?? [] };
  const isTestCode = (caller: Caller) => TEST_BUNDLE.test(caller.getScriptNameOrSourceURL() ?? '');
  running = { watch: new Watch(name, request, isTestCode), isBefore: test === null };
  send({ kind: 'started', name, category, test });
  // Our work would count in a benchmark's time.
  if (!Reflect.get(window, 'DG')?.Test?.isInBenchmark) running.watch.start();
}

function follow(line: string): void {
  const [started, finished, result] = [STARTED, FINISHED, RESULT].map((pattern) => pattern.exec(line));
  if (started) start(started[1]!, started[2] ?? null);
  else if (finished) end(finished[1] === 'success');
  else if (line.startsWith('Category before()')) end(false);
  else if (result && ending) ending.error = result[1];
}

const find: Finder = (callee, selector, { within, ...options }) => {
  const isInDocument = !within || (within.isConnected && within.ownerDocument === document);
  if (!running || !isInDocument) return undefined;
  const [id, container] = [++serial, steering.hold(within ?? document)];
  send({
    kind: 'find',
    id,
    selector,
    options,
    container,
    stack: callersOf(callee, KEPT_CALLERS).map(placeOf),
  });
  return new Promise<FindAnswer>((resolve) => awaited.set(id, resolve)).finally(() => {
    awaited.delete(id);
    steering.release(container);
  });
};

Object.defineProperty(window, Symbol.for(FINDER_KEY), { value: find });
Object.defineProperty(window, Symbol.for(ANSWERS_KEY), {
  value: (id: number, answer: FindAnswer) => awaited.get(id)?.(answer),
});
// The test library keeps the `console.log` that it finds when it loads.
console.log = new Proxy(console.log, {
  apply(log, receiver, args) {
    try {
      if (typeof args[0] === 'string' && args[0].startsWith(PROGRESS)) follow(args[0].slice(PROGRESS.length));
    } catch {
      // The tests go on unwatched.
    }
    return Reflect.apply(log, receiver, args);
  },
});
