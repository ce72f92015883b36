// An absence check never finds its element, so its candidates are judged at every call of its test until that shows.
import { CallSite } from '../flow/call-site.js';
import { acts, type LocatorCall } from '../flow/call.js';
import { poll } from '../flow/clock.js';
import { probe } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import type { Link } from '../generated/messages.js';
import { Encounter } from './encounter.js';
import type { Trial } from './trial.js';

/** The stale checks of a test, at one of its calls. */
export class StaleChecks {
  constructor(
    private readonly scope: TestScope,
    private readonly trials: Trial[],
    private readonly call: LocatorCall,
  ) {}

  /** Each with its whole locator. A raw look-up holds the page still, and sees only its own container. */
  private get unproven(): { trial: Trial; links: Link[] }[] {
    if (this.call.driver.dialect === 'dom') return [];
    return this.trials.flatMap((trial) => {
      const links = trial.pending.find(({ absent }) => absent)?.absent;
      return links ? [{ trial, links }] : [];
    });
  }

  async judge(): Promise<void> {
    const { driver, site, use } = this.call;
    for (const { trial, links } of this.unproven) {
      const broken = links.findIndex((link) => trial.isOld(link));
      if (broken < 0) continue;
      const look = { driver, site, use, links, origins: [], timeout: undefined, run: async () => {} };
      const [prefix, rest, [place]] = [links.slice(0, broken), links.slice(broken), trial.swap.places];
      await new Encounter(
        this.scope,
        look,
        trial,
        prefix,
        rest,
        place ? new CallSite(place) : site,
      ).proveIfThere();
    }
  }

  /** Green runs saw the page when a step had found its element, which may be well after the call began. */
  async judgeOnceThere(chain: Link[]): Promise<void> {
    const { scope, call } = this;
    if (!acts(call) || call.passive || call.timeout === undefined || this.unproven.length === 0) return;
    const { answer } = scope.options.limits;
    const isThere = () =>
      probe(scope, call.driver, chain).then(
        ({ visible }) => visible,
        () => false,
      );
    await poll(
      { timeout: Math.min(call.timeout || answer, answer), testTimeLeft: scope.host.timeLeft?.() },
      isThere,
    );
    await this.judge();
  }

  async judgeAfter<Result>(running: Promise<Result>): Promise<Result> {
    const result = await running;
    if (!acts(this.call) || this.call.handsOver) await this.judge();
    return result;
  }
}
