// The time for which look-ups have held one test up, beyond its own calls.
import { now, poll } from './clock.js';

export class Delays {
  private readonly open = { lookUps: 0, calls: 0 };
  private since = 0;
  private total = 0;

  private get isHolding(): boolean {
    return this.open.lookUps > this.open.calls;
  }

  /** Runs a whole look-up, or the runner's own call within one. */
  async count<Result>(kind: 'lookUps' | 'calls', work: () => Promise<Result>): Promise<Result> {
    this.change(kind, 1);
    try {
      return await work();
    } finally {
      this.change(kind, -1);
    }
  }

  /**
   * Gives that time back to calls that nobody awaited, before their page closes.
   * `undefined` if none is under way.
   */
  makeUp(limit: number): Promise<unknown> | undefined {
    if (this.open.lookUps === 0) return undefined;
    return poll(
      { timeout: limit },
      async (_, elapsed) => this.open.lookUps === 0 || (!this.isHolding && elapsed >= Math.floor(this.total)),
    );
  }

  private change(kind: 'lookUps' | 'calls', by: number): void {
    if (this.isHolding) this.total += now() - this.since;
    this.since = now();
    this.open[kind] += by;
  }
}
