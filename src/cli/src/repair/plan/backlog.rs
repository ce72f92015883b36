//! Which cases a run takes on, and which earlier decisions still stand.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use self_heal_core::store::{Case, CaseId, CaseState, Project};

use super::attempt::{Attempt, Stage};
use super::group::place_of;
use crate::failure::Failure;
use crate::repair::record::{self, Need, Repair};
use crate::repair::replay::key;
use crate::repair::worktree;
use crate::terminal::warn;

/// The app can change without any file of the project changing, so a proof does not keep for long.
const SHELF_LIFE: SignedDuration = SignedDuration::from_hours(1);

/// The queue, and what earlier runs made of it.
pub struct Backlog {
    pub cases: Vec<Case>,
    pub earlier: Vec<Repair>,
    /// For each case, the index of its latest repair.
    latest: HashMap<CaseId, usize>,
}

/// The failure for an id that names no case.
pub fn unknown_case(id: &CaseId) -> Failure {
    Failure::bad_input(format!("there is no case {id}"), "`npx self-heal queue` lists the cases.")
}

impl Backlog {
    /// Reads both stores. A file that cannot be used is named, and left as it is.
    pub fn load(project: &Project) -> Result<Self, Failure> {
        let (cases, mut earlier) = (project.queue().cases()?, record::stored(project)?);
        cases.problems.iter().chain(&earlier.problems).for_each(warn);
        earlier.items.sort_by_key(|repair| repair.decided_at);
        let members = earlier
            .items
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.cases.iter().map(move |it| (it.id.clone(), index)));
        Ok(Self { cases: cases.items, latest: members.collect(), earlier: earlier.items })
    }

    pub fn repair_of(&self, case: &CaseId) -> Option<&Repair> {
        self.latest.get(case).map(|&index| &self.earlier[index])
    }

    fn is_open(&self, project: &Project, case: &Case) -> bool {
        let is_undone = |repair: &Repair| {
            repair.digests.iter().all(|(file, before)| worktree::holds(&project.root, file, before))
        };
        match self.repair_of(&case.id).filter(|repair| repair.written_at.is_some()) {
            Some(written) if case.state == CaseState::Repaired => is_undone(written),
            _ => case.state != CaseState::Expired,
        }
    }

    /// The cases to work on. With a `focus`: it, those written in its place, and the others of their tests.
    pub fn open_cases(&self, project: &Project, focus: Option<&CaseId>) -> Result<Vec<Case>, Failure> {
        let open = self.cases.iter().filter(|case| Some(&case.id) == focus || self.is_open(project, case));
        let Some(id) = focus else { return Ok(open.cloned().collect()) };
        let place = place_of(self.cases.iter().find(|case| case.id == *id).ok_or_else(|| unknown_case(id))?);
        let tests: HashSet<_> =
            open.clone().filter(|case| place_of(case) == place).map(|case| key(&case.test_ref)).collect();
        let places: HashSet<_> =
            open.clone().filter(|case| tests.contains(&key(&case.test_ref))).map(place_of).collect();
        Ok(open.filter(|case| places.contains(&place_of(case))).cloned().collect())
    }

    /// The earlier decision on just these cases, if no file has changed and no test has run since.
    fn standing(&self, attempt: &Attempt, stamp: &str) -> Option<&Repair> {
        let (cases, earlier) = (&attempt.group.cases, self.repair_of(attempt.id())?);
        let is_covered = |case: &Case| {
            case.state != CaseState::Open && self.repair_of(&case.id).is_some_and(|it| it.id == earlier.id)
        };
        let is_fresh =
            earlier.stamp == stamp && Timestamp::now().duration_since(earlier.decided_at) < SHELF_LIFE;
        (is_fresh && earlier.written_at.is_none() && cases.iter().all(is_covered)).then_some(earlier)
    }

    /// Spares the replays of a run that was cut short, and of one whose diff is now to be written.
    ///
    /// `means` is what this run has. A deferred case is taken up again only if that is what it waits for.
    pub fn resume(&self, attempts: &mut [Attempt], stamp: &str, is_writing: bool, means: &[Need]) {
        let standing: Vec<Option<&Repair>> = attempts.iter().map(|it| self.standing(it, stamp)).collect();
        let proven = || standing.iter().flatten().filter(|earlier| is_writing && earlier.proof.is_some());
        let follows_a_proof = proven().next().is_some();
        let applies_a_diff = proven().any(|earlier| earlier.state != CaseState::Proposed);
        let is_due = |earlier: &Repair| match earlier.state {
            CaseState::TransientError => !applies_a_diff,
            CaseState::Deferred => earlier.waits_for.is_none_or(|need| means.contains(&need)),
            _ => false,
        };
        let standing: Vec<Option<&Repair>> = (standing.iter())
            .map(|earlier| earlier.filter(|it| (follows_a_proof || it.interrupted) && !is_due(it)))
            .collect();
        let is_all_decided = standing.iter().all(Option::is_some);
        for (attempt, earlier) in attempts.iter_mut().zip(standing) {
            let earlier = earlier.filter(|it| is_all_decided || it.waits_for != Some(Need::OtherRepair));
            if let Some(earlier) = earlier.filter(|_| attempt.stage == Stage::Replay) {
                attempt.resume(earlier);
            }
            // An answer from the cache is free, but was paid for once.
            let unwritten = self.repair_of(attempt.id()).filter(|earlier| earlier.written_at.is_none());
            attempt.cost_usd = unwritten.map_or(0.0, |earlier| earlier.cost_usd);
        }
    }
}

/// Reads a case's id from the command line.
pub fn case_id(text: &str) -> Result<CaseId, std::convert::Infallible> {
    Ok(CaseId(text.trim().to_lowercase()))
}
