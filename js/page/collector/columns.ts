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
  /** For each node: where its attributes start, and how many nodes its subtree has. They stay in the page. */
  readonly firstAttributes: number[] = [];
  readonly sizes: number[] = [];
  /** Whether a space was due before each node, and after it. */
  readonly spaces: boolean[] = [];

  /** Appends a subtree of an earlier snapshot, with its root's box now at `x` and `y`. */
  copy(earlier: Columns, root: number, parent: number, x: number, y: number): void {
    const { symbols, strings, nodes, boxes, attributes, runs } = this;
    const { nodes: oldNodes, boxes: oldBoxes } = earlier;
    const symbol = (number: number) => symbols.adopt(earlier.symbols, number);
    const string = (number: number) => strings.adopt(earlier.strings, number);
    const shift = nodes.length / NODE_WIDTH - root;
    const [firstRun, endRun] = [
      oldNodes[root * NODE_WIDTH + END_RUN - 1]!,
      oldNodes[root * NODE_WIDTH + END_RUN]!,
    ];
    const runShift = runs.length / 3 - firstRun;
    const [right, down] = [x - oldBoxes[4 * root]!, y - oldBoxes[4 * root + 1]!];
    for (let node = root; node < root + earlier.sizes[root]!; node++) {
      const [at, box, attribute] = [node * NODE_WIDTH, 4 * node, earlier.firstAttributes[node]!];
      const count = oldNodes[at + 6]!;
      nodes.push(node === root ? parent : oldNodes[at]! + shift, symbol(oldNodes[at + 1]!));
      nodes.push(symbol(oldNodes[at + 2]!), string(oldNodes[at + 3]!), string(oldNodes[at + 4]!));
      nodes.push(oldNodes[at + 5]!, count, oldNodes[at + 7]! + runShift, oldNodes[at + 8]! + runShift);
      if (oldBoxes[box + 2] === 0) boxes.push(0, 0, 0, 0);
      else
        boxes.push(oldBoxes[box]! + right, oldBoxes[box + 1]! + down, oldBoxes[box + 2]!, oldBoxes[box + 3]!);
      this.firstAttributes.push(attributes.length);
      this.sizes.push(earlier.sizes[node]!);
      this.spaces.push(earlier.spaces[2 * node]!, earlier.spaces[2 * node + 1]!);
      for (let i = attribute; i < attribute + 2 * count; i += 2)
        attributes.push(symbol(earlier.attributes[i]!), string(earlier.attributes[i + 1]!));
    }
    for (let i = 3 * firstRun; i < 3 * endRun; i += 3)
      runs.push(earlier.runs[i]! + shift, string(earlier.runs[i + 1]!), earlier.runs[i + 2]!);
  }

  /** The members of the JSON object that `Snapshot::parse` reads. */
  toJson(): string {
    return (
      `"symbols":${this.symbols.toJson()},"strings":${this.strings.toJson()},` +
      `"nodes":[${this.nodes.join(',')}],"boxes":[${this.boxes.join(',')}],` +
      `"attributes":[${this.attributes.join(',')}],"runs":[${this.runs.join(',')}]`
    );
  }
}
