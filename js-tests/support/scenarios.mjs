// Runs small scenarios through real Playwright: once on their `green` page, then on their `later` one.
//
// A scenario has a `title`, the two pages, a `test` and one expectation for the later run:
//   heals: true, 'HIGH' or 'MID'   it passes, through a heal
//   fails: a reason, with a `rule` it fails because that rule stopped the heal, or no rule if `rule` is null
//   fails: a pattern               it fails with that error, which is no refusal of ours
//   passes: true                   it passes, and nothing healed
// Nothing heals in one that fails, unless `after` counts the heals before that. With `heals`, a `rule` flags the heal.
// A page is HTML, or HTML by path. In it, `<!--it-->` comes before each element that the test may touch.
// `check` gets the later run's events, cases and registry entries.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { playwrightConfig, Project } from './project.mjs';

const SPEC = (modules) => `
import { test, expect } from 'self-heal/playwright';
import { declare } from ${JSON.stringify(new URL('scenario-spec.mjs', import.meta.url).href)};
for (const url of ${JSON.stringify(modules)}) declare(test, expect, (await import(url)).default);
`;

const rulesOf = (events, limits = ['MID']) =>
  events.flatMap(({ demotedBy = [] }) =>
    demotedBy.filter(({ limit }) => limits.includes(limit)).map(({ rule }) => rule),
  );

function checkRefusal({ fails: reason, rule }, result, events, story) {
  assert.match(result.error, new RegExp(`not healed \\(${reason}\\)`), story);
  const stoppedBy = rulesOf(events, ['FAIL', 'LOW']);
  assert.ok(
    rule === null ? stoppedBy.length === 0 : stoppedBy.includes(rule),
    `stopped by [${stoppedBy}]\n${story}`,
  );
}

function checkOutcome(scenario, result, events) {
  const heals = events.filter(({ kind }) => kind === 'healed');
  const story = `${result.error}\n${JSON.stringify(events, null, 1)}`;
  const wrong = result.annotations.filter(({ type }) => type === 'touched');
  assert.deepEqual(wrong, [], `it touched another element\n${story}`);
  assert.equal(result.status, scenario.fails ? 'failed' : 'passed', story);
  if (scenario.heals) assert.ok(heals.length > 0, `nothing healed\n${story}`);
  else assert.equal(heals.length, scenario.after ?? 0, story);
  if (typeof scenario.heals === 'string')
    assert.deepEqual([...new Set(heals.map(({ band }) => band))], [scenario.heals], story);
  if (scenario.heals && scenario.rule) assert.ok(rulesOf(heals).includes(scenario.rule), story);
  if (scenario.fails instanceof RegExp) assert.match(result.error, scenario.fails, story);
  else if (scenario.fails) checkRefusal(scenario, result, events, story);
}

/** Declares a test for each scenario that the modules at these URLs export. */
export async function testScenarios(urls, config = {}) {
  const modules = urls.map(String);
  const scenarios = (await Promise.all(modules.map((url) => import(url)))).flatMap((it) => it.default);
  const only = process.env.SCENARIO ? ['--grep', process.env.SCENARIO] : [];
  const project = new Project({
    'playwright.config.mjs': playwrightConfig({ fullyParallel: true, workers: 4 }),
    'self-healing.config.json': { primarySelectorTimeoutMs: 200, ...config },
    'scenarios.spec.mjs': SPEC(modules),
  });
  let green, later, greenEvents;
  before(async () => {
    green = await project.playwright(only, { PHASE: 'green' });
    greenEvents = new Set(project.events().map(({ eventId }) => eventId));
    later = await project.playwright(only, { PHASE: 'later' });
  });
  for (const scenario of scenarios.filter(({ title }) =>
    new RegExp(process.env.SCENARIO ?? '', 'i').test(title),
  )) {
    const { title } = scenario;
    test(title, () => {
      assert.equal(
        green.test(title).status,
        scenario.failsOnGreen ? 'failed' : 'passed',
        green.test(title).error,
      );
      const isOwn = ({ testRef }) => testRef.title === title;
      const events = project.events().filter((event) => isOwn(event) && !greenEvents.has(event.eventId));
      const result = later.test(title);
      checkOutcome(scenario, result, events);
      const entries = project.entries().filter((entry) => entry.test === title);
      const stored = Object.values(project.files('.self-heal')).join('\n');
      scenario.check?.({ result, events, cases: project.cases().filter(isOwn), entries, stored });
    });
  }
}
