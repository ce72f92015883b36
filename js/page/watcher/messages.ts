// What Node and the watcher of raw look-ups say to each other.
import type { CollectOptions } from '../collector.js';
import type { Sighting } from '../messages.js';

export const WATCHER_KEY = 'self-heal.watcher';
export const QUERY_METHODS = ['querySelector', 'querySelectorAll', 'getElementsByClassName'] as const;
export type QueryMethod = (typeof QUERY_METHODS)[number];

/** A place in a script that the page runs. Lines and columns count from 1. */
export interface ScriptPlace {
  url: string;
  line: number;
  column: number;
}

/** A look-up that green runs have recorded. `selector` and `address` are regular expressions. */
export interface Known {
  selector: string;
  address: string;
  digests: string[];
}

export interface WatchRequest {
  /** Names the test, as in a probe. */
  scope: string;
  options: CollectOptions;
  /** The snapshot whose text Node still holds. */
  held?: string;
  /** Whether a hit is reported: `all`, only of a `known` selector, or `none`, and then no miss either. */
  reports: 'all' | 'known' | 'none';
  known: Known[];
  /** The strings in the test's code. */
  written: string[];
  /** In a replay: regular expressions for the selectors about which Node wants to be asked. */
  steered: string[];
}

/** One query of the test's own code. */
export interface Query {
  method: QueryMethod;
  /** As CSS, also for class names. */
  selector: string;
  isInElement: boolean;
  /** The call, then its callers. */
  stack: ScriptPlace[];
  url: string;
}

export interface RawLookUp extends Query {
  isHit: boolean;
  /** Of a hit, what it found. Of a miss, the element or document that it searched, if that is worth a look. */
  sighting?: Sighting;
}

/** A query that waits, in the debugger, for the selector to use. */
export interface Question extends Query {
  /** The name of the watch that heard it. */
  watch: string;
  /** For `select`. */
  container: number | null;
}
