//! Merges cases: the latest sighting wins, and the earliest date stays.

use super::Merged;
use crate::store::{Case, Queue, StoreError};

pub fn merge(own: &Queue, other: &Queue, merged: &mut Merged) -> Result<(), StoreError> {
    for case in other.each_case()? {
        let Some(theirs) = merged.unless_bad(case) else { continue };
        let mut is_changed = false;
        let stored = own.update(&theirs.id.clone(), |ours| {
            let joined = Some(ours.iter().cloned().fold(theirs, join));
            is_changed = joined != ours;
            joined
        });
        merged.cases += usize::from(merged.unless_bad(stored).is_some() && is_changed);
    }
    Ok(())
}

fn join(one: Case, other: Case) -> Case {
    let first_seen = one.first_seen.min(other.first_seen);
    // Of one sighting, the copy that repair has worked on is the later one.
    let rank = |case: &Case| (case.last_seen, case.state, serde_json::to_string(case).ok());
    std::cmp::max_by_key(Case { first_seen, ..one }, Case { first_seen, ..other }, rank)
}
