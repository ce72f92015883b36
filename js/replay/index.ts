// The half of a repair's proof that runs inside the test: candidates take the place of broken links.
import type { CallSite } from '../flow/call-site.js';
import { acts, type LocatorCall } from '../flow/call.js';
import { poll, within } from '../flow/clock.js';
import { StepEffect } from '../flow/effects.js';
import { probe } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import { selects, Stage } from '../flow/stage.js';
import type { Link } from '../generated/messages.js';
import { Encounter, type Choice } from './encounter.js';
import { withoutTheAction } from './skip.js';
import { StaleChecks } from './stale-checks.js';
import { Trials, type Trial } from './trial.js';

const trialsByScope = new WeakMap<TestScope, Trials>();

/** The broken links of the plan, as one running test has met them. */
export function trialsOf(scope: TestScope): Trials {
  const trials = trialsByScope.get(scope) ?? new Trials(scope);
  trialsByScope.set(scope, trials);
  return trials;
}

/** Has `carryOut` make the call, with a candidate in the place of each broken link that the judge accepts. */
export async function withSwaps<Result>(
  scope: TestScope,
  call: LocatorCall<Result>,
  carryOut: (call: LocatorCall<Result>) => Promise<Result>,
): Promise<Result> {
  const staleChecks = new StaleChecks(scope, trialsOf(scope).all, call);
  const asUsual = (steered: LocatorCall<Result>) => staleChecks.judgeAfter(carryOut(steered));
  await staleChecks.judge();
  const swapped: { trial: Trial; origin: CallSite }[] = [];
  const links: Link[] = [];
  const origins: LocatorCall<Result>['origins'] = [];
  let isSpent = false;
  let noteSkip: (() => void) | undefined;
  for (let index = 0; index < call.links.length;) {
    const [link, origin] = [call.links[index]!, call.origins[index] ?? call.site];
    const rest = call.links.slice(index);
    const trial: Trial | undefined = isSpent ? undefined : trialsOf(scope).of(rest, origin.place);
    const choice: Choice = trial
      ? await new Encounter(scope, call, trial, [...links], rest, origin).choose()
      : 'old';
    const standIn = typeof choice === 'string' ? undefined : choice;
    if (standIn && trial?.skips) noteSkip = () => trial.note(origin, { kind: 'skipped' });
    if (standIn && trial) swapped.push({ trial, origin });
    isSpent ||= choice === 'spent';
    links.push(standIn?.link ?? link);
    origins.push(origin);
    index += standIn?.replaces ?? 1;
  }
  const run: LocatorCall<Result>['run'] = (plan) =>
    call.run({ ...plan, chain: plan.chain ?? (swapped.length > 0 ? links : undefined) });
  if (isSpent) {
    // The test gets the runner's own error, with no second wait and no second case.
    scope.noteInput(call, call.use.purpose === 'auth');
    return run(call.timeout === undefined ? {} : { timeout: 1 });
  }
  if (await hidesAnotherBreak(scope, call, swapped, links)) return asUsual(call);
  const steered = { ...call, links, origins, run };
  await staleChecks.judgeOnceThere(links);
  if (swapped.length === 0 || call.passive || !acts(call)) return asUsual(steered);
  if (noteSkip) return withoutTheAction(scope, steered, asUsual, noteSkip);
  const effect = await followEffect(scope, call, links);
  const result = await asUsual(steered);
  const isHeld = swapped.some(({ trial }) => trial.cases.some(({ held }) => held));
  if (effect) scope.step = effect;
  const noted = effect?.hold(isHeld).then((hasFollowed) => {
    if (hasFollowed) swapped.forEach(({ trial, origin }) => trial.note(origin, { kind: 'hadEffect' }));
  });
  // Where nothing fails on the effect, a wait for it must not outlast a state that the test checks next.
  await (isHeld || !noted ? noted : within(scope.options.limits.nextCheck, noted));
  return result;
}

/**
 * Recordings are filed under the chain as written, so a swapped container would keep a broken link in it from
 * healing. Healing goes past the resolver's candidates by itself, but not past a model's.
 */
async function hidesAnotherBreak(
  scope: TestScope,
  call: LocatorCall,
  swapped: { trial: Trial }[],
  chain: Link[],
): Promise<boolean> {
  const { mode, limits } = scope.options;
  const isOfTheResolver =
    swapped.length > 0 && swapped.every(({ trial }) => trial.swap.trust.startsWith('resolver'));
  if (mode === 'off' || call.passive || !isOfTheResolver || chain.filter(selects).length <= swapped.length)
    return false;
  const isThere = () =>
    probe(scope, call.driver, chain).then(
      ({ count }) => count > 0,
      () => false,
    );
  return !(await poll({ timeout: limits.courtesy }, isThere));
}

/** The effect is filed under the locator as the test wrote it. */
async function followEffect(
  scope: TestScope,
  call: LocatorCall,
  chain: Link[],
): Promise<StepEffect | undefined> {
  const stage = Stage.whole(scope, call);
  scope.step?.end();
  const effect = stage?.known.hasEffect ? new StepEffect(scope, call, stage.id, chain) : undefined;
  stage?.close({ kind: 'skipped' });
  // The step itself would end the effect of any step before it.
  scope.step = undefined;
  if (effect) await probe(scope, call.driver, chain, { followStep: true }).catch(() => {});
  return effect;
}
