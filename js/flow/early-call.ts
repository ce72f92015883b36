// A check that was made before its search began, as that search is to see it.
import type { LocatorCall, Plan } from './call.js';

export class EarlyCall<Result> {
  private readonly withdrawal = new AbortController();
  private made: Promise<Result> | undefined;

  constructor(private readonly call: LocatorCall<Result>) {}

  make(): Promise<Result> {
    const signal = AbortSignal.any([this.withdrawal.signal, this.call.signal ?? []].flat());
    return (this.made = this.call.run({ signal }));
  }

  /** The first plan with the own selector gets the call that was made. */
  async run(plan: Plan): Promise<Result> {
    const { made, withdrawal } = this;
    this.made = undefined;
    if (made && !plan.chain) {
      plan.signal?.addEventListener('abort', () => withdrawal.abort(plan.signal!.reason));
      return await made;
    }
    // Playwright gives all calls of one assertion the same id, so they must not overlap.
    withdrawal.abort(new Error('self-heal goes on with a healed locator'));
    await made?.catch(() => {});
    return await this.call.run(plan);
  }
}
