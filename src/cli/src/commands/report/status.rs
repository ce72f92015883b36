//! Where a broken locator stands. A card's label, the totals and the filter all show this one value.

use self_heal_core::store::{AuditEvent, EventKind};
use serde::Serialize;

/// The most urgent comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Refused,
    Misdirected,
    RawMiss,
    FailedAfterHeal,
    Rejected,
    Proposed,
    StaleCheck,
    Flagged,
    WouldHeal,
    Healed,
    Repaired,
    Dismissed,
    Closed,
}

impl Status {
    pub const ALL: [Self; 13] = [
        Self::Refused,
        Self::Misdirected,
        Self::RawMiss,
        Self::FailedAfterHeal,
        Self::Rejected,
        Self::Proposed,
        Self::StaleCheck,
        Self::Flagged,
        Self::WouldHeal,
        Self::Healed,
        Self::Repaired,
        Self::Dismissed,
        Self::Closed,
    ];

    /// Where it stood as the event was logged. `None` for an optional look-up, which is not broken.
    pub fn of(event: &AuditEvent) -> Option<Self> {
        Some(match event.kind {
            EventKind::Healed if event.flag_for_review => Self::Flagged,
            EventKind::Healed => Self::Healed,
            EventKind::WouldHeal => Self::WouldHeal,
            EventKind::Proposed => Self::Proposed,
            EventKind::Refused => Self::Refused,
            EventKind::Misdirected => Self::Misdirected,
            EventKind::RawMiss => Self::RawMiss,
            EventKind::StaleCheck => Self::StaleCheck,
            EventKind::Dismissed => Self::Dismissed,
            EventKind::Optional => return None,
        })
    }

    pub fn label(self) -> &'static str {
        self.words().0
    }

    /// What it means, in a few words.
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Refused => ("refused", "left to fail"),
            Self::Misdirected => ("misdirected", "hit another element"),
            Self::RawMiss => ("raw miss", "missed in the page"),
            Self::FailedAfterHeal => ("healed, then failed", "the test is red"),
            Self::Rejected => ("rejected", "a person said no"),
            Self::Proposed => ("proposed", "waits for an answer"),
            Self::StaleCheck => ("stale check", "can no longer fail"),
            Self::Flagged => ("flagged", "waits for a look"),
            Self::WouldHeal => ("would heal", "capture mode"),
            Self::Healed => ("healed", "waits for an edit"),
            Self::Repaired => ("repaired", "the edit is proven"),
            Self::Dismissed => ("dismissed", "an overlay was closed"),
            Self::Closed => ("closed", "passes again"),
        }
    }
}
