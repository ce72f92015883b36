//! Joins the stores of other machines into a project's own.
//!
//! Wherever two copies differ, a rule that looks only at the copies picks one. So neither the order
//! nor a repeat of a merge makes a difference.

#[cfg(test)]
mod branches;
mod conflict;
mod copies;
mod queue;
mod registry;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{AuditLog, Project, Queue, Registry, STORE_FOLDER, StoreError, file};

/// The three stores of one machine.
#[derive(Debug, Clone)]
pub struct Stores {
    registry: Registry,
    log: AuditLog,
    queue: Queue,
}

/// What a merge changed.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Merged {
    /// Registry files that were added or changed.
    pub registry_files: usize,
    /// Those of them that had git conflict markers.
    pub conflicts_resolved: usize,
    /// Entries that differed while no log said which is newer.
    pub undated_entries: usize,
    /// Log files that were added or had grown.
    pub logs: usize,
    /// Cases that were added or changed.
    pub cases: usize,
    /// Snapshots and pictures that were added.
    pub snapshots: usize,
    /// Files that were left out, or left as they are.
    #[serde(skip)]
    pub problems: Vec<StoreError>,
}

impl Merged {
    /// One bad file does not keep the others from being merged.
    fn unless_bad<T>(&mut self, result: Result<T, StoreError>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }
}

impl Stores {
    /// The project's own stores.
    pub fn of(project: &Project) -> Self {
        Self { registry: project.registry(), log: project.audit_log(), queue: project.queue() }
    }

    /// The stores in `folder`: another machine's `.self-heal` folder, or its copy of the project.
    pub fn copied_to(folder: &Path, project: &Project) -> Self {
        let counterpart =
            if folder.join(STORE_FOLDER).is_dir() { project.root.clone() } else { project.store_folder() };
        let place =
            |own: &Path, usual: &str| folder.join(own.strip_prefix(&counterpart).unwrap_or(usual.as_ref()));
        Self {
            registry: Registry::at(&place(&project.config.registry_path, "registry")),
            log: AuditLog::at(&place(&project.config.audit_log_path, "audit")),
            queue: Queue::at(&place(&project.config.queue_path, "queue")),
        }
    }

    /// Whether any of the three folders exists.
    pub fn exist(&self) -> bool {
        [&self.registry.folder, &self.log.folder, &self.queue.folder].iter().any(|folder| folder.is_dir())
    }

    /// Takes in all that `others` hold, and resolves git conflict markers in the registry.
    pub fn merge(&self, others: &[Self]) -> Result<Merged, StoreError> {
        let mut merged = Merged::default();
        // Logs come first, since they date the registry's entries.
        for other in others {
            copies::logs(&self.log, &other.log, &mut merged)?;
            copies::snapshots(&self.queue, &other.queue, &mut merged)?;
            queue::merge(&self.queue, &other.queue, &mut merged)?;
        }
        let others: Vec<&Registry> = others.iter().map(|other| &other.registry).collect();
        registry::merge(&self.registry, &others, &self.log, &mut merged)?;
        Ok(merged)
    }
}

/// The files below `folder`, as paths from it.
fn names_in(folder: &Path, extension: &str) -> Result<BTreeSet<PathBuf>, StoreError> {
    let paths = file::list(folder, extension, true)?;
    Ok(paths.iter().filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_owned())).collect())
}

#[cfg(test)]
mod tests;
