// The time limit of one hook or test, which Jest offers no way to move.
import { clearTimeout, setTimeout } from 'node:timers';
import type { Step } from '../suite/attempt.js';

export class Limit implements Step {
  private added = 0;
  private owed = 0;
  private isHeld = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly ms: number,
    readonly sharedAs?: string[],
  ) {}

  limit(): number {
    return this.ms + this.added;
  }

  extend(ms: number): void {
    if (!this.isHeld) return;
    this.added += ms;
    this.owed += ms;
  }

  /** Takes over the callback of Jest's timer for this step, so that it first waits out the added time. */
  hold(expire: () => void, ms: unknown): () => void {
    if (this.isHeld || ms !== this.ms) return expire;
    this.isHeld = true;
    const due = () => {
      if (this.owed === 0) return expire();
      this.timer = setTimeout(due, this.owed);
      this.owed = 0;
    };
    return due;
  }

  release(): void {
    clearTimeout(this.timer);
  }
}
