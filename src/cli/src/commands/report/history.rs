//! Folds the audit log into what the report needs, so that memory grows with the cases, not the log.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use self_heal_core::store::{AuditEvent, CaseId, Project, Replacement, StoreError, Tally, TestRef};
use serde::Serialize;

use super::status::Status;
use crate::commands::queue::is_in_package;

/// The part of the history that a report is about.
pub struct Selection {
    pub package: Option<String>,
    pub since: Option<Timestamp>,
    pub run: Option<String>,
}

impl Selection {
    pub fn has_package(&self, package: &str, test_file: &str) -> bool {
        self.package.as_ref().is_none_or(|wanted| is_in_package(wanted, package, test_file))
    }

    pub fn is_everything(&self) -> bool {
        self.package.is_none() && self.since.is_none() && self.run.is_none()
    }

    fn has_run(&self, run_id: &str) -> bool {
        self.run.as_ref().is_none_or(|wanted| wanted == run_id)
    }
}

/// All that the log says about one case.
pub struct Trail {
    pub latest: AuditEvent,
    /// When and how it first broke in each run, by the run's number.
    breaks: BTreeMap<usize, (Timestamp, Option<Status>)>,
    pub last_flagged: Option<Timestamp>,
    /// When its test last passed without it.
    last_clean_pass: Option<Timestamp>,
    /// When the try of the test ended in which it last broke, and whether that passed.
    ending: Option<(Timestamp, bool)>,
    /// Whether its test has run again since.
    pub is_superseded: bool,
}

impl Trail {
    /// A case that only the queue remembers.
    pub fn unlogged(latest: AuditEvent) -> Self {
        Self { last_flagged: latest.flag_for_review.then_some(latest.timestamp), ..Self::new(latest) }
    }

    fn new(latest: AuditEvent) -> Self {
        Self {
            latest,
            breaks: BTreeMap::new(),
            last_flagged: None,
            last_clean_pass: None,
            ending: None,
            is_superseded: false,
        }
    }

    /// In how many runs it broke.
    pub fn runs(&self) -> usize {
        self.breaks.len().max(1)
    }

    /// How many of those runs had each outcome.
    pub fn outcomes(&self) -> BTreeMap<Status, usize> {
        let unlogged = self.breaks.is_empty().then(|| Status::of(&self.latest));
        let mut counts = BTreeMap::new();
        let outcomes = self.breaks.values().map(|(_, outcome)| *outcome).chain(unlogged).flatten();
        outcomes.for_each(|outcome| *counts.entry(outcome).or_default() += 1);
        counts
    }

    pub fn test_failed(&self) -> bool {
        self.ending.is_some_and(|(_, passed)| !passed)
    }

    pub fn works_again(&self) -> bool {
        self.last_clean_pass > Some(self.latest.timestamp)
    }

    /// Since when it has been broken without a pause. The queue may remember more than the log.
    pub fn broken_since(&self, queued_since: Option<Timestamp>) -> Timestamp {
        let times = self.breaks.values().map(|(time, _)| *time).chain(queued_since);
        times.filter(|time| Some(*time) > self.last_clean_pass).min().unwrap_or(self.latest.timestamp)
    }
}

/// A recording that a green run replaced by one that it does not match.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replaced {
    pub timestamp: Timestamp,
    pub test_ref: TestRef,
    #[serde(flatten)]
    pub replacement: Replacement,
}

#[derive(Default)]
pub struct History {
    pub trails: BTreeMap<CaseId, Trail>,
    pub replaced: Vec<Replaced>,
    /// The first and the last moment on record.
    pub period: Option<(Timestamp, Timestamp)>,
    pub test_runs: usize,
    pub hits: u64,
    pub problems: Vec<StoreError>,
    run_numbers: HashMap<String, usize>,
}

/// A test, whatever line it is on.
fn test_key(test: &TestRef) -> TestRef {
    TestRef { line: None, ..test.clone() }
}

