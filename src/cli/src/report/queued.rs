//! What the queue adds to the log's account of a case.

use jiff::Timestamp;
use self_heal_core::locator::Link;
use self_heal_core::store::{AuditEvent, Case, CaseState, EntryKey, RunnerUp};
use self_heal_core::verdict::{Band, Bounds};

/// The small part of a case that stays in memory.
pub struct Queued {
    pub key: EntryKey,
    pub state: CaseState,
    pub first_seen: Timestamp,
    pub snapshot: String,
    /// What the green run found.
    pub recorded: String,
    pub recorded_bounds: Option<Bounds>,
    pub runner_up_bounds: Option<Bounds>,
    pub proposals: Vec<Link>,
}

impl From<Case> for Queued {
    fn from(case: Case) -> Self {
        Self {
            key: case.key,
            state: case.state,
            first_seen: case.first_seen,
            recorded: case.fingerprint.description(),
            recorded_bounds: case.fingerprint.bounds(),
            runner_up_bounds: case.verdict.candidates.get(1).and_then(|candidate| candidate.bounds),
            proposals: case.proposals.into_iter().map(|proposal| proposal.link).collect(),
            snapshot: case.snapshot,
        }
    }
}

/// The case's last sighting as the log would tell it, for when the log was not kept.
pub fn last_event(case: &Case) -> AuditEvent {
    let (verdict, chain) = (case.verdict.clone(), &case.look_up.chain);
    let best = verdict.candidates.first();
    let evidence = best.iter().flat_map(|best| best.evidence.iter().cloned());
    let (evidence_for, evidence_against) = evidence.partition(|evidence| evidence.weight > 0.0);
    AuditEvent {
        schema_version: case.schema_version,
        event_id: String::new(),
        timestamp: case.last_seen,
        run_id: String::new(),
        case_id: case.id.clone(),
        kind: case.kind,
        test_ref: case.test_ref.clone(),
        package: case.package.clone(),
        page: case.key.page.clone(),
        anchor_name: case.key.anchor.clone(),
        action: case.look_up.action,
        original_selector: chain.to_string(),
        written_at: case.written_at.clone(),
        resolved_selector: case
            .proposals
            .first()
            .map(|it| it.applied_to(chain, case.broken_link).to_string()),
        tier_used: verdict.tier,
        score: verdict.score,
        band: verdict.band,
        reason: verdict.reason,
        candidate: best.map(|best| best.description.clone()),
        bounds: best.and_then(|best| best.bounds),
        evidence_for,
        evidence_against,
        runner_up: verdict
            .candidates
            .get(1)
            .map(|it| RunnerUp { description: it.description.clone(), score: it.score }),
        flag_for_review: verdict.band == Band::Mid,
        queued_offline: true,
        explanation: verdict.explanation,
        demoted_by: verdict.rulings,
    }
}
