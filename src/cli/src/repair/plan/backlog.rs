//! Which cases a run takes on, and which earlier decisions still stand.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use self_heal_core::store::{Case, CaseId, CaseState, Project};

use super::attempt::{Attempt, Stage};
use super::group::place_of;
use crate::failure::Failure;
use crate::repair::record::{self, Repair};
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
        let is_final = !matches!(earlier.state, CaseState::Deferred | CaseState::TransientError);
        (is_fresh && is_final && earlier.written_at.is_none() && cases.iter().all(is_covered))
            .then_some(earlier)
    }

    /// Spares the replays of a run that was cut short, and of one whose diff is now to be written.
    pub fn resume(&self, attempts: &mut [Attempt], stamp: &str, is_writing: bool) {
        let applies_a_diff = is_writing
            && attempts.iter().any(|it| self.standing(it, stamp).is_some_and(|it| it.proof.is_some()));
        for attempt in attempts.iter_mut() {
            let standing =
                self.standing(attempt, stamp).filter(|earlier| applies_a_diff || earlier.interrupted);
            if let Some(earlier) = standing.filter(|_| attempt.stage == Stage::Replay) {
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
