// Recordings that wait while the test makes further checks: a snapshot holds the page, and could outlast
// the state that the next check expects. Whatever may change the page waits for them.
import type { Limits } from '../generated/messages.js';
import { later, now, setImmediate, within } from './clock.js';

export class Backlog {
  /** The end of all its work, which never rejects. */
  private end: Promise<unknown> | undefined;
  private begin = () => {};
  private since = 0;
  private checks = 0;

  constructor(
    private readonly limits: Limits,
    private readonly survive: (fault: unknown) => void,
  ) {}

  get isEmpty(): boolean {
    return !this.end;
  }

  /** Does `work` after what is there already, once no check is under way. */
  add(work: () => unknown): void {
    if (!this.end) this.since = now();
    const turn = this.end ?? new Promise<void>((resolve) => (this.begin = resolve));
    const end = (this.end = turn.then(work).catch(this.survive));
    void end.then(() => this.end === end && (this.end = undefined));
    // By then the test has made its next call, if it makes one at once.
    setImmediate(() => this.checks === 0 && this.begin());
  }

  /** Does `work` at once, unless earlier work is waiting. */
  inTurn(work: () => unknown): void {
    if (this.end) this.add(work);
    else work();
  }

  /** Does all the work now. */
  async drain(): Promise<void> {
    const { end } = this;
    this.begin();
    if (end) await within(this.limits.answer, end);
    if (this.end === end) this.end = undefined;
  }

  /** What any call to the runner must wait for, unless it may be that of a check which went ahead. */
  beforeCall(): Promise<void> | undefined {
    return this.end && this.checks === 0 ? this.drain() : undefined;
  }

  /**
   * Lets a check go first. If it passes before the work is done, `record` joins the work.
   * Otherwise the work is done when this answers `false`.
   */
  async letPass(check: () => Promise<unknown>, record: () => unknown): Promise<boolean> {
    const { nextCheck, backlog } = this.limits;
    this.checks++;
    const stop = later(Math.min(nextCheck, this.since + backlog - now()), this.begin);
    const hasPassed = await Promise.race([check().then(() => true), this.end!.then(() => false)]).catch(
      () => false,
    );
    stop();
    this.checks--;
    if (hasPassed) this.add(record);
    else await this.drain();
    return hasPassed;
  }
}
