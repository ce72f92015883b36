//! Seeded random input for everything in the stores that parses.

use std::fs;
use std::path::{Component, Path};

use jiff::Timestamp;
use proptest::prelude::*;

use super::*;

fn entry(test: &str) -> Entry {
    let key = EntryKey { test: test.into(), locator: test.into(), ..EntryKey::default() };
    Entry { key, sites: vec![vec![None]], ..Entry::default() }
}

fn tally(title: &str) -> Tally {
    let line = serde_json::json!({
        "schemaVersion": SCHEMA_VERSION, "timestamp": Timestamp::UNIX_EPOCH, "runId": "run",
        "testRef": { "file": "a.js", "title": title }, "passed": true, "hits": 1,
    });
    serde_json::from_value(line).unwrap()
}

/// Any text, and plenty of what means something to JSON, git or a path.
const TEXT: &str = "(<<<<<<< |[\\n\\r\"\\\\/.:\\u{feff}\\u{2028}\\x00]|\\.\\./|.){0,12}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_title_reads_back_from_a_file_inside_the_registry(test_file in TEXT, title in TEXT) {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::at(folder.path());
        registry.update(&test_file, |file| file.put(entry(&title))).unwrap();
        let path = registry.path_of(&test_file);
        prop_assert!(path.strip_prefix(&folder).unwrap().components().all(|it| matches!(it, Component::Normal(_))));
        prop_assert_eq!(registry.paths().unwrap(), [path]);
        prop_assert_eq!(registry.read(&test_file).unwrap().entries, [entry(&title)]);
    }

    #[test]
    fn a_registry_file_with_random_damage_is_read_or_left_untouched(
        at: prop::sample::Index,
        removed in 0..20_usize,
        added in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::at(folder.path());
        let file = RegistryFile { entries: vec![entry("a"), entry("é")], ..RegistryFile::empty("a.js") };
        let mut bytes = file.to_text().into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + removed), added);
        fs::write(registry.path_of("a.js"), &bytes).unwrap();
        match registry.update("a.js", |file| file.put(entry("new"))) {
            Ok(()) => prop_assert!(registry.read("a.js").unwrap().entries.len() >= 3),
            Err(problem) => {
                prop_assert!(problem.to_string().contains("a.js.json"));
                prop_assert_eq!(fs::read(registry.path_of("a.js")).unwrap(), bytes);
            }
        }
    }

    #[test]
    fn a_log_cut_at_any_byte_keeps_each_whole_line(titles in prop::collection::vec(TEXT, 1..4), at: prop::sample::Index) {
        let folder = tempfile::tempdir().unwrap();
        let log = AuditLog::at(folder.path());
        let mut writer = log.writer();
        titles.iter().for_each(|title| writer.tally(&tally(title)).unwrap());
        let path = &log.paths().unwrap()[0];
        let bytes = fs::read(path).unwrap();
        let at = at.index(bytes.len());
        fs::write(path, &bytes[..at]).unwrap();
        let whole = bytes[..=at].iter().filter(|byte| **byte == b'\n').count();
        let read = log.tallies(None).unwrap();
        prop_assert!(read.problems.is_empty());
        prop_assert_eq!(read.items, titles[..whole].iter().map(|it| tally(it)).collect::<Vec<_>>());
    }

    #[test]
    fn no_snapshot_name_leads_out_of_the_queue(name in TEXT) {
        let path = Queue::at(Path::new("/q")).snapshot_path(&name);
        prop_assert_eq!(path.parent(), Some(Path::new("/q/snapshots")));
    }
}
