// Tells what a case did from its test's result and audit events, and whether that was expected.

/** @typedef {import('../site/cases/outcomes.js').Outcome} Outcome */
/**
 * @typedef {object} Run One test in one state.
 * @property {string} status Playwright's.
 * @property {string} error The messages of its errors.
 * @property {string[]} wrongActions
 * @property {import('self-heal').AuditEvent[]} events
 */
/** @typedef {{ actual: string, matches: boolean }} Judgement */

/** Starts the console line with which a page reports that a decoy was touched. */
export const WRONG_ACTION = 'Wrong action';

/** @param {Outcome} expected @param {Run | undefined} run @returns {Judgement} */
export function judge(expected, run) {
  if (!run) return { actual: 'did not run', matches: false };
  const { status, error, wrongActions, events } = run;
  if (wrongActions.length > 0) return { actual: wrongActions[0], matches: false };
  const happened = (/** @type {string} */ kind) => events.some((event) => event.kind === kind);

  if (status === 'passed') {
    const wasOnTrial = events.some(({ kind, proposal }) => kind === 'healed' && proposal);
    const healed = happened('healed') && (wasOnTrial ? 'tries' : 'heals');
    const actual = healed || (happened('dismissed') ? 'dismisses' : 'passes');
    return {
      actual,
      matches: actual === expected.kind || (expected.optional === true && actual === 'passes'),
    };
  }
  if (status !== 'failed') return { actual: status, matches: false };

  const proposed = events.findLast(
    ({ kind, proposal }) => kind === 'proposed' && error.includes(proposal.question),
  );
  if (proposed) {
    const matches = expected.kind === 'proposes' && proposed.originalSelector.includes(expected.locator);
    return { actual: 'proposes', matches };
  }

  // A refusal is why the test failed only if the error says so.
  const refusal = events.findLast(({ kind, reason }) => kind === 'refused' && error.includes(reason));
  if (refusal) {
    const isTheLocator = `${refusal.originalSelector} ${refusal.anchorName}`.includes(expected.locator);
    const isByTheRule = !expected.rule || refusal.demotedBy.some(({ rule }) => rule === expected.rule);
    const matches =
      expected.kind === 'refuses' && isTheLocator && isByTheRule && expected.reasons.includes(refusal.reason);
    return { actual: `refuses: ${refusal.reason}`, matches };
  }
  const matches =
    expected.kind === 'fails' &&
    expected.message.test(error) &&
    happened('healed') === (expected.afterHeal === true);
  return { actual: happened('healed') ? 'heals, then fails' : 'fails', matches };
}

/** With healing off, a case that needs it must fail, and by itself. @param {Run | undefined} run @returns {Judgement} */
export function judgeUnhealed(run) {
  if (!run) return { actual: 'did not run', matches: false };
  const actual = { passed: 'passes', failed: 'fails' }[run.status] ?? run.status;
  return { actual, matches: actual === 'fails' && run.events.length === 0 };
}
