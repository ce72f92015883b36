// The one way that every adapter's calls take: through a replay's swaps, the flow, and past overlays.
import { acts, type LocatorCall } from './flow/call.js';
import { EarlyCall } from './flow/early-call.js';
import { PassiveCall } from './flow/passive.js';
import { Recorder } from './flow/record.js';
import { isReplay } from './flow/replay-plan.js';
import type { TestScope } from './flow/scope.js';
import { Search } from './flow/search.js';
import { Stage } from './flow/stage.js';
import { pastOverlays } from './overlays.js';
import { withSwaps } from './replay/index.js';

/** Gives what the test's call gives: with its own selector if that is there, or else with a healed one. */
export function lookUp<Result>(scope: TestScope, call: LocatorCall<Result>): Promise<Result> {
  return scope.delays.count('lookUps', () => {
    if (isReplay()) return withSwaps(scope, call, (swapped) => carryOut(scope, swapped));
    if (scope.backlog.isEmpty) return carryOut(scope, call);
    const onlyLooks = call.withdrawable && !call.passive && !acts(call) && call.use.reads !== 'anything';
    return onlyLooks ? goAhead(scope, call) : scope.backlog.drain().then(() => carryOut(scope, call));
  });
}

/** Makes a check before earlier ones are recorded. Unless it passes at once, a search then takes it over. */
async function goAhead<Result>(scope: TestScope, call: LocatorCall<Result>): Promise<Result> {
  const stages = scope.safely(() => Stage.allOf(scope, call)) ?? [];
  const early = new EarlyCall(call);
  const hasPassed = await scope.backlog.letPass(
    () => early.make(scope.agentOptions),
    () => stages.length > 0 && new Recorder(scope, call, stages).settlePassed(early.marked),
  );
  early.stopListening();
  if (hasPassed) return early.run({});
  return carryOut(scope, { ...call, announces: false, run: (plan) => early.run(plan) }, stages);
}

function carryOut<Result>(scope: TestScope, own: LocatorCall<Result>, opened?: Stage[]): Promise<Result> {
  const call: LocatorCall<Result> = {
    ...own,
    run: (plan) =>
      pastOverlays(scope, own, plan.chain ?? own.links, () =>
        scope.delays.count('calls', () => own.run(plan)),
      ),
  };
  scope.callStarts(acts(call));
  const isOn = scope.options.mode !== 'off';
  if (isOn && call.passive) return new PassiveCall(scope, call).run();
  const search = scope.safely(() => {
    const stages = opened ?? (isOn ? Stage.allOf(scope, call) : []);
    return stages.length > 0 ? new Search(scope, call, stages) : undefined;
  });
  if (search) return search.run();
  scope.noteInput(call, call.use.purpose === 'auth');
  const marks = isOn ? call.driver.listen?.(scope.agentOptions) : undefined;
  return call.run({}).finally(() => marks?.stop());
}
