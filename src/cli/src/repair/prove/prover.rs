//! Takes every group to an end state, with as few starts of the runner as it can.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::Timestamp;
use self_heal_core::replay::Swap;
use self_heal_core::store::{Case, CaseId, CaseState, EventKind};

use super::bystanders::Bystanders;
use super::passes::Passes;
use super::{question, skipping, unrecorded};
use crate::failure::Failure;
use crate::interrupt;
use crate::model_pick::Proposer;
use crate::repair::marks::Marks;
use crate::repair::plan::agree;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::{group, is_unrecorded};
use crate::repair::record::Need;
use crate::repair::replay::{Aim, Replayer, Runs, Target, TestResult, distinct, key};

pub struct Prover<'s> {
    replayer: Replayer<'s>,
    /// `None` where no model may be asked.
    proposer: Option<&'s Proposer>,
    /// The one case that a model may be asked about, if the user named one.
    focus: Option<&'s CaseId>,
    pub attempts: Vec<Attempt<'s>>,
    /// The cases that replays have queued.
    discovered: HashSet<CaseId>,
    passes: Passes,
}

impl<'s> Prover<'s> {
    pub fn new(replayer: Replayer<'s>, proposer: Option<&'s Proposer>, focus: Option<&'s CaseId>) -> Self {
        Self {
            replayer,
            proposer,
            focus,
            attempts: Vec::new(),
            discovered: HashSet::new(),
            passes: Passes::default(),
        }
    }

    /// Groups cases, and adds an attempt for each group.
    pub fn add(&mut self, cases: Vec<Case>) -> Result<(), Failure> {
        let Replayer { project, sources, .. } = self.replayer;
        let mut marks = Marks::of(project);
        for group in group(sources, cases) {
            self.attempts.push(Attempt::new(group, project, sources, &mut marks)?);
        }
        agree::on_selectors(&mut self.attempts);
        Ok(())
    }

    /// Works until every attempt is proven or has ended. After a failure, those that are stay so.
    pub fn settle(&mut self) -> Result<(), Failure> {
        self.look_ahead()?;
        self.move_on()?;
        if self.focus.is_none() {
            let found = unrecorded::uses(&self.replayer, &self.attempts, self.swaps())?;
            self.attempts.extend(found);
            self.move_on()?;
        }
        match self.proposer.filter(|proposer| proposer.has_key()) {
            Some(proposer) => {
                question::ask_for_opinions(self.replayer.project, proposer, self.focus, &mut self.attempts)
            }
            None => Ok(()),
        }
    }

    fn move_on(&mut self) -> Result<(), Failure> {
        loop {
            interrupt::check()?;
            let any = |is_it: fn(&Stage) -> bool| self.attempts.iter().any(|attempt| is_it(&attempt.stage));
            if any(|stage| matches!(stage, Stage::CutOff(_))) {
                self.take_whole_files();
            } else if any(|stage| *stage == Stage::Replay) {
                self.replay_own_tests()?;
            } else if any(|stage| matches!(stage, Stage::Discovery(_))) {
                self.discover()?;
            } else if any(|stage| *stage == Stage::Sparing) {
                self.spare_bystanders()?;
            } else if any(|stage| *stage == Stage::Question) {
                question::ask(self.replayer.project, self.proposer, self.focus, &mut self.attempts)?;
            } else if any(|stage| *stage == Stage::Blocked) {
                self.stop_waiting();
            } else if any(|stage| *stage == Stage::Skipping) {
                let swaps = self.swaps();
                skipping::leave_steps_out(&self.replayer, &mut self.attempts, swaps)?;
            } else {
                return Ok(());
            }
        }
    }

    fn at(&self, is_wanted: impl Fn(&Stage) -> bool) -> Vec<usize> {
        (0..self.attempts.len()).filter(|&index| is_wanted(&self.attempts[index].stage)).collect()
    }

    fn swaps(&self) -> Vec<Swap> {
        self.attempts.iter().filter_map(|attempt| attempt.swap(self.replayer.allow_destructive)).collect()
    }

    fn targets(&self, attempts: &[usize]) -> Vec<Target> {
        let attempts = attempts.iter().map(|&index| &self.attempts[index]);
        distinct(attempts.flat_map(|attempt| attempt.live_cases().map(Target::of)))
    }

    fn take_whole_files(&mut self) {
        for attempt in &mut self.attempts {
            let Stage::CutOff(files) = &mut attempt.stage else { continue };
            self.replayer.whole_files.extend(files.drain(..));
            attempt.stage = Stage::Replay;
        }
    }

    fn replay_own_tests(&mut self) -> Result<(), Failure> {
        let due: HashSet<_> =
            self.targets(&self.at(|stage| *stage == Stage::Replay)).iter().map(|it| key(&it.test)).collect();
        let mut taking_part =
            self.at(|stage| matches!(stage, Stage::Replay | Stage::Blocked | Stage::Discovery(_)));
        taking_part.retain(|&index| {
            self.attempts[index].live_cases().any(|case| due.contains(&key(&case.test_ref)))
        });
        let (swaps, mut targets) = (self.swaps(), self.targets(&taking_part));
        let mut runs = self.passes.standing(&swaps);
        targets.retain(|target| !runs.contains_key(&key(&target.test)));
        runs.extend(self.replay(Aim::Prove, &swaps, &targets)?);
        taking_part.into_iter().for_each(|index| self.attempts[index].assess(&runs, &self.replayer));
        Ok(())
    }

