//! Puts a verdict into the forms that are stored: an audit event and a case.

use super::incidents::Incident;
use super::judging::Decision;
use super::{Scope, Use};
use crate::digest::unique_id;
use crate::look_up::LookUp;
use crate::store::{AuditEvent, Case, CaseId, CaseState, EntryKey, EventKind, SCHEMA_VERSION};
use crate::verdict::{Proposal, Verdict};

impl Scope {
    pub(super) fn incident(&self, used: Use, kind: EventKind, verdict: &Verdict) -> Incident {
        let look_up = self.redacted(&used);
        let mut event = self.event(self.case_id(&used), kind, &used.key, &look_up, verdict);
        let mut case = None;
        if let Some(decision) = &used.decision {
            event.written_at.clone_from(&decision.miss.written_at);
            event.resolved_selector = (decision.stand_ins.first())
                .map(|stand_in| stand_in.applied_to(&look_up.chain, decision.miss.broken_link).to_string());
            event.proposal = (event.resolved_selector.clone().zip(verdict.question.clone()))
                .map(|(selector, question)| Proposal { selector, question });
            // An anchor without a selector has no source to repair.
            case =
                self.case_for(&used, &event, look_up, decision).filter(|it| !it.look_up.chain.0.is_empty());
        }
        event.written_at = event.written_at.or_else(|| used.ask.used_at.clone());
        event.queued_offline = case.is_some();
        let was_judged = used.decision.is_some();
        Incident {
            key: used.key,
            used_at: used.ask.used_at,
            event,
            case: case.zip(used.decision),
            was_judged,
        }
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
        AuditEvent {
            event_id: unique_id(),
            run_id: self.run_id.clone(),
            test_ref: self.test.clone(),
            package: self.package.clone(),
            ..AuditEvent::of_verdict(case_id, kind, key, look_up, verdict)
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
            next_written_at: decision.miss.next_written_at.clone(),
            used_at: used.ask.used_at.clone(),
            absence_checks: Vec::new(),
            fingerprint: used.recalled.as_ref()?.1.fingerprint()?.clone(),
            verdict: decision.verdict.clone(),
            stand_ins: decision.stand_ins.clone(),
            has_effect: used.has_effect(),
            snapshot: String::new(),
        })
    }
}
