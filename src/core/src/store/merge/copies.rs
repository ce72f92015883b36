//! Merges the files that have one writer, and a name that no other machine uses for other content.

use std::path::Path;

use super::{Merged, names_in};
use crate::store::{AuditLog, Queue, StoreError, file};

/// Logs only grow, so of two copies the longer one holds both.
pub fn logs(own: &AuditLog, other: &AuditLog, merged: &mut Merged) -> Result<(), StoreError> {
    for path in other.paths()? {
        let own_path = own.folder.join(path.file_name().unwrap_or_default());
        let is_copied = merged.unless_bad(copy_if_longer(&path, &own_path));
        merged.logs += usize::from(is_copied == Some(true));
    }
    Ok(())
}

/// Whatever lies in the queue's subfolders is named after its content.
pub fn snapshots(own: &Queue, other: &Queue, merged: &mut Merged) -> Result<(), StoreError> {
    let is_missing = |name: &Path| name.components().count() > 1 && !own.folder.join(name).exists();
    for name in names_in(&other.folder, "*")?.iter().filter(|name| is_missing(name)) {
        let is_copied = merged.unless_bad(copy_if_longer(&other.folder.join(name), &own.folder.join(name)));
        merged.snapshots += usize::from(is_copied == Some(true));
    }
    Ok(())
}

fn copy_if_longer(from: &Path, to: &Path) -> Result<bool, StoreError> {
    let (theirs, ours) =
        (file::read_bytes(from)?.unwrap_or_default(), file::read_bytes(to)?.unwrap_or_default());
    if ours.starts_with(&theirs) {
        Ok(false)
    } else if theirs.starts_with(&ours) {
        file::write_atomically(to, &theirs).map(|()| true)
    } else {
        Err(StoreError::Damaged { path: from.into(), problem: format!("it departs from {}", to.display()) })
    }
}
