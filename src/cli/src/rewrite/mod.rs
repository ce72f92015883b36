//! Changes a locator in JavaScript, TypeScript, JSX or JSON, and leaves every other byte as it is.
//!
//! [`Sources::locate`] finds the call, [`Sources::rewrite`] decides on the edits, and [`apply`] makes
//! the new text. Nothing here writes a file.

mod aliases;
mod callers;
mod calls;
mod change;
mod expression;
mod follow;
mod imports;
mod json;
mod link_text;
pub mod module;
mod origin;
mod parse;
mod plan;
mod reach;
mod resolve;
mod site;
mod sources;
mod spell;
mod style;
mod tail;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::{Deserialize, Serialize};

pub use self::change::Rewrite;
pub use self::site::Site;
pub use self::sources::Sources;

/// Why a locator cannot be rewritten.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("cannot read {file}: {why}")]
    Unreadable { file: String, why: String },
    #[error("{file} does not parse at line {line}: {why}")]
    Unparsable { file: String, line: u32, why: String },
    #[error("{file} no longer has {link}")]
    Gone { file: String, link: String },
    #[error("the selector at {place} is built at run time")]
    BuiltAtRunTime { place: String },
    #[error("the anchor at {place} has no selector to change")]
    NoSelector { place: String },
    #[error("the selector is written in several places, and the run did not show which one broke: {places}")]
    Several { places: String },
    #[error("the string at {constant} is also used at {other}, where the same change is not proven")]
    Shared { constant: String, other: String },
    #[error("the call at {place} cannot take {link}")]
    Unfit { place: String, link: String },
    #[error("{file} has changed at line {line} since the repair was proven")]
    Changed { file: String, line: u32 },
}

impl Obstacle {
    fn several(places: impl Iterator<Item = String>) -> Self {
        Self::Several { places: Vec::from_iter(places.collect::<BTreeSet<_>>()).join(", ") }
    }
}

/// One replaced stretch of a file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Edit {
    /// The path from the project's root, with forward slashes.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// Where `old` starts, in bytes.
    pub offset: usize,
    pub old: String,
    pub new: String,
}

/// A whole file before and after its edits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileChange {
    /// The path from the project's root, with forward slashes.
    pub file: String,
    pub before: String,
    pub after: String,
}

impl FileChange {
    /// The change as a unified diff, which `git apply` takes.
    pub fn diff(&self) -> String {
        let (old, new) = (format!("a/{}", self.file), format!("b/{}", self.file));
        similar::TextDiff::from_lines(&self.before, &self.after).unified_diff().header(&old, &new).to_string()
    }
}

/// Makes the edits to the texts that `read` gives. An edit that is listed twice is made once.
pub fn apply<'e>(
    edits: impl IntoIterator<Item = &'e Edit>,
    read: impl Fn(&str) -> io::Result<String>,
) -> Result<Vec<FileChange>, Obstacle> {
    let mut by_file: BTreeMap<&str, BTreeSet<&Edit>> = BTreeMap::new();
    for edit in edits {
        by_file.entry(&edit.file).or_default().insert(edit);
    }
    let change = |(file, edits): (&str, BTreeSet<&Edit>)| {
        let before =
            read(file).map_err(|error| Obstacle::Unreadable { file: file.into(), why: error.to_string() })?;
        let (mut after, mut copied) = (String::with_capacity(before.len()), 0);
        for edit in edits {
            let end = edit.offset + edit.old.len();
            if edit.offset < copied || before.get(edit.offset..end) != Some(&edit.old) {
                return Err(Obstacle::Changed { file: file.into(), line: edit.line });
            }
            after.extend([&before[copied..edit.offset], &edit.new]);
            copied = end;
        }
        after.push_str(&before[copied..]);
        parse::parse(file, after.clone())?;
        Ok(FileChange { file: file.into(), before, after })
    };
    by_file.into_iter().map(change).collect()
}

impl Sources {
    /// Makes the edits to the files as they were parsed.
    pub fn apply(&self, edits: &[Edit]) -> Result<Vec<FileChange>, Obstacle> {
        apply(edits, |file| self.module(file).map(|module| module.source.clone()).map_err(io::Error::other))
    }
}
