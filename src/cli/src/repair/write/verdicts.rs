//! Carries out a person's verdict on a change to the app, and takes it back.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use self_heal_core::store::{Case, CaseState, Mark, Project, RegistryFile, Review};

use super::deliver;
use super::patched::{self, Direction};
use crate::failure::Failure;
use crate::repair::app_change::AppChange;
use crate::repair::record::{self, Refiled, Repair};
use crate::repair::worktree;

/// Whether both are about one element for one case. `run` may have put another of its selectors first.
fn overlap(a: &Mark, b: &Mark) -> bool {
    a.case_id == b.case_id && a.selectors.iter().any(|link| b.selectors.contains(link))
}

/// Keeps the marks in the registry. A rejected case is open again, for another candidate.
pub fn keep_marks(project: &Project, marks: &[(String, Mark)]) -> Result<(), Failure> {
    project.prepare()?;
    let mut by_file: BTreeMap<&str, Vec<&Mark>> = BTreeMap::new();
    marks.iter().for_each(|(test_file, mark)| by_file.entry(test_file).or_default().push(mark));
    for (test_file, marks) in by_file {
        project.registry().update(test_file, |registry| {
            registry.marks.retain(|known| !marks.iter().any(|mark| overlap(mark, known)));
            registry.marks.extend(marks.into_iter().cloned());
        })?;
    }
    for (_, mark) in marks.iter().filter(|(_, mark)| mark.review == Review::Rejected) {
        project
            .queue()
            .update(&mark.case_id, |case| case.map(|case| Case { state: CaseState::Open, ..case }))?;
    }
    Ok(())
}

/// Takes marks out of the registry.
pub fn drop_marks(project: &Project, marks: &[(String, Mark)]) -> Result<(), Failure> {
    for test_file in marks.iter().map(|(test_file, _)| test_file).collect::<BTreeSet<_>>() {
        let is_dropped = |known: &Mark| marks.iter().any(|(_, mark)| overlap(mark, known));
        project.registry().update(test_file, |registry| registry.marks.retain(|known| !is_dropped(known)))?;
    }
    Ok(())
}

fn edit(project: &Project, repairs: &[Repair], direction: Direction) -> Result<(), Failure> {
    let changes = patched::changes(&project.root, repairs, direction, &record::stored(project)?.items)?;
    worktree::replace_all(&project.root, changes.iter().map(|it| (it.file.as_str(), it.after.as_str())))
}

fn refile(repair: &Repair, registry: &mut RegistryFile) -> Refiled {
    let before = registry.clone();
    repair.move_recordings(registry);
    let keys = registry.entries.iter().map(|entry| &entry.key);
    let added = keys.filter(|key| before.entry(key).is_none()).cloned().collect();
    Refiled {
        before: before.entries.into_iter().filter(|it| registry.entry(&it.key) != Some(it)).collect(),
        added,
    }
}

impl AppChange {
    pub fn marks(&self, review: Review) -> Vec<(String, Mark)> {
        self.repairs.iter().flat_map(|repair| repair.marks(review)).collect()
    }

    /// Writes the edits, files the recordings under the new selectors, and keeps the verdict.
    pub fn accept(&mut self, project: &Project) -> Result<(), Failure> {
        let unwritten: Vec<Repair> =
            self.repairs.iter().filter(|it| it.written_at.is_none()).cloned().collect();
        // A registry file that cannot be used must stop this before the source changes.
        for test_file in unwritten.iter().flat_map(Repair::recorded_files).collect::<BTreeSet<_>>() {
            project.registry().read(test_file)?;
        }
        edit(project, &unwritten, Direction::Make)?;
        keep_marks(project, &self.marks(Review::Accepted))?;
        for repair in self.repairs.iter_mut().filter(|repair| repair.written_at.is_none()) {
            for test_file in repair.recorded_files().map(str::to_owned).collect::<BTreeSet<_>>() {
                let refiled = project.registry().update(&test_file, |registry| refile(repair, registry))?;
                repair.refiled.insert(test_file, refiled);
            }
            repair.written_at = Some(Timestamp::now());
            repair.set_state(CaseState::Repaired);
            repair.save(project)?;
            deliver::update_cases(project, repair)?;
        }
        Ok(())
    }

    /// Takes back the edits if they are written, and keeps the verdict.
    pub fn reject(&mut self, project: &Project) -> Result<(), Failure> {
        self.undo(project)?;
        keep_marks(project, &self.marks(Review::Rejected))
    }

    /// Makes it an open question again, with the source and the registry as they were.
    pub fn undo(&mut self, project: &Project) -> Result<(), Failure> {
        let written: Vec<Repair> =
            self.repairs.iter().filter(|it| it.written_at.is_some()).cloned().collect();
        edit(project, &written, Direction::TakeBack)?;
        drop_marks(project, &self.marks(Review::Accepted))?;
        for repair in self.repairs.iter_mut().rev() {
            for (test_file, Refiled { before, added }) in std::mem::take(&mut repair.refiled) {
                project.registry().update(&test_file, |registry| {
                    registry.entries.retain(|entry| !added.contains(&entry.key));
                    before.into_iter().for_each(|entry| registry.put(entry));
                })?;
            }
            repair.written_at = None;
            repair.set_state(CaseState::Proposed);
            repair.save(project)?;
            deliver::update_cases(project, repair)?;
        }
        Ok(())
    }
}
