// What `find`, the script in the platform's page and the runner's process say to one another.
import type { Action, Purpose, Reason } from '../generated/messages.js';
import type { Known, RawLookUp, ScriptPlace, WatchRequest } from '../page/watcher/messages.js';

export const FINDER_KEY = 'self-heal.find';
export const ANSWERS_KEY = 'self-heal.answer';
/** The function through which the page sends a `Notice`. */
export const BINDING = '__selfHeal';

export interface FindOptions {
  /** The element to search in. The default is the document. */
  within?: Element;
  /** Bounds the whole look-up, in ms. The default is 5000. */
  timeout?: number;
  /** What the test will do with the element. The default is `click`. */
  action?: Action;
  purpose?: Purpose;
  /** Files the fingerprint under this name, whatever the selector. Passwords heal only this way. */
  anchorName?: string;
}

export interface FindAnswer {
  /** The selector that stands in. */
  selector?: string;
  refusal?: { message: string; reason: Reason; caseId: string; details: object };
}

/** `callee` is `find` itself, whose caller is wanted. Outside a test there is no answer. */
export type Finder = (
  callee: Function,
  selector: string,
  options: FindOptions,
) => Promise<FindAnswer> | undefined;

export interface FindRequest {
  id: number;
  selector: string;
  options: Omit<FindOptions, 'within'>;
  container: number | null;
  stack: ScriptPlace[];
}

/** What the page knows of the package's tests before they start. */
export interface Briefing extends Omit<WatchRequest, 'scope' | 'held' | 'known'> {
  /** By a test's full title. */
  known: [title: string, Known[]][];
}

export type Notice =
  | { kind: 'started'; name: string; category: string; test: string | null }
  | { kind: 'ended'; passed: boolean; error?: string; lookUps: RawLookUp[] }
  | ({ kind: 'find' } & FindRequest);

/** Look-ups of a category's `before()` are filed as those of a test of their own. */
export function titleOf(category: string, test: string | null): string {
  return `${category} › ${test ?? '(before)'}`;
}
