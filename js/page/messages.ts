// What Node and the agent in the page say to each other.
import type { CollectOptions } from './collector.js';

export const AGENT_KEY = 'self-heal.agent';

export interface ProbeWishes {
  /** Describe the first match in a line. */
  glance?: boolean;
  /** Watch the document from now on, so that `revision` tells whether it changes. */
  watch?: boolean;
  /**
   * `reuse` accepts the held snapshot if the document has not changed; `ifVisible` does so for a visible match.
   * `ifMissing` takes a fresh one if nothing matches.
   */
  snapshot?: 'fresh' | 'reuse' | 'ifVisible' | 'ifMissing';
  /** Give the matches' places in this earlier snapshot. */
  nodesIn?: string;
}

export interface ProbeRequest extends ProbeWishes {
  /** Names the test. What the agent kept for another is dropped. */
  scope: string;
  options: CollectOptions;
  /** The snapshot whose text Node still holds. */
  held?: string;
}

/** What a locator matches at one moment. Single facts are those of the first match. */
export interface Sighting {
  count: number;
  /** Names the DOM node, for as long as its document lives. */
  element: string;
  glance: string;
  visible: boolean;
  secret: boolean;
  /** The same in two sightings only if the document was watched and did not change in between. */
  revision: string;
  /** The text is left out for the held snapshot. */
  snapshot?: { name: string; text?: string };
  /** The places of the matches in the snapshot; -1 for one that is not in it. */
  nodes: number[];
  /** With a fresh snapshot: the elements that earlier probes found, and their places in it. */
  reached: { element: string; node: number }[];
  /** Why no snapshot can be taken of this document. */
  problem?: string;
}
