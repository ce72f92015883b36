//! Takes every group to an end state, with as few starts of the runner as it can.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use self_heal_core::replay::{Sighting, Swap};
use self_heal_core::store::{Case, CaseId, CaseState, Project};

use super::bystanders::Bystanders;
use super::question;
use crate::failure::Failure;
use crate::interrupt;
use crate::model_pick::Proposer;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::group;
use crate::repair::record::Rejections;
use crate::repair::replay::{Aim, Outcome, Runs, Target, key, replay};
use crate::rewrite::Sources;

/// How many of a group's tests are run with its step left out.
const MOST_SKIPPING_TESTS: usize = 3;

pub struct Prover<'s> {
    pub project: &'s Project,
    pub sources: &'s Sources,
    /// `None` where no model may be asked.
    pub proposer: Option<&'s Proposer>,
    /// The one case that a model may be asked about, if the user named one.
    pub focus: Option<&'s CaseId>,
    pub allow_destructive: bool,
    pub attempts: Vec<Attempt<'s>>,
    /// The cases that replays have queued.
    pub discovered: HashSet<CaseId>,
}

impl<'s> Prover<'s> {
    /// Groups cases, and adds an attempt for each group.
    pub fn add(&mut self, cases: Vec<Case>) -> Result<(), Failure> {
        let mut rejections = Rejections::of(self.project);
        for group in group(self.sources, cases) {
            self.attempts.push(Attempt::new(group, self.project, self.sources, &mut rejections)?);
        }
        Ok(())
    }

    /// Works until every attempt is proven or has ended. After a failure, those that are stay so.
    pub fn settle(&mut self) -> Result<(), Failure> {
        loop {
            interrupt::check()?;
            let any = |is_it: fn(&Stage) -> bool| self.attempts.iter().any(|attempt| is_it(&attempt.stage));
            if any(|stage| *stage == Stage::Replay) {
                self.replay_own_tests()?;
            } else if any(|stage| matches!(stage, Stage::Discovery(_))) {
                self.discover()?;
            } else if any(|stage| *stage == Stage::Sparing) {
                self.spare_bystanders()?;
            } else if any(|stage| *stage == Stage::Question) {
                question::ask(self.project, self.proposer, self.focus, &mut self.attempts)?;
            } else if any(|stage| *stage == Stage::Blocked) {
                self.stop_waiting();
            } else if any(|stage| *stage == Stage::Skipping) {
                self.skip_steps()?;
            } else {
                return Ok(());
            }
        }
    }

    fn at(&self, is_wanted: impl Fn(&Stage) -> bool) -> Vec<usize> {
        (0..self.attempts.len()).filter(|&index| is_wanted(&self.attempts[index].stage)).collect()
    }

    fn swaps(&self) -> Vec<Swap> {
        self.attempts.iter().filter_map(|attempt| attempt.swap(self.allow_destructive)).collect()
    }

    fn targets(&self, attempts: &[usize]) -> Vec<Target> {
        let attempts = attempts.iter().map(|&index| &self.attempts[index]);
        distinct(attempts.flat_map(|attempt| attempt.live_cases().map(|case| attempt.target(case))))
    }

    fn replay_own_tests(&mut self) -> Result<(), Failure> {
        let due: HashSet<_> =
            self.targets(&self.at(|stage| *stage == Stage::Replay)).iter().map(|it| key(&it.test)).collect();
        let mut taking_part =
            self.at(|stage| matches!(stage, Stage::Replay | Stage::Blocked | Stage::Discovery(_)));
        taking_part.retain(|&index| {
            self.attempts[index].live_cases().any(|case| due.contains(&key(&case.test_ref)))
        });
        let runs =
            replay(self.project, self.sources, Aim::Prove, &self.swaps(), &self.targets(&taking_part))?;
        taking_part.into_iter().for_each(|index| self.attempts[index].assess(&runs));
        Ok(())
    }

    /// A test stops at its first refusal, so its later broken locators are not queued until that is swapped.
    fn discover(&mut self) -> Result<(), Failure> {
        let waiting = self.at(|stage| matches!(stage, Stage::Discovery(_)));
        let (targets, started) = (self.targets(&waiting), Timestamp::now());
        let mut swaps = self.swaps();
        swaps.retain(|swap| !swap.candidates.is_empty());
        replay(self.project, self.sources, Aim::Discover, &swaps, &targets)?;

        let known = self
            .attempts
            .iter()
            .flat_map(|attempt| attempt.group.cases.iter().map(move |case| (&case.id, (case, attempt))));
        let known: HashMap<&CaseId, (&Case, &Attempt)> = known.collect();
        let is_news = |case: &Case| {
            known.get(&case.id).is_none_or(|(old, attempt)| {
                attempt.candidates.is_empty() && !case.stand_ins.is_empty() && case.stand_ins != old.stand_ins
            })
        };
        let mut found = self.project.queue().cases()?.items;
        // Once for each case, or a page with new ids on every load would keep this going.
        found.retain(|case| {
            case.last_seen >= started && is_news(case) && self.discovered.insert(case.id.clone())
        });

        let tests: HashSet<_> = found.iter().map(|case| key(&case.test_ref)).collect();
        for index in waiting {
            let attempt = &mut self.attempts[index];
            let Stage::Discovery(why) = attempt.stage.clone() else { continue };
            if attempt.live_cases().any(|case| tests.contains(&key(&case.test_ref))) {
                attempt.stage = Stage::Replay;
            } else {
                let state = if attempt.candidates.is_empty() {
                    CaseState::NoValidCandidate
                } else {
                    CaseState::ReplayFailed
                };
                attempt.give_up(state, why);
            }
        }
        self.regroup_with(found)
    }

