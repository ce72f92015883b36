//! The heals and refusals of one test, held until it ends and then logged and queued.

use super::judging::Decision;
use super::{Counts, Outcome, Scope, Use};
use crate::config::Mode;
use crate::look_up::SourcePlace;
use crate::store::{AuditEvent, Case, CaseId, EntryKey, EventKind};
use crate::verdict::{Band, Reason};

/// One event, with its case if there is something to repair.
#[derive(Debug)]
pub(super) struct Finding {
    pub key: EntryKey,
    pub used_at: Option<SourcePlace>,
    pub event: AuditEvent,
    pub case: Option<(Case, Decision)>,
    /// Whether the resolver ran.
    pub was_judged: bool,
}

impl Finding {
    pub fn spends_budget(&self) -> bool {
        self.was_judged
            && matches!(
                self.event.kind,
                EventKind::Healed | EventKind::WouldHeal | EventKind::Proposed | EventKind::Refused
            )
    }
}

impl Counts {
    pub(super) fn add(&mut self, event: &AuditEvent) {
        self.healed += u32::from(event.kind == EventKind::Healed);
        self.flagged += u32::from(event.flag_for_review);
        self.refused += u32::from(matches!(event.kind, EventKind::Proposed | EventKind::Refused));
    }
}

impl Scope {
    /// The events so far, but for those that count only if the test fails.
    pub fn events(&self) -> impl Iterator<Item = &AuditEvent> {
        let events = self.findings.iter().map(|finding| &finding.event);
        events.filter(|event| !matches!(event.kind, EventKind::Misdirected | EventKind::RawMiss))
    }

    /// This test's share of the counts.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts { hits: self.hits, ..Counts::default() };
        self.events().for_each(|event| counts.add(event));
        counts
    }

    /// A case of this test, which is not in the queue yet.
    pub fn case(&self, id: &CaseId) -> Option<&Case> {
        self.findings
            .iter()
            .filter_map(|it| it.case.as_ref())
            .map(|(case, _)| case)
            .find(|case| case.id == *id)
    }

    pub(super) fn conclude(&mut self, mut used: Use, outcome: Outcome) -> Option<AuditEvent> {
        let case_id = self.case_id(&used);
        if !matches!(outcome, Outcome::Missed | Outcome::Skipped | Outcome::RawMissed) {
            // A retry loop got there in the end.
            let was_early = |it: &Finding| {
                matches!(it.event.kind, EventKind::Proposed | EventKind::Refused | EventKind::RawMiss)
            };
            self.findings
                .retain(|it| !(was_early(it) && it.key == used.key && it.used_at == used.ask.used_at));
        }
        let kind = match outcome {
            Outcome::Skipped => return None,
            Outcome::Reused { written_at } => {
                self.note_another_place(&case_id, self.relative(written_at));
                return None;
            }
            Outcome::Hit { .. } => {
                used.decision.as_ref().and(used.found.as_ref())?;
                EventKind::Misdirected
            }
            Outcome::Healed { stand_in, .. } => {
                used.decision.as_mut()?.stand_ins.drain(..stand_in);
                if self.project.config.mode == Mode::Capture {
                    EventKind::WouldHeal
                } else {
                    EventKind::Healed
                }
            }
            Outcome::RawMissed => used.decision.as_ref().map(|_| EventKind::RawMiss)?,
            Outcome::Missed
                if used
                    .decision
                    .as_ref()
                    .is_some_and(|it| it.verdict.reason == Some(Reason::NeedsReview)) =>
            {
                EventKind::Proposed
            }
            Outcome::Missed => {
                if let Some(decision) = &mut used.decision {
                    decision.demote(Band::Fail, "unsettled", "the page did not settle in time");
                }
                EventKind::Refused
            }
        };
        let verdict = used.decision.as_ref().map(|it| it.verdict.clone()).or_else(|| self.bar(&used))?;
        let written_at = used.decision.as_ref().and_then(|decision| decision.miss.written_at.clone());
        let is_known = |it: &&Finding| it.event.case_id == case_id && it.event.kind == kind;
        if let Some(known) = self.findings.iter().find(is_known).map(|known| known.event.clone()) {
            self.note_another_place(&case_id, written_at);
            return matches!(kind, EventKind::Refused | EventKind::Proposed).then_some(known);
        }
        let finding = self.finding(used, kind, &verdict);
        let event = finding.event.clone();
        self.findings.push(finding);
        Some(event)
    }

    fn note_another_place(&mut self, id: &CaseId, place: Option<SourcePlace>) {
        let Some(place) = place else { return };
        for (case, _) in self.findings.iter_mut().filter_map(|finding| finding.case.as_mut()) {
            let is_new = case.written_at.as_ref() != Some(&place) && !case.also_written_at.contains(&place);
            if case.id == *id && is_new {
                case.also_written_at.push(place.clone());
            }
        }
    }

    /// The findings that count, now that the test's outcome is known.
    pub(super) fn take_findings(&mut self, passed: bool) -> Vec<Finding> {
        let mut findings = std::mem::take(&mut self.findings);
        findings.retain_mut(|finding| match finding.event.kind {
            EventKind::Misdirected | EventKind::RawMiss => !passed,
            EventKind::Refused if passed && !finding.was_judged => self.settle_caught_miss(finding),
            _ => true,
        });
        for (case, _) in findings.iter_mut().filter_map(|finding| finding.case.as_mut()) {
            case.absence_checks = self.absence_checks_of(case);
        }
        findings
    }

    /// A miss that never hit and that a passing test caught is an optional look-up, logged once.
    fn settle_caught_miss(&self, finding: &mut Finding) -> bool {
        match finding.event.demoted_by.first().map(|ruling| ruling.rule.as_str()) {
            Some("unseen") => {
                finding.event.kind = EventKind::Optional;
                finding.event.explanation = "it has never hit, and the test passed without it".into();
                !finding.key.list && self.logs[&finding.key].never_hit(&finding.used_at)
            }
            Some("optional") => false,
            _ => true,
        }
    }
}
