//! The heals and refusals of one test, held until it ends and then logged and queued.

use jiff::Timestamp;

use super::judging::Decision;
use super::{Ask, Counts, Outcome, Scope, Use, keys};
use crate::config::Mode;
use crate::digest::unique_id;
use crate::locator::Link;
use crate::look_up::{LookUp, SourcePlace};
use crate::store::{
    AbsenceCheck, AuditEvent, Case, CaseId, CaseState, EntryKey, EventKind, RunnerUp, SCHEMA_VERSION,
};
use crate::verdict::{Band, Verdict};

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
            && matches!(self.event.kind, EventKind::Healed | EventKind::WouldHeal | EventKind::Refused)
    }
}

/// An absence check or a probe.
#[derive(Debug)]
pub(super) struct Absence {
    page: String,
    links: Vec<Link>,
    written_at: Vec<Option<SourcePlace>>,
    used_at: Option<SourcePlace>,
}

impl Counts {
    pub(super) fn add(&mut self, event: &AuditEvent) {
        self.healed += u32::from(event.kind == EventKind::Healed);
        self.flagged += u32::from(event.flag_for_review);
        self.refused += u32::from(event.kind == EventKind::Refused);
    }
}

impl Scope {
    /// Notes an absence check or a probe, with the call that made each link. Gives the page's key.
    pub fn note_absence(&mut self, ask: Ask, written_at: Vec<Option<SourcePlace>>, url: &str) -> String {
        let page = keys::entry_key(&self.test, &ask, url, &self.redactor).page;
        let (links, used_at) = (self.redactor.chain(&ask.look_up.chain).0, self.relative(ask.used_at));
        if !self.absences.iter().any(|it| it.used_at == used_at && it.page == page && it.links == links) {
            let written_at = written_at.into_iter().map(|place| self.relative(place)).collect();
            self.absences.push(Absence { page: page.clone(), links, written_at, used_at });
        }
        page
    }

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
            let was_early = |it: &Finding| matches!(it.event.kind, EventKind::Refused | EventKind::RawMiss);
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
            Outcome::Healed { proposal, .. } => {
                used.decision.as_mut()?.proposals.drain(..proposal);
                if self.project.config.mode == Mode::Capture {
                    EventKind::WouldHeal
                } else {
                    EventKind::Healed
                }
            }
            Outcome::RawMissed => used.decision.as_ref().map(|_| EventKind::RawMiss)?,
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
            return (kind == EventKind::Refused).then_some(known);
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

    fn finding(&self, used: Use, kind: EventKind, verdict: &Verdict) -> Finding {
        let look_up = self.redacted(&used);
        let mut event = self.event(self.case_id(&used), kind, &used.key, &look_up, verdict);
        let mut case = None;
        if let Some(decision) = &used.decision {
            event.written_at.clone_from(&decision.miss.written_at);
            event.resolved_selector = (decision.proposals.first())
                .map(|proposal| proposal.applied_to(&look_up.chain, decision.miss.broken_link).to_string());
            // An anchor without a selector has no source to repair.
            case =
                self.case_for(&used, &event, look_up, decision).filter(|it| !it.look_up.chain.0.is_empty());
        }
        event.written_at = event.written_at.or_else(|| used.ask.used_at.clone());
        event.queued_offline = case.is_some();
        let was_judged = used.decision.is_some();
        Finding { key: used.key, used_at: used.ask.used_at, event, case: case.zip(used.decision), was_judged }
    }

    /// The event for a verdict on a redacted look-up.
    pub(super) fn event(
        &self,
        case_id: CaseId,
        kind: EventKind,
        key: &EntryKey,
        look_up: &LookUp,
        verdict: &Verdict,
    ) -> AuditEvent {
        let best = verdict.candidates.first();
        let evidence = best.into_iter().flat_map(|best| best.evidence.iter().cloned());
        let (evidence_for, evidence_against) = evidence.partition(|evidence| evidence.weight >= 0.0);
        AuditEvent {
            schema_version: SCHEMA_VERSION,
            event_id: unique_id(),
            timestamp: Timestamp::now(),
            run_id: self.run_id.clone(),
            case_id,
            kind,
            test_ref: self.test.clone(),
            package: self.package.clone(),
            page: key.page.clone(),
            anchor_name: look_up.anchor_name.clone(),
            action: look_up.action,
            original_selector: look_up.chain.to_string(),
            written_at: None,
            resolved_selector: None,
            tier_used: if verdict.band.heals() { verdict.tier } else { crate::verdict::Tier::Failed },
            score: verdict.score,
            band: verdict.band,
            reason: verdict.reason,
            explanation: verdict.explanation.clone(),
            candidate: best.map(|best| best.description.clone()),
            bounds: best.and_then(|best| best.bounds),
            evidence_for,
            evidence_against,
            runner_up: (verdict.candidates.get(1))
                .map(|it| RunnerUp { description: it.description.clone(), score: it.score }),
            demoted_by: verdict.rulings.clone(),
            flag_for_review: verdict.band == Band::Mid && kind == EventKind::Healed,
            queued_offline: false,
        }
    }

    fn case_for(&self, used: &Use, event: &AuditEvent, look_up: LookUp, decision: &Decision) -> Option<Case> {
        Some(Case {
            schema_version: SCHEMA_VERSION,
            id: event.case_id.clone(),
            kind: event.kind,
            state: CaseState::Open,
            first_seen: event.timestamp,
            last_seen: event.timestamp,
            test_ref: self.test.clone(),
            package: self.package.clone(),
            rerun: self.rerun.clone(),
            key: used.key.clone(),
            look_up,
            broken_link: decision.miss.broken_link,
            written_at: decision.miss.written_at.clone(),
            also_written_at: Vec::new(),
            used_at: used.ask.used_at.clone(),
            absence_checks: Vec::new(),
            fingerprint: used.recalled.as_ref()?.1.fingerprint()?.clone(),
            verdict: decision.verdict.clone(),
            proposals: decision.proposals.clone(),
            snapshot: String::new(),
        })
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

    fn absence_checks_of(&self, case: &Case) -> Vec<AbsenceCheck> {
        let Some(broken) = case.look_up.chain.0.get(..=case.broken_link) else { return Vec::new() };
        (self.absences.iter().filter(|it| it.page == case.key.page && it.links.starts_with(broken)))
            .map(|absence| AbsenceCheck {
                written_at: absence.written_at.get(case.broken_link).cloned().flatten(),
                used_at: absence.used_at.clone(),
            })
            .collect()
    }
}
