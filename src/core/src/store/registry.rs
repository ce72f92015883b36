//! The committed store: one sorted JSON file for each test file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::file::{self, Loaded, SCHEMA_VERSION, StoreError};
use super::layout::StoredFile;
use super::{Entry, EntryKey, Mark, upgrade};
use crate::digest::digest;

/// The fingerprints and verdicts of one test file.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "StoredFile")]
pub struct RegistryFile {
    /// The version of this format.
    pub schema_version: u32,
    /// The test file, from the project's root.
    pub file: String,
    /// Sorted by key.
    pub entries: Vec<Entry>,
    /// Sorted by case.
    pub marks: Vec<Mark>,
}

impl RegistryFile {
    /// A file with nothing recorded.
    pub fn empty(test_file: &str) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            file: test_file.into(),
            entries: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// The entry filed under `key`.
    pub fn entry(&self, key: &EntryKey) -> Option<&Entry> {
        self.entries.binary_search_by(|entry| entry.key.cmp(key)).ok().map(|index| &self.entries[index])
    }

    /// The entries that are filed under `title`.
    pub fn entries_of<'a>(&'a self, title: &str) -> &'a [Entry] {
        let from = &self.entries[self.entries.partition_point(|entry| *entry.key.test < *title)..];
        &from[..from.partition_point(|entry| entry.key.test == title)]
    }

    /// Whether `title` names a hook or a fixture that several tests share.
    pub fn is_hook(&self, title: &str) -> bool {
        self.entries_of(title).first().map_or_else(|| upgrade::looks_like_a_hook(title), |entry| entry.hook)
    }

    /// Adds `entry`, in place of one with the same key.
    pub fn put(&mut self, entry: Entry) {
        match self.entries.binary_search_by(|known| known.key.cmp(&entry.key)) {
            Ok(index) => self.entries[index] = entry,
            Err(index) => self.entries.insert(index, entry),
        }
    }

    /// Adds `mark`, in place of an earlier verdict on the same candidate.
    pub fn put_mark(&mut self, mark: Mark) {
        self.marks.retain(|known| !known.same_subject(&mark));
        self.marks.push(mark);
    }

    /// Puts entries and marks in their stored order.
    pub fn sort(&mut self) {
        self.entries.sort_by(|a, b| a.key.cmp(&b.key));
        self.marks.sort_by(|a, b| (&a.case_id, a.marked_at).cmp(&(&b.case_id, b.marked_at)));
    }
}

/// The text that a process read or wrote last, and what it says. Runners take tests file by file.
#[derive(Debug, Default)]
pub struct LatestFile(Option<(String, Arc<RegistryFile>)>);

/// A folder of registry files.
#[derive(Debug, Clone)]
pub struct Registry {
    pub(super) folder: PathBuf,
}

impl Registry {
    /// The registry in `folder`, which need not exist yet.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    /// Where the recordings of `test_file` are kept: its own path, made safe to use as one.
    pub fn path_of(&self, test_file: &str) -> PathBuf {
        let unfit = |c: char| c.is_control() || r#"<>:"|?*\"#.contains(c);
        let safe_part = |part: &str| match part {
            "" | "." | ".." => "_".into(),
            _ => part[..part.floor_char_boundary(200)].replace(unfit, "_"),
        };
        let safe = test_file.split('/').map(safe_part).collect::<Vec<String>>().join("/");
        let tag = if safe == test_file { String::new() } else { format!(".{}", digest(&[test_file], 8)) };
        self.folder.join(format!("{safe}{tag}.json"))
    }

    /// The path of every registry file.
    pub fn paths(&self) -> Result<Vec<PathBuf>, StoreError> {
        file::list(&self.folder, "json", true)
    }

    /// What is recorded for `test_file`.
    pub fn read(&self, test_file: &str) -> Result<RegistryFile, StoreError> {
        let known = self.read_again(test_file, &mut LatestFile::default())?;
        Ok(Arc::unwrap_or_clone(known))
    }

