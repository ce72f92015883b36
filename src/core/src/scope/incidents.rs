//! The heals and refusals of one test, held until it ends and then logged and queued.

use super::judging::Decision;
use super::{Closing, Counts, Scope, Use};
use crate::config::Mode;
use crate::look_up::SourcePlace;
use crate::store::{AuditEvent, Case, CaseId, EntryKey, EventKind};
use crate::verdict::{Band, Reason, Ruling, Tier};

/// One event, with its case if there is something to repair.
#[derive(Debug)]
pub(super) struct Incident {
    pub key: EntryKey,
    pub used_at: Option<SourcePlace>,
    pub event: AuditEvent,
    pub case: Option<(Case, Decision)>,
    /// Whether the resolver ran.
    pub was_judged: bool,
}

impl Incident {
    /// Turns a heal that has turned out wrong into a refusal.
    pub fn revoke(&mut self, rule: &str, detail: &str) {
        let event = &mut self.event;
        event.demoted_by.push(Ruling { rule: rule.into(), limit: Band::Fail, detail: detail.into() });
        (event.kind, event.band, event.reason) =
            (EventKind::Refused, Band::Fail, Some(Reason::AllTiersMissed));
        (event.explanation, event.tier_used, event.flag_for_review) = (detail.into(), Tier::Failed, false);
        (event.resolved_selector, event.proposal) = (None, None);
        if let Some((case, _)) = &mut self.case {
            case.verdict.refuse(rule, detail);
            (case.kind, case.stand_ins) = (EventKind::Refused, Vec::new());
        }
    }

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
        let events = self.incidents.iter().map(|incident| &incident.event);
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
        self.incidents
            .iter()
            .filter_map(|it| it.case.as_ref())
            .map(|(case, _)| case)
            .find(|case| case.id == *id)
    }

    pub(super) fn conclude(&mut self, mut used: Use, closing: Closing) -> Option<AuditEvent> {
        let case_id = self.case_id(&used);
        if !matches!(closing, Closing::Missed | Closing::Skipped | Closing::RawMissed) {
            // A retry loop got there in the end.
            let was_early = |it: &Incident| {
                matches!(it.event.kind, EventKind::Proposed | EventKind::Refused | EventKind::RawMiss)
            };
            self.incidents
                .retain(|it| !(was_early(it) && it.key == used.key && it.used_at == used.ask.used_at));
        }
        let is_proposal =
            used.decision.as_ref().is_some_and(|it| it.verdict.reason == Some(Reason::NeedsReview));
        let kind = match closing {
            Closing::Skipped => return None,
            Closing::Reused { written_at } => {
                self.note_another_place(&case_id, self.relative(written_at));
                return None;
            }
            Closing::Hit { .. } => {
                used.decision.as_ref().and(used.found.as_ref())?;
                EventKind::Misdirected
            }
            Closing::Healed { .. } | Closing::Missed if is_proposal => EventKind::Proposed,
            Closing::Healed { .. } if self.project.config.mode == Mode::Capture => EventKind::WouldHeal,
            Closing::Healed { .. } => EventKind::Healed,
            Closing::RawMissed => used.decision.as_ref().map(|_| EventKind::RawMiss)?,
            Closing::Missed => {
                if let Some(decision) = &mut used.decision {
                    decision.demote(Band::Fail, "unsettled", "the page did not settle in time");
                }
                EventKind::Refused
            }
        };
        let verdict = used.decision.as_ref().map(|it| it.verdict.clone()).or_else(|| self.refusal(&used))?;
        let written_at = used.decision.as_ref().and_then(|decision| decision.miss.written_at.clone());
        let is_known = |it: &&Incident| it.event.case_id == case_id && it.event.kind == kind;
        if let Some(known) = self.incidents.iter().find(is_known).map(|known| known.event.clone()) {
            self.note_another_place(&case_id, written_at);
            return matches!(kind, EventKind::Refused | EventKind::Proposed).then_some(known);
        }
        let incident = self.incident(used, kind, &verdict);
        let event = incident.event.clone();
        self.incidents.push(incident);
        Some(event)
    }

    fn note_another_place(&mut self, id: &CaseId, place: Option<SourcePlace>) {
        let Some(place) = place else { return };
        for (case, _) in self.incidents.iter_mut().filter_map(|incident| incident.case.as_mut()) {
            let is_new = case.written_at.as_ref() != Some(&place) && !case.also_written_at.contains(&place);
            if case.id == *id && is_new {
                case.also_written_at.push(place.clone());
            }
        }
    }

    /// The incidents that count, now that the test's outcome is known.
    pub(super) fn take_incidents(&mut self, passed: bool) -> Vec<Incident> {
        self.note_stale_checks();
        let mut incidents = std::mem::take(&mut self.incidents);
        incidents.retain_mut(|incident| match incident.event.kind {
            EventKind::Misdirected | EventKind::RawMiss => !passed,
            EventKind::Refused if passed && !incident.was_judged => self.settle_caught_miss(incident),
            _ => true,
        });
        for (case, _) in incidents.iter_mut().filter_map(|incident| incident.case.as_mut()) {
            case.absence_checks = self.absence_checks_of(case);
        }
        incidents
    }

    /// A miss that never hit and that a passing test caught is an optional look-up, logged once.
    fn settle_caught_miss(&self, incident: &mut Incident) -> bool {
        match incident.event.demoted_by.first().map(|ruling| ruling.rule.as_str()) {
            Some("unseen") => {
                incident.event.kind = EventKind::Optional;
                incident.event.explanation = "it has never hit, and the test passed without it".into();
                !incident.key.list && self.logs[&incident.key].never_hit(&incident.used_at)
            }
            Some("optional") => false,
            _ => true,
        }
    }
}
