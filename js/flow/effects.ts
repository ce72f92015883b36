// Collects what follows a step: to record it on a green run, or to hold a healed step to it.
import type { Aftermath, Link, PageChanges } from '../generated/messages.js';
import type { LocatorCall } from './call.js';
import { now, poll, setImmediate, within } from './clock.js';
import { askAgent, documentOf } from './probe.js';
import type { FollowedStep, TestScope } from './scope.js';

/**
 * A step's effect is what happens until the checks right after it have passed. Whatever else the test then
 * does, such as a `goto` or a key press, has effects of its own, so from there on only requests are noted.
 */
export class StepEffect implements FollowedStep {
  private readonly aftermath: Required<Aftermath>;
  private readonly stopFollowing: () => void;
  private purpose: 'record' | 'hold' | undefined;
  private isOpen = true;
  private hasAnswer = false;

  /** Call it while the step's use is open, and before the step acts. Then probe with `followStep`. */
  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall,
    private readonly use: number,
    private readonly chain: Link[],
  ) {
    const { driver } = call;
    const aftermath = (this.aftermath = {
      from: driver.url(),
      to: [],
      requests: [],
      later: [],
      tabs: [],
      downloads: [],
      changes: {},
    } as Required<Aftermath>);
    scope.native.watchEffect(use);
    scope.step?.end();
    scope.step = this;
    this.stopFollowing = driver.traffic.follow(driver.root, {
      requested: (request) => (this.isOpen ? aftermath.requests : aftermath.later).push(request),
      navigated: (url) => this.isOpen && aftermath.to.push(url),
      opened: (url) => this.isOpen && aftermath.tabs.push(url),
      downloaded: (name) => this.isOpen && aftermath.downloads.push(name),
    });
  }

  /** Records what the step, which has just succeeded, is doing. */
  record(): Promise<void> {
    this.purpose = 'record';
    return this.catchUp();
  }

  async catchUp(meanwhile?: Promise<unknown>): Promise<void> {
    if (!this.isOpen || this.purpose !== 'record') return;
    await Promise.all([this.pull(this.scope.options.limits.changes), meanwhile]);
    const { calls } = this.scope;
    setImmediate(() => this.scope.calls === calls && this.close());
  }

  /**
   * Waits for the recorded effect, and says whether it has followed. If `isStrict`, the test fails without it.
   */
  async hold(isStrict: boolean): Promise<boolean> {
    const { scope, call } = this;
    const [started, { limits }] = [now(), scope.options];
    const timeout = isStrict ? (call.timeout ?? limits.answer) : limits.courtesy;
    const ruling = await poll({ timeout, testTimeLeft: scope.host.timeLeft?.() }, async (isLastTry) => {
      await this.pull(limits.answer);
      const isOver = isStrict ? isLastTry : undefined;
      const latest = scope.safely(() => scope.native.judgeEffect(this.use, this.aftermath, isOver));
      return latest?.kind === 'pending' ? undefined : (latest ?? { kind: 'pending' as const });
    });
    scope.host.addTime?.(Math.ceil(now() - started));
    if (ruling?.kind === 'failed') throw new Error(`self-heal: ${ruling.message}`);
    this.purpose = isStrict ? 'hold' : undefined;
    this.close();
    return ruling?.kind === 'followed';
  }

  end(): void {
    const { scope, use } = this;
    this.isOpen = false;
    this.stopFollowing();
    if (scope.step === this) scope.step = undefined;
    const isKnown = this.hasAnswer || this.aftermath.to.length > 0;
    if (this.purpose === 'record' && isKnown)
      scope.safely(() => scope.native.recordEffect(use, this.aftermath));
    if (this.purpose === 'hold') scope.safely(() => scope.native.judgeEffect(use, this.aftermath, false));
    this.purpose = undefined;
  }

  private close(): void {
    if (this.isOpen) void this.ask(true);
    this.isOpen = false;
  }

  private ask(isLast: boolean): Promise<PageChanges | null> {
    return askAgent<PageChanges | null>(this.call.driver, documentOf(this.chain), 'changes', {
      isLast,
    }).catch(() => null);
  }

  private async pull(limit: number): Promise<void> {
    const changes = await within(limit, this.ask(false));
    if (changes && this.isOpen) [this.aftermath.changes, this.hasAnswer] = [changes, true];
  }
}