    /// Starts afresh the attempts that one of the cases belongs to.
    fn regroup_with(&mut self, cases: Vec<Case>) -> Result<(), Failure> {
        let places: HashSet<_> = cases.iter().filter_map(|case| case.written_at.clone()).collect();
        let mut cases: BTreeMap<CaseId, Case> =
            cases.into_iter().map(|case| (case.id.clone(), case)).collect();
        let is_touched = |attempt: &mut Attempt| {
            let is_known = |case: &Case| {
                cases.contains_key(&case.id) || case.written_at.as_ref().is_some_and(|it| places.contains(it))
            };
            attempt.group.cases.iter().any(is_known)
        };
        let touched: Vec<Attempt> = self.attempts.extract_if(.., is_touched).collect();
        for case in touched.into_iter().flat_map(|attempt| attempt.group.cases) {
            cases.entry(case.id.clone()).or_insert(case);
        }
        self.add(cases.into_values().collect())
    }

    /// No other repair is to come, so the tests that passed are all the proof there is.
    fn stop_waiting(&mut self) {
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.stage == Stage::Blocked) {
            if attempt.proof.is_some() {
                attempt.notes.push("some of its tests still stop at another locator".into());
                attempt.passed();
            } else {
                attempt.end(
                    CaseState::Deferred,
                    "its test stops at another locator, which must be repaired first",
                );
            }
        }
    }

    /// A test that passes without the step would pass with any element, so it proves nothing of a model's pick.
    fn skip_steps(&mut self) -> Result<(), Failure> {
        let (mut swaps, mut files, mut trials) = (self.swaps(), HashSet::new(), Vec::new());
        for index in self.at(|stage| *stage == Stage::Skipping) {
            let attempt = &self.attempts[index];
            let acting = attempt
                .live_cases()
                .filter(|case| case.look_up.may_act() && !attempt.apart.contains_key(&case.id));
            let targets: Vec<Target> =
                acting.take(MOST_SKIPPING_TESTS).map(|case| attempt.target(case)).collect();
            // Two steps left out in one file could not be told apart.
            if targets.iter().all(|target| !files.contains(&target.test.file)) {
                files.extend(targets.iter().map(|target| target.test.file.clone()));
                for swap in swaps.iter_mut().filter(|swap| swap.id == *attempt.id()) {
                    swap.skip_in = targets.iter().map(|target| target.test.clone()).collect();
                }
                trials.push((index, targets));
            }
        }
        let targets = distinct(trials.iter().flat_map(|(_, targets)| targets.clone()));
        let runs = replay(self.project, self.sources, Aim::Skip, &swaps, &targets)?;
        for (index, targets) in trials {
            self.attempts[index].assess_skipping(&targets, &runs);
        }
        Ok(())
    }

    fn spare_bystanders(&mut self) -> Result<(), Failure> {
        let mut bystanders = Bystanders::new(self.project, self.sources);
        let mut trials = Vec::new();
        for index in self.at(|stage| *stage == Stage::Sparing) {
            trials.push((index, bystanders.of(&self.attempts[index])?));
        }
        let targets = distinct(trials.iter().flat_map(|(_, targets)| targets.clone()));
        let runs = match targets.is_empty() {
            true => Runs::new(),
            false => replay(self.project, self.sources, Aim::Spare, &self.swaps(), &targets)?,
        };
        for (index, targets) in trials {
            self.attempts[index].assess_bystanders(&targets, &runs);
        }
        Ok(())
    }
}

impl Attempt<'_> {
    fn assess_skipping(&mut self, targets: &[Target], runs: &Runs) {
        let runs = || targets.iter().map(|target| &runs[&key(&target.test)]);
        let skipped = || runs().filter(|run| run.sightings(self.id()).any(|it| *it == Sighting::Skipped));
        if skipped().any(|run| matches!(run.outcome, Outcome::Failed(_))) {
            self.evidence.push("the test fails when the step is left out".into());
            self.stage = Stage::Sparing;
        } else if runs().all(|run| run.outcome == Outcome::Passed) {
            let why = match skipped().next() {
                Some(_) => {
                    "the test also passes with this step left out, so the model's pick is only a suggestion"
                }
                None => "this step cannot be left out of the test, so the model's pick is only a suggestion",
            };
            self.end(CaseState::NoValidCandidate, why);
        } else {
            self.end(CaseState::TransientError, "the replay that leaves the step out did not get that far");
        }
    }
}

/// Each test once, with its whole file if any mention asks for that.
fn distinct(targets: impl Iterator<Item = Target>) -> Vec<Target> {
    let mut by_test = BTreeMap::new();
    for target in targets {
        let with_its_file = target.with_its_file;
        by_test.entry(key(&target.test)).or_insert(target).with_its_file |= with_its_file;
    }
    by_test.into_values().collect()
}
