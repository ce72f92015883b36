// A check that was made before its search began, as that search is to see it.
import type { AgentOptions, Sighting } from '../page/messages.js';
import type { Listening, LocatorCall, Plan } from './call.js';
import { Withdrawal } from './withdrawal.js';

export class EarlyCall<Result> {
  /** What the runner says that it has found. */
  marked: Sighting | undefined;
  private marks: Listening | undefined;
  private readonly withdrawal: Withdrawal;
  private made: Promise<Result> | undefined;

  constructor(private readonly call: LocatorCall<Result>) {
    this.withdrawal = new Withdrawal(call.signal);
  }

  make(options: AgentOptions): Promise<Result> {
    const { call, withdrawal } = this;
    const listener = {
      found: (sighting: Sighting) => (this.marked = sighting),
      overlapped: () => (this.marked = undefined),
    };
    this.marks = call.driver.listen?.(options, call.announces ? listener : undefined);
    return (this.made = call.run({ signal: withdrawal.signal }));
  }

  stopListening(): void {
    this.marks?.stop();
  }

  /** The first plan with the own selector gets the call that was made. */
  async run(plan: Plan): Promise<Result> {
    const { made, withdrawal } = this;
    this.made = undefined;
    if (made && !plan.chain) {
      plan.signal?.addEventListener('abort', () => withdrawal.withdraw());
      return await made;
    }
    // Playwright gives all calls of one assertion the same id, so they must not overlap.
    withdrawal.withdraw();
    await made?.catch(() => {});
    return await this.call.run(plan);
  }
}
