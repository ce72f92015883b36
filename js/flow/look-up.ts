// The one flow that every adapter's look-ups go through.
import { pastOverlays } from './dismiss.js';
import { acts, type Errand, type Plan } from './errand.js';
import { explain } from './explain.js';
import { followHeals } from './heals.js';
import { overseer } from './overseer.js';
import { NoAnswer } from './probe.js';
import type { TestScope } from './scope.js';
import { Search } from './search.js';
import { askOf, Stage } from './stage.js';

/** Makes the test's call, once: with its own selector if that is there, or else with a healed one. */
export function lookUp<Result>(scope: TestScope, errand: Errand<Result>): Promise<Result> {
  const asUsual = (usual: Errand<Result>) => {
    if (scope.options.mode === 'off') return run(scope, usual, {});
    return usual.passive ? check(scope, usual) : find(scope, usual);
  };
  return overseer()?.lookUp(scope, errand, asUsual) ?? asUsual(errand);
}

async function find<Result>(scope: TestScope, errand: Errand<Result>): Promise<Result> {
  const stages = scope.safely(() => Stage.allOf(scope, errand));
  if (!stages?.length) return run(scope, errand, {});
  const search = new Search(scope, errand, stages);
  const plan = await search.plan();
  const giveUp = () => search.close(false);
  if (plan.outlook === 'refused') scope.waiting.add(giveUp);
  let result: Result;
  try {
    result = await run(scope, errand, plan);
  } catch (error) {
    explain(error, errand, plan, await search.end(false));
    throw error;
  } finally {
    scope.waiting.delete(giveUp);
  }
  await search.end(true);
  return result;
}

/** An absence check or a probe. */
async function check<Result>(scope: TestScope, errand: Errand<Result>): Promise<Result> {
  const { driver, links, origins } = errand;
  const places = origins.map((origin) => origin.place);
  const page = scope.safely(() => scope.native.noteAbsence(askOf(scope, errand), places, driver.url()));
  if (page === undefined || scope.heals.length === 0) return errand.run({});
  const chain = await followHeals(scope, driver, page, links).catch((fault) =>
    fault instanceof NoAnswer ? undefined : scope.survive(fault),
  );
  const isHealed = chain && JSON.stringify(chain) !== JSON.stringify(links);
  return errand.run(isHealed ? { chain } : {}).catch((error) => {
    explain(error, errand, {});
    throw error;
  });
}

function run<Result>(scope: TestScope, errand: Errand<Result>, plan: Plan): Promise<Result> {
  scope.noteTyped(errand.typed, plan.isSecret || errand.use.purpose === 'auth');
  if (acts(errand)) errand.driver.traffic.actionStarts();
  return pastOverlays(scope, errand, plan.chain ?? errand.links, () => errand.run(plan));
}
