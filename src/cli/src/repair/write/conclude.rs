//! Turns settled attempts into repairs, with the edits of those that are proven.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use jiff::Timestamp;
use self_heal_core::locator::{Chain, Link};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{Case, CaseState, Project, SCHEMA_VERSION, StoreError};

use super::undo;
use crate::repair::marks::Marks;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::record::{Member, Proof, Repair};
use crate::repair::worktree;
use crate::rewrite::{Obstacle, Rewrite, Site, Sources};

impl Attempt<'_> {
    /// The repair as it stands before any edit is worked out. `None` while the attempt is unsettled.
    fn repair(&self, stamp: &str) -> Option<Repair> {
        let change = self.change().filter(|_| !self.candidates.is_empty());
        let has_passed = self.proof.as_ref().is_some_and(|proof| !proof.passed.is_empty());
        let proven =
            format!("the tests {} with the new selector", if has_passed { "pass" } else { "get further" });
        let (state, detail) = match &self.stage {
            Stage::Proven if change.is_some() => (CaseState::Proposed, proven),
            Stage::Proven => (CaseState::Repaired, proven),
            Stage::Ended(state, why) => (*state, why.clone()),
            _ => return None,
        };
        let chosen = self.candidates.first();
        let mut selectors = Vec::from_iter(chosen.map(|stand_in| stand_in.link.clone()));
        if chosen.is_some() && self.model.is_none() {
            let others: Vec<Link> = self.group.stand_ins().into_iter().map(|it| it.link).collect();
            selectors.extend(others.into_iter().filter(|link| Some(link) != chosen.map(|it| &it.link)));
        }
        let first = &self.group.cases[0];
        let old = chosen.map(|it| self.replaced_by(it)).or(first
            .look_up
            .chain
            .0
            .get(first.broken_link)
            .cloned()
            .map(Chain::from));
        let member = |case: &Case| Member {
            id: case.id.clone(),
            state: self.apart.get(&case.id).copied().unwrap_or(state),
            test_ref: case.test_ref.clone(),
            key: case.key.clone(),
        };
        Some(Repair {
            schema_version: SCHEMA_VERSION,
            id: self.id().clone(),
            state,
            decided_at: Timestamp::now(),
            package: first.package.clone(),
            cases: self.group.cases.iter().map(member).collect(),
            place: self.group.place(),
            old: old.unwrap_or_default().to_string(),
            new: chosen.map(|stand_in| Chain::from(stand_in.link.clone()).to_string()),
            selectors,
            model: self.model.clone(),
            cost_usd: self.cost_usd,
            evidence: if chosen.is_some() { self.evidence.clone() } else { Vec::new() },
            notes: self.notes.iter().filter(|note| **note != detail).cloned().collect(),
            detail,
            stale_checks: Vec::new(),
            edits: Vec::new(),
            digests: BTreeMap::new(),
            written_at: None,
            proof: self.proof.clone(),
            stamp: stamp.to_owned(),
            interrupted: false,
            waits_for: self.waits_for.filter(|_| state == CaseState::Deferred),
            change,
            witness: None,
            opinion: self.opinion.clone(),
            refiled: BTreeMap::new(),
        })
    }
}

impl Repair {
    /// Keeps the proof, and leaves the edit to a person or a later run.
    fn hold(&mut self, why: String) {
        self.set_state(CaseState::RewriteFailed);
        self.detail = why;
        self.edits.clear();
    }
}

/// A proven repair's calls. Absence checks beside another use may be left out, and are then listed.
struct Wish<'s> {
    repair: usize,
    proof: &'s Proof,
    old: &'s Link,
    sites: Vec<(Site<'s>, bool)>,
    stale_checks: Vec<SourcePlace>,
}

fn wish<'s>(
    sources: &'s Sources,
    repair: usize,
    proof: &'s Proof,
    old: &'s Link,
) -> Result<Wish<'s>, Obstacle> {
    let (mut by_site, mut stale_checks) = (BTreeMap::<_, (Site, bool)>::new(), Vec::new());
    for swapped in &proof.swapped {
        match sources.locate(&swapped.place, old, &swapped.test) {
            Ok(sites) => sites.iter().map(|site| site.called_from(&swapped.callers)).for_each(|site| {
                let site = site.followed_by(proof.replaced.0.get(1), proof.next_written_at.as_ref());
                by_site.entry(site.key()).or_insert((site, true)).1 &= swapped.checks_absence;
            }),
            Err(_) if swapped.checks_absence && proof.has_a_use() => stale_checks.push(swapped.place.clone()),
            Err(obstacle) => return Err(obstacle),
        }
    }
    Ok(Wish { repair, proof, old, sites: by_site.into_values().collect(), stale_checks })
}

