//! Without a model to ask, tries the resolver's best candidate although it scored too low.
//!
//! It is proven like a model's pick, and is then only a proposal. The replay gets past it, to the later locators.

use self_heal_core::replay::ElementChange;
use self_heal_core::selector;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{Case, Project, StoreError};

use crate::repair::plan::attempt::{Attempt, Stage};

impl Attempt<'_> {
    /// Takes up that candidate, once, and says whether there is one.
    pub fn guess(&mut self, project: &Project) -> Result<bool, StoreError> {
        let is_fit =
            |case: &&Case| case.verdict.guess(case.look_up.is_check()).is_some() && !case.look_up.list;
        let Some(case) = self.case_for_a_model().filter(is_fit).filter(|_| !self.has_guessed) else {
            return Ok(false);
        };
        let snapshot = project.queue().snapshot(&case.snapshot)?.and_then(|text| Snapshot::parse(&text).ok());
        let (Some(snapshot), Some(best)) = (snapshot, case.verdict.candidates.first()) else {
            return Ok(false);
        };
        let mut links = selector::write(&snapshot, &[best.node], None, case.look_up.dialect);
        if links.iter().any(|link| self.rejected.contains(link)) {
            return Ok(false);
        }
        links.retain(|link| !self.tried.contains(link));
        let (id, before, after) = (case.id.clone(), case.fingerprint.description(), best.description.clone());
        let question =
            format!("The closest match for the {before} is now the {after}. Is it the same element?");
        (self.candidates, self.has_guessed) = (self.standing_in(&links), true);
        if !self.candidates.is_empty() {
            self.met.insert(id, ElementChange { question, before, after, ..ElementChange::default() });
            self.stage = Stage::Replay;
        }
        Ok(self.stage == Stage::Replay)
    }
}
