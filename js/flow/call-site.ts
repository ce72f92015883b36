// Where in the user's code a call was made.
import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SourcePlace } from '../generated/messages.js';

const OUR_CODE = dirname(__dirname) + sep;
const RUNNER_CODE = /[\\/]node_modules[\\/](@playwright[\\/]test|(playwright|puppeteer)(-core)?)[\\/]/;
const FRAME = /^\s+at (?:async )?(?:.*? \()?(?<file>.+?):(?<line>\d+):(?<column>\d+)\)?$/;
const NO_ERROR = new Error();

function pathOf(file: string): string {
  return file.startsWith('file://') ? fileURLToPath(file) : file;
}

function isTheirs(file: string): boolean {
  return !file.startsWith('node:') && !RUNNER_CODE.test(file) && !pathOf(file).startsWith(OUR_CODE);
}

function placeOf(frame: string): SourcePlace | undefined {
  const { file, line, column } = FRAME.exec(frame)?.groups ?? {};
  return file && isTheirs(file)
    ? { file: pathOf(file), line: Number(line), column: Number(column) }
    : undefined;
}

/** The current stack, not yet formatted: a runner's source maps take long over each frame. */
function rawFrames(): NodeJS.CallSite[] {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, frames) => frames;
  try {
    const captured: { stack?: unknown } = {};
    Error.captureStackTrace(captured, CallSite);
    return Array.isArray(captured.stack) ? captured.stack : [];
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}

/** A frame as the runner prints it in an error. */
function printed(frame: NodeJS.CallSite): string {
  const stack = Error.prepareStackTrace?.(NO_ERROR, [frame]) ?? `    at ${frame}`;
  return String(stack).trimEnd().split('\n').at(-1)!;
}

export class CallSite {
  private readonly raw: NodeJS.CallSite[];
  private known: SourcePlace | null | undefined;

  /** The place of the current call, unless one is given, as it is for code that ran in a page. */
  constructor(place?: SourcePlace) {
    this.known = place;
    this.raw = place ? [] : rawFrames();
  }

  /** The user's frames, innermost first. */
  private *frames(): Generator<{ text: string; place: SourcePlace }> {
    for (const frame of this.raw) {
      if (!isTheirs(frame.getFileName() ?? '')) continue;
      const text = printed(frame);
      const place = placeOf(text);
      if (place) yield { text, place };
    }
  }

  get place(): SourcePlace | null {
    if (this.known === undefined) this.known = this.frames().next().value?.place ?? null;
    return this.known!;
  }

  /** The user's calls that led to `place`, innermost first. */
  get callers(): SourcePlace[] {
    return Array.from(this.frames(), ({ place }) => place).slice(1);
  }

  /** The user's part of the stack. */
  get stack(): string {
    return Array.from(this.frames(), ({ text }) => text).join('\n');
  }
}
