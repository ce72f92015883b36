//! Finds a read that came back empty although its elements were there, in a test that went on and passed.
//!
//! `expect(await rows.allTextContents()).not.toContain('Oslo')` holds on nothing. Without us such a test
//! stays green, so only one that has healed something is failed.

use super::Scope;
use crate::fingerprint::Kind;
use crate::store::{Case, EventKind};
use crate::verdict::Outcome;

/// A script that queries a control may only mean to close what is in its way.
fn is_blind(case: &Case) -> bool {
    match case.kind {
        EventKind::Proposed => case.look_up.list,
        EventKind::RawMiss => {
            case.verdict.outcome() != Outcome::Refuse && case.fingerprint.kind == Kind::Plain
        }
        _ => false,
    }
}

impl Scope {
    /// Why the test's pass says nothing, if it rests on such a read.
    pub(super) fn blind_read(&self) -> Option<String> {
        if !self.is_strict_about_absence() {
            return None;
        }
        let healed = || self.incidents.iter().filter(|it| it.event.kind == EventKind::Healed);
        let missed = self.incidents.iter().filter_map(|it| it.case.as_ref()).map(|(case, _)| case);
        let missed = missed.filter(|it| is_blind(it)).map(|it| (&it.key, it.verdict.clone()));
        let (key, verdict) = missed
            .chain(self.stale_counts())
            .find(|(key, _)| healed().all(|it| it.key.locator != key.locator))?;
        let element = &verdict.candidates.first()?.description;
        Some(format!(
            "{} found nothing although {element} was there, so the test has not checked it; \
             `npx self-heal run` repairs the locator",
            key.locator
        ))
    }
}
