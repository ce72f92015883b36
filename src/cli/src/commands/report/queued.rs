//! What the queue adds to the log's account of a case.

use jiff::Timestamp;
use self_heal_core::locator::Link;
use self_heal_core::store::{Case, CaseState, EntryKey};
use self_heal_core::verdict::Bounds;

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
    pub stand_ins: Vec<Link>,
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
            stand_ins: case.stand_ins.into_iter().map(|stand_in| stand_in.link).collect(),
            snapshot: case.snapshot,
        }
    }
}
