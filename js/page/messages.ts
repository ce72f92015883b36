// What Node and the agent in the page say to each other.
import type { PageWish } from '../generated/messages.js';

export const AGENT_KEY = 'self-heal.agent';
/** The function through which the agent tells Node what the runner's calls find. It is hidden from the page. */
export const MARK_BINDING = '__selfHealMark';

export interface AgentOptions {
  testIdAttributes: string[];
  redactSelectors: string[];
}

export interface ProbeWishes {
  /** In place of a chain's matches: what the runner found when its first element was the one of this name. */
  marked?: string;
  /** Describe the first match in a line. */
  line?: boolean;
  /** Watch the document from now on, so that `revision` tells whether it changes. */
  watch?: boolean;
  /** `reuse` accepts the held snapshot if the document has not changed; `ifVisible` does so for a visible match. */
  snapshot?: 'fresh' | 'reuse' | 'ifVisible';
  /** Take a snapshot for this reason too, whatever matches. */
  pageWish?: PageWish | null;
  /** Give the matches' places in this earlier snapshot. */
  nodesIn?: string;
  /** Begin to note how the document changes, since a step on the first match is about to be made. */
  followStep?: boolean;
}

export interface ProbeRequest extends ProbeWishes {
  /** Names the test. What the agent kept for another is dropped. */
  scope: string;
  options: AgentOptions;
  /** The snapshot whose text Node still holds. */
  held?: string;
  /** Whether a new snapshot may come as a patch of that one. */
  takesPatch?: boolean;
}

/** What a locator matches at one moment. Single facts are those of the first match. */
export interface Sighting {
  count: number;
  /** Names the DOM node, for as long as its document lives. */
  element: string;
  line: string;
  visible: boolean;
  secret: boolean;
  /** The same in two sightings only if the document was watched and did not change in between. */
  revision: string;
  /** The text is left out for the held snapshot. A patch names the held one. */
  snapshot?: { name: string; text?: string; patches?: string };
  /** The places of the matches in the snapshot; -1 for one that is not in it. */
  nodes: number[];
  /** With a fresh snapshot: the elements that earlier probes found, and their places in it. */
  reached: { element: string; node: number }[];
  /** Why no snapshot can be taken of this document. */
  problem?: string;
}
