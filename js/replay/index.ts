// The half of a repair's proof that runs inside the test: candidates take the place of broken links.
import { acts, type Errand } from '../flow/errand.js';
import type { Overseer } from '../flow/overseer.js';
import type { TestScope } from '../flow/scope.js';
import type { Link } from '../generated/messages.js';
import { Encounter } from './encounter.js';
import { note } from './plan.js';
import { withoutTheAction } from './skip.js';
import { Trials } from './trial.js';

const trialsByScope = new WeakMap<TestScope, Trials>();

/** The broken links of the plan, as one running test has met them. */
export function trialsOf(scope: TestScope): Trials {
  const trials = trialsByScope.get(scope) ?? new Trials(scope);
  trialsByScope.set(scope, trials);
  return trials;
}

async function lookUp<Result>(
  scope: TestScope,
  errand: Errand<Result>,
  asUsual: (errand: Errand<Result>) => Promise<Result>,
): Promise<Result> {
  const links: Link[] = [];
  const origins: Errand<Result>['origins'] = [];
  let [isSwapped, isSpent] = [false, false];
  let noteSkip: (() => void) | undefined;
  for (let index = 0; index < errand.links.length;) {
    const [link, origin] = [errand.links[index]!, errand.origins[index] ?? errand.site];
    const trial = isSpent ? undefined : trialsOf(scope).of(link, origin.place);
    const rest = errand.links.slice(index);
    const choice = trial
      ? await new Encounter(scope, errand, trial, [...links], rest, origin.place).choose()
      : 'old';
    const standIn = typeof choice === 'string' ? undefined : choice;
    if (standIn && trial?.skips) noteSkip = () => trial.note(origin.place, { kind: 'skipped' });
    isSwapped ||= !!standIn;
    isSpent ||= choice === 'spent';
    links.push(standIn?.link ?? link);
    origins.push(origin);
    index += standIn?.replaces ?? 1;
  }
  // The call still runs, so that the test gets the runner's own error, but it does not wait a second time.
  const overrides = { ...(isSpent && errand.timeout !== undefined && { timeout: 1 }) };
  const run: Errand<Result>['run'] = (plan) =>
    errand.run({ ...(isSwapped && { chain: links }), ...plan, ...overrides });
  const steered = { ...errand, links, origins, run };
  if (!noteSkip || errand.passive || !acts(errand)) return asUsual(steered);
  return withoutTheAction(scope, steered, asUsual, noteSkip);
}

export function overseer(): Overseer {
  return {
    testStarted: (scope) => note({ test: scope.options.test, event: { kind: 'started' } }),
    testEnded: (scope, passed, error) =>
      note({
        test: scope.options.test,
        event: { kind: 'ended', passed, error: error && scope.native.redact(error.toWellFormed()) },
      }),
    lookUp,
  };
}
