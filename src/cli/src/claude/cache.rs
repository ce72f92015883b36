//! A folder of JSON records that expire: answers, and batches that are not collected yet.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use self_heal_core::store::write_atomically;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;

#[derive(Serialize, Deserialize)]
struct Record<T> {
    saved: Timestamp,
    value: T,
}

pub struct Cache {
    folder: PathBuf,
    lifetime: SignedDuration,
}

impl Cache {
    pub fn new(folder: PathBuf, days: i64) -> Self {
        Self { folder, lifetime: SignedDuration::from_hours(24 * days) }
    }

    /// A record that is damaged or too old counts as missing.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.read(&self.path(key))
    }

    pub fn put(&self, key: &str, value: &impl Serialize) -> Result<(), Failure> {
        let text = serde_json::to_vec(&Record { saved: Timestamp::now(), value }).expect("keys are strings");
        Ok(write_atomically(&self.path(key), &text)?)
    }

    pub fn remove(&self, key: &str) -> Result<(), Failure> {
        fs::remove_file(self.path(key)).map_err(Failure::at(self.path(key)))
    }

    pub fn all<T: DeserializeOwned>(&self) -> Vec<T> {
        self.files().filter_map(|path| self.read(&path)).collect()
    }

    /// Deletes the records that would not be read any more.
    pub fn sweep(&self) {
        for path in self.files().filter(|path| self.read::<serde::de::IgnoredAny>(path).is_none()) {
            let _ = fs::remove_file(path);
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{key}.json"))
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == "json"))
    }

    fn read<T: DeserializeOwned>(&self, path: &Path) -> Option<T> {
        let record: Record<T> = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (Timestamp::now().duration_since(record.saved) < self.lifetime).then_some(record.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_and_damaged_records_are_missing_and_swept() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path().into(), 7);
        for (key, hours) in [("fresh", 7 * 24 - 1), ("old", 7 * 24 + 1)] {
            let record = Record { saved: Timestamp::now() - SignedDuration::from_hours(hours), value: 1 };
            fs::write(cache.path(key), serde_json::to_vec(&record).unwrap()).unwrap();
        }
        fs::write(cache.path("damaged"), "{").unwrap();
        assert_eq!(["fresh", "old", "damaged"].map(|key| cache.get(key)), [Some(1), None, None]);
        cache.sweep();
        assert_eq!(cache.files().collect::<Vec<_>>(), [cache.path("fresh")]);
    }
}
