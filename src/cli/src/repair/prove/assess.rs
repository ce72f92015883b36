//! Decides what a replay of a group's tests has shown.

use std::collections::BTreeSet;

use self_heal_core::locator::Link;
use self_heal_core::replay::Sighting;
use self_heal_core::store::{Case, CaseId, CaseState, Runner, TestRef};

use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::{is_of_a_hook, own_title, place_of};
use crate::repair::record::{Proof, Swapped};
use crate::repair::replay::{Outcome, Runs, TestRun, key};
use crate::rewrite::Obstacle;
use crate::terminal::counted;

/// What a replay says about one case.
#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    /// The test passed with a candidate, which found the recorded element.
    Passes,
    /// The old link needs no repair here.
    Works,
    /// No candidate was fit to use.
    StillBroken,
    /// The test stopped at another group's link.
    Blocked,
    /// The test failed with this error, after a candidate had found the element.
    Fails(String),
    /// It failed with this error before it came to the link.
    NotReached(String),
    NoResult(String),
    Missing,
}

/// A hook runs with whichever test of its file comes first, so its look-ups may be noted under another.
fn run_of(case: &Case, runs: &Runs) -> TestRun {
    let mut own = runs[&key(&case.test_ref)].clone();
    if is_of_a_hook(case) {
        let TestRef { file, project, title, .. } = &case.test_ref;
        let others = runs
            .values()
            .filter(|it| it.test.file == *file && it.test.project == *project && it.test.title != *title);
        own.seen.splice(0..0, others.flat_map(|other| other.seen.clone()));
    }
    own
}

fn shown(case: &Case, swap: &CaseId, run: &TestRun) -> Shown {
    let saw = |is_it: &dyn Fn(&Sighting) -> bool| run.sightings(swap).any(is_it);
    let confirmed = saw(
        &|it| matches!(it, Sighting::Judged { case: id, flaws, .. } if *id == case.id && flaws.contains(&None)),
    );
    let refused = saw(&|it| matches!(it, Sighting::Judged { case: id, .. } if *id == case.id)) && !confirmed;
    let swapped = saw(&|it| matches!(it, Sighting::Swapped { passive: false, .. }));
    let is_back = saw(&|it| matches!(it, Sighting::Works { case: Some(id), .. } if *id == case.id));
    let stopped_by = run.stopped_by();
    match &run.outcome {
        Outcome::Missing => Shown::Missing,
        Outcome::NoResult(why) => Shown::NoResult(why.clone()),
        _ if refused || (stopped_by.contains(&swap) && !confirmed) => Shown::StillBroken,
        _ if is_back && !confirmed => Shown::Works,
        Outcome::Passed if confirmed => Shown::Passes,
        Outcome::Passed if swapped => Shown::StillBroken,
        Outcome::Passed => Shown::Works,
        Outcome::Failed(_) if stopped_by.iter().any(|other| *other != swap) => Shown::Blocked,
        Outcome::Failed(error) if swapped => Shown::Fails(error.clone()),
        Outcome::Failed(error) => Shown::NotReached(error.clone()),
    }
}

