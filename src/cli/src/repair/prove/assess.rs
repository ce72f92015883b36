//! Decides what a replay of a group's tests has shown.

use std::collections::BTreeSet;

use self_heal_core::look_up::SourcePlace;
use self_heal_core::replay::Sighting;
use self_heal_core::store::{Case, CaseId, CaseState, EventKind, TestRef};
use self_heal_core::verdict::Band;

use crate::repair::plan::agree::spelled;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::{is_of_a_hook, is_unrecorded, own_title, place_of};
use crate::repair::record::{Proof, Swapped, Voucher};
use crate::repair::replay::{Replayer, Runs, TestResult, TestRun, key};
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
    /// It went on with a candidate, which found the recorded element, and then stopped at another group's link.
    GetsPast,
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
    let confirmed = saw(&|it| match it {
        Sighting::Judged { case: id, flaws, .. } => *id == case.id && flaws.contains(&None),
        Sighting::Swapped { .. } => is_unrecorded(case),
        _ => false,
    });
    let refused = saw(&|it| matches!(it, Sighting::Judged { case: id, .. } if *id == case.id)) && !confirmed;
    let is_of_a_probe = case.kind == EventKind::StaleCheck || case.key.passive;
    let swapped = saw(&|it| matches!(it, Sighting::Swapped { passive, .. } if !passive || is_of_a_probe));
    let is_back = saw(&|it| matches!(it, Sighting::Works { case: Some(id), .. } if *id == case.id));
    let stopped_by = run.stopped_by();
    let ends_at_another =
        run.seen.last().is_some_and(|last| last.swap != *swap && stopped_by.contains(&&last.swap));
    match &run.result {
        TestResult::Missing => Shown::Missing,
        TestResult::NoResult(why) => Shown::NoResult(why.clone()),
        _ if refused || (stopped_by.contains(&swap) && !confirmed) => Shown::StillBroken,
        _ if is_back && !confirmed => Shown::Works,
        TestResult::Passed if confirmed => Shown::Passes,
        TestResult::Passed if swapped => Shown::StillBroken,
        TestResult::Passed => Shown::Works,
        TestResult::Failed(_) if confirmed && ends_at_another => Shown::GetsPast,
        TestResult::Failed(_) if stopped_by.iter().any(|other| *other != swap) => Shown::Blocked,
        TestResult::Failed(error) if swapped => Shown::Fails(error.clone()),
        TestResult::Failed(error) => Shown::NotReached(error.clone()),
    }
}

