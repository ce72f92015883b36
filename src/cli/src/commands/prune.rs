//! `self-heal registry prune`: removes what no test can use any more.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use ignore::gitignore::Gitignore;
use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use self_heal_core::store::{Case, CaseId, CaseState, Entry, EntryKey, Project, RegistryFile};
use serde::Serialize;

use crate::failure::Failure;
use crate::here;
use crate::repair::record;
use crate::rewrite::Sources;
use crate::terminal::{counted, one_line, say, say_json, warn};

const SNAPSHOT_LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);
const LOG_LIFE: SignedDuration = SignedDuration::from_hours(180 * 24);

/// The commands under `self-heal registry`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Remove entries of deleted tests and expired anchors, snapshots and stored repairs older than 30 days and logs older than 180
    Prune {
        /// List what would go, and remove nothing
        #[arg(long)]
        dry_run: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Pruned {
    dry_run: bool,
    entries: Vec<Removed>,
    snapshots: usize,
    logs: usize,
    /// The cases that went with their snapshots.
    cases: Vec<CaseId>,
    repairs: Vec<OldRepair>,
}

#[derive(Serialize)]
struct OldRepair {
    id: CaseId,
    state: CaseState,
    old: String,
}

#[derive(Serialize)]
struct Removed {
    file: String,
    key: EntryKey,
    why: &'static str,
}

/// Whether git ignores the file. Such a test is compiled or generated, and missing from a fresh clone.
fn is_built(project: &Project, file: &str) -> bool {
    let path = project.root.join(file);
    path.ancestors().skip(1).take_while(|folder| folder.starts_with(&project.root)).any(|folder| {
        let (rules, _) = Gitignore::new(folder.join(".gitignore"));
        !rules.is_empty() && rules.matched_path_or_any_parents(&path, false).is_ignore()
    })
}

/// Only what is certain counts: a title that is built at run time may still be there.
fn is_deleted(project: &Project, sources: &Sources, registry: &RegistryFile, key: &EntryKey) -> bool {
    let file = &registry.file;
    let path = project.root.join(file);
    match path.exists() {
        true => !registry.is_hook(&key.test) && sources.lacks_test(file, &key.test),
        false => path.parent().is_some_and(Path::exists) || !is_built(project, file),
    }
}

fn prune_entries(project: &Project, pruned: &mut Pruned) -> Result<(), Failure> {
    let (sources, today) = (Sources::under(&project.root), Timestamp::now().to_zoned(TimeZone::UTC).date());
    let loaded = project.registry().read_all()?;
    loaded.problems.iter().for_each(warn);
    for stored @ RegistryFile { file, entries, .. } in &loaded.items {
        let why = |entry: &Entry| match is_deleted(project, &sources, stored, &entry.key) {
            true => Some("its test is deleted"),
            false => entry.until.is_some_and(|until| until < today).then_some("its anchor has expired"),
        };
        let removed = entries.iter().filter_map(|entry| {
            Some(Removed { file: file.clone(), key: entry.key.clone(), why: why(entry)? })
        });
        pruned.entries.extend(removed);
        if !pruned.dry_run {
            project.registry().update(file, |registry| {
                registry.entries.retain(|entry| why(entry).is_none());
                registry.marks.retain(|mark| !is_deleted(project, &sources, stored, &mark.key));
            })?;
        }
    }
    Ok(())
}

fn prune_queue(project: &Project, pruned: &mut Pruned) -> Result<(), Failure> {
    let (queue, oldest) = (project.queue(), Timestamp::now() - SNAPSHOT_LIFE);
    let mut gone = HashSet::new();
    for path in queue.snapshot_paths()? {
        let modified = path.metadata().and_then(|facts| facts.modified()).map_err(Failure::at(&path))?;
        if modified < oldest.into() {
            if !pruned.dry_run {
                let files = [path.with_extension("png"), path.clone()];
                files
                    .iter()
                    .filter(|it| it.exists())
                    .try_for_each(|it| fs::remove_file(it).map_err(Failure::at(it)))?;
            }
            gone.insert(path);
        }
    }
    pruned.snapshots = gone.len();
    // A case with a candidate can still be proven without its snapshot.
    let is_over = |case: &Case| {
        matches!(case.state, CaseState::Expired)
            || (case.state == CaseState::Repaired && case.last_seen < oldest)
    };
    let mut cases = queue.cases()?.items;
    cases.retain(|case| is_over(case) && gone.contains(&queue.snapshot_path(&case.snapshot)));
    pruned.cases = cases.into_iter().map(|case| case.id).collect();
    if !pruned.dry_run {
        pruned.cases.iter().try_for_each(|id| queue.update(id, |_| None))?;
    }
    Ok(())
}

fn prune_repairs(project: &Project, pruned: &mut Pruned) -> Result<(), Failure> {
    let oldest = Timestamp::now() - SNAPSHOT_LIFE;
    for repair in record::stored(project)?.items.into_iter().filter(|repair| repair.decided_at < oldest) {
        if !pruned.dry_run {
            repair.remove(project)?;
        }
        pruned.repairs.push(OldRepair { id: repair.id, state: repair.state, old: repair.old });
    }
    Ok(())
}

fn prune_logs(project: &Project, pruned: &mut Pruned) -> Result<(), Failure> {
    let oldest = Timestamp::now() - LOG_LIFE;
    for path in project.audit_log().paths()? {
        if path.metadata().and_then(|facts| facts.modified()).map_err(Failure::at(&path))? < oldest.into() {
            pruned.logs += 1;
            if !pruned.dry_run {
                fs::remove_file(&path).map_err(Failure::at(&path))?;
            }
        }
    }
    Ok(())
}

pub fn run(&Command::Prune { dry_run, json }: &Command) -> Result<ExitCode, Failure> {
    let project = here::project()?;
    let mut pruned = Pruned { dry_run, ..Pruned::default() };
    prune_entries(&project, &mut pruned)?;
    prune_queue(&project, &mut pruned)?;
    prune_repairs(&project, &mut pruned)?;
    prune_logs(&project, &mut pruned)?;
    if json {
        say_json(&pruned);
        return Ok(ExitCode::SUCCESS);
    }
    for Removed { file, key, why } in &pruned.entries {
        say(format!("{file}  {}  {}: {why}", key.test, key.anchor.as_ref().unwrap_or(&key.locator)));
    }
    for OldRepair { id, old, .. } in &pruned.repairs {
        say(format!("{id}  {}: its stored repair is over 30 days old", one_line(old)));
    }
    say(format!(
        "{} {}, {}, {}, {} and {}.",
        if dry_run { "Would remove" } else { "Removed" },
        counted(pruned.entries.len(), "recorded locator"),
        counted(pruned.snapshots, "snapshot"),
        counted(pruned.repairs.len(), "stored repair"),
        counted(pruned.logs, "log"),
        counted(pruned.cases.len(), "closed case"),
    ));
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_that_is_not_built_yet_is_not_deleted() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("package.json"), "{}").unwrap();
        fs::write(root.path().join(".gitignore"), "built/\r\nunbuilt/\r\n").unwrap();
        fs::create_dir(root.path().join("built")).unwrap();
        let project = Project::discover(root.path()).unwrap();
        let sources = Sources::under(&project.root);
        let deleted = ["unbuilt/a.spec.js", "built/a.spec.js", "tests/a.spec.js"]
            .map(|file| is_deleted(&project, &sources, &RegistryFile::empty(file), &EntryKey::default()));
        assert_eq!(deleted, [false, true, true]);
    }
}
