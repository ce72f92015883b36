use std::fs;
use std::process::Command;

use jiff::Timestamp;
use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::store::{CaseId, Entry, EntryKey, Mark, RegistryFile, Review, SCHEMA_VERSION, Tally, TestRef};

pub(super) const TEST_FILE: &str = "a.spec.ts";

/// Entries of one test differ in `version`.
fn entry(test: u8, version: usize) -> Entry {
    let key = EntryKey { test: format!("test {test}"), ..EntryKey::default() };
    Entry { key, sites: vec![vec![Some(version)]], ..Entry::default() }
}

fn file_of(entries: impl IntoIterator<Item = (u8, usize)>) -> RegistryFile {
    let mut file = RegistryFile::empty(TEST_FILE);
    entries.into_iter().for_each(|(test, version)| file.put(entry(test, version)));
    file
}

pub(super) struct Machine {
    _folder: TempDir,
    pub stores: Stores,
}

impl Machine {
    pub fn with_text(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let stores = Stores::of(&Project::discover(folder.path()).unwrap());
        fs::create_dir_all(&stores.registry.folder).unwrap();
        fs::write(stores.registry.path_of(TEST_FILE), text).unwrap();
        Self { _folder: folder, stores }
    }

    fn with(entries: &[(u8, usize)]) -> Self {
        Self::with_text(&file_of(entries.iter().copied()).to_text())
    }

    fn record(self, test: u8, version: usize, second: i64) -> Self {
        self.stores.registry.update(TEST_FILE, |file| file.put(entry(test, version))).unwrap();
        let tally = Tally {
            schema_version: SCHEMA_VERSION,
            timestamp: Timestamp::from_second(second).unwrap(),
            run_id: "run".into(),
            test_ref: TestRef::default(),
            passed: true,
            hits: 1,
            recorded: vec![entry(test, version).digest()],
            replaced: Vec::new(),
        };
        self.stores.log.writer().tally(&tally).unwrap();
        self
    }

    pub fn merge<'a>(&self, others: impl IntoIterator<Item = &'a Machine>) -> Merged {
        self.stores.merge(&others.into_iter().map(|it| it.stores.clone()).collect::<Vec<_>>()).unwrap()
    }

    fn text(&self) -> String {
        fs::read_to_string(self.stores.registry.path_of(TEST_FILE)).unwrap()
    }
}

#[test]
fn a_stale_copy_in_a_shard_that_skipped_the_test_never_wins() {
    for (old, new) in [(0, 1), (1, 0)] {
        let committed = [(1, old), (2, old), (3, old)];
        let shards =
            [Machine::with(&committed).record(1, new, 5), Machine::with(&committed).record(2, new, 6)];
        let own = Machine::with(&committed);
        assert_eq!(own.merge(&shards).undated_entries, 0);
        assert_eq!(own.text(), file_of([(1, new), (2, new), (3, old)]).to_text());
    }
}

#[test]
fn the_later_verdict_on_a_candidate_wins() {
    let marked = |review, second| {
        let (case_id, marked_at) = (CaseId("c".into()), Timestamp::from_second(second).unwrap());
        let mark = Mark {
            case_id,
            key: EntryKey::default(),
            review,
            selectors: Vec::new(),
            question: None,
            marked_at,
        };
        Machine::with_text(&RegistryFile { marks: vec![mark], ..file_of([]) }.to_text())
    };
    let (own, later) = (marked(Review::Rejected, 1), marked(Review::Accepted, 3));
    own.merge([&later, &marked(Review::Rejected, 2)]);
    assert_eq!(own.text(), later.text());
}

#[test]
fn a_bad_file_is_reported_and_neither_copied_nor_overwritten() {
    for bad in
        ["{\"schemaVersion\": 2}", "{\"sche", "<<<<<<< a\n{\"schemaVersion\": 2}\n=======\n>>>>>>> b\n"]
    {
        let (good, spoilt) = (Machine::with(&[(1, 0)]), Machine::with_text(bad));
        assert_eq!((good.merge([&spoilt]).problems.len(), spoilt.merge([&good]).problems.len()), (1, 1));
        assert_eq!((good.text(), spoilt.text()), (file_of([(1, 0)]).to_text(), bad.into()));
    }
}

