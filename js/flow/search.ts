// Carries out what the addon's state machine commands for one call, and tells it what comes of that.
import type { Command, Conclusion, Ending, Event, Own, Survey } from '../generated/messages.js';
import { addon, type NativeWait } from '../native.js';
import {
  acts,
  entersAFrame,
  type Listening,
  type LocatorCall,
  type MarkListener,
  type Plan,
} from './call.js';
import { ChainHealer, type HealedChain } from './chain-healer.js';
import { later, now, wholeMs, within } from './clock.js';
import { StepEffect } from './effects.js';
import { explain } from './explain.js';
import { NoAnswer, NOTHING, probe } from './probe.js';
import { Recorder } from './record.js';
import { isReplay } from './replay-plan.js';
import type { Refusal, TestScope } from './scope.js';
import type { Stage } from './stage.js';
import { Withdrawal } from './withdrawal.js';

type Of<Kind extends Command['kind']> = Extract<Command, { kind: Kind }>;

export class Search<Result> {
  private readonly started = now();
  private readonly element: Stage;
  private readonly recorder: Recorder;
  private readonly healer: ChainHealer;
  private readonly marks: Listening | undefined;
  private readonly wait: NativeWait;
  private plan: Plan = {};
  /** The latest call, which never rejects. */
  private made: Promise<{ result: Result } | { error: unknown }> | undefined;
  private ending: Ending | undefined;
  private withdrawal: Withdrawal | undefined;
  private looking: Promise<Survey> | undefined;
  private healed: HealedChain | undefined;
  private heldEffect: StepEffect | undefined;
  private refusal: Refusal | undefined;
  private stopWaiting = () => {};
  private conclude: ((conclusion: Conclusion) => void) | undefined;

  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall<Result>,
    stages: Stage[],
  ) {
    this.element = stages.at(-1)!;
    this.recorder = new Recorder(scope, call, stages);
    this.healer = new ChainHealer(scope, call, stages);
    const { wantsElement, wantsEffect, pageWish } = this.element.known;
    const hasHealed = this.healer.hasHealed;
    const listener: MarkListener = {
      found: (sighting) => {
        if (this.plan.chain) return;
        scope.safely(() => this.recorder.hear(sighting));
        this.tell({ kind: 'found' });
      },
      overlapped: () => this.tell({ kind: 'overlapped' }),
    };
    const isNew = wantsElement || wantsEffect || !!pageWish;
    const isHeardInTime = call.announces && !(isNew && acts(call) && call.driver.isRemote);
    this.marks = call.driver.listen?.(scope.agentOptions, isHeardInTime ? listener : undefined);
    // A replay has the time to look for the element of a check from the start.
    const isWatched = isReplay() && !acts(call) && call.timeout !== undefined;
    this.wait = new (addon().Wait)({
      isStep: acts(call),
      types: call.typed !== undefined || call.key !== undefined,
      timeout: wholeMs(call.timeout),
      testTimeLeft: wholeMs(scope.host.timeLeft?.()),
      withdrawable: !!call.withdrawable,
      announces: !!this.marks?.isHeard,
      needsElement: !!call.needsElement,
      isNew,
      hasHealed,
      grace: call.links.length > 0 && !isWatched ? scope.options.primarySelectorTimeoutMs : 0,
      logsOnly: scope.options.mode === 'capture',
    });
  }

  /** What the test's call gives. It is made before this returns, unless the machine holds it. */
  async run(): Promise<Result> {
    const { call, recorder, scope } = this;
    const giveUp = () => (this.tell({ kind: 'cancelled' }), this.refusal);
    scope.waiting.add(giveUp);
    scope.expectInput(call);
    const conclusion = await new Promise<Conclusion>((resolve) => {
      this.conclude = resolve;
      this.tell({ kind: 'started' });
      scope.hasProbedFirst ||= !this.made;
    });
    scope.waiting.delete(giveUp);
    const outcome = conclusion === 'crossed' ? { result: undefined as Result } : await this.made!;
    const succeeded = 'result' in outcome;
    this.marks?.stop(succeeded && !this.plan.chain);
    const isPassedCheck = succeeded && conclusion === 'hit' && call.use.action === 'assert';
    const mayPostpone = call.driver.holdsCalls && scope.host.drainsBacklog;
    recorder.isSecret ||= !!this.healed?.isSecret;
    const settle = () => recorder.settle(conclusion === 'hit', succeeded);
    if (isPassedCheck && mayPostpone && scope.safely(() => recorder.needsThePage()))
      scope.backlog.add(settle);
    else await settle();
    if (!succeeded) {
      explain(outcome.error, call, {
        plan: this.plan,
        refusal: this.refusal,
        hasProbedFirst: scope.hasProbedFirst,
      });
      throw outcome.error;
    }
    if (this.heldEffect)
      await this.heldEffect.hold(true).catch((error) => (explain(error, call), Promise.reject(error)));
    else await recorder.effect?.record();
    return outcome.result;
  }

  private tell(event: Event): void {
    const { call, element, recorder } = this;
    if (!this.conclude) return;
    try {
      const isSearching = event.kind !== 'started' && event.kind !== 'found' && !recorder.hits.has(element);
      if (isSearching) element.recall();
      const traffic = call.driver.traffic.state(entersAFrame(call.links));
      const moment = { at: wholeMs(now() - this.started), isRefused: this.healer.isRefused, ...traffic };
      const commands = this.wait.handle(event, moment);
      this.stopWaiting();
      for (const command of commands) this.carryOut(command);
    } catch (fault) {
      this.leaveAlone(fault);
    }
  }

  /** After a fault of ours, the test gets what its own call gives. */
  private leaveAlone(fault: unknown): void {
    this.scope.survive(fault);
    if (!this.made || this.withdrawal?.isMade) this.made = this.attempt({});
    this.finish('unknown');
  }

  private carryOut(command: Command): void {
    if (command.kind === 'call') this.make(command);
    else if (command.kind === 'withdraw') this.withdrawal!.withdraw();
    else if (command.kind === 'waitUntil') this.waitUntil(command);
    else if (command.kind === 'finish') this.finish(command.conclusion);
    else void (this.looking = this.look(command)).then((survey) => this.tell({ kind: 'looked', survey }));
  }

  private finish(conclusion: Conclusion): void {
    this.stopWaiting();
    if (conclusion === 'missed' || conclusion === 'wouldHeal')
      this.scope.safely(() => this.closeUnhealed(conclusion === 'missed'));
    this.conclude?.(conclusion);
    this.conclude = undefined;
  }

  private waitUntil({ at, orWhen }: Of<'waitUntil'>): void {
    const { driver, links } = this.call;
    const ms = Math.max(at - (now() - this.started), 1);
    let isWanted = true;
    const wake = () =>
      isWanted && this.tell({ kind: this.scope.isOpen && !this.call.signal?.aborted ? 'woke' : 'cancelled' });
    const cancel =
      orWhen && links.length > 0
        ? void driver.waitFor(links, orWhen, Math.ceil(ms)).then(wake)
        : later(ms + 1, wake);
    this.stopWaiting = () => ((isWanted = false), cancel?.());
  }

  private async attempt(plan: Plan): Promise<{ result: Result } | { error: unknown }> {
    try {
      return { result: await this.call.run(plan) };
    } catch (error) {
      return { error };
    }
  }

  private make({ healed, timeout, withdrawable, isMissing }: Of<'call'>): void {
    const { call, recorder, scope } = this;
    const withdrawal = (this.withdrawal = withdrawable ? new Withdrawal(call.signal) : undefined);
    const chain = healed ? this.healed!.chain : undefined;
    const isSecret = healed ? this.healed!.isSecret : recorder.isSecret;
    this.plan = {
      chain,
      timeout: timeout ?? undefined,
      signal: withdrawal?.signal,
      outlook: isMissing ? 'refused' : 'found',
      isSecret,
    };
    const preparation = healed ? this.useHeal() : recorder.pending;
    const start = () => (acts(call) && call.driver.traffic.stepStarts(), this.attempt(this.plan));
    this.made = preparation ? within(scope.options.limits.answer, preparation).then(start) : start();
    void this.made.then(async (outcome) => {
      if ('error' in outcome) this.ending = call.endingOf?.(outcome.error, !!withdrawal?.isMade) ?? 'failed';
      else this.ending = !healed && (await this.isEmpty(outcome.result)) ? 'empty' : 'succeeded';
      this.tell({ kind: 'ended', ending: this.ending });
    });
  }

  /** A function that got the matches says nothing of them in its result, so the look beside it tells. */
  private async isEmpty(result: Result): Promise<boolean> {
    const { isEmpty, timeout, use } = this.call;
    if (!use.list || timeout !== undefined) return false;
    return isEmpty ? isEmpty(result) : (await this.looking)?.own === 'missing';
  }

  private useHeal(): Promise<unknown> | undefined {
    const { call, element, scope } = this;
    const { chain, isHeld, commit } = this.healed!;
    if (isHeld && element.known.hasEffect) this.heldEffect = new StepEffect(scope, call, element.id, chain!);
    commit();
    scope.host.addTime?.(Math.ceil(now() - this.started));
    return this.heldEffect && probe(scope, call.driver, chain!, { followStep: true }).catch(() => {});
  }

  private async look({ judge, last }: Of<'look'>): Promise<Survey> {
    const { call, healer, recorder, scope } = this;
    try {
      const chain = call.links.length > 0 ? call.links : NOTHING;
      const seen = await probe(scope, call.driver, chain, { ...recorder.wishes, watch: true });
      if (!this.conclude || this.plan.chain) return { own: 'unknown' };
      let own: Own =
        seen.count === 0 ? 'missing' : call.use.needsVisible && !seen.visible ? 'hidden' : 'there';
      const needsOne = this.ending === 'several' || (call.strict && acts(call) && !this.made);
      if (seen.count > 1 && needsOne && !call.use.list && !healer.isRefused) own = 'several';
      if (own === 'there' || own === 'hidden') {
        recorder.see(seen);
        return { own, revision: seen.revision };
      }
      this.healed = await (own === 'several' ? healer.singleOut() : healer.heal({ judge, last }));
      const offer = this.healed.chain && {
        chain: JSON.stringify(this.healed.chain),
        links: this.healed.assurances,
      };
      return { own, revision: seen.revision, offer };
    } catch (fault) {
      if (!(fault instanceof NoAnswer) && this.conclude) scope.survive(fault);
      return { own: 'unknown' };
    }
  }

  /** Ends the uses of a call that fails as it would without us, and logs why. */
  private closeUnhealed(isMiss: boolean): void {
    const { call, healed, healer, scope } = this;
    // A container that healed is worth its repair, even if the element inside is refused.
    if (!isMiss || !healed?.chain) healed?.commit();
    const event = isMiss ? healer.failedLink.close({ kind: 'missed' }) : null;
    this.recorder.close(false, false);
    if (!event) return;
    if (event.reason !== 'no_fingerprint') scope.host.announce?.(event, call.site);
    this.refusal = { ...event, candidates: healer.verdicts.get(healer.failedLink)?.candidates ?? [] };
  }
}