    /// The same, without parsing a text that `latest` has.
    pub fn read_again(
        &self,
        test_file: &str,
        latest: &mut LatestFile,
    ) -> Result<Arc<RegistryFile>, StoreError> {
        let path = self.path_of(test_file);
        let Some(text) = file::read_text(&path)? else { return Ok(RegistryFile::empty(test_file).into()) };
        if let Some((_, known)) =
            latest.0.as_ref().filter(|(read, known)| *read == text && known.file == test_file)
        {
            return Ok(Arc::clone(known));
        }
        // A registry file may be moved along with its test, or edited by hand.
        let known = Arc::new(RegistryFile { file: test_file.into(), ..file::parse_versioned(&text, &path)? });
        latest.0 = Some((text, Arc::clone(&known)));
        Ok(known)
    }

    /// Every registry file.
    pub fn read_all(&self) -> Result<Loaded<RegistryFile>, StoreError> {
        Ok(self.each_file()?.collect())
    }

    /// Every registry file, with one in memory at a time.
    pub fn each_file(
        &self,
    ) -> Result<impl Iterator<Item = Result<RegistryFile, StoreError>> + use<>, StoreError> {
        let registry = self.clone();
        Ok(self.paths()?.into_iter().filter_map(move |path| registry.read_at(&path).transpose()))
    }

    /// The files that have each locator or anchor. Those that cannot be read are left out.
    pub fn paths_by_locator(&self) -> BTreeMap<String, Vec<PathBuf>> {
        #[derive(Deserialize)]
        struct Named {
            anchor: Option<String>,
            #[serde(default)]
            locator: String,
        }
        #[derive(Deserialize)]
        struct Names {
            #[serde(default)]
            tests: Vec<Names>,
            #[serde(default)]
            entries: Vec<Named>,
        }
        let mut paths = BTreeMap::<String, Vec<PathBuf>>::new();
        for path in self.paths().unwrap_or_default() {
            let Ok(Some(Names { tests, entries })) = file::read_versioned(&path) else { continue };
            let entries = tests.into_iter().flat_map(|test| test.entries).chain(entries);
            for name in BTreeSet::from_iter(entries.map(|it| it.anchor.unwrap_or(it.locator))) {
                paths.entry(name).or_default().push(path.clone());
            }
        }
        paths
    }

    /// A file that was moved along with its test still has the old name inside, so its place counts.
    pub(crate) fn read_at(&self, path: &Path) -> Result<Option<RegistryFile>, StoreError> {
        let Some(mut stored) = file::read_versioned::<RegistryFile>(path)? else { return Ok(None) };
        if self.path_of(&stored.file) != path {
            let place = path.strip_prefix(&self.folder).unwrap_or(path).with_extension("");
            stored.file = Vec::from_iter(place.iter().map(|part| part.to_string_lossy())).join("/");
        }
        Ok(Some(stored))
    }

    /// Re-reads the file under a lock, applies `change`, and writes it if that made a difference.
    /// A file with nothing left in it is removed.
    pub fn update<T>(
        &self,
        test_file: &str,
        change: impl FnOnce(&mut RegistryFile) -> T,
    ) -> Result<T, StoreError> {
        self.update_again(test_file, &mut LatestFile::default(), change)
    }

