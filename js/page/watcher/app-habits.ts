// Which selectors are the application's. Asking for a stack costs far more than a query, so it is rationed.

/** An application that makes up selectors without end is asked about only this many. */
const MAX_SELECTORS = 200;
/** How often it is asked about a selector that the test names too, until its code next yields. */
const MAX_IN_A_BURST = 20;

export class AppHabits {
  private readonly written: Set<string>;
  private readonly unwritten = new Set<string>();
  private readonly burst = new Map<string, number>();

  /** @param written The strings in the test's code. */
  constructor(written: string[]) {
    this.written = new Set(written);
  }

  /** Whether a query for `selector` may be the test's. */
  leavesRoomFor(selector: string): boolean {
    if (this.unwritten.has(selector)) return false;
    if (!this.written.has(selector)) return this.unwritten.size < MAX_SELECTORS;
    return (this.burst.get(selector) ?? 0) < MAX_IN_A_BURST;
  }

  /** Notes a query that was the application's. */
  note(selector: string): void {
    if (!this.written.has(selector)) {
      if (this.unwritten.size < MAX_SELECTORS) this.unwritten.add(selector);
      return;
    }
    if (this.burst.size === 0) queueMicrotask(() => this.burst.clear());
    this.burst.set(selector, (this.burst.get(selector) ?? 0) + 1);
  }
}
