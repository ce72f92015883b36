//! Decides from the replays of bystanders whether an edit leaves them as they were.

use self_heal_core::replay::Sighting;
use self_heal_core::store::CaseState;

use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::replay::{Runs, Target, TestResult, key};

impl Attempt<'_> {
    /// Ends the attempt if the edit would take an element away from one of the tests.
    pub fn assess_bystanders(&mut self, targets: &[Target], runs: &Runs) {
        let id = self.id().clone();
        self.stage = Stage::Proven;
        for run in targets.iter().map(|target| &runs[&key(&target.test)]) {
            let test = format!("\"{}\" in {}", run.test.title, run.test.file);
            if run
                .sightings(&id)
                .any(|sighting| matches!(sighting, Sighting::Works { differing: Some(_), .. }))
            {
                return self.end(
                    CaseState::RewriteFailed,
                    format!("{test} goes through the same code, and still needs the old selector"),
                );
            } else if matches!(run.result, TestResult::Failed(_))
                && run.sightings(&id).any(|sighting| matches!(sighting, Sighting::Swapped { .. }))
            {
                return self.end(
                    CaseState::RewriteFailed,
                    format!("{test} goes through the same code, and fails with the new selector"),
                );
            } else if let (Some(_), Some(proof)) = (run.sightings(&id).next(), &mut self.proof) {
                proof.followers.push(run.test.clone());
            } else if matches!(run.result, TestResult::Failed(_) | TestResult::NoResult(_)) {
                self.notes.push(format!("{test} may use the same code, and its replay did not get that far"));
            }
        }
    }
}
