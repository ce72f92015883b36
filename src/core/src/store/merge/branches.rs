//! Two branches that record different tests of one file, merged by git.

use super::tests::{Machine, TEST_FILE, texts_merged_by_git};
use crate::digest::digest;
use crate::fingerprint::Fingerprint;
use crate::fixture::Page;
use crate::store::{Entry, EntryKey, Recorded, RegistryFile, Subject};

const TESTS: usize = 7;

/// Each test signs in, uses some of a page object's locators, and two of its own.
fn suite() -> Vec<Entry> {
    let is_chosen = |test: usize, locator: usize| digest(&[&format!("{test} {locator}")], 1).as_str() < "4";
    let entry = |test: usize, locator: usize| {
        let page = Page::new(&format!("<h1>Shop</h1><button id=it>Button number {locator}</button>"));
        let fingerprint = Fingerprint::capture(&page.0, page.node("it").id());
        let (test, locator) = (format!("test {test:02}"), format!("#{}", digest(&[&locator.to_string()], 6)));
        Entry {
            found: vec![Recorded::of(locator.clone(), Subject::Fingerprint(fingerprint.into()))],
            key: EntryKey { test, locator, page: "/".into(), ..EntryKey::default() },
            sites: vec![vec![Some(0)]],
            ..Entry::default()
        }
    };
    let entries_of = |test: usize| {
        let shared = (0..20).filter(move |&locator| locator < 3 || is_chosen(test, locator));
        shared.chain([100 + test, 200 + test]).map(move |locator| entry(test, locator))
    };
    (0..TESTS).flat_map(entries_of).collect()
}

fn as_version_1(file: &RegistryFile) -> String {
    Vec::from_iter(file.entries.iter().map(|entry| serde_json::to_string(entry).unwrap())).join(",\n")
}

#[test]
fn they_conflict_no_more_often_than_with_whole_entries_and_lose_nothing() {
    let suite = suite();
    let without = |tests: &[usize]| {
        let mut file = RegistryFile::empty(TEST_FILE);
        let is_kept = |entry: &&Entry| tests.iter().all(|test| entry.key.test != format!("test {test:02}"));
        suite.iter().filter(is_kept).for_each(|entry| file.put(entry.clone()));
        file
    };
    let (mut conflicts, mut with_whole_entries) = (0, 0);
    for (one, other) in (0..TESTS).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let versions = [without(&[other]), without(&[one, other]), without(&[one])];
        let merged = |text_of: fn(&RegistryFile) -> String| {
            texts_merged_by_git("--no-diff3", versions.each_ref().map(text_of))
        };
        with_whole_entries += usize::from(merged(as_version_1).contains("<<<<<<<"));
        let own = Machine::with_text(&merged(RegistryFile::to_text));
        conflicts += own.merge([]).conflicts_resolved;
        let joined = own.stores.registry.read(TEST_FILE).unwrap();
        assert_eq!(joined.to_text(), without(&[]).to_text(), "tests {one} and {other}");
    }
    assert!(conflicts <= with_whole_entries, "{conflicts} against {with_whole_entries}");
}
