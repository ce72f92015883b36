//! Decides whether an edit leaves the other users of the same code as they were.

use self_heal_core::look_up::SourcePlace;
use self_heal_core::replay::Sighting;
use self_heal_core::store::CaseState;

use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::record::Proof;
use crate::repair::replay::{Runs, Seen, Target, TestResult, TestRun, key};

impl Attempt<'_> {
    /// Whether a candidate, written for the look-ups with the `changed` stacks, would go to other callers than this one.
    pub fn spares(&self, candidate: usize, changed: &[&[SourcePlace]], seen: &Seen) -> bool {
        let site = self.group.sites.iter().flatten().find(|site| Some(site.place()) == seen.place);
        site.zip(self.candidates.get(candidate))
            .is_some_and(|(site, new)| site.spares(new, changed, &site.called_from(&seen.callers)))
    }

    /// Ends the attempt if the edit would take an element away from one of the tests.
    pub fn assess_bystanders(&mut self, targets: &[Target], runs: &Runs) {
        self.stage = Stage::Proven;
        let Some(mut proof) = self.proof.take() else { return };
        for run in targets.iter().map(|target| &runs[&key(&target.test)]) {
            let test = format!("\"{}\" in {}", run.test.title, run.test.file);
            if let Err(harm) = self.include(run, &mut proof) {
                return self
                    .end(CaseState::RewriteFailed, format!("{test} goes through the same code, and {harm}"));
            }
            let has_no_pass = matches!(run.result, TestResult::Failed(_) | TestResult::NoResult(_));
            if has_no_pass && run.sightings(self.id()).next().is_none() {
                self.notes.push(format!("{test} may use the same code, and its replay did not get that far"));
            }
        }
        self.proof = Some(proof);
    }

    /// Adds a bystander to the proof if the edit reaches it, or says how the edit would harm it.
    fn include(&self, run: &TestRun, proof: &mut Proof) -> Result<(), &'static str> {
        let changed = Vec::from_iter(proof.swapped.iter().map(|it| it.callers.as_slice()));
        let (spared, reached): (Vec<&Seen>, Vec<&Seen>) = run
            .seen
            .iter()
            .filter(|seen| seen.swap == *self.id())
            .partition(|seen| self.spares(0, &changed, seen));
        let is_swap = |seen: &&Seen| matches!(seen.sighting, Sighting::Swapped { .. });
        if reached.iter().any(|seen| matches!(seen.sighting, Sighting::Works { differing: Some(_), .. })) {
            return Err("still needs the old selector");
        } else if matches!(run.result, TestResult::Failed(_)) && reached.iter().any(is_swap) {
            return Err("fails with the new selector");
        }
        if !reached.is_empty() {
            proof.followers.push(run.test.clone());
            proof.old_stays_in_use |= !spared.is_empty();
        }
        Ok(())
    }
}
