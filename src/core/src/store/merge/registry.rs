//! Merges registry files: every key stays, and its most recently recorded entry wins.
//!
//! A shard also holds the committed entries of tests that it did not run. Entries carry no date, so
//! that equal runs give equal bytes; the log says when each was recorded.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use jiff::Timestamp;

use super::{Merged, conflict, names_in};
use crate::store::{AuditLog, Entry, EntryKey, Mark, Registry, RegistryFile, StoreError, file};

/// When each entry was last recorded, by its digest.
type Dates = HashMap<String, Timestamp>;

pub fn merge(
    own: &Registry,
    others: &[&Registry],
    log: &AuditLog,
    merged: &mut Merged,
) -> Result<(), StoreError> {
    let mut names = names_in(&own.folder, "json")?;
    for other in others {
        names.extend(names_in(&other.folder, "json")?);
    }
    let dates = dates_in(log)?;
    for name in names {
        let theirs = others.iter().filter_map(|it| merged.unless_bad(versions_in(&it.folder.join(&name))));
        let theirs = theirs.flatten().collect();
        let result = merge_file(own, &name, theirs, &dates, merged);
        merged.unless_bad(result);
    }
    Ok(())
}

fn dates_in(log: &AuditLog) -> Result<Dates, StoreError> {
    let mut dates = Dates::new();
    for tally in log.each_tally(None)?.flatten() {
        for digest in tally.recorded {
            let date = dates.entry(digest).or_insert(tally.timestamp);
            *date = tally.timestamp.max(*date);
        }
    }
    Ok(dates)
}

/// None for a file that does not exist, and two for one with a git conflict.
fn versions_in(path: &Path) -> Result<Vec<RegistryFile>, StoreError> {
    let Some(text) = file::read_text(path)? else { return Ok(Vec::new()) };
    match file::parse_versioned(&text, path) {
        Err(StoreError::Conflicted { .. }) => conflict::sides(&text, path).map(Vec::from),
        parsed => parsed.map(|version| vec![version]),
    }
}

fn merge_file(
    own: &Registry,
    name: &Path,
    theirs: Vec<RegistryFile>,
    dates: &Dates,
    merged: &mut Merged,
) -> Result<(), StoreError> {
    let path = own.folder.join(name);
    let _lock = file::lock(&own.folder)?;
    let ours = versions_in(&path)?;
    let versions: Vec<&RegistryFile> = ours.iter().chain(&theirs).collect();
    // A file that was moved with its test still holds the old name.
    let names = versions.iter().map(|version| &version.file);
    let Some(test_file) = names.max_by_key(|it| (own.path_of(it) == path, *it)) else { return Ok(()) };
    let (entries, undated) = newest_entries(&versions, dates);
    let mut joined =
        RegistryFile { entries, marks: latest_marks(&versions), ..RegistryFile::empty(test_file) };
    joined.sort();
    if ours != std::slice::from_ref(&joined) {
        file::write_atomically(&path, joined.to_text().as_bytes())?;
        merged.registry_files += 1;
        merged.conflicts_resolved += usize::from(ours.len() > 1);
    }
    merged.undated_entries += undated;
    Ok(())
}

fn newest_entries(versions: &[&RegistryFile], dates: &Dates) -> (Vec<Entry>, usize) {
    let mut by_key = BTreeMap::<&EntryKey, Vec<&Entry>>::new();
    for entry in versions.iter().flat_map(|version| &version.entries) {
        let rivals = by_key.entry(&entry.key).or_default();
        if !rivals.contains(&entry) {
            rivals.push(entry);
        }
    }
    let date = |entry: &Entry| dates.get(&entry.digest());
    let undated =
        by_key.values().filter(|it| it.len() > 1 && it.iter().all(|entry| date(entry).is_none())).count();
    let newest = |rivals: Vec<&Entry>| match rivals[..] {
        [only] => Some(only.clone()),
        _ => rivals.into_iter().max_by_key(|it| (date(it), it.found.len(), it.digest())).cloned(),
    };
    (by_key.into_values().filter_map(newest).collect(), undated)
}

/// The later verdict on a candidate wins, and a rejection wins a tie.
fn latest_marks(versions: &[&RegistryFile]) -> Vec<Mark> {
    let mut marks: Vec<&Mark> = versions.iter().flat_map(|version| &version.marks).collect();
    marks.sort_by_cached_key(|mark| (mark.marked_at, mark.review, serde_json::to_string(mark).ok()));
    let subject = |mark: &Mark| (mark.case_id.clone(), serde_json::to_string(&mark.selectors.first()).ok());
    let latest: BTreeMap<_, &Mark> = marks.into_iter().map(|mark| (subject(mark), mark)).collect();
    latest.into_values().cloned().collect()
}