impl Attempt<'_> {
    /// Moves the attempt on by what `runs` show. They hold a run of each of its tests.
    pub fn assess(&mut self, runs: &Runs) {
        let cases: Vec<(Case, TestRun)> =
            self.live_cases().map(|case| (case.clone(), run_of(case, runs))).collect();
        let all: Vec<Shown> = cases.iter().map(|(case, run)| shown(case, self.id(), run)).collect();
        self.apart.retain(|_, state| *state == CaseState::Expired);
        for ((case, _), shown) in cases.iter().zip(&all) {
            match shown {
                Shown::Missing => self.apart.insert(case.id.clone(), CaseState::Expired),
                Shown::Works => self.apart.insert(case.id.clone(), CaseState::SelfResolved),
                _ => None,
            };
        }
        if all.iter().all(|shown| matches!(shown, Shown::Missing | Shown::Works)) {
            self.candidates.clear();
            return match all.contains(&Shown::Works) {
                true => self.end(CaseState::SelfResolved, "the test needs no repair here any more"),
                false => self.end(CaseState::Expired, "the runner no longer has its test"),
            };
        }
        for shown in &all {
            match shown {
                Shown::NoResult(why) => return self.end_untested(CaseState::TransientError, why.clone()),
                Shown::NotReached(error) => return self.not_reached(error),
                _ => {}
            }
        }
        if self.candidates.is_empty() {
            return self.without_candidates(&cases, &all);
        }
        if self.rule_out(&cases, &all) {
            return;
        }
        for ((case, _), _) in cases.iter().zip(&all).filter(|(_, shown)| **shown == Shown::StillBroken) {
            self.apart.insert(case.id.clone(), CaseState::NoValidCandidate);
        }
        let passed = all.iter().filter(|shown| **shown == Shown::Passes).count();
        self.proof = (passed > 0).then(|| self.proof_from(&cases));
        self.evidence = self.evidence_from(&cases, passed);
        let failure =
            all.iter().find_map(|shown| if let Shown::Fails(error) = shown { Some(error) } else { None });
        match failure {
            Some(error) => {
                self.stage = Stage::Discovery(format!("the test fails with the candidate in place: {error}"))
            }
            None if all.contains(&Shown::Blocked) => self.stage = Stage::Blocked,
            None if passed == 0 => {
                self.give_up(CaseState::NoValidCandidate, "no candidate finds an element".into())
            }
            None => self.passed(),
        }
    }

    /// Goes on from a pass with the first candidate.
    pub fn passed(&mut self) {
        self.candidates.truncate(1);
        let acts = self.live_cases().any(|case| case.look_up.may_act());
        self.stage = if self.model.is_some() && acts { Stage::Skipping } else { Stage::Sparing };
    }

    /// Ends the attempt without a suggestion, as nothing is known of its candidates.
    pub fn end_untested(&mut self, state: CaseState, why: String) {
        self.candidates.clear();
        self.end(state, why);
    }

    fn not_reached(&mut self, error: &str) {
        let ran_alone = self.live_cases().any(|case| case.rerun.runner != Runner::Script);
        match &self.group.sites {
            Err(obstacle @ Obstacle::Gone { .. }) => {
                self.end_untested(
                    CaseState::RewriteFailed,
                    format!("{obstacle}, and the test fails: {error}"),
                );
            }
            _ if ran_alone && !self.needs_whole_files => {
                (self.needs_whole_files, self.stage) = (true, Stage::Replay)
            }
            _ => self.end_untested(
                CaseState::TransientError,
                format!("the test fails before it reaches the locator: {error}"),
            ),
        }
    }

    fn without_candidates(&mut self, cases: &[(Case, TestRun)], all: &[Shown]) {
        let verdict = &self.group.cases[0].verdict;
        let why = match self.rejected.is_empty() {
            true if verdict.band.heals() => {
                "no new selector keeps the text or state that the test checks by".into()
            }
            true => verdict.explanation.clone(),
            false => "a person has rejected its candidate".into(),
        };
        if !all.contains(&Shown::StillBroken) {
            self.stage = Stage::Blocked;
        } else {
            self.still_broken(why, cases);
        }
    }

    fn proof_from(&self, cases: &[(Case, TestRun)]) -> Proof {
        let (mut swapped, mut followers, mut old_stays_in_use) = (BTreeSet::new(), BTreeSet::new(), false);
        for (case, run) in cases {
            followers.insert(case.test_ref.clone());
            for seen in run.seen.iter().filter(|seen| seen.swap == *self.id()) {
                old_stays_in_use |= matches!(seen.sighting, Sighting::Works { .. });
                if let Sighting::Swapped { passive, .. } = seen.sighting {
                    let place = seen.place.clone().unwrap_or_else(|| place_of(case));
                    swapped.insert(Swapped { place, test: own_title(case).into(), checks_absence: passive });
                }
            }
        }
        let stand_in = self.candidates[0].clone();
        let (swapped, followers) = (Vec::from_iter(swapped), Vec::from_iter(followers));
        Proof { replaced: self.replaced_by(&stand_in), stand_in, swapped, followers, old_stays_in_use }
    }

    fn evidence_from(&self, cases: &[(Case, TestRun)], passed: usize) -> Vec<String> {
        let judged =
            cases.iter().flat_map(|(_, run)| run.sightings(self.id())).find_map(|sighting| match sighting {
                Sighting::Judged { evidence, .. } if !evidence.is_empty() => Some(evidence.clone()),
                _ => None,
            });
        let mut evidence = judged.unwrap_or_default();
        let spelled = |link: &Link| link.to_string().replace(['\\', '\'', '"'], "");
        if let Some(pick) =
            self.picks.iter().find(|pick| spelled(&pick.link) == spelled(&self.candidates[0].link))
        {
            evidence.push(format!("the model's reason: {}", pick.rationale));
            evidence.extend(pick.risk_notes.iter().map(|risk| format!("the model's caution: {risk}")));
        }
        let tests = cases
            .iter()
            .filter(|(_, run)| run.outcome == Outcome::Passed)
            .map(|(case, _)| key(&case.test_ref));
        let tests = tests.collect::<BTreeSet<_>>().len().min(passed);
        evidence.push(format!("{} passed with it and healing off", counted(tests, "test")));
        evidence
    }
}
