//! The audit log: files of JSON lines, each appended to by one worker alone.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file::{self, Loaded, StoreError};
use super::{AuditEvent, Tally};
use crate::digest::unique_id;

const EVENTS: &str = "jsonl";
const TALLIES: &str = "tally";
const ROTATE_AT_BYTES: usize = 8 << 20;

/// A folder of logs.
#[derive(Debug, Clone)]
pub struct AuditLog {
    pub(super) folder: PathBuf,
}

impl AuditLog {
    /// The log in `folder`, which need not exist yet.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    /// The path of every log file. Names are unique across machines.
    pub fn paths(&self) -> Result<Vec<PathBuf>, StoreError> {
        Ok([file::list(&self.folder, EVENTS, false)?, file::list(&self.folder, TALLIES, false)?].concat())
    }

    /// The events from `since` on, oldest first.
    pub fn events(&self, since: Option<Timestamp>) -> Result<Loaded<AuditEvent>, StoreError> {
        let mut events: Loaded<AuditEvent> = self.each_event(since)?.collect();
        events.items.sort_by_key(|event| event.timestamp);
        Ok(events)
    }

    /// The test runs from `since` on, oldest first.
    pub fn tallies(&self, since: Option<Timestamp>) -> Result<Loaded<Tally>, StoreError> {
        let mut tallies: Loaded<Tally> = self.each_tally(since)?.collect();
        tallies.items.sort_by_key(|tally| tally.timestamp);
        Ok(tallies)
    }

    /// The events from `since` on, in no order, with one file in memory at a time.
    pub fn each_event(
        &self,
        since: Option<Timestamp>,
    ) -> Result<impl Iterator<Item = Result<AuditEvent, StoreError>> + use<>, StoreError> {
        self.each(EVENTS, since, |event: &AuditEvent| event.timestamp)
    }

    /// The test runs from `since` on, in no order, with one file in memory at a time.
    pub fn each_tally(
        &self,
        since: Option<Timestamp>,
    ) -> Result<impl Iterator<Item = Result<Tally, StoreError>> + use<>, StoreError> {
        self.each(TALLIES, since, |tally: &Tally| tally.timestamp)
    }

    fn each<T: DeserializeOwned>(
        &self,
        extension: &str,
        since: Option<Timestamp>,
        time_of: fn(&T) -> Timestamp,
    ) -> Result<impl Iterator<Item = Result<T, StoreError>> + use<T>, StoreError> {
        let is_wanted = move |time: Timestamp| since.is_none_or(|since| time >= since);
        let may_be_wanted = move |path: &PathBuf| {
            let modified = fs::metadata(path).and_then(|it| it.modified()).ok();
            // File times are coarser than the clock.
            let modified = modified.and_then(|time| (time + Duration::from_secs(2)).try_into().ok());
            modified.is_none_or(is_wanted)
        };
        Ok(file::list(&self.folder, extension, false)?.into_iter().filter(may_be_wanted).flat_map(
            move |path| {
                let Loaded { items, problems } = read_lines::<T>(&path);
                let items = items.into_iter().filter(move |item| is_wanted(time_of(item)));
                items.map(Ok).chain(problems.into_iter().take(1).map(Err))
            },
        ))
    }

    /// A writer with files of its own.
    pub fn writer(&self) -> LogWriter {
        LogWriter { folder: self.folder.clone(), name: new_name(), written: 0 }
    }
}

fn read_lines<T: DeserializeOwned>(path: &Path) -> Loaded<T> {
    let bytes = match file::read_bytes(path) {
        Ok(bytes) => bytes.unwrap_or_default(),
        Err(problem) => return Loaded { items: Vec::new(), problems: vec![problem] },
    };
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.split_inclusive('\n').filter(|line| !line.trim().is_empty());
    // An unfinished last line is being written, or its worker was killed: no fault of the rest.
    let parsed = lines.map(|line| (line, file::parse_versioned(line, path)));
    parsed.filter(|(line, result)| result.is_ok() || line.ends_with('\n')).map(|(_, result)| result).collect()
}

fn new_name() -> String {
    format!("{}-{}", Timestamp::now().strftime("%Y%m%dT%H%M%S"), unique_id())
}

/// Appends to one worker's logs.
#[derive(Debug)]
pub struct LogWriter {
    folder: PathBuf,
    name: String,
    written: usize,
}

impl LogWriter {
    /// Appends an event.
    pub fn event(&mut self, event: &AuditEvent) -> Result<(), StoreError> {
        self.append(EVENTS, event)
    }

    /// Appends the tally of a test run.
    pub fn tally(&mut self, tally: &Tally) -> Result<(), StoreError> {
        self.append(TALLIES, tally)
    }

    fn append(&mut self, extension: &str, line: &impl Serialize) -> Result<(), StoreError> {
        let line = serde_json::to_string(line).expect("log types have only string keys") + "\n";
        let path = self.folder.join(&self.name).with_extension(extension);
        let result = fs::create_dir_all(&self.folder)
            .and_then(|()| OpenOptions::new().create(true).append(true).open(&path))
            .and_then(|mut log| log.write_all(line.as_bytes()));
        self.written += line.len();
        // After a failed write the file may end in half a line, which would swallow the next one.
        if result.is_err() || self.written >= ROTATE_AT_BYTES {
            (self.name, self.written) = (new_name(), 0);
        }
        result.map_err(StoreError::at(&path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{SCHEMA_VERSION, TestRef};

    fn tally(title: String) -> Tally {
        Tally {
            schema_version: SCHEMA_VERSION,
            timestamp: Timestamp::now(),
            run_id: "run".into(),
            test_ref: TestRef { title, ..TestRef::default() },
            passed: true,
            hits: 1,
            recorded: Vec::new(),
            replaced: Vec::new(),
        }
    }

    #[test]
    fn a_cut_off_last_line_costs_only_that_line() {
        let folder = tempfile::tempdir().unwrap();
        let log = AuditLog::at(folder.path());
        log.writer().tally(&tally("kept".into())).unwrap();
        let mut file = OpenOptions::new().append(true).open(&log.paths().unwrap()[0]).unwrap();
        file.write_all(b"{\"schemaVersion\":1,\"time\xc3").unwrap();
        log.writer().tally(&tally("later".into())).unwrap();
        let read = log.tallies(None).unwrap();
        assert_eq!((read.items.len(), read.problems.len()), (2, 0));
    }

    #[test]
    fn a_full_log_rotates_and_is_still_read_whole() {
        let folder = tempfile::tempdir().unwrap();
        let log = AuditLog::at(folder.path());
        let mut writer = log.writer();
        writer.tally(&tally("first".into())).unwrap();
        writer.written = ROTATE_AT_BYTES - 1;
        ["second", "third"].iter().for_each(|title| writer.tally(&tally(title.to_string())).unwrap());
        assert_eq!(log.paths().unwrap().len(), 2);
        let titles: Vec<String> =
            log.tallies(None).unwrap().items.into_iter().map(|it| it.test_ref.title).collect();
        assert_eq!(titles, ["first", "second", "third"]);
    }
}
