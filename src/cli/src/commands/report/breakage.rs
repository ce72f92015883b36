//! Groups cases by locator, and within a locator by what became of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use self_heal_core::locator::{Chain, Link};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{AuditEvent, CaseId, CaseState, EntryKey, EventKind, Mark, Review, TestRef};
use serde::Serialize;

use super::advice::Advice;
use super::history::Trail;
use super::queued::Queued;
use super::status::Status;
use crate::repair::Repair;

/// What a test run did about a locator, whatever has happened since.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RunResult {
    Flagged,
    /// Nothing stood in for it: a refusal, a raw miss, a proposal, a stale check, or a selector that matched another element.
    Refused,
    Healed,
    Dismissed,
    Optional,
}

impl RunResult {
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

/// One test that met a breakage.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AffectedTest {
    pub case_id: CaseId,
    pub test_ref: TestRef,
    pub written_at: Option<SourcePlace>,
    pub review: Option<Review>,
    pub runs: usize,
    pub outcomes: BTreeMap<Status, usize>,
    /// Whether the test failed when this last happened.
    pub failed: bool,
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
pub struct Breakage {
    pub status: Status,
    #[serde(flatten)]
    pub advice: Advice,
    pub outcome: RunResult,
    pub progress: Progress,
    /// The latest event among its cases.
    pub event: AuditEvent,
    #[serde(skip)]
    pub queued: Option<Queued>,
    pub repair: Option<Repair>,
    pub cases: Vec<AffectedTest>,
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
    pub findings: Vec<Breakage>,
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

impl Breakage {
    /// The breakage of one case. `marks` are those of its test file.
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
        let asks = later_repair
            .map_or(event.proposal.is_some(), |it| it.question().is_some() || event.proposal.is_some());
        let status = match (Status::of(event), progress, review) {
            (None, ..) | (_, Progress::Closed, _) => Status::Closed,
            (.., Some(Review::Rejected)) => Status::Rejected,
            (Some(Status::Flagged | Status::Healed), Progress::Open, _)
                if trail.test_failed() && !later_repair.is_some_and(Repair::is_proven) =>
            {
                Status::FailedAfterHeal
            }
            (Some(Status::StaleCheck), Progress::Open, _) if later_repair.is_none() => Status::StaleCheck,
            (_, Progress::Open, None) if asks => Status::Proposed,
            (Some(Status::Flagged), _, None) => Status::Flagged,
            (_, Progress::Repaired, _) => Status::Repaired,
            (Some(Status::Flagged | Status::Proposed), _, Some(Review::Accepted)) => Status::Healed,
            (Some(status), ..) => status,
        };
        let affected = AffectedTest {
            case_id: event.case_id.clone(),
            test_ref: event.test_ref.clone(),
            written_at: event.written_at.clone(),
            review,
            runs: trail.runs(),
            outcomes: trail.outcomes(),
            failed: trail.test_failed(),
            broken_since: trail.broken_since(queued.as_ref().map(|it| it.first_seen)),
            last_seen: event.timestamp,
            last_flagged: trail.last_flagged,
            is_latest: !trail.is_superseded,
            is_queued: queued.is_some(),
        };
        Self {
            status,
            advice: Advice::default(),
            outcome: RunResult::of(event),
            progress,
            event: trail.latest,
            queued,
            repair,
            cases: vec![affected],
        }
    }

    /// The file and line of the selector, or else the test's file.
    pub fn place(&self) -> String {
        self.event.written_at.as_ref().map_or(self.event.test_ref.file.clone(), SourcePlace::to_string)
    }

    /// The locator that stood in for it, or is proposed.
    pub fn new_selector(&self) -> Option<&str> {
        let proposed = self.event.proposal.as_ref().map(|it| it.selector.as_str());
        self.event.resolved_selector.as_deref().or(proposed)
    }

    /// What a person is asked before its edit is written.
    pub fn question(&self) -> Option<&str> {
        let proposed = self.event.proposal.as_ref().map(|it| it.question.as_str());
        proposed.or(self.repair.as_ref().and_then(Repair::question))
    }

    fn ends_like(&self, other: &Self) -> bool {
        let ending = |it: &Self| {
            (
                it.status,
                it.progress,
                it.event.kind,
                it.event.reason,
                it.repair.as_ref().map(|it| it.id.clone()),
            )
        };
        ending(self) == ending(other) && self.new_selector() == other.new_selector()
    }
}

impl Locator {
    pub fn lead(&self) -> &Breakage {
        &self.findings[0]
    }

    pub fn affected_tests(&self) -> impl Iterator<Item = (&Breakage, &AffectedTest)> {
        self.findings.iter().flat_map(|breakage| breakage.cases.iter().map(move |case| (breakage, case)))
    }
}

/// The most urgent locator comes first.
pub fn by_locator(mut singles: Vec<Breakage>) -> Vec<Locator> {
    singles.sort_by_key(|breakage| Reverse(breakage.event.timestamp));
    let mut groups = BTreeMap::<_, Vec<Breakage>>::new();
    for single in singles {
        let event = &single.event;
        let name = event.anchor_name.clone().unwrap_or_else(|| event.original_selector.clone());
        let key = (event.package.clone(), event.page.clone(), name, single.outcome.is_break());
        let findings = groups.entry(key).or_insert_with(|| Vec::with_capacity(1));
        match findings.iter_mut().find(|breakage| breakage.ends_like(&single)) {
            Some(breakage) => breakage.cases.extend(single.cases),
            None => findings.push(single),
        }
    }
    let mut locators: Vec<Locator> = (groups.into_iter())
        .map(|((package, page, name, _), mut findings)| {
            findings.sort_by_key(|it| it.status);
            findings.iter_mut().for_each(|it| it.advice = it.advise());
            findings.iter_mut().for_each(|it| it.cases.sort_by(|a, b| a.test_ref.cmp(&b.test_ref)));
            let breaks = findings.iter().flat_map(|it| &it.cases).map(|case| case.runs).sum();
            Locator { name, package, page, breaks, findings }
        })
        .collect();
    locators.sort_by_key(|locator| (locator.lead().status, Reverse(locator.breaks)));
    locators
}