    fn replay(&mut self, aim: Aim, swaps: &[Swap], targets: &[Target]) -> Result<Runs, Failure> {
        let runs = self.replayer.replay(aim, swaps, targets)?;
        self.passes.note(&runs, swaps);
        Ok(runs)
    }

    /// Starts with healing on for the tests that stopped at a locator. With it off, each would wait in vain at its next.
    fn look_ahead(&mut self) -> Result<(), Failure> {
        let has_stopped = |case: &&Case| {
            matches!(case.kind, EventKind::Proposed | EventKind::WouldHeal) && !is_unrecorded(case)
        };
        let due = self.attempts.iter().filter(|it| it.stage == Stage::Replay && !it.candidates.is_empty());
        let mut stopped = Vec::from_iter(due.flat_map(Attempt::live_cases).filter(has_stopped).cloned());
        let started = Timestamp::now();
        let runs = self.replay_with_healing(&distinct(stopped.iter().map(Target::of)))?;
        let is_cut_off = |case: &&Case| {
            let run = &runs[&key(&case.test_ref)];
            self.replayer.runs_alone(case)
                && matches!(run.result, TestResult::Failed(_))
                && run.seen.is_empty()
        };
        let files = BTreeSet::from_iter(stopped.iter().filter(is_cut_off).map(|it| it.test_ref.file.clone()));
        stopped.retain(|case| files.contains(&case.test_ref.file));
        self.replayer.whole_files.extend(files);
        self.replay_with_healing(&distinct(stopped.iter().map(Target::of)))?;
        let found = self.news_since(started)?;
        self.regroup_with(found)
    }

    fn replay_with_healing(&mut self, targets: &[Target]) -> Result<Runs, Failure> {
        let mut swaps = self.swaps();
        swaps.retain(|swap| !swap.candidates.is_empty());
        self.replay(Aim::Discover, &swaps, targets)
    }

    /// The cases that replays have queued since then, if they are new or now have a candidate.
    fn news_since(&mut self, started: Timestamp) -> Result<Vec<Case>, Failure> {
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
        let mut found = self.replayer.project.queue().cases()?.items;
        // Once for each case, or a page with new ids on every load would keep this going.
        found.retain(|case| {
            case.last_seen >= started && is_news(case) && self.discovered.insert(case.id.clone())
        });
        Ok(found)
    }

    /// A test stops at its first refusal, so its later broken locators are not queued until that is swapped.
    fn discover(&mut self) -> Result<(), Failure> {
        let (waiting, passes) =
            (self.at(|stage| matches!(stage, Stage::Discovery(_))), self.passes.standing(&self.swaps()));
        let failing = waiting.iter().map(|&index| &self.attempts[index]).flat_map(|attempt| {
            let is_due =
                |case: &&Case| attempt.candidates.is_empty() || !passes.contains_key(&key(&case.test_ref));
            attempt.live_cases().filter(is_due).map(Target::of)
        });
        let started = Timestamp::now();
        self.replay_with_healing(&distinct(failing))?;
        let found = self.news_since(started)?;
        let tests: HashSet<_> = found.iter().map(|case| key(&case.test_ref)).collect();
        for index in waiting {
            let attempt = &mut self.attempts[index];
            let Stage::Discovery(why) = attempt.stage.clone() else { continue };
            if attempt.live_cases().any(|case| tests.contains(&key(&case.test_ref))) {
                attempt.stage = Stage::Replay;
            } else if attempt.proof.is_some() && !attempt.failing_later.is_empty() {
                attempt.apart.extend(attempt.failing_later.drain(..).map(|id| (id, CaseState::ReplayFailed)));
                attempt
                    .notes
                    .push(format!("other tests pass with the edit, and in one that does not, {why}"));
                attempt.passed();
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

    /// No other repair is to come, so the replays so far are all the proof there is.
    fn stop_waiting(&mut self) {
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.stage == Stage::Blocked) {
            if let Some(proof) = &attempt.proof {
                let which =
                    if proof.passed.is_empty() { "its tests get past it, and" } else { "some of its tests" };
                attempt.notes.push(format!("{which} still stop at another locator"));
                attempt.passed();
            } else {
                attempt.defer(
                    Need::OtherRepair,
                    "its test stops at another locator, which must be repaired first",
                );
            }
        }
    }

    fn spare_bystanders(&mut self) -> Result<(), Failure> {
        let mut bystanders = Bystanders::new(self.replayer.project, self.replayer.sources);
        let mut trials = Vec::new();
        for index in self.at(|stage| *stage == Stage::Sparing) {
            trials.push((index, bystanders.of(&self.attempts[index])?));
        }
        let targets = distinct(trials.iter().flat_map(|(_, targets)| targets.clone()));
        let runs = self.replayer.replay(Aim::Spare, &self.swaps(), &targets)?;
        for (index, targets) in trials {
            self.attempts[index].assess_bystanders(&targets, &runs);
        }
        Ok(())
    }
}
