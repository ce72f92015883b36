// The numbers and strings of one snapshot.
import { MAX_TEXT, scrub, StringTable } from './text.js';

/** The numbers in one row of `nodes`, and the places of those that are known only after the children. */
export const NODE_WIDTH = 9;
export const NAME = 3;
export const END_RUN = 8;

export class Columns {
  readonly symbols = new StringTable((symbol) => symbol.slice(0, MAX_TEXT));
  readonly strings = new StringTable(scrub);
  /** Parent, tag, role, name, label, flags, number of attributes, first run, end of runs. */
  readonly nodes: number[] = [];
  /** Left, top, width and height of each node. */
  readonly boxes: number[] = [];
  /** Name and value. */
  readonly attributes: number[] = [];
  /** Pieces of text: the owner, the string, and whether a space comes before it. */
  readonly runs: number[] = [];
  /** In a patch: a node that is a placeholder, and the root in the earlier snapshot that it stands for. */
  readonly copies: number[] = [];
  /** How many nodes each subtree has. This and `spaces` stay in the page. */
  readonly sizes: number[] = [];
  /** Whether a space was due before each node, and after it. */
  readonly spaces: boolean[] = [];

  /** The members of the JSON object that `Snapshot::parse` reads. */
  toJson(): string {
    return (
      `"symbols":${this.symbols.toJson()},"strings":${this.strings.toJson()},` +
      `"nodes":[${this.nodes.join(',')}],"boxes":[${this.boxes.join(',')}],` +
      `"attributes":[${this.attributes.join(',')}],"runs":[${this.runs.join(',')}],` +
      `"copies":[${this.copies.join(',')}]`
    );
  }
}
