//! Reads what the test processes noted during a replay.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use regex::regex;
use self_heal_core::look_up::SourcePlace;
use self_heal_core::replay::{ReplayEvent, ReplayNote, Sighting};
use self_heal_core::store::{CaseId, TestRef};

use crate::failure::Failure;

/// Names a test. Its line is left out, since edits move it.
pub type TestKey = (String, String, String);

pub fn key(test: &TestRef) -> TestKey {
    (test.file.clone(), test.title.clone(), test.project.clone())
}

/// How a replayed test ended.
#[derive(Debug, Clone, PartialEq)]
pub enum TestResult {
    Passed,
    /// With this error.
    Failed(String),
    /// The app, the runner or the time limit kept it from a result, for this reason.
    NoResult(String),
    /// The runner has no such test.
    Missing,
}

/// One look-up through a broken link.
#[derive(Debug, Clone)]
pub struct Seen {
    pub swap: CaseId,
    pub place: Option<SourcePlace>,
    pub callers: Vec<SourcePlace>,
    pub sighting: Sighting,
}

/// The last run of one test.
#[derive(Debug, Clone)]
pub struct TestRun {
    pub test: TestRef,
    pub result: TestResult,
    /// Whether healing had a part in it.
    pub aided: bool,
    pub seen: Vec<Seen>,
}

pub type Runs = HashMap<TestKey, TestRun>;

impl TestRun {
    /// What became of the look-ups through one link, in order.
    pub fn sightings<'r>(
        &'r self,
        swap: &'r CaseId,
    ) -> impl DoubleEndedIterator<Item = &'r Sighting> + Clone {
        self.seen.iter().filter(move |seen| seen.swap == *swap).map(|seen| &seen.sighting)
    }

    /// The links for which a look-up found no element to go on with.
    pub fn stopped_by(&self) -> Vec<&CaseId> {
        let mut last: HashMap<&CaseId, &Sighting> = HashMap::new();
        last.extend(self.seen.iter().map(|seen| (&seen.swap, &seen.sighting)));
        last.retain(|_, sighting| matches!(sighting, Sighting::Waiting | Sighting::Judged { .. }));
        last.into_keys().collect()
    }
}

/// The line of an error or of a runner's output that says most.
pub fn gist(text: &str) -> String {
    let colour = regex!(r"\x1b\[[0-9;]*[A-Za-z]");
    let text = colour.replace_all(text, "");
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let line =
        lines.clone().find(|line| line.contains("Error")).or_else(|| lines.next()).unwrap_or("no message");
    line[..line.floor_char_boundary(300)].trim_end_matches('.').to_owned()
}

fn result_of(passed: bool, error: Option<&str>) -> TestResult {
    let unreachable = regex!(
        r"net::ERR_|NS_ERROR_(CONNECTION|UNKNOWN_HOST|NET)|Could not connect|\bE(CONN[A-Z]+|NOTFOUND|AI_AGAIN)\b"
    );
    match error.unwrap_or_default() {
        _ if passed => TestResult::Passed,
        error if unreachable.is_match(error) => {
            TestResult::NoResult(format!("the app cannot be reached: {}", gist(error)))
        }
        error => TestResult::Failed(gist(error)),
    }
}

/// The runs that the notes in `folder` tell of. `cut_short` explains a test that began and never ended.
pub fn read_all(folder: &Path, cut_short: &str) -> Result<Runs, Failure> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).map_err(Failure::at(folder))?.flatten().map(|it| it.path()).collect();
    // Names begin with the time, so a retry in a new process is read after the first try.
    paths.sort();
    let mut runs = Runs::new();
    for path in paths {
        read(&String::from_utf8_lossy(&fs::read(&path).map_err(Failure::at(&path))?), cut_short, &mut runs);
    }
    Ok(runs)
}

/// Adds the notes of one process.
fn read(lines: &str, cut_short: &str, runs: &mut Runs) {
    // A process that was killed may have left half a line.
    for ReplayNote { test, event } in lines.lines().filter_map(|line| serde_json::from_str(line).ok()) {
        let begun = || TestRun {
            test: test.clone(),
            result: TestResult::NoResult(cut_short.into()),
            aided: false,
            seen: Vec::new(),
        };
        let run = runs.entry(key(&test)).or_insert_with(begun);
        let has_failed =
            run.result != TestResult::Passed && run.result != TestResult::NoResult(cut_short.into());
        match event {
            // Hooks and retries start a test again. One failure among them counts.
            _ if has_failed && !matches!(event, ReplayEvent::Seen { .. }) => {}
            ReplayEvent::Started => run.result = TestResult::NoResult(cut_short.into()),
            ReplayEvent::Ended { passed, aided, error } => {
                run.result = result_of(passed, error.as_deref());
                run.aided |= aided;
            }
            ReplayEvent::Seen { swap, place, callers, sighting } => {
                run.seen.push(Seen { swap, place, callers, sighting })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const NOTES: &str = r#"{"test":{"file":"a","title":"é"},"event":{"kind":"started"}}
{"test":{"file":"a","title":"é"},"event":{"kind":"seen","swap":"s","callers":[],"sighting":{"kind":"waiting"}}}
{"test":{"file":"a","title":"é"},"event":{"kind":"ended","aided":false,"passed":true}}
{"test":{"file":"a","title":"é"},"event":{"kind":"started"}}
{"test":{"file":"a","title":"é"},"event":{"kind":"ended","aided":false,"passed":false,"error":"Error: no"}}"#;

    fn run_of(lines: &str) -> Option<TestRun> {
        let mut runs = Runs::new();
        read(lines, "killed", &mut runs);
        runs.into_values().next()
    }

    #[test]
    fn a_hook_and_its_test_are_one_run_whose_failure_stays() {
        let run = run_of(&format!("{NOTES}\n{}", NOTES.lines().nth(2).unwrap())).unwrap();
        assert_eq!((run.result, run.seen.len()), (TestResult::Failed("Error: no".into()), 1));
    }

    #[test]
    fn a_network_error_is_no_result() {
        let error = "\x1b[31mError: page.goto: net::ERR_CONNECTION_REFUSED\x1b[39m\nCall log";
        let why = "the app cannot be reached: Error: page.goto: net::ERR_CONNECTION_REFUSED";
        assert_eq!(result_of(false, Some(error)), TestResult::NoResult(why.into()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn cut_notes_never_read_as_a_pass(length in 0..NOTES.find("true}}").unwrap() + 6, noise in "\\PC{0,8}") {
            let run = run_of(&format!("{}\n{noise}", &NOTES[..NOTES.floor_char_boundary(length)]));
            prop_assert!(run.is_none_or(|run| run.result != TestResult::Passed));
        }

        #[test]
        fn a_gist_is_one_short_line(text in "(?s)[\\PC\\n\\r]{0,400}") {
            prop_assert!(gist(&text).len() <= 300 && !gist(&text).contains('\n'));
        }
    }
}
