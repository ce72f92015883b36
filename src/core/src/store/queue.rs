//! The queue: one file for each case, and the snapshots that cases point to.

use std::path::{Path, PathBuf};

use super::file::{self, Loaded, StoreError};
use super::{Case, CaseId, upgrade};
use crate::digest::digest;

/// A folder of cases.
#[derive(Debug, Clone)]
pub struct Queue {
    pub(super) folder: PathBuf,
}

/// Ids come from files and command lines, and must not lead out of the folder.
fn file_stem(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_ascii_lowercase()
}

fn read_case(path: &Path) -> Result<Option<Case>, StoreError> {
    Ok(file::read_versioned(path)?.map(upgrade::case))
}

impl Queue {
    /// The queue in `folder`, which need not exist yet.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    fn path_of(&self, id: &CaseId) -> PathBuf {
        self.folder.join(file_stem(&id.0) + ".json")
    }

    /// Where the snapshot that a case names is kept.
    pub fn snapshot_path(&self, name: &str) -> PathBuf {
        self.folder.join("snapshots").join(file_stem(name) + ".txt")
    }

    /// The path of every snapshot.
    pub fn snapshot_paths(&self) -> Result<Vec<PathBuf>, StoreError> {
        file::list(&self.folder.join("snapshots"), "txt", false)
    }

    /// Every case, by id.
    pub fn cases(&self) -> Result<Loaded<Case>, StoreError> {
        Ok(self.each_case()?.collect())
    }

    /// Every case, by id, with one in memory at a time.
    pub fn each_case(&self) -> Result<impl Iterator<Item = Result<Case, StoreError>> + use<>, StoreError> {
        let paths = file::list(&self.folder, "json", false)?;
        Ok(paths.into_iter().filter_map(|path| read_case(&path).transpose()))
    }

    /// One case.
    pub fn case(&self, id: &CaseId) -> Result<Option<Case>, StoreError> {
        read_case(&self.path_of(id))
    }

    /// Re-reads a case under a lock and stores what `change` makes of it. `None` is no case.
    pub fn update(
        &self,
        id: &CaseId,
        change: impl FnOnce(Option<Case>) -> Option<Case>,
    ) -> Result<(), StoreError> {
        let path = self.path_of(id);
        let _lock = file::lock(&self.folder)?;
        let before = self.case(id)?;
        match change(before.clone()) {
            after if after == before => Ok(()),
            Some(case) => {
                let json = serde_json::to_string_pretty(&case).expect("cases have only string keys");
                file::write_atomically(&path, (json + "\n").as_bytes())
            }
            None => std::fs::remove_file(&path).map_err(StoreError::at(&path)),
        }
    }

    /// Adds a case from a test run. One that was queued before keeps its first date.
    pub fn put(&self, case: Case) -> Result<(), StoreError> {
        self.update(&case.id.clone(), |known| {
            Some(Case { first_seen: known.map_or(case.first_seen, |known| known.first_seen), ..case })
        })
    }

    /// Stores a snapshot's text, and gives its name. Cases on one page share it.
    pub fn put_snapshot(&self, text: &str) -> Result<String, StoreError> {
        let name = digest(&[text], 16);
        file::write_atomically(&self.snapshot_path(&name), text.as_bytes()).map(|()| name)
    }

    /// Stores the masked screenshot that goes with the snapshot of this name.
    pub fn put_screenshot(&self, name: &str, png: &[u8]) -> Result<(), StoreError> {
        file::write_atomically(&self.snapshot_path(name).with_extension("png"), png)
    }

    /// A snapshot's text, unless it was pruned.
    pub fn snapshot(&self, name: &str) -> Result<Option<String>, StoreError> {
        let bytes = file::read_bytes(&self.snapshot_path(name))?;
        Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }
}
