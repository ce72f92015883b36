//! Makes or takes back some of a run's edits, in files that may hold others of them already.
//!
//! Every edit of a run counts its offset in the file as it was proven. That text is worked out again from the
//! file as it is, so edits can come and go in any order.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::failure::Failure;
use crate::repair::record::Repair;
use crate::repair::worktree::text_digest;
use crate::rewrite::{self, Edit, FileChange};

/// `text` without those of the `edits` that it holds, and which they are.
fn without<'e>(text: &str, edits: BTreeSet<&'e Edit>) -> Option<(String, BTreeSet<&'e Edit>)> {
    let (mut original, mut rest, mut made) = (String::new(), text, BTreeSet::new());
    for edit in edits {
        let Some(gap) = edit.offset.checked_sub(original.len()) else { continue };
        original.push_str(rest.get(..gap)?);
        rest = &rest[gap..];
        // Where one text starts with the other, the longer one is there.
        let is_unmade = rest.starts_with(&edit.old) && edit.old.len() > edit.new.len();
        if let Some(after) = rest.strip_prefix(&edit.new).filter(|_| !is_unmade) {
            original.push_str(&edit.old);
            rest = after;
            made.insert(edit);
        }
    }
    Some((original + rest, made))
}

/// The text that `digest` names and the edits that turn it into `text`, if edits of the `known` repairs do.
pub fn as_proven<'r>(
    file: &str,
    text: &str,
    digest: &str,
    known: &'r [Repair],
) -> Option<(String, BTreeSet<&'r Edit>)> {
    if text_digest(text) == digest {
        return Some((text.into(), BTreeSet::new()));
    }
    let siblings = known.iter().filter(|repair| repair.digests.get(file).is_some_and(|it| it == digest));
    let edits = siblings.flat_map(|repair| &repair.edits).filter(|edit| edit.file == file);
    without(text, edits.collect()).filter(|(original, _)| text_digest(original) == digest)
}

/// Whether edits are made or taken back.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Make,
    TakeBack,
}

/// How the working tree changes with the edits of `repairs`. `known` holds every stored repair.
pub fn changes(
    root: &Path,
    repairs: &[Repair],
    direction: Direction,
    known: &[Repair],
) -> Result<Vec<FileChange>, Failure> {
    let mut by_file: BTreeMap<&String, (BTreeSet<&String>, BTreeSet<&Edit>)> = BTreeMap::new();
    for repair in repairs {
        for (file, digest) in &repair.digests {
            let (digests, edits) = by_file.entry(file).or_default();
            digests.insert(digest);
            edits.extend(repair.edits.iter().filter(|edit| edit.file == *file));
        }
    }
    let change = |(file, (digests, edits)): (&String, (BTreeSet<&String>, BTreeSet<&Edit>))| {
        let has_changed = || match direction {
            Direction::Make => Failure::bad_input(
                format!("{file} has changed since the edit was proven"),
                "Run `npx self-heal run` to prove it on the present source.",
            ),
            Direction::TakeBack => Failure::bad_input(
                format!("{file} has changed since the edit was written"),
                "Put the old selector back by hand or with git; `npx self-heal mark` changes the verdict.",
            ),
        };
        let before = fs::read_to_string(root.join(file)).map_err(Failure::at(file))?;
        let digest = digests.first().filter(|_| digests.len() == 1).ok_or_else(has_changed)?;
        let (original, made) = as_proven(file, &before, digest, known).ok_or_else(has_changed)?;
        let wanted = if direction == Direction::Make { &made | &edits } else { &made - &edits };
        let edited = rewrite::apply(wanted, |_| Ok(original.clone())).map_err(|_| has_changed())?.pop();
        Ok(FileChange { file: file.clone(), before, after: edited.map_or(original, |change| change.after) })
    };
    by_file.into_iter().map(change).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz;

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn any_choice_of_edits_is_known_again(strings in prop::collection::vec(("[aé]{0,3}", "[aé]{0,3}", any::<bool>()), 1..6)) {
            let (mut original, mut text, mut edits) = (String::new(), String::new(), Vec::new());
            for (old, new, is_made) in strings.into_iter().filter(|(old, new, _)| old != new) {
                let offset = original.len() + "f('".len();
                original += &format!("f('{old}');");
                text += &format!("f('{}');", if is_made { &new } else { &old });
                edits.push((Edit { file: "a.js".into(), line: 1, offset, old, new }, is_made));
            }
            let made = edits.iter().filter(|(_, is_made)| *is_made).map(|(edit, _)| edit).collect();
            prop_assert_eq!(without(&text, edits.iter().map(|(edit, _)| edit).collect()), Some((original, made)));
        }
    }
}
