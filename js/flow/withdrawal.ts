// Ends a call that is still waiting, so that it can be made again with a healed locator.
export class Withdrawal {
  private readonly controller = new AbortController();
  /** For the call: it ends at the test's own signal too. */
  readonly signal: AbortSignal;

  constructor(own: AbortSignal | undefined) {
    this.signal = own ? AbortSignal.any([own, this.controller.signal]) : this.controller.signal;
  }

  get isMade(): boolean {
    return this.controller.signal.aborted;
  }

  withdraw(): void {
    this.controller.abort(new Error('self-heal goes on with a healed locator'));
  }
}
