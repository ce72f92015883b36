// Watches the raw look-ups in the functions that a test has Playwright evaluate.
import type { Frame, Page } from '@playwright/test';
import { entersAFrame } from '../flow/call.js';
import { CallSite } from '../flow/call-site.js';
import { within } from '../flow/clock.js';
import { isReplay } from '../flow/replay-plan.js';
import { documentOf } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import { Traffic } from '../flow/traffic.js';
import type { Link } from '../generated/messages.js';
import type { RawLookUp } from '../page/watcher/messages.js';
import { Evaluation, queryingText, withoutOurFrames, type Kind } from '../raw/evaluation.js';
import { steerReplay } from '../raw/replay.js';
import { driverOf } from './driver.js';
import { unreported } from './internals.js';

const KINDS: Record<string, Kind | undefined> = {
  evaluate: 'value',
  evaluateAll: 'value',
  $eval: 'value',
  $$eval: 'value',
  evaluateHandle: 'handle',
  waitForFunction: 'poll',
};

const hasWatcher = new WeakMap<Frame, boolean>();
const followed = new WeakSet<Page>();
/** In a replay: the evaluations that have not ended, and the frames whose debugger we listen to. */
const running = new Map<string, Evaluation>();
const steered = new WeakMap<Frame, Promise<unknown>>();

/** One call of the test. `links` lead to its element, if it has one. */
export interface Call {
  scope: TestScope;
  frame: Frame;
  links: Link[];
  name: string;
  site?: CallSite;
}

/** Makes a call whose first argument may be a function with queries. Any other call is made as it is. */
export function evaluate(call: Call, args: any[], run: (args: any[]) => Promise<unknown>): Promise<unknown> {
  const { scope, frame, links } = call;
  const kind = KINDS[call.name];
  const text = kind && queryingText(args[0]);
  const place = text && isChromium(frame.page()) && (call.site ?? new CallSite()).place;
  if (!place) return run(args);
  const evaluation = new Evaluation(scope, text, place, kind);
  // A poll may outlive its document, and a replay must not lose a query to a navigation that we hear of late.
  const isSettled = kind === 'value' && !isReplay() && !entersAFrame(links);
  const watched = scope.safely(() => evaluation.watched(isSettled && !!hasWatcher.get(frame)));
  if (!watched) return run(args);

  const collect = async (succeeded: boolean) => {
    const asked = driverOf(frame).evaluateAll(documentOf(links), evaluation.collector(), undefined);
    evaluation.record((await within(scope.options.limits.answer, asked).catch(() => {})) ?? [], succeeded);
  };
  const start = () => run([watched, ...args.slice(1)]);
  const outcome = isReplay() ? inReplay(evaluation, frame.page(), start) : start();
  return outcome.then(
    async (result) => {
      if (kind !== 'value') return collect(true).then(() => result);
      const { value, lookUps } = result as { value: unknown; lookUps: RawLookUp[] | null };
      if (isSettled) noteWatcher(frame, lookUps !== null);
      evaluation.record(lookUps ?? [], true);
      return value;
    },
    async (error) => {
      await collect(false);
      throw withoutOurFrames(error);
    },
  );
}

function noteWatcher(frame: Frame, isThere: boolean): void {
  const page = frame.page();
  if (!followed.has(page)) page.on('framenavigated', (navigated) => hasWatcher.delete(navigated));
  followed.add(page);
  hasWatcher.set(frame, isThere);
}

/** Other browsers do not tell whose code makes a query. A persistent context has no browser to ask. */
function isChromium(page: Page): boolean {
  return (page.context().browser()?.browserType().name() ?? 'chromium') === 'chromium';
}

async function inReplay(evaluation: Evaluation, page: Page, start: () => Promise<unknown>): Promise<unknown> {
  for (const frame of page.frames()) if (!steered.has(frame)) steered.set(frame, steer(frame));
  await Promise.all(page.frames().map((frame) => steered.get(frame)));
  running.set(evaluation.name, evaluation);
  return start().finally(() => running.delete(evaluation.name));
}

async function steer(frame: Frame): Promise<void> {
  const page = frame.page();
  // Only a frame in a process of its own has a session of its own.
  const devTools = await unreported(frame, () => page.context().newCDPSession(frame)).catch(() => {});
  if (!devTools) return;
  await steerReplay(devTools, Traffic.of(page), (question) => {
    const evaluation = running.get(question.watch);
    return evaluation && { scope: evaluation.scope, place: evaluation.placeOf(question) };
  });
}
