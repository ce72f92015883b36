// Shows a replay each raw look-up of a broken selector, while the page stands still at it.
import { CallSite } from '../flow/call-site.js';
import { COUNT, type LocatorCall } from '../flow/call.js';
import type { TestScope } from '../flow/scope.js';
import { warn } from '../flow/session.js';
import type { Traffic } from '../flow/traffic.js';
import type { SourcePlace } from '../generated/messages.js';
import type { Question } from '../page/watcher/messages.js';
import { trialsOf, withSwaps } from '../replay/index.js';
import { domDriver, selectorOf, valueOf, WATCHER, type DevTools } from './dom-driver.js';
import { chainOf, useOf } from './record.js';

/** The test that a query belongs to, and where it is written. */
export type Author = (question: Question) => { scope: TestScope; place: SourcePlace } | undefined;

const vainQueries = new Set<string>();

export async function steerReplay(devTools: DevTools, traffic: Traffic, authorOf: Author): Promise<void> {
  devTools.on('Debugger.paused', async ({ callFrames: [{ callFrameId }] }) => {
    const evaluate = (expression: string) => valueOf(devTools, expression, callFrameId);
    try {
      // The application may have `debugger` statements of its own.
      const question: Question | undefined = await evaluate(`${WATCHER}?.steering.question`);
      const author = question && authorOf(question);
      const selector = author && (await choose(question, author.scope, author.place, evaluate, traffic));
      if (selector) await evaluate(`${WATCHER}.steering.answer = ${JSON.stringify(selector)}`);
    } catch (fault) {
      warn(fault);
    }
    await devTools.send('Debugger.resume').catch(() => {});
  });
  await devTools.send('Debugger.enable');
}

/** The candidate that takes the place of the query's selector, if any. */
async function choose(
  question: Question,
  scope: TestScope,
  place: SourcePlace,
  evaluate: (expression: string) => Promise<any>,
  traffic: Traffic,
): Promise<string | undefined> {
  const [links, use, site] = [chainOf(question), useOf(question), new CallSite(place)];
  const firstOf = use.list ? undefined : question.selector;
  const { container, url } = question;
  const driver = domDriver({ evaluate, container, firstOf, root: traffic, traffic, url: () => url });
  const trial = trialsOf(scope).of(links.slice(-1), place);
  const tried = [links.at(-1)!, ...(trial?.swap.candidates ?? []).map(({ link }) => link)];
  const counts = await Promise.all(tried.map((link) => driver.evaluateAll([link], COUNT, null)));
  const findsNothing = counts.every((count) => count === 0);
  // The page's timers run on while the judge works, so a poll is judged once until something turns up.
  const vainQuery = findsNothing
    ? JSON.stringify([scope.name, place, question.selector, !!trial?.accepted])
    : undefined;
  if (vainQuery && vainQueries.has(vainQuery)) return undefined;
  if (vainQuery) vainQueries.add(vainQuery);
  const call: LocatorCall<string | undefined> = {
    driver,
    links,
    origins: links.map(() => site),
    site,
    use,
    // Once a candidate is proven, a query for which it finds nothing checks that the element has gone.
    passive: findsNothing && !!trial?.accepted,
    handsOver: true,
    timeout: undefined,
    run: async ({ chain }) => chain && selectorOf(chain),
  };
  return withSwaps(scope, call, (steered) => steered.run({}));
}
