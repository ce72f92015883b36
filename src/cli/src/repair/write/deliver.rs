//! Hands over what was decided: the changed files, the queue's states and the stored repairs.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, ErrorKind};
use std::path::Path;

use jiff::Timestamp;
use self_heal_core::store::{Case, CaseState, Project, RegistryFile, parse_versioned};

use crate::failure::Failure;
use crate::repair::record::Repair;
use crate::repair::worktree;
use crate::rewrite::{self, FileChange};

/// The source files that the repairs change, from the texts that `read` gives.
pub fn source_changes(
    repairs: &[&Repair],
    read: impl Fn(&str) -> io::Result<String>,
) -> Result<Vec<FileChange>, Failure> {
    rewrite::apply(repairs.iter().flat_map(|repair| &repair.edits), read).map_err(|obstacle| {
        Failure::bad_input(
            obstacle.to_string(),
            "Run `npx self-heal run` to prove the repair on the present source.",
        )
    })
}

fn recorded_files<'r>(repairs: &[&'r Repair]) -> BTreeSet<&'r str> {
    repairs.iter().flat_map(|repair| repair.recorded_files()).collect()
}

/// The source and registry files that the repairs change, from the texts that `read` gives.
pub fn changes(
    project: &Project,
    repairs: &[&Repair],
    read: impl Fn(&str) -> io::Result<String>,
) -> Result<Vec<FileChange>, Failure> {
    let mut changes = source_changes(repairs, &read)?;
    for test_file in recorded_files(repairs) {
        let file = project.relative(&project.registry().path_of(test_file));
        let before = match read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            text => text.map_err(Failure::at(&file))?,
        };
        let mut registry: RegistryFile = parse_versioned(&before, Path::new(&file))?;
        let unchanged = registry.clone();
        repairs.iter().for_each(|repair| repair.move_recordings(&mut registry));
        if registry != unchanged {
            changes.push(FileChange { file, before, after: registry.to_text() });
        }
    }
    Ok(changes)
}

/// Makes the edits in the working tree, and has the registry follow.
pub fn write(project: &Project, repairs: &mut [Repair], changes: &[FileChange]) -> Result<(), Failure> {
    worktree::replace_all(
        &project.root,
        changes.iter().map(|change| (change.file.as_str(), change.after.as_str())),
    )?;
    for repair in repairs.iter_mut().filter(|repair| repair.state == CaseState::Repaired) {
        repair.written_at = Some(Timestamp::now());
        repair.save(project)?;
    }
    let written: Vec<&Repair> = repairs.iter().filter(|repair| repair.written_at.is_some()).collect();
    for test_file in recorded_files(&written) {
        project.registry().update(test_file, |registry| {
            written.iter().for_each(|repair| repair.move_recordings(registry))
        })?;
    }
    Ok(())
}

/// Gives each case of the repair its state. One that resolved itself leaves the queue.
pub fn update_cases(project: &Project, repair: &Repair) -> Result<(), Failure> {
    for member in &repair.cases {
        let with_state = |case: Case| {
            (member.state != CaseState::SelfResolved).then_some(Case { state: member.state, ..case })
        };
        project.queue().update(&member.id, |case| case.and_then(with_state))?;
    }
    Ok(())
}

/// Stores the repairs in place of the `earlier` ones for the same cases, and gives each case its state.
pub fn keep(project: &Project, repairs: &[Repair], earlier: &[Repair]) -> Result<(), Failure> {
    if repairs.is_empty() {
        return Ok(());
    }
    project.prepare()?;
    repairs.iter().try_for_each(|repair| repair.save(project))?;
    let members = || repairs.iter().flat_map(|repair| &repair.cases);
    let ids: HashSet<_> = repairs.iter().map(|repair| &repair.id).collect();
    let cases: HashSet<_> = members().map(|member| &member.id).collect();
    let is_outdated = |old: &&Repair| {
        !ids.contains(&old.id)
            && old.written_at.is_none()
            && old.cases.iter().any(|it| cases.contains(&it.id))
    };
    earlier.iter().filter(is_outdated).try_for_each(|old| old.remove(project))?;
    repairs.iter().try_for_each(|repair| update_cases(project, repair))
}