    /// The same, for a process that changes one file many times.
    pub fn update_again<T>(
        &self,
        test_file: &str,
        latest: &mut LatestFile,
        change: impl FnOnce(&mut RegistryFile) -> T,
    ) -> Result<T, StoreError> {
        let path = self.path_of(test_file);
        let _lock = file::lock(&self.folder)?;
        let before = self.read_again(test_file, latest)?;
        let mut after = RegistryFile::clone(&before);
        let result = change(&mut after);
        after.sort();
        if after == *before {
            return Ok(result);
        }
        if after.entries.is_empty() && after.marks.is_empty() {
            std::fs::remove_file(&path).map_err(StoreError::at(&path))?;
        } else {
            let text = after.to_text();
            file::write_atomically(&path, text.as_bytes())?;
            latest.0 = Some((text, RegistryFile { schema_version: SCHEMA_VERSION, ..after }.into()));
        }
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn entry(test: &str) -> Entry {
        Entry { key: EntryKey { test: test.into(), ..EntryKey::default() }, ..Entry::default() }
    }

    #[test]
    fn parallel_writers_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::at(folder.path());
        std::thread::scope(|threads| {
            for writer in 0..8 {
                let registry = &registry;
                threads.spawn(move || {
                    registry.update("a.js", |file| file.put(entry(&writer.to_string()))).unwrap()
                });
            }
        });
        assert_eq!(registry.read("a.js").unwrap().entries.len(), 8);
    }

    #[test]
    fn a_process_that_remembers_a_file_sees_what_another_wrote() {
        let folder = tempfile::tempdir().unwrap();
        let (registry, mut latest) = (Registry::at(folder.path()), LatestFile::default());
        registry.update_again("a.js", &mut latest, |file| file.put(entry("a"))).unwrap();
        registry.update("a.js", |file| file.entries = vec![entry("b")]).unwrap();
        registry.update_again("a.js", &mut latest, |file| file.put(entry("c"))).unwrap();
        assert_eq!(registry.read_again("a.js", &mut latest).unwrap().entries, [entry("b"), entry("c")]);
    }

    #[test]
    fn a_damaged_conflicted_or_newer_file_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::at(folder.path());
        for (text, problem) in [
            ("{\"schemaVersion\": 1, \"entr", "is damaged"),
            ("{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}", "conflict markers"),
            ("{\"schemaVersion\": 3}", "newer release"),
            ("", "is damaged"),
            ("// note\n{\"schemaVersion\": 1}", "line 1"),
        ] {
            fs::write(registry.path_of("a.js"), text).unwrap();
            let error = registry.update("a.js", |file| file.put(entry("t"))).unwrap_err();
            assert!(error.to_string().contains(problem), "{error}");
            assert_eq!(fs::read_to_string(registry.path_of("a.js")).unwrap(), text);
        }
    }

    #[test]
    fn a_checkout_with_windows_line_ends_is_read_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::at(folder.path());
        let file = RegistryFile { entries: vec![entry("t")], ..RegistryFile::empty("a.js") };
        let text = format!("\u{feff}{}", file.to_text().replace('\n', "\r\n"));
        fs::write(registry.path_of("a.js"), &text).unwrap();
        registry.update("a.js", |stored| assert_eq!(*stored, file)).unwrap();
        assert_eq!(fs::read_to_string(registry.path_of("a.js")).unwrap(), text);
    }

    #[test]
    fn a_file_that_moved_with_its_test_is_listed_under_the_new_name() {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::at(folder.path());
        for name in ["../a.js", "e2e/old.js"] {
            registry.update(name, |file| file.put(entry("t"))).unwrap();
        }
        fs::rename(registry.path_of("e2e/old.js"), registry.path_of("e2e/new.js")).unwrap();
        let names = Vec::from_iter(registry.read_all().unwrap().items.into_iter().map(|it| it.file));
        assert_eq!(names, ["../a.js", "e2e/new.js"]);
    }

    #[test]
    fn no_test_file_name_leads_out_of_the_registry() {
        let registry = Registry::at(Path::new("/r"));
        assert_eq!(registry.path_of("e2e/a.spec.ts"), Path::new("/r/e2e/a.spec.ts.json"));
        for name in ["../../a.js", "/a.js", "C:\\a.js", ""] {
            let path = registry.path_of(name);
            assert!(path.starts_with("/r") && !path.to_string_lossy().contains("/../"), "{path:?}");
        }
        assert_ne!(registry.path_of("../a.js"), registry.path_of("_/a.js"));
    }
}