impl History {
    pub fn read(project: &Project, selection: &Selection) -> Result<Self, StoreError> {
        let (log, mut history) = (project.audit_log(), Self::default());
        for event in log.each_event(selection.since)? {
            match event {
                Ok(it)
                    if selection.has_run(&it.run_id)
                        && selection.has_package(&it.package, &it.test_ref.file) =>
                {
                    history.add_event(it);
                }
                other => history.problems.extend(other.err()),
            }
        }
        let mut cases_by_test = BTreeMap::<TestRef, Vec<CaseId>>::new();
        for (id, trail) in &history.trails {
            cases_by_test.entry(test_key(&trail.latest.test_ref)).or_default().push(id.clone());
        }
        let mut wanted_files = HashMap::<String, bool>::new();
        let mut is_wanted = |test: &TestRef| {
            let known = wanted_files.entry(test.file.clone());
            *known.or_insert_with(|| selection.has_package(&project.package_of(&test.file), &test.file))
        };
        for tally in log.each_tally(selection.since)? {
            match tally {
                Ok(it) if selection.has_run(&it.run_id) && is_wanted(&it.test_ref) => {
                    let cases = cases_by_test.get(&test_key(&it.test_ref)).map_or(&[][..], Vec::as_slice);
                    history.add_tally(it, cases);
                }
                other => history.problems.extend(other.err()),
            }
        }
        history.replaced.sort_by_key(|it| std::cmp::Reverse(it.timestamp));
        let mut seen = HashSet::new();
        history.replaced.retain(|it| seen.insert((it.test_ref.file.clone(), it.replacement.key.clone())));
        Ok(history)
    }

    pub fn runs(&self) -> usize {
        self.run_numbers.len()
    }

    /// The breaks of each day. A case counts once in a run, however often its test was retried.
    pub fn days(&self) -> BTreeMap<Date, BTreeMap<Status, usize>> {
        let mut days = BTreeMap::<_, BTreeMap<_, _>>::new();
        for &(time, status) in self.trails.values().flat_map(|trail| trail.breaks.values()) {
            let Some(status) = status else { continue };
            *days.entry(time.to_zoned(TimeZone::UTC).date()).or_default().entry(status).or_default() += 1;
        }
        days
    }

    /// Notes a moment of a run, and gives the run's number.
    fn note(&mut self, run_id: &str, time: Timestamp) -> usize {
        self.period =
            Some(self.period.map_or((time, time), |(first, last)| (first.min(time), last.max(time))));
        let next = self.run_numbers.len();
        *self.run_numbers.entry(run_id.into()).or_insert(next)
    }

    fn add_event(&mut self, event: AuditEvent) {
        let (time, outcome) = (event.timestamp, Status::of(&event));
        let run = self.note(&event.run_id, time);
        let trail = self.trails.entry(event.case_id.clone()).or_insert_with(|| Trail::new(event.clone()));
        let first = trail.breaks.entry(run).or_insert((time, outcome));
        *first = (time, outcome).min(*first);
        trail.last_flagged = trail.last_flagged.max((outcome == Some(Status::Flagged)).then_some(time));
        if time > trail.latest.timestamp {
            trail.latest = event;
        }
    }

    fn add_tally(&mut self, tally: Tally, cases: &[CaseId]) {
        let Tally { timestamp, test_ref, .. } = tally;
        let run = self.note(&tally.run_id, timestamp);
        self.test_runs += 1;
        self.hits += u64::from(tally.hits);
        for id in cases {
            let Some(trail) = self.trails.get_mut(id) else { continue };
            if !trail.breaks.contains_key(&run) {
                trail.is_superseded |= timestamp > trail.latest.timestamp;
                trail.last_clean_pass = trail.last_clean_pass.max(tally.passed.then_some(timestamp));
            } else if tally.run_id == trail.latest.run_id && timestamp >= trail.latest.timestamp {
                trail.ending = trail.ending.into_iter().chain([(timestamp, tally.passed)]).min();
            }
        }
        let dated = |replacement| Replaced { timestamp, test_ref: test_ref.clone(), replacement };
        self.replaced.extend(tally.replaced.into_iter().map(dated));
    }
}
