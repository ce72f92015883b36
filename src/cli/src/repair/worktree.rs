//! The user's files: whether they have changed, and changing them whole or not at all.

use std::fs;
use std::io::Write;
use std::path::Path;

use self_heal_core::digest::digest;

use crate::failure::Failure;

/// What runs and people leave behind, and no test reads.
const OUTPUT_FOLDERS: [&str; 5] = ["node_modules", ".git", ".self-heal", "test-results", "playwright-report"];
const OUTPUT_EXTENSIONS: [&str; 4] = ["log", "diff", "patch", "md"];

/// A digest that changes when a file of the project does.
pub fn stamp(root: &Path) -> String {
    let walk = ignore::WalkBuilder::new(root)
        .hidden(false)
        .parents(false)
        .require_git(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| OUTPUT_FOLDERS.iter().all(|name| entry.file_name() != *name))
        .build();
    let facts = walk.flatten().filter_map(|entry| {
        let facts = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let is_output =
            entry.path().extension().is_some_and(|end| OUTPUT_EXTENSIONS.iter().any(|it| end == *it));
        (!is_output)
            .then(|| format!("{} {} {:?}\n", entry.path().display(), facts.len(), facts.modified().ok()))
    });
    digest(&[&facts.collect::<String>()], 16)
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
