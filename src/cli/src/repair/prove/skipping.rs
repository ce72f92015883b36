//! Leaves a step out of its tests. A test that passes without it would pass with any element, and proves nothing.

use std::collections::HashSet;

use self_heal_core::replay::{Sighting, Swap};
use self_heal_core::store::{Case, CaseState, Runner};

use crate::failure::Failure;
use crate::repair::plan::agree::spelled;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::is_of_a_hook;
use crate::repair::record::Voucher;
use crate::repair::replay::{Aim, Replayer, Runs, Target, TestResult, distinct, key};

/// How many of a group's tests are run with its step left out.
const MOST_TESTS: usize = 3;

/// Whether a step that is left out of this case's test could make another test of the file fail.
fn reaches_its_file(replayer: &Replayer, case: &Case) -> bool {
    replayer.runs_whole(&case.test_ref.file) || is_of_a_hook(case) || case.rerun.runner != Runner::Playwright
}

impl Attempt<'_> {
    /// Names the change and its new link, where the resolver proposed that. One test can vouch for all its places.
    fn proposal(&self) -> Option<(String, String)> {
        Some((self.change()?.question, spelled(&self.candidates.first()?.link))).filter(|_| !self.is_a_pick())
    }

    fn take_voucher(&mut self) {
        self.evidence.push(Voucher::Omission.to_string());
        self.proof.iter_mut().for_each(|proof| proof.voucher = Voucher::Omission);
        self.stage = Stage::Sparing;
    }

    fn assess_skipping(&mut self, targets: &[Target], runs: &Runs) {
        let runs = || targets.iter().map(|target| &runs[&key(&target.test)]);
        let skipped = || runs().filter(|run| run.sightings(self.id()).any(|it| *it == Sighting::Skipped));
        if skipped().any(|run| matches!(run.result, TestResult::Failed(_))) {
            return self.take_voucher();
        }
        let (state, why) = match skipped().next() {
            _ if runs().any(|run| run.result != TestResult::Passed) => {
                (CaseState::TransientError, "the replay that leaves the step out did not get that far")
            }
            Some(_) => (CaseState::NoValidCandidate, "the test also passes with this step left out"),
            None => (CaseState::NoValidCandidate, "this step cannot be left out of the test"),
        };
        if self.model.is_some() {
            self.end(state, format!("{why}, so the model's pick is only a suggestion"));
        } else if self.has_guessed {
            self.notes.push(format!("the closest match was tried, but {why}"));
            self.give_up(state, why.into());
        } else {
            self.notes.push(why.into());
            self.stage = Stage::Sparing;
        }
    }
}

/// One replay, for as many of the attempts that wait for it as can be told apart.
pub fn leave_steps_out(
    replayer: &Replayer,
    attempts: &mut [Attempt],
    mut swaps: Vec<Swap>,
) -> Result<(), Failure> {
    let (mut tests, mut files, mut whole_files) = (HashSet::new(), HashSet::new(), HashSet::new());
    let proposals = |is_it: fn(&Attempt) -> bool| -> HashSet<_> {
        attempts.iter().filter(|attempt| is_it(attempt)).filter_map(Attempt::proposal).collect()
    };
    let vouched = proposals(|it| it.proof.as_ref().is_some_and(|proof| proof.voucher == Voucher::Omission));
    let tried = proposals(|it| it.has_left_its_step_out);
    let (mut trials, mut on_trial) = (Vec::new(), HashSet::new());
    for attempt in attempts.iter_mut().filter(|attempt| attempt.stage == Stage::Skipping) {
        // A test that misses the step waits out a timeout, so at first one place stands for a change.
        let proposal = attempt.proposal();
        match &proposal {
            Some(it) if vouched.contains(it) => {
                attempt.take_voucher();
                continue;
            }
            Some(it) if on_trial.contains(it) && !tried.contains(it) => continue,
            _ => {}
        }
        let cases: Vec<&Case> = attempt.passing_steps().take(MOST_TESTS).collect();
        let is_free = |case: &&Case| match reaches_its_file(replayer, case) {
            true => !files.contains(&case.test_ref.file),
            false => !whole_files.contains(&case.test_ref.file) && !tests.contains(&key(&case.test_ref)),
        };
        if !cases.iter().all(is_free) {
            continue;
        }
        for case in &cases {
            tests.insert(key(&case.test_ref));
            files.insert(case.test_ref.file.clone());
            whole_files.extend(reaches_its_file(replayer, case).then(|| case.test_ref.file.clone()));
        }
        for swap in swaps.iter_mut().filter(|swap| swap.id == *attempt.id()) {
            swap.skip_in = cases.iter().map(|case| case.test_ref.clone()).collect();
        }
        let targets: Vec<Target> = cases.into_iter().map(Target::of).collect();
        attempt.has_left_its_step_out = true;
        on_trial.extend(proposal);
        trials.push((attempt, targets));
    }
    let targets = distinct(trials.iter().flat_map(|(_, targets)| targets.clone()));
    let runs = replayer.replay(Aim::Skip, &swaps, &targets)?;
    trials.into_iter().for_each(|(attempt, targets)| attempt.assess_skipping(&targets, &runs));
    Ok(())
}