#[test]
fn a_log_that_has_grown_replaces_its_shorter_copy_and_not_the_other_way() {
    let (own, shard) = (Machine::with(&[]), Machine::with(&[]).record(1, 0, 1));
    own.merge([&shard]);
    let path = &shard.stores.log.paths().unwrap()[0];
    let line = fs::read_to_string(path).unwrap();
    for (text, copied) in [(line.repeat(2), 1), (line.clone(), 0)] {
        fs::write(path, text).unwrap();
        assert_eq!(own.merge([&shard]).logs, copied);
        assert_eq!(own.stores.log.tallies(None).unwrap().items.len(), 2);
    }
}

fn merged_by_git(style: &str, versions: [&RegistryFile; 3]) -> String {
    texts_merged_by_git(style, versions.map(RegistryFile::to_text))
}

pub(super) fn texts_merged_by_git(style: &str, versions: [String; 3]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let names = ["ours", "base", "theirs"];
    names.iter().zip(versions).for_each(|(name, it)| fs::write(folder.path().join(name), it).unwrap());
    let git = Command::new("git").args(["merge-file", "-p", style]).args(names).current_dir(&folder).output();
    String::from_utf8(git.unwrap().stdout).unwrap()
}

#[test]
fn with_the_base_shown_each_side_keeps_its_change_and_its_removal() {
    let base = file_of([(1, 0), (2, 0), (3, 0), (4, 0)]);
    let (ours, theirs) = (file_of([(1, 1), (2, 0), (3, 1), (4, 0)]), file_of([(1, 0), (4, 1)]));
    let own = Machine::with_text(&merged_by_git("--diff3", [&ours, &base, &theirs]).replace('\n', "\r\n"));
    assert_eq!(own.merge([]).conflicts_resolved, 1);
    assert_eq!(own.text(), file_of([(1, 1), (3, 1), (4, 1)]).to_text());
}

fn entries() -> impl Strategy<Value = Vec<(u8, usize)>> {
    prop::collection::vec((0..8_u8, 0..3_usize), 0..8)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn order_grouping_and_repeats_make_no_difference(
        committed in entries(),
        runs in prop::collection::vec((0..8_u8, 0..3_usize), 3),
    ) {
        let shards: Vec<Machine> =
            (1..).zip(runs).map(|(second, run)| Machine::with(&committed).record(run.0, run.1, second)).collect();
        let (at_once, one_by_one) = (Machine::with(&committed), Machine::with(&committed));
        at_once.merge(&shards);
        shards.iter().rev().for_each(|shard| drop(one_by_one.merge([shard])));
        prop_assert_eq!(at_once.text(), one_by_one.text());
        let again = at_once.merge(&shards);
        prop_assert_eq!((again.registry_files, again.logs), (0, 0));
    }

    #[test]
    fn any_conflict_that_git_writes_is_resolved_and_loses_no_new_key(
        base in entries(),
        changes in [entries(), entries()],
        style in prop::sample::select(vec!["--no-diff3", "--diff3", "--zdiff3"]),
    ) {
        let [ours, theirs] = changes.map(|changes| file_of(base.iter().copied().chain(changes)));
        let own = Machine::with_text(&merged_by_git(style, [&ours, &file_of(base), &theirs]));
        prop_assert!(own.merge([]).problems.is_empty());
        let joined = own.stores.registry.read(TEST_FILE).unwrap();
        prop_assert!(ours.entries.iter().chain(&theirs.entries).all(|it| joined.entry(&it.key).is_some()));
        prop_assert!(joined.entries.iter().all(|it| ours.entries.contains(it) || theirs.entries.contains(it)));
        prop_assert!(joined.entries.is_sorted_by(|a, b| a.key < b.key));
    }

    #[test]
    fn stray_markers_end_in_a_readable_file_or_an_untouched_one(
        strays in prop::collection::vec((0..9_usize, "[<|=>]{1}"), 1..5),
    ) {
        let mut lines: Vec<String> = file_of([(1, 0), (2, 0)]).to_text().lines().map(String::from).collect();
        strays.into_iter().for_each(|(at, sign)| lines.insert(at, sign.repeat(7)));
        let own = Machine::with_text(&lines.join("\n"));
        match own.merge([]).problems.len() {
            0 => prop_assert!(own.stores.registry.read(TEST_FILE).is_ok()),
            _ => prop_assert_eq!(own.text(), lines.join("\n")),
        }
    }
}
