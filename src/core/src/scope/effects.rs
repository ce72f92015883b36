//! Records what each click does, and holds a doubtful heal to that.

use super::{EffectRuling, Scope, Use, UseId};
use crate::effect::{Aftermath, Agreement, Effect};
use crate::look_up::Action;
use crate::store::{CaseId, EntryKey, EventKind, Step};

/// A step whose aftermath is being watched.
#[derive(Debug)]
pub(super) struct WatchedStep {
    key: EntryKey,
    step: Step,
    case_id: CaseId,
    locator: String,
    recorded: Option<Effect>,
}

impl Use {
    /// A field's effect is the text that it takes, which says nothing about the field.
    pub(super) fn can_have_effect(&self) -> bool {
        self.ask.look_up.action == Action::Click && self.ask.acts_itself
    }

    /// Whether green runs recorded an effect that could vouch for the step.
    pub(super) fn has_effect(&self) -> bool {
        self.can_have_effect() && self.effect.as_ref().is_some_and(|effect| !effect.is_empty())
    }
}

impl Scope {
    /// Begins to follow an open use's step, whose aftermath may be told after the use is closed.
    pub fn watch_effect(&mut self, id: UseId) {
        let Some(used) = self.open.get(&id.0) else { return };
        let watched = WatchedStep {
            key: used.key.clone(),
            step: used.step,
            case_id: self.case_id(used),
            locator: self.redacted(used).chain.to_string(),
            recorded: used.effect.clone(),
        };
        self.watched.insert(id.0, watched);
    }

    /// Notes what has followed a step that hit. A later call for the same step replaces it.
    pub fn record_effect(&mut self, id: UseId, aftermath: &Aftermath) {
        let Some(WatchedStep { key, step, recorded, .. }) = self.watched.get(&id.0) else { return };
        let effect = match recorded {
            Some(recorded) => recorded.confirmed_by(aftermath, &self.redactor),
            None => Effect::of(aftermath, &self.redactor),
        };
        self.logs.entry(key.clone()).or_default().set_effect(*step, effect);
    }

    /// Compares what has followed a healed step with its recording. Once `is_over`, what lacks fails the test.
    /// Without it, nothing does.
    pub fn judge_effect(&mut self, id: UseId, aftermath: &Aftermath, is_over: Option<bool>) -> EffectRuling {
        let Some(WatchedStep { case_id, locator, recorded: Some(recorded), .. }) = self.watched.get(&id.0)
        else {
            return EffectRuling::Followed;
        };
        match recorded.compare(aftermath, &self.redactor) {
            Agreement::Followed => return EffectRuling::Followed,
            _ if is_over.is_none() => return EffectRuling::Pending,
            Agreement::Lacking if is_over == Some(false) => return EffectRuling::Pending,
            _ => {}
        }
        let now = Effect::of(aftermath, &self.redactor);
        let detail = format!("on green runs the step {recorded}; with the control in its place, it {now}");
        let failure = format!("{locator} was not healed (all_tiers_missed): {detail}");
        let case_id = case_id.clone();
        self.watched.remove(&id.0);
        let is_its_heal = |kind| matches!(kind, EventKind::Healed | EventKind::Proposed);
        for incident in &mut self.incidents {
            if incident.event.case_id == case_id && is_its_heal(incident.event.kind) {
                incident.revoke("other-effect", &detail);
            }
        }
        EffectRuling::Failed { message: self.failure.get_or_insert(failure).clone() }
    }
}
