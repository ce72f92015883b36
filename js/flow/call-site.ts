// Where in the user's code a call was made.
import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SourcePlace } from '../generated/messages.js';

const OUR_CODE = dirname(__dirname) + sep;
const RUNNER_CODE = /[\\/]node_modules[\\/](@playwright[\\/]test|(playwright|puppeteer)(-core)?)[\\/]/;
const FRAME = /^\s+at (?:async )?(?:.*? \()?(?<file>.+?):(?<line>\d+):(?<column>\d+)\)?$/;

function placeOf(frame: string): SourcePlace | undefined {
  const { file, line, column } = FRAME.exec(frame)?.groups ?? {};
  if (!file || file.startsWith('node:')) return undefined;
  const path = file.startsWith('file://') ? fileURLToPath(file) : file;
  const isTheirs = !path.startsWith(OUR_CODE) && !RUNNER_CODE.test(path);
  return isTheirs ? { file: path, line: Number(line), column: Number(column) } : undefined;
}

export class CallSite {
  // Capturing a stack is cheap. Formatting it, with source maps, is put off until it is needed.
  private readonly captured: { stack?: string } = {};
  private known: SourcePlace | null | undefined;

  /** The place of the current call, unless one is given, as it is for code that ran in a page. */
  constructor(place?: SourcePlace) {
    this.known = place;
    if (!place) Error.captureStackTrace(this.captured);
  }

  private get frames(): string[] {
    return String(this.captured.stack ?? '').split('\n');
  }

  get place(): SourcePlace | null {
    if (this.known === undefined) this.known = placeOf(this.frames.find(placeOf) ?? '') ?? null;
    return this.known;
  }

  /** The user's calls that led to `place`, innermost first. */
  get callers(): SourcePlace[] {
    return this.frames.flatMap((frame) => placeOf(frame) ?? []).slice(1);
  }

  /** The user's part of the stack. */
  get stack(): string {
    return this.frames.filter(placeOf).join('\n');
  }
}
