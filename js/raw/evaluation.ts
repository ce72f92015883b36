// One function that a test has a page evaluate: the text that watches it, and where its queries are written.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { agentSource } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import type { SourcePlace } from '../generated/messages.js';
import { QUERY_METHODS, type Query, type RawLookUp } from '../page/watcher/messages.js';
import { WATCHER } from './dom-driver.js';
import { recordLookUps } from './record.js';
import { requestFor } from './request.js';

/** `value`: the look-ups come back with the result. Otherwise they are collected afterwards. */
export type Kind = 'value' | 'handle' | 'poll';

const QUERY = new RegExp(`\\b(?:${QUERY_METHODS.join('|')})\\b`, 'g');
/** Our work would count in what such a function measures. */
const MEASURES_TIME = /\bperformance\.(now|measure)\b/;
const INLINE_FUNCTION =
  /^[\w$]+\s*(?:<[^(]*>)?\(\s*(?:(['"`]).*?\1\s*,\s*)?(?:async\b|function\b|\(|[\w$]+\s*=>)/;
const OUR_FRAME = /\n\s+at .*\bselfHeal(?:Query|Watch)\b.*/g;
const PREFIX = '[';
let bundle: string | undefined;

/** The text of `code`, if it is a function that makes queries. */
export function queryingText(code: unknown): string | undefined {
  const text = typeof code === 'function' ? String(code) : '';
  return text.search(QUERY) >= 0 && !MEASURES_TIME.test(text) && isExpression(text) ? text : undefined;
}

/** The text of a method, such as `find() {}`, is not one. */
function isExpression(text: string): boolean {
  try {
    return !!new Script(`(${text})`);
  } catch {
    return false;
  }
}

/** Takes our frames out of an error that came from the page. */
export function withoutOurFrames(error: unknown): unknown {
  for (const key of ['message', 'stack']) {
    const text = Reflect.get(Object(error), key);
    if (typeof text === 'string') Reflect.set(error as object, key, text.replace(OUR_FRAME, ''));
  }
  return error;
}

function offsetOf(text: string, line: number, column: number): number {
  return text.split('\n', line - 1).reduce((sum, before) => sum + before.length + 1, column - 1);
}

export class Evaluation {
  readonly name: string = randomUUID();
  private readonly held: TestScope['held'];
  /** The queries in the text, and where in the script a stack may say that each is made. */
  private readonly calls: { method: string; offsets: number[] }[];
  private source: string | undefined;

  /** @param place The call that evaluates the function. */
  constructor(
    readonly scope: TestScope,
    private readonly text: string,
    private readonly place: SourcePlace,
    private readonly kind: Kind,
  ) {
    this.held = scope.held;
    // A stack names the method in `a.querySelector(`, and the bracket in `a.querySelector?.(`.
    this.calls = Array.from(text.matchAll(QUERY), ({ 0: method, index }) => ({
      method,
      offsets: [index, text.indexOf('(', index)].map((offset) => PREFIX.length + offset),
    }));
  }

  /**
   * A function that runs the test's own, unchanged and outside the reach of our names. A watcher that
   * may be missing travels with it, since a call of ours before it would let the test's later calls overtake it.
   */
  watched(hasWatcher: boolean): () => void {
    bundle ??= readFileSync(join(__dirname, '../page/watcher.bundle.js'), 'utf8');
    const { kind, name, text } = this;
    const opening = JSON.stringify([
      name,
      this.calls.flatMap(({ offsets }) => offsets),
      requestFor(this.scope, text),
    ]);
    const ending = {
      value: `return { value, lookUps: watch ? ${WATCHER}.collect('${name}') : null };`,
      handle: 'watch?.close(); return value;',
      poll: 'if (value) watch?.close(); else watch?.pause(); return value;',
    };
    const expression = `${PREFIX}${text}\n, function () {
      const own = this[0];
      let watch;
      try {
        if (!${WATCHER}) { ${hasWatcher ? '' : agentSource() + bundle} }
        watch = ${WATCHER}.open(...${opening});
      } catch {}
      const end = (value) => { ${ending[kind]} };
      const fail = (error) => { watch?.close(); throw error; };
      return function selfHealWatch(...args) {
        let result;
        watch?.start(${kind === 'poll'});
        try { result = own(...args); } catch (error) { fail(error); }
        if (typeof result?.then !== 'function') return end(result);
        return (async function selfHealWatch() {
          try { result = await result; } catch (error) { fail(error); }
          return end(result);
        })();
      };
    }][1]()`;
    return Object.assign(() => {}, { toString: () => expression });
  }

  /** A function that gives the look-ups which did not come back with a result. */
  collector(): () => RawLookUp[] {
    return Object.assign(() => [], { toString: () => `() => ${WATCHER}?.collect('${this.name}') ?? []` });
  }

  record(lookUps: RawLookUp[], succeeded: boolean): void {
    const { scope, held } = this;
    scope.safely(() => recordLookUps(scope, { lookUps, placeOf: (it) => this.placeOf(it), succeeded, held }));
  }

  /**
   * The runner compiles the function, which moves its lines but keeps its queries in order. So the
   * query is the one of the same number in the source, if the function is written in the call.
   */
  placeOf({ stack: [call] }: Query): SourcePlace {
    const { file, line, column } = this.place;
    this.source ??= readSource(file);
    const start = offsetOf(this.source, line, column);
    const written = this.source.slice(start);
    if (!call || !INLINE_FUNCTION.test(written)) return this.place;
    const offset = offsetOf(PREFIX + this.text, call.line, call.column);
    const sent = this.calls.values();
    for (const { 0: method, index } of written.matchAll(QUERY)) {
      const own = sent.next().value;
      if (own?.method !== method) break;
      if (!own.offsets.includes(offset)) continue;
      const lines = this.source.slice(0, start + index).split('\n');
      return { file, line: lines.length, column: lines.at(-1)!.length + 1 };
    }
    return this.place;
  }
}

function readSource(file: string): string {
  try {
    return readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  } catch {
    // A source map may name a file that was not shipped.
    return '';
  }
}
