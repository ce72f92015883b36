//! Drops the candidates in which a replay has found a flaw.

use std::collections::{BTreeMap, BTreeSet};

use self_heal_core::replay::{Flaw, Sighting};
use self_heal_core::store::{Case, CaseState};

use super::assess::Shown;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::record::Need;
use crate::repair::replay::{Seen, TestRun};

impl Attempt<'_> {
    /// Drops the candidates that some test cannot use. Says whether that settles this replay.
    pub fn rule_out(&mut self, cases: &[(Case, TestRun)], all: &[Shown]) -> bool {
        let (mut flaws, mut used) = (BTreeMap::new(), BTreeSet::new());
        let places = self.group.places();
        let swapped = cases
            .iter()
            .flat_map(|(_, run)| &run.seen)
            .filter(|seen| seen.swap == *self.id() && matches!(seen.sighting, Sighting::Swapped { .. }));
        let changed = Vec::from_iter(swapped.map(|seen| seen.callers.as_slice()));
        for ((case, run), shown) in cases.iter().zip(all) {
            // Where the element is gone, the test fails with the old link and with the new one alike.
            let may_be_gone =
                *shown == Shown::StillBroken && case.stand_ins.is_empty() && all.contains(&Shown::Passes);
            let through_this = || run.seen.iter().filter(|seen| seen.swap == *self.id());
            let is_rewritten = |place| {
                let swapped_there =
                    |it: &Seen| it.place == place && matches!(it.sighting, Sighting::Swapped { .. });
                place.as_ref().is_some_and(|place| places.contains(place))
                    || through_this().any(swapped_there)
            };
            // An earlier judgement may have been of another step through the same call.
            let last_judged = through_this().rev().find_map(|seen| match &seen.sighting {
                Sighting::Judged { case: id, flaws, .. } if *id == case.id => Some(flaws),
                _ => None,
            });
            let found = last_judged
                .into_iter()
                .flatten()
                .enumerate()
                .filter_map(|(index, flaw)| Some((index, flaw.clone()?)));
            flaws.extend(found.filter(|(_, flaw)| !(may_be_gone && *flaw == Flaw::Absent)));
            for seen in through_this() {
                match &seen.sighting {
                    Sighting::Works { differing: Some(index), .. }
                        if is_rewritten(seen.place.clone()) && !self.spares(*index, &changed, seen) =>
                    {
                        let why = format!("\"{}\" still needs the old selector there", run.test.title);
                        flaws.entry(*index).or_insert(Flaw::Wrong(why));
                    }
                    Sighting::Swapped { candidate, .. } => used.extend([*candidate]),
                    _ => {}
                }
            }
        }
        let Some(first_sound) = (0..self.candidates.len()).find(|index| !flaws.contains_key(index)) else {
            self.all_flawed(&flaws, cases);
            return true;
        };
        let candidates = std::mem::take(&mut self.candidates).into_iter().enumerate();
        let (sound, flawed): (Vec<_>, Vec<_>) = candidates.partition(|(index, _)| !flaws.contains_key(index));
        self.tried.extend(flawed.into_iter().map(|(_, stand_in)| stand_in.link));
        self.candidates.extend(sound.into_iter().map(|(_, stand_in)| stand_in));
        // One edit serves every test, so all of them must have run with the same candidate.
        let is_mixed = used.iter().any(|&index| index != first_sound);
        if is_mixed {
            self.candidates.truncate(if flaws.is_empty() { 1 } else { usize::MAX });
            self.stage = Stage::Replay;
        }
        is_mixed
    }

    fn all_flawed(&mut self, flaws: &BTreeMap<usize, Flaw>, cases: &[(Case, TestRun)]) {
        if let Some((&index, _)) = flaws.iter().find(|(_, flaw)| **flaw == Flaw::Destructive) {
            self.candidates.swap(0, index);
            let what = if self.model.is_some() { "the model's pick" } else { "the proposed control" };
            return self
                .defer(Need::Permission, format!("{what} is destructive; `--allow-destructive` replays it"));
        }
        let wrong = flaws
            .iter()
            .find_map(|(index, flaw)| if let Flaw::Wrong(why) = flaw { Some((*index, why)) } else { None });
        let why = match wrong {
            Some((index, why)) => format!("{} is refused: {why}", self.candidates[index].link),
            None => format!("{} finds nothing", self.candidates[0].link),
        };
        self.notes.push(why.clone());
        self.still_broken(why, cases);
    }

    /// The page may have changed again since the case was queued. If it heals now, healing gets to queue it anew.
    pub fn still_broken(&mut self, why: String, cases: &[(Case, TestRun)]) {
        let heals = |sighting: &Sighting| matches!(sighting, Sighting::Judged { heals: true, .. });
        if !self.is_a_pick() && cases.iter().any(|(_, run)| run.sightings(self.id()).any(heals)) {
            self.candidates.clear();
            self.stage = Stage::Discovery(why);
        } else {
            self.give_up(CaseState::NoValidCandidate, why);
        }
    }
}
