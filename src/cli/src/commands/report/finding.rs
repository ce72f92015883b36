//! Groups cases by locator, and within a locator by what became of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use self_heal_core::locator::{Chain, Link};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{AuditEvent, CaseId, CaseState, EntryKey, EventKind, Mark, Review, TestRef};
use serde::Serialize;

use super::history::Trail;
use super::queued::Queued;
use crate::repair::Repair;

/// What a test run did about a locator, most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Flagged,
    /// Nothing stood in for it: a refusal, a raw miss, or a selector that matched another element.
    Refused,
    Healed,
    Dismissed,
    Optional,
}

impl Outcome {
    pub fn of(event: &AuditEvent) -> Self {
        match event.kind {
            EventKind::Healed | EventKind::WouldHeal if event.flag_for_review => Self::Flagged,
            EventKind::Healed | EventKind::WouldHeal => Self::Healed,
            EventKind::Optional => Self::Optional,
            EventKind::Dismissed => Self::Dismissed,
            _ => Self::Refused,
        }
    }

    pub fn is_heal(self) -> bool {
        matches!(self, Self::Flagged | Self::Healed)
    }

    /// Whether the locator broke. The others are as the test expects.
    pub fn is_break(self) -> bool {
        self <= Self::Healed
    }
}

/// What has happened since, most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    /// The source still has the broken locator.
    Open,
    /// A proven rewrite exists.
    Repaired,
    /// The test has passed without a heal, or is gone.
    Closed,
}

/// One test that met a finding.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sighting {
    pub case_id: CaseId,
    pub test_ref: TestRef,
    pub written_at: Option<SourcePlace>,
    pub review: Option<Review>,
    pub runs: usize,
    pub outcomes: BTreeMap<Outcome, usize>,
    pub broken_since: Timestamp,
    pub last_seen: Timestamp,
    pub last_flagged: Option<Timestamp>,
    /// Whether it happened in the test's latest run.
    pub is_latest: bool,
    pub is_queued: bool,
}

/// The cases of one locator that ended the same way.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub outcome: Outcome,
    pub progress: Progress,
    /// The latest event among its cases.
    pub event: AuditEvent,
    #[serde(skip)]
    pub queued: Option<Queued>,
    pub repair: Option<Repair>,
    pub cases: Vec<Sighting>,
}

/// One locator on one page of one package.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Locator {
    /// The anchor's name, or else the selector.
    pub name: String,
    pub package: String,
    pub page: String,
    /// In how many runs of tests it broke.
    pub breaks: usize,
    /// Never empty; the most urgent first.
    pub findings: Vec<Finding>,
}

/// The latest verdict on the case's candidate. As in a test run, one holds for every test of its file.
fn review_of(
    event: &AuditEvent,
    queued: Option<&Queued>,
    repair: Option<&Repair>,
    marks: &[Mark],
) -> Option<Review> {
    let is_about_it = |mark: &&Mark| {
        let same = |key: &EntryKey| {
            (&key.locator, &key.anchor, &key.page) == (&mark.key.locator, &mark.key.anchor, &mark.key.page)
        };
        mark.case_id == event.case_id || queued.is_some_and(|it| same(&it.key))
    };
    // A verdict on an earlier candidate says nothing about this one.
    let is_candidate = |link: &Link| {
        queued.is_some_and(|it| it.stand_ins.contains(link))
            || repair.is_some_and(|it| it.selectors.contains(link))
            || event.resolved_selector == Some(Chain::from(link.clone()).to_string())
    };
    let marks = marks.iter().filter(is_about_it).filter(|mark| mark.selectors.iter().any(is_candidate));
    marks.max_by_key(|mark| mark.marked_at).map(|mark| mark.review)
}

impl Finding {
    /// The finding of one case. `marks` are those of its test file.
    pub fn new(trail: Trail, queued: Option<Queued>, repair: Option<Repair>, marks: &[Mark]) -> Self {
        let event = &trail.latest;
        let later_repair = repair.as_ref().filter(|it| it.decided_at >= event.timestamp);
        let review = review_of(event, queued.as_ref(), later_repair, marks);
        let progress = match queued.as_ref().map(|it| it.state).or(later_repair.map(|it| it.state)) {
            _ if trail.works_again() => Progress::Closed,
            Some(CaseState::SelfResolved | CaseState::Expired) => Progress::Closed,
            Some(CaseState::Repaired) if review != Some(Review::Rejected) => Progress::Repaired,
            _ => Progress::Open,
        };
        let sighting = Sighting {
            case_id: event.case_id.clone(),
            test_ref: event.test_ref.clone(),
            written_at: event.written_at.clone(),
            review,
            runs: trail.runs(),
            outcomes: trail.outcomes(),
            broken_since: trail.broken_since(queued.as_ref().map(|it| it.first_seen)),
            last_seen: event.timestamp,
            last_flagged: trail.last_flagged,
            is_latest: !trail.is_superseded,
            is_queued: queued.is_some(),
        };
        Self {
            outcome: Outcome::of(event),
            progress,
            event: trail.latest,
            queued,
            repair,
            cases: vec![sighting],
        }
    }

    /// The file and line of the selector, or else the test's file.
    pub fn place(&self) -> String {
        self.event.written_at.as_ref().map_or(self.event.test_ref.file.clone(), SourcePlace::to_string)
    }

    fn urgency(&self) -> impl Ord + use<> {
        (self.progress == Progress::Closed, self.outcome, self.progress)
    }

    fn ends_like(&self, other: &Self) -> bool {
        let ending = |it: &Self| {
            (
                it.outcome,
                it.progress,
                it.event.kind,
                it.event.reason,
                it.repair.as_ref().map(|it| it.id.clone()),
            )
        };
        ending(self) == ending(other) && self.event.resolved_selector == other.event.resolved_selector
    }
}

impl Locator {
    pub fn lead(&self) -> &Finding {
        &self.findings[0]
    }

    pub fn sightings(&self) -> impl Iterator<Item = (&Finding, &Sighting)> {
        self.findings.iter().flat_map(|finding| finding.cases.iter().map(move |case| (finding, case)))
    }
}

/// The most urgent locator comes first.
pub fn by_locator(mut singles: Vec<Finding>) -> Vec<Locator> {
    singles.sort_by_key(|finding| Reverse(finding.event.timestamp));
    let mut groups = BTreeMap::<_, Vec<Finding>>::new();
    for single in singles {
        let event = &single.event;
        let name = event.anchor_name.clone().unwrap_or_else(|| event.original_selector.clone());
        let key = (event.package.clone(), event.page.clone(), name, single.outcome.is_break());
        let findings = groups.entry(key).or_insert_with(|| Vec::with_capacity(1));
        match findings.iter_mut().find(|finding| finding.ends_like(&single)) {
            Some(finding) => finding.cases.extend(single.cases),
            None => findings.push(single),
        }
    }
    let mut locators: Vec<Locator> = (groups.into_iter())
        .map(|((package, page, name, _), mut findings)| {
            findings.sort_by_key(Finding::urgency);
            findings.iter_mut().for_each(|it| it.cases.sort_by(|a, b| a.test_ref.cmp(&b.test_ref)));
            let breaks = findings.iter().flat_map(|it| &it.cases).map(|case| case.runs).sum();
            Locator { name, package, page, breaks, findings }
        })
        .collect();
    locators.sort_by_key(|locator| (locator.lead().urgency(), Reverse(locator.breaks)));
    locators
}
