// What a case can be expected to do in one state.

/**
 * @typedef {object} Outcome
 * @property {keyof typeof OUTCOME_MEANINGS} kind
 * @property {boolean} [optional] For `dismisses`: the overlay may not open at all.
 * @property {string} [locator] For `refuses` and `proposes`: part of the locator or tab name in question.
 * @property {string[]} [reasons] For `refuses`: the reasons that count.
 * @property {string} [rule] For `refuses`: a rule that must have refused it.
 * @property {RegExp} [message] For `fails`: what the error must say.
 * @property {boolean} [afterHeal] For `fails`: a locator heals first. Otherwise none may.
 */

export const OUTCOME_MEANINGS = {
  passes: 'The test passes, and nothing is healed.',
  heals: 'It passes only because a locator or tab is healed.',
  tries: 'It passes, flagged: a relabelled control had its recorded effect.',
  dismisses: 'It passes once a listed overlay is closed.',
  proposes: 'It fails, and names an edit for a person to accept.',
  refuses: 'It fails: healing is refused, with a reason.',
  fails: 'It fails on the bug, with the runner’s own error.',
};

/** @type {Outcome} */
export const passes = { kind: 'passes' };
/** @type {Outcome} */
export const heals = { kind: 'heals' };
/** @type {Outcome} */
export const tries = { kind: 'tries' };
/** @type {Outcome} */
export const dismisses = { kind: 'dismisses' };

/** @param {string} locator @returns {Outcome} */
export const proposes = (locator) => ({ kind: 'proposes', locator });

const NOT_THERE = ['all_tiers_missed', 'low_confidence'];

/** Without reasons: because nothing on the page is the element. @param {string} locator @param {string[]} reasons @returns {Outcome} */
export const refuses = (locator, ...reasons) => ({
  kind: 'refuses',
  locator,
  reasons: reasons.length > 0 ? reasons : NOT_THERE,
});

/** For a control that is missing and also destructive: either is a right reason. @param {string} locator */
export const refusesDestructive = (locator) => refuses(locator, ...NOT_THERE, 'unhealable_destructive');

/** @param {RegExp} message @returns {Outcome} */
export const fails = (message) => ({ kind: 'fails', message });

/** @param {RegExp} message @returns {Outcome} */
export const failsAfterHeal = (message) => ({ ...fails(message), afterHeal: true });

/** @param {Outcome} outcome */
export function describeOutcome({ kind, locator, reasons, rule, message, afterHeal }) {
  if (kind === 'refuses') return `refuses ${locator} with ${rule ?? reasons.join(' or ')}`;
  if (kind === 'proposes') return `proposes an edit of ${locator}`;
  return kind === 'fails' ? `${afterHeal ? 'heals, then fails' : 'fails'} with ${message}` : kind;
}
