// The half of a repair's proof that runs inside the test: candidates take the place of broken links.
import type { CallSite } from '../flow/call-site.js';
import { acts, type LocatorCall } from '../flow/call.js';
import { StepEffect } from '../flow/effects.js';
import { probe } from '../flow/probe.js';
import type { TestScope } from '../flow/scope.js';
import { Stage } from '../flow/stage.js';
import type { Link } from '../generated/messages.js';
import { Encounter, type Choice } from './encounter.js';
import { withoutTheAction } from './skip.js';
import { Trials, type Trial } from './trial.js';

const trialsByScope = new WeakMap<TestScope, Trials>();

/** The broken links of the plan, as one running test has met them. */
export function trialsOf(scope: TestScope): Trials {
  const trials = trialsByScope.get(scope) ?? new Trials(scope);
  trialsByScope.set(scope, trials);
  return trials;
}

/** Has `asUsual` carry out the call, with a candidate in the place of each broken link that the judge accepts. */
export async function withSwaps<Result>(
  scope: TestScope,
  call: LocatorCall<Result>,
  asUsual: (call: LocatorCall<Result>) => Promise<Result>,
): Promise<Result> {
  if (!call.handsOver) await judgeStaleChecks(scope, call);
  const swapped: { trial: Trial; origin: CallSite }[] = [];
  const links: Link[] = [];
  const origins: LocatorCall<Result>['origins'] = [];
  let isSpent = false;
  let noteSkip: (() => void) | undefined;
  for (let index = 0; index < call.links.length;) {
    const [link, origin] = [call.links[index]!, call.origins[index] ?? call.site];
    const trial: Trial | undefined = isSpent ? undefined : trialsOf(scope).of(link, origin.place);
    const rest = call.links.slice(index);
    const choice: Choice = trial
      ? await new Encounter(scope, call, trial, [...links], rest, origin.place).choose()
      : 'old';
    const standIn = typeof choice === 'string' ? undefined : choice;
    if (standIn && trial?.skips) noteSkip = () => trial.note(origin.place, { kind: 'skipped' });
    if (standIn && trial) swapped.push({ trial, origin });
    isSpent ||= choice === 'spent';
    links.push(standIn?.link ?? link);
    origins.push(origin);
    index += standIn?.replaces ?? 1;
  }
  // The call still runs, so that the test gets the runner's own error, but it does not wait a second time.
  const overrides = { ...(isSpent && call.timeout !== undefined && { timeout: 1 }) };
  const run: LocatorCall<Result>['run'] = (plan) =>
    call.run({ ...plan, chain: plan.chain ?? (swapped.length > 0 ? links : undefined), ...overrides });
  const steered = { ...call, links, origins, run };
  if (swapped.length === 0 || call.passive || !acts(call)) return asUsual(steered);
  if (noteSkip) return withoutTheAction(scope, steered, asUsual, noteSkip);
  const effect = await followEffect(scope, call, links);
  const result = await asUsual(steered);
  const isHeld = swapped.some(({ trial }) => trial.cases.some(({ held }) => held));
  if (effect) scope.step = effect;
  if (await effect?.hold(isHeld))
    swapped.forEach(({ trial, origin }) => trial.note(origin.place, { kind: 'hadEffect' }));
  return result;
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

/** An absence check never finds its element, so its candidates are judged at each call until that shows. */
async function judgeStaleChecks(scope: TestScope, { driver, site, use }: LocatorCall): Promise<void> {
  for (const trial of trialsOf(scope).all) {
    const links = trial.pending.find(({ absent }) => absent)?.absent;
    const broken = links?.findIndex((link) => trial.isOld(link)) ?? -1;
    if (!links || broken < 0) continue;
    const look = { driver, site, use, links, origins: [], timeout: undefined, run: async () => {} };
    const [prefix, rest] = [links.slice(0, broken), links.slice(broken)];
    await new Encounter(scope, look, trial, prefix, rest, trial.swap.places[0] ?? null).proveIfThere();
  }
}
