//! Reads both sides of a registry file that git left with conflict markers.

use std::path::Path;

use crate::store::layout::{Shared, StoredFile};
use crate::store::{RegistryFile, StoreError, file};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Ours,
    Base,
    Theirs,
}

/// The text as one side of the merge has it.
fn text_of(side: Part, text: &str) -> String {
    let mut conflict: Option<(Part, usize)> = None;
    let mut is_kept = |line: &str| {
        let sign = line.chars().next().filter(|sign| "<|=>".contains(*sign));
        let length = line.chars().take_while(|c| Some(*c) == sign).count();
        conflict = match (sign, conflict) {
            (Some('<'), None) => Some((Part::Ours, length)),
            // A base that has conflicts of its own marks them with longer lines.
            (Some('|'), Some((_, open))) if length == open => Some((Part::Base, open)),
            (Some('='), Some((_, open))) if length == open => Some((Part::Theirs, open)),
            (Some('>'), Some((_, open))) if length == open => None,
            _ => return conflict.is_none_or(|(part, _)| part == side),
        };
        false
    };
    text.trim_start_matches('\u{feff}').split_inclusive('\n').filter(|line| is_kept(line)).collect()
}

/// Both sides. Where git shows their base too, an entry that only one side changed or removed
/// is dropped from the other.
pub fn sides(text: &str, path: &Path) -> Result<[RegistryFile; 2], StoreError> {
    let mut shared = Shared::default();
    let mut read = |side: Part| {
        let stored: StoredFile = file::parse_versioned(&text_of(side, text), path)?;
        let damaged =
            |error: serde_json::Error| StoreError::Damaged { path: path.into(), problem: error.to_string() };
        stored.unpacked(&mut shared).map_err(damaged)
    };
    // A line that git merged may name a value that only the other side of a conflict spells out.
    read(Part::Theirs)?;
    let (ours, theirs) = (read(Part::Ours)?, read(Part::Theirs)?);
    let base = read(Part::Base).ok().filter(|_| text.contains("\n|||||||"));
    Ok([(&ours, &theirs), (&theirs, &ours)].map(|(side, other)| {
        let mut side = side.clone();
        side.entries.retain(|entry| {
            other.entry(&entry.key) == Some(entry)
                || base.as_ref().and_then(|it| it.entry(&entry.key)) != Some(entry)
        });
        side
    }))
}