/// Gives the repair its edits, or says why it can have none.
fn fill_in(
    repair: &mut Repair,
    wish: &Wish,
    rewrites: Vec<Result<Rewrite, Obstacle>>,
    sources: &Sources,
) -> Result<(), Obstacle> {
    (repair.edits, repair.stale_checks) = (Vec::new(), wish.stale_checks.clone());
    for ((site, checks_absence), rewrite) in wish.sites.iter().zip(rewrites) {
        match rewrite {
            Ok(Rewrite { edits, note }) => {
                repair.edits.extend(edits);
                repair.notes.extend(note.filter(|note| !repair.notes.contains(note)));
            }
            Err(_) if *checks_absence && wish.proof.has_a_use() => repair.stale_checks.push(site.place()),
            Err(obstacle) => return Err(obstacle),
        }
    }
    repair.edits.sort();
    repair.edits.dedup();
    let changes = sources.apply(&repair.edits)?;
    repair.digests =
        changes.iter().map(|change| (change.file.clone(), worktree::text_digest(&change.before))).collect();
    Ok(())
}

/// One repair for each settled attempt.
///
/// `written` is given if they are about to be written: none may then edit a file that git could not restore,
/// unless those earlier repairs are its only edits.
pub fn conclude(
    project: &Project,
    sources: &Sources,
    attempts: &[Attempt],
    stamp: &str,
    written: Option<&[Repair]>,
) -> Result<Vec<Repair>, StoreError> {
    let (root, mut marks) = (&project.root, Marks::of(project));
    let (mut repairs, mut wishes) = (Vec::new(), Vec::new());
    for attempt in attempts {
        let Some(mut repair) = attempt.repair(stamp) else { continue };
        if repair.state == CaseState::Proposed && marks.accept(&repair)? {
            repair.set_state(CaseState::Repaired);
        }
        if let (Some(proof), Some(old)) = (&attempt.proof, attempt.group.old()) {
            match wish(sources, repairs.len(), proof, old) {
                Ok(wish) => wishes.push(wish),
                Err(obstacle) => repair.hold(obstacle.to_string()),
            }
        }
        repairs.push(repair);
    }
    let mut objections = HashMap::new();
    let mut objection = |file: &String| {
        let ask = || undo::objection(root, file, written?);
        objections.entry(file.clone()).or_insert_with(ask).clone()
    };
    // A repair that drops out may have been the other use of a constant, so the rest are worked out again.
    loop {
        let asked: Vec<_> = wishes
            .iter()
            .flat_map(|wish| wish.sites.iter().map(|(site, _)| (site, &wish.proof.stand_in)))
            .collect();
        let (mut rewrites, before) = (sources.rewrite(&asked).into_iter(), wishes.len());
        wishes.retain(|wish| {
            let repair = &mut repairs[wish.repair];
            let filled = fill_in(repair, wish, rewrites.by_ref().take(wish.sites.len()).collect(), sources);
            let hindrance = filled
                .err()
                .map(|obstacle| obstacle.to_string())
                .or_else(|| changed_meanwhile(repair, root))
                .or_else(|| {
                    repair
                        .digests
                        .keys()
                        .filter(|_| repair.state == CaseState::Repaired)
                        .find_map(&mut objection)
                });
            hindrance.map(|why| repair.hold(why)).is_none()
        });
        if wishes.len() == before {
            break;
        }
    }
    wait_with_proposals(&mut repairs);
    list_stale_checks(sources, &wishes, &mut repairs);
    Ok(repairs)
}

/// Gives each repair the absence checks that keep its old link once it is written.
fn list_stale_checks(sources: &Sources, wishes: &[Wish], repairs: &mut [Repair]) {
    let places_of = |state| -> HashSet<SourcePlace> {
        let wishes = wishes.iter().filter(|wish| repairs[wish.repair].state == state);
        wishes.flat_map(|wish| &wish.sites).map(|(site, _)| site.place()).collect()
    };
    let (repaired, proposed) = (places_of(CaseState::Repaired), places_of(CaseState::Proposed));
    for wish in wishes {
        let repair = &mut repairs[wish.repair];
        let waits = repair.state == CaseState::Proposed;
        let is_left = |place: &SourcePlace| !(repaired.contains(place) || waits && proposed.contains(place));
        let checks = sources.everywhere(wish.old).into_iter().filter(Site::checks_absence);
        repair.stale_checks.extend(checks.map(|site| site.place()).filter(is_left));
    }
}

/// A repair that makes the same edit as a proposal would write that proposal, so it waits too.
fn wait_with_proposals(repairs: &mut [Repair]) {
    loop {
        let proposals = repairs.iter().filter(|repair| repair.state == CaseState::Proposed);
        let waiting: HashMap<_, _> =
            proposals.flat_map(|it| it.edited_spots().map(|spot| (spot, it.change.clone()))).collect();
        let mut is_settled = true;
        for repair in repairs.iter_mut().filter(|repair| repair.state == CaseState::Repaired) {
            let Some(change) = repair.edited_spots().find_map(|spot| waiting.get(&spot)) else { continue };
            repair.change = repair.change.take().or_else(|| change.clone());
            repair.set_state(CaseState::Proposed);
            is_settled = false;
        }
        if is_settled {
            return;
        }
    }
}

fn changed_meanwhile(repair: &Repair, root: &Path) -> Option<String> {
    let (file, _) = repair.digests.iter().find(|(file, digest)| !worktree::holds(root, file, digest))?;
    Some(format!("{file} changed while the repair was being proven; run the command again"))
}
