// An earlier, whole snapshot, and which parts of the document have changed since. It keeps no element alive.
//
// A recording reads the rest again only near its element, since the browser's own calls are most of a walk.
import type { Columns } from './columns.js';
import { dom, ELEMENT_NODE } from './dom.js';

/** How many elements around the recorded one are read again: style and state can change without a record. */
const NEARBY = 200;
/** A page that changes more is cheaper to walk than to follow. */
const MAX_RECORDS = 1_000;
const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

export type PlaceOf = (element: Element) => number | undefined;

export class Earlier {
  private records = 0;
  /** The elements that have changed, and their ancestors. */
  private readonly touched = new WeakSet<Node>();
  /** The elements whose whole subtree may look different. */
  private readonly restyled = new WeakSet<Node>();
  private readonly observer = new MutationObserver((records) => this.read(records));

  constructor(
    readonly columns: Columns,
    readonly placeOf: PlaceOf,
  ) {
    this.observer.observe(document, EVERY_CHANGE);
    this.touch(dom().focused(document));
  }

  stop(): void {
    this.records = Infinity;
    this.observer.disconnect();
  }

  /** Takes in the latest changes, and answers whether a snapshot of `subject` may be a patch of this one. */
  prepare(subject: Element): boolean {
    this.read(this.observer.takeRecords());
    if (this.records > MAX_RECORDS) return false;
    this.touch(dom().focused(document));
    const sizeOf = (element: Element) => this.columns.sizes[this.placeOf(element) ?? -1] ?? 0;
    let near = subject;
    for (let up = dom().parent(near); up && sizeOf(up) <= NEARBY; up = dom().parent(up)) near = up;
    this.restyle(near);
    return true;
  }

  isRestyled(element: Element): boolean {
    return this.restyled.has(element);
  }

  /** The place that an element had, if nothing in it has changed. */
  placeIfUntouched(element: Element): number | undefined {
    return this.touched.has(element) ? undefined : this.placeOf(element);
  }

  private read(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      const element = dom().type(target) === ELEMENT_NODE ? (target as Element) : dom().parent(target);
      // A change in the head may bring other styles.
      if (!element || dom().closest(element, 'head,style')) this.records = Infinity;
      if (++this.records > MAX_RECORDS) return this.stop();
      if (type === 'attributes') this.restyle(target);
      else this.touch(element);
      addedNodes.forEach((node) => this.restyled.add(node));
    }
  }

  private restyle(node: Node): void {
    this.restyled.add(node);
    this.touch(node);
  }

  private touch(start: Node | null): void {
    for (let node = start; node; node = dom().parent(node)) this.touched.add(node);
  }
}
