// The error of the core API.
import type { Refusal } from '../flow/scope.js';
import type { Band, Candidate, Proposal, Reason, Ruling } from '../generated/messages.js';

export interface HealingDetails {
  selector: string;
  anchorName: string | null;
  /** The decision in one sentence. */
  explanation: string;
  band: Band;
  score: number;
  /** The best few elements, best first, with the evidence for and against each. */
  candidates: Candidate[];
  /** The policy rules that demoted the match. */
  demotedBy: Ruling[];
  /** The edit that `self-heal review` will ask about, if there is one. */
  proposal?: Proposal;
}

/** A selector found nothing, and no element could stand in. */
export class HealingError extends Error {
  override readonly name = 'HealingError';

  constructor(
    readonly reason: Reason,
    /** Names the case in the audit log and the queue. Empty if nothing was logged. */
    readonly caseId: string,
    readonly details: HealingDetails,
  ) {
    super(`${details.anchorName ?? details.selector} was not healed (${reason}): ${details.explanation}`);
  }
}

export function errorFor(refusal: Refusal): HealingError {
  const {
    reason,
    caseId,
    originalSelector,
    anchorName = null,
    explanation,
    band,
    score,
    candidates,
    demotedBy,
    proposal,
  } = refusal;
  const details = { selector: originalSelector, anchorName, explanation, band, score, candidates, demotedBy };
  return new HealingError(
    reason ?? 'all_tiers_missed',
    caseId,
    proposal ? { ...details, proposal } : details,
  );
}

/** For a miss that the resolver was not asked about. */
export function unjudgedError(
  selector: string,
  anchorName: string | null,
  explanation: string,
): HealingError {
  const details = {
    selector,
    anchorName,
    explanation,
    band: 'FAIL' as const,
    score: 0,
    candidates: [],
    demotedBy: [],
  };
  return new HealingError('no_fingerprint', '', details);
}
