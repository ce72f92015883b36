// Closes a listed overlay that blocks an action, and names any other blocker in the action's error.
import type { Blocker, Dismissal, Link } from './generated/messages.js';
import type { Blockers, Point } from './page/blockers.js';
import { later, poll, within } from './flow/clock.js';
import { entersAFrame, type LocatorCall } from './flow/call.js';
import { askAgent, elementsOf, NoAnswer } from './flow/probe.js';
import type { TestScope } from './flow/scope.js';
import { askOf } from './flow/stage.js';

const POINTER_METHODS = new Set(
  'click dblclick tap check uncheck setChecked hover dragTo dragAndDrop'.split(' '),
);
const KEYBOARD_METHODS = new Set('fill clear selectOption'.split(' '));
const WAS_BLOCKED = /intercepts pointer events|element is inert/;
const MAX_CLOSES = 5;

/** What blocks the action, in the document that `frame` leads to. */
interface Obstacle {
  frame: Link[];
  blocker: Blocker;
  listed?: Dismissal;
  hasCloser: boolean;
}

/** Makes the test's call, and keeps the way to the element at `chain` clear while it waits. */
export async function pastOverlays<Result>(
  scope: TestScope,
  call: LocatorCall<Result>,
  chain: Link[],
  run: () => Promise<Result>,
): Promise<Result> {
  const { method, needsVisible } = call.use;
  // A forced action does not need its element to be visible, or uncovered.
  const canBeBlocked = needsVisible && (POINTER_METHODS.has(method) || KEYBOARD_METHODS.has(method));
  if (!canBeBlocked || scope.options.mode === 'off') return run();
  const way = new Way(scope, call, chain);
  const release = scope.options.dismiss.length > 0 ? await way.keepClear() : undefined;
  const stopWatching = way.watch();
  try {
    return await run();
  } catch (error) {
    await way.explain(error);
    throw error;
  } finally {
    stopWatching();
    if (release) await within(scope.options.limits.overlay, release());
  }
}

class Way {
  private latest: Obstacle | undefined;
  private closes = 0;
  private isStuck = false;
  private isOver = false;
  /** The page remembers one look at a time. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall<unknown>,
    private readonly chain: Link[],
  ) {}

  /** Overlays are closed only before a try, never after: one that the action itself opens must stay. */
  async keepClear(): Promise<(() => Promise<void>) | undefined> {
    const clear = () => this.inTurn(() => this.clear());
    const { driver } = this.call;
    if (!driver.beforeEachTry) return clear().then(() => undefined);
    const triggers = this.scope.options.dismiss.map(({ overlay }) => overlay);
    if (entersAFrame(this.chain)) triggers.push('iframe');
    return within(this.scope.options.limits.answer, driver.beforeEachTry(triggers, clear)).catch((fault) =>
      this.scope.survive(fault),
    );
  }

  /** A test that runs out of time closes its page first, so a waiting action looks now and then. */
  watch(): () => void {
    let cancel = () => {};
    const next = () => {
      if (!this.isOver)
        cancel = later(this.scope.options.limits.overlay, () => this.inTurn(() => this.look()).then(next));
    };
    next();
    return () => {
      this.isOver = true;
      cancel();
    };
  }

  async explain(error: unknown): Promise<void> {
    const thrown = error as Partial<Error> | undefined;
    const before = thrown?.message;
    if (typeof before !== 'string' || !WAS_BLOCKED.test(before)) return;
    await within(
      this.scope.options.limits.overlay,
      this.inTurn(() => this.look()),
    );
    const note = this.latest && this.scope.safely(() => this.noteOn(this.latest!));
    if (!note) return;
    const message = `${before.trimEnd()}\nself-heal: ${note}\n`;
    Reflect.set(
      thrown!,
      'stack',
      thrown!.stack?.replace(before, () => message),
    );
    Reflect.set(thrown!, 'message', message);
  }

  private noteOn({ blocker, listed, hasCloser }: Obstacle): string {
    const { description, objection, suggestion } = this.scope.native.judgeBlocker(blocker);
    const start = `blocked by ${description}`;
    if (objection) return `${start}, which is never dismissed: ${objection}`;
    if (listed && hasCloser)
      return `${start}, which \`dismiss\` lists but could not close with ${listed.close}`;
    if (listed) return `${start}, which \`dismiss\` lists, but it shows no enabled ${listed.close}`;
    const line = `{ "overlay": ${JSON.stringify(suggestion.overlay)}, "close": ${JSON.stringify(suggestion.close)} }`;
    return `${start}. If it is safe to close, add to self-healing.config.json:\n  "dismiss": [${line}]`;
  }

  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    const survive = (fault: unknown) => fault instanceof NoAnswer || this.scope.survive(fault);
    return (this.turn = this.turn.then(work).catch(survive));
  }

  private async clear(): Promise<void> {
    const { scope, call } = this;
    while (this.closes < MAX_CLOSES && !this.isStuck) {
      const obstacle = await this.look();
      if (!obstacle?.listed || !obstacle.hasCloser || scope.native.judgeBlocker(obstacle.blocker).objection)
        return;
      const root = elementsOf(obstacle.frame);
      if (this.isOver || !(await this.ask(root, 'close'))) return;
      this.closes++;
      const event = scope.native.noteDismissed(
        askOf(scope, call),
        call.driver.url(),
        obstacle.listed,
        obstacle.blocker,
      );
      scope.host.announce?.(event, call.site);
      const timeout = scope.options.limits.overlay;
      this.isStuck = !(await poll({ timeout }, async () => !(await this.ask(root, 'lingers'))));
    }
  }

  /** Goes from the element outward, since an overlay of the page also covers its frames. */
  private async look(): Promise<Obstacle | undefined> {
    const { chain, call } = this;
    const entries = chain.flatMap(({ kind }, index) => (kind === 'enterFrame' ? [index] : []));
    const approach = {
      pointer: POINTER_METHODS.has(call.use.method),
      scroll: !call.driver.beforeEachTry,
    };
    let inner: Point | undefined;
    for (const end of [chain.length, ...entries.toReversed()]) {
      const seen = await this.ask(chain.slice(0, end), 'approach', { ...approach, inner });
      if (!seen) break;
      const frame = chain.slice(0, (entries.findLast((entry) => entry < end) ?? -1) + 1);
      if (seen.blocked) return (this.latest = await this.identify(frame));
      inner = seen.point;
    }
    return (this.latest = undefined);
  }

  private async identify(frame: Link[]): Promise<Obstacle | undefined> {
    const { dismiss, testIdAttributes, redactSelectors } = this.scope.options;
    const all = (selector: string): Link[] => [...frame, { kind: 'selector', selector }];
    let listed: Dismissal | undefined;
    let hasCloser = false;
    for (const entry of dismiss) {
      if (hasCloser || !(await this.ask(all(entry.overlay), 'isListed'))) continue;
      listed = entry;
      hasCloser = await this.ask(all(entry.close), 'hasCloser');
    }
    const blocker = await this.ask(elementsOf(frame), 'describe', { testIdAttributes, redactSelectors });
    return blocker ? { frame, blocker, listed, hasCloser } : undefined;
  }

  private ask<Name extends keyof Blockers>(
    chain: Link[],
    name: Name,
    argument?: Parameters<Blockers[Name]>[1],
  ) {
    return askAgent<ReturnType<Blockers[Name]>>(this.call.driver, chain, `blockers.${name}`, argument);
  }
}
