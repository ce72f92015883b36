//! The overlays that block one test's actions.

use super::incidents::Incident;
use super::{Ask, Scope, keys};
use crate::look_up::LookUp;
use crate::overlay::{Blocker, BlockerJudgement, Dismissal};
use crate::store::{AuditEvent, CaseId, EventKind};
use crate::verdict::{Band, Score, Tier, Verdict};

/// No recording has this index, so a dismissal does not share the case of a heal of the same locator.
const DISMISSAL_INDEX: usize = 1_000;

impl Scope {
    /// Judges a blocker, with this test's typed values masked.
    pub fn judge_blocker(&self, blocker: &Blocker) -> BlockerJudgement {
        blocker.judge(&self.redactor)
    }

    /// Logs that `blocker` was closed on the page at `url`, to let the action of `ask` through.
    pub fn note_dismissed(
        &mut self,
        ask: Ask,
        url: &str,
        listed: &Dismissal,
        blocker: &Blocker,
    ) -> AuditEvent {
        let key = keys::entry_key(&self.test, &ask, url, &self.redactor);
        let description = self.judge_blocker(blocker).description;
        let verdict = Verdict {
            question: None,
            band: Band::High,
            score: Score(1.0),
            tier: Tier::Semantic,
            chosen: Vec::new(),
            candidates: Vec::new(),
            rulings: Vec::new(),
            reason: None,
            explanation: format!("closed {description}, which `dismiss` lists as {}", listed.overlay),
        };
        let look_up = LookUp { chain: self.redactor.chain(&ask.look_up.chain), ..ask.look_up };
        let case_id = CaseId::of(&self.test.file, &key, DISMISSAL_INDEX);
        let mut event = self.event(case_id, EventKind::Dismissed, &key, &look_up, &verdict);
        let used_at = self.relative(ask.used_at);
        (event.candidate, event.written_at) = (Some(description), used_at.clone());
        self.incidents.push(Incident { key, used_at, event: event.clone(), case: None, was_judged: false });
        event
    }
}
