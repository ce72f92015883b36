//! Learns which checks only wait for the control that the test is about to use.

use super::{Scope, Use};
use crate::locator::Chain;
use crate::look_up::{Action, Reads, Route};
use crate::store::{EntryKey, Step};

/// A check of presence since the latest step.
#[derive(Debug)]
pub(super) struct PresenceCheck {
    chain: Chain,
    key: EntryKey,
    step: Step,
}

impl Scope {
    /// Notes a step on `chain`, or on the element handle that a wait for `chain` gave.
    pub fn note_step_on(&mut self, chain: &Chain) {
        for check in self.presence_checks.drain(..).filter(|it| it.chain == *chain) {
            self.logs.entry(check.key).or_default().note_wait(check.step);
        }
    }

    /// Notes a use that has ended, if it is a step or a check of presence.
    pub(super) fn note_order(&mut self, used: &Use) {
        let look_up = &used.ask.look_up;
        match (look_up.action, look_up.reads, look_up.route) {
            (action, ..) if action.acts() => self.note_step_on(&look_up.chain),
            (Action::Assert, Reads::Presence, Route::Locator) if !look_up.list && !used.ask.passive => {
                let (chain, key) = (look_up.chain.clone(), used.key.clone());
                self.presence_checks.push(PresenceCheck { chain, key, step: used.step });
            }
            _ => {}
        }
    }
}