impl Attempt<'_> {
    /// Moves the attempt on by what `runs` show. They hold a run of each of its tests.
    pub fn assess(&mut self, runs: &Runs, replayer: &Replayer) {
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
        let (covered, mut untested) = (self.places_proven(&cases, &all), Vec::new());
        let cut_off = cases.iter().zip(&all).filter_map(|((case, _), shown)| {
            (matches!(shown, Shown::NotReached(_)) && replayer.runs_alone(case))
                .then_some(&case.test_ref.file)
        });
        let cut_off = Vec::from_iter(cut_off.cloned());
        for ((case, _), shown) in cases.iter().zip(&all) {
            let is_covered = case.written_at.as_ref().is_some_and(|place| covered.contains(place));
            match shown {
                Shown::NoResult(_) | Shown::NotReached(_) if is_covered => untested.push(case.id.clone()),
                Shown::NoResult(why) => return self.end_untested(CaseState::TransientError, why.clone()),
                Shown::NotReached(error) => return self.not_reached(error, cut_off),
                _ => {}
            }
        }
        self.apart.extend(untested.into_iter().map(|id| (id, CaseState::TransientError)));
        if self.candidates.is_empty() {
            return self.without_candidates(&cases, &all);
        }
        for (_, run) in &cases {
            let met = run.sightings(self.group.id()).filter_map(|sighting| match sighting {
                Sighting::Judged { case, change, .. } => Some((case.clone(), *change.clone()?)),
                _ => None,
            });
            self.met.extend(met);
        }
        if self.rule_out(&cases, &all) {
            return;
        }
        for ((case, _), _) in cases.iter().zip(&all).filter(|(_, shown)| **shown == Shown::StillBroken) {
            self.apart.insert(case.id.clone(), CaseState::NoValidCandidate);
        }
        self.proof = self.proof_from(&cases, &all);
        self.evidence = self.evidence_from(&cases);
        let failing = || cases.iter().zip(&all).filter(|(_, shown)| matches!(shown, Shown::Fails(_)));
        let is_past_doubt =
            all.contains(&Shown::Passes) && failing().all(|((case, run), _)| self.needs_no_pass(case, run));
        self.failing_later =
            failing().filter(|_| is_past_doubt).map(|((case, _), _)| case.id.clone()).collect();
        let failure =
            all.iter().find_map(|shown| if let Shown::Fails(error) = shown { Some(error) } else { None });
        match failure {
            Some(error) => {
                self.stage = Stage::Discovery(format!("the test fails with the candidate in place: {error}"))
            }
            None if all.contains(&Shown::Blocked) || all.contains(&Shown::GetsPast) => {
                self.stage = Stage::Blocked
            }
            None if self.proof.is_none() => {
                self.give_up(CaseState::NoValidCandidate, "no candidate finds an element".into())
            }
            None => self.passed(),
        }
    }

    /// The calls through which a test has passed. Another test that never gets there cannot hold their edit back.
    fn places_proven(&self, cases: &[(Case, TestRun)], all: &[Shown]) -> BTreeSet<SourcePlace> {
        let passed = cases.iter().zip(all).filter(|(_, shown)| **shown == Shown::Passes);
        passed.filter_map(|((case, _), _)| case.written_at.clone()).collect()
    }

    /// Goes on from a pass with the first candidate.
    pub fn passed(&mut self) {
        self.candidates.truncate(1);
        let is_vouched_for = self.proof.as_ref().is_some_and(|proof| proof.voucher != Voucher::Nothing);
        let is_in_doubt = (self.model.is_some() || self.change().is_some()) && !is_vouched_for;
        self.stage = if is_in_doubt && self.passing_steps().next().is_some() {
            Stage::Skipping
        } else {
            Stage::Sparing
        };
    }

    /// The cases that act on the element, in tests that passed.
    pub fn passing_steps(&self) -> impl Iterator<Item = &Case> {
        let passed = || self.proof.iter().flat_map(|proof| &proof.passed);
        self.live_cases().filter(move |case| {
            case.look_up.may_act() && !is_unrecorded(case) && passed().any(|test| *test == case.test_ref)
        })
    }

    fn had_effect(&self, run: &TestRun) -> bool {
        run.sightings(self.id()).any(|sighting| *sighting == Sighting::HadEffect)
    }

    /// Whether a test that stops further on is proof enough. A step on the wrong element could be why it stops.
    fn needs_no_pass(&self, case: &Case, run: &TestRun) -> bool {
        let is_sure = case.verdict.band == Band::High && self.change().is_none();
        let is_enough = self.had_effect(run) || (!self.is_a_pick() && (is_sure || !case.look_up.may_act()));
        is_enough && self.model.is_none() && !is_unrecorded(case)
    }

    /// Ends the attempt without a suggestion, as nothing is known of its candidates.
    pub fn end_untested(&mut self, state: CaseState, why: String) {
        self.candidates.clear();
        self.end(state, why);
    }

    /// `cut_off` are the files of the tests that failed early without the tests before them.
    fn not_reached(&mut self, error: &str, cut_off: Vec<String>) {
        match &self.group.sites {
            Err(obstacle @ Obstacle::Gone { .. }) => {
                self.end_untested(
                    CaseState::RewriteFailed,
                    format!("{obstacle}, and the test fails: {error}"),
                );
            }
            _ if !cut_off.is_empty() => self.stage = Stage::CutOff(cut_off),
            _ => self.end_untested(
                CaseState::TransientError,
                format!("the test fails before it reaches the locator: {error}"),
            ),
        }
    }

    fn without_candidates(&mut self, cases: &[(Case, TestRun)], all: &[Shown]) {
        let verdict = &self.group.cases[0].verdict;
        let why = match self.rejected.is_empty() {
            true if verdict.band.heals() || verdict.question.is_some() => {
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

    fn proof_from(&self, cases: &[(Case, TestRun)], all: &[Shown]) -> Option<Proof> {
        let showing = |wanted: Shown| {
            cases.iter().zip(all).filter(move |(_, shown)| **shown == wanted).map(|(it, _)| it)
        };
        let passed = BTreeSet::from_iter(showing(Shown::Passes).map(|(case, _)| case.test_ref.clone()));
        if passed.is_empty() && !showing(Shown::GetsPast).any(|(case, run)| self.needs_no_pass(case, run)) {
            return None;
        }
        let had_effect =
            showing(Shown::Passes).chain(showing(Shown::GetsPast)).any(|(_, run)| self.had_effect(run));
        let (mut swapped, mut followers, mut old_stays_in_use) = (BTreeSet::new(), BTreeSet::new(), false);
        for (case, run) in cases {
            followers.insert(case.test_ref.clone());
            for seen in run.seen.iter().filter(|seen| seen.swap == *self.id()) {
                old_stays_in_use |= matches!(seen.sighting, Sighting::Works { .. });
                if let Sighting::Swapped { passive, .. } = seen.sighting {
                    let place = seen.place.clone().unwrap_or_else(|| place_of(case));
                    let (callers, test) = (seen.callers.clone(), own_title(case).into());
                    swapped.insert(Swapped { place, callers, test, checks_absence: passive });
                }
            }
        }
        let stand_in = self.candidates[0].clone();
        Some(Proof {
            replaced: self.replaced_by(&stand_in),
            next_written_at: self.group.cases[0].next_written_at.clone().filter(|_| stand_in.replaces > 1),
            stand_in,
            swapped: Vec::from_iter(swapped),
            followers: Vec::from_iter(followers),
            old_stays_in_use,
            passed: Vec::from_iter(passed),
            voucher: if had_effect { Voucher::Effect } else { Voucher::Nothing },
        })
    }

    fn evidence_from(&self, cases: &[(Case, TestRun)]) -> Vec<String> {
        let judged =
            cases.iter().flat_map(|(_, run)| run.sightings(self.id())).find_map(|sighting| match sighting {
                Sighting::Judged { evidence, .. } if !evidence.is_empty() => Some(evidence.clone()),
                _ => None,
            });
        let mut evidence = judged.unwrap_or_default();
        if let Some(pick) =
            self.picks.iter().find(|pick| spelled(&pick.link) == spelled(&self.candidates[0].link))
        {
            evidence.push(format!("the model's reason: {}", pick.rationale));
            evidence.extend(pick.risk_notes.iter().map(|risk| format!("the model's caution: {risk}")));
        }
        if let Some(Proof { passed, voucher, .. }) = &self.proof {
            evidence.extend(
                (!passed.is_empty())
                    .then(|| format!("{} passed with it and healing off", counted(passed.len(), "test"))),
            );
            evidence.extend((*voucher != Voucher::Nothing).then(|| voucher.to_string()));
        }
        evidence
    }
}
