//! The user's files: whether they have changed, and changing them whole or not at all.

use std::fs;
use std::io::Write;
use std::path::Path;

use self_heal_core::digest::digest;

use crate::failure::Failure;

/// What runs and people leave behind, and no test reads.
const OUTPUT_FOLDERS: [&str; 5] = ["node_modules", ".git", ".self-heal", "test-results", "playwright-report"];
const OUTPUT_EXTENSIONS: [&str; 4] = ["log", "diff", "patch", "md"];
const SCRIPT_EXTENSIONS: [&str; 8] = ["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs"];

/// Digests that change when a file of the project does.
pub struct Stamp {
    pub all: String,
    scripts: String,
}

impl Stamp {
    /// The stamp for what was proven since this one was taken. Replays write reports and sessions, never scripts.
    pub fn after_replays(self, root: &Path) -> String {
        let now = stamp(root);
        if now.scripts == self.scripts { now.all } else { self.all }
    }
}

/// The state of the project's files now.
pub fn stamp(root: &Path) -> Stamp {
    let walk = ignore::WalkBuilder::new(root)
        .hidden(false)
        .parents(false)
        .require_git(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| OUTPUT_FOLDERS.iter().all(|name| entry.file_name() != *name))
        .build();
    let (mut all, mut scripts) = (String::new(), String::new());
    for entry in walk.flatten() {
        let is_of =
            |kinds: &[&str]| entry.path().extension().is_some_and(|end| kinds.iter().any(|it| end == *it));
        let Some(facts) = entry.metadata().ok().filter(|it| it.is_file() && !is_of(&OUTPUT_EXTENSIONS))
        else {
            continue;
        };
        let line = format!("{} {} {:?}\n", entry.path().display(), facts.len(), facts.modified().ok());
        all += &line;
        if is_of(&SCRIPT_EXTENSIONS) {
            scripts += &line;
        }
    }
    Stamp { all: digest(&[&all], 16), scripts: digest(&[&scripts], 16) }
}

/// Names the text of a file.
pub fn text_digest(text: &str) -> String {
    digest(&[text], 16)
}

/// Whether the file holds the text that `expected` names.
pub fn holds(root: &Path, file: &str, expected: &str) -> bool {
    fs::read_to_string(root.join(file)).is_ok_and(|text| text_digest(&text) == expected)
}

/// Writes every file beside its place first, so that a full disk changes none of them.
pub fn replace_all<'f>(root: &Path, files: impl Iterator<Item = (&'f str, &'f str)>) -> Result<(), Failure> {
    let draft = |(file, text): (&str, &str)| {
        let write = || {
            // A link stays a link, and the file keeps its mode.
            let path = root.join(file).canonicalize()?;
            let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(root))?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().set_permissions(path.metadata()?.permissions())?;
            draft.as_file().sync_data()?;
            Ok((draft.into_temp_path(), path))
        };
        write().map_err(Failure::at(root.join(file)))
    };
    for (draft, path) in files.map(draft).collect::<Result<Vec<_>, _>>()? {
        draft.persist(&path).map_err(|error| Failure::at(&path)(error.error))?;
    }
    Ok(())
}
