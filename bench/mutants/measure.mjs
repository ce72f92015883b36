// Records the tests, shows each its regression or rename, and sees what gets through.
import { Suite } from './suite.mjs';
import { withRename } from './tests.mjs';

/**
 * @import { Result } from './suite.mjs'
 * @import { Test } from './tests.mjs'
 * @typedef {Result & { written?: string }} Outcome `written` is the source with which it passes after `run --write`.
 */

/** Most of these tests end by their timeout, so it is short and many wait at once. */
const HURRIED = { lanes: 6, timeout: 2000 };
/** For whatever a busy machine could have caused. */
const PATIENT = { lanes: 4, timeout: 5000 };
const UNHURRIED_MS = 10_000;

export const passed = (/** @type {Result} */ { error }) => error === null;
const failed = (/** @type {Result} */ result) => !passed(result);
/** @type {<T extends Test>(tests: T[], title: string) => T | undefined} */
const titled = (tests, title) => tests.find((it) => it.title === title);

/** It healed, and then failed with neither a wrong value nor a wrong effect to show for it. @param {Result} result */
const ranOutOfTime = ({ events, error }) =>
  events.some(({ kind }) => kind === 'healed') && error !== null && !/^self-heal: |Received/m.test(error);

/** The first tests of each group that their change makes fail. @type {(suite: Suite, tests: Test[], enough: number) => Promise<Test[]>} */
async function caughtByPlainPlaywright(suite, tests, enough) {
  suite.isChanged = true;
  const caught = (await suite.run(tests, 'off', { ...HURRIED, enough })).filter(failed);
  return caught.filter((test) => caught.filter(({ group }) => group === test.group).indexOf(test) < enough);
}

/** @type {(suite: Suite, tests: Test[]) => Promise<Outcome[]>} */
async function withSelfHeal(suite, tests) {
  suite.isChanged = false;
  const green = (await suite.run(tests, 'heal', PATIENT)).filter(passed);
  suite.isChanged = true;
  const results = await suite.run(green, 'frozen', HURRIED);
  const again = await suite.run(results.filter(ranOutOfTime), 'frozen', PATIENT);
  const latest = results.map((result) => titled(again, result.title) ?? result);
  // A test that passed waits for nothing in its replay, so a long timeout is free, and a busy machine costs no repair.
  const paced = latest.map((it) => (passed(it) ? { ...it, timeout: UNHURRIED_MS } : it));
  const edited = await suite.repair(paced, HURRIED);
  const repaired = (await suite.run(edited, 'off', PATIENT)).filter(passed);
  return latest.map((result) => ({ ...result, written: titled(repaired, result.title)?.source }));
}

/**
 * Leaves out what plain Playwright passes when it has all the time it needs: a regression alone or with its rename.
 * @type {(suite: Suite, outcomes: Outcome[]) => Promise<Outcome[]>}
 */
async function confirmed(suite, outcomes) {
  const doubted = outcomes.filter((it) =>
    it.operator ? passed(it) || it.written : passed(it) && it.events.length === 0,
  );
  const tests = outcomes.filter(({ title }) => doubted.some((it) => [it.title, it.alone].includes(title)));
  suite.setTests(tests);
  const uncaught = (await suite.run(tests, 'off', PATIENT)).filter(passed);
  return outcomes.filter(({ title, alone }) => !titled(uncaught, title) && !titled(uncaught, alone));
}

/**
 * Takes `perGroup` of the candidates of each operator and of each kind of rename.
 * @type {(candidates: Test[], perGroup: number) => Promise<Outcome[]>}
 */
export async function measure(candidates, perGroup) {
  const paired = (/** @type {Test[]} */ tests) =>
    tests.flatMap((test) => (test.operator ? [test, withRename(test)] : [test]));
  const suite = await Suite.of(paired(candidates));
  suite.setTests(candidates);
  const tests = paired(await caughtByPlainPlaywright(suite, candidates, perGroup));
  suite.setTests(tests);
  const outcomes = await confirmed(suite, await withSelfHeal(suite, tests));
  await suite.close();
  return outcomes;
}
