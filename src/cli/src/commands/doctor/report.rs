//! Doctor's log, its Markdown reports and its summary on the terminal.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use jiff::Timestamp;
use regex::regex;
use self_heal_core::digest::digest;
use self_heal_core::store::{Project, SCHEMA_VERSION, write_atomically};
use serde_json::json;

use super::diagnosis::{Class, Diagnosis};
use super::record::{Attempt, Outcome, Record};
use crate::failure::Failure;
use crate::markdown::{block, code};

const MOST_LISTED: usize = 50;
const MOST_PRINTED: usize = 10;
const LONGEST_NAME: usize = 60;

/// The files of one command under `.self-heal/doctor/`.
pub struct Files<'a> {
    project: &'a Project,
    name: String,
}

impl<'a> Files<'a> {
    pub fn new(project: &'a Project, name: &str) -> Self {
        let words: Vec<&str> = regex!("[A-Za-z0-9_]+").find_iter(name).map(|word| word.as_str()).collect();
        let name = match words.join("-") {
            plain if (1..=LONGEST_NAME).contains(&plain.len()) => plain,
            plain => format!("{plain:.LONGEST_NAME$}_{}", digest(&[name], 6)),
        };
        Self { project, name }
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.project.store_folder().join("doctor").join(format!("{}{ending}", self.name))
    }

    pub fn append(&self, attempt: &Attempt) -> Result<(), Failure> {
        self.project.prepare()?;
        let line =
            json!({ "schemaVersion": SCHEMA_VERSION, "timestamp": Timestamp::now(), "attempt": attempt });
        let path = self.path(".jsonl");
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| OpenOptions::new().create(true).append(true).open(&path))
            .and_then(|mut log| log.write_all(format!("{line}\n").as_bytes()))
            .map_err(Failure::at(path))
    }

    /// Writes the report that the outcome calls for, and removes an older one that says otherwise.
    pub fn write(&self, record: &Record) -> Result<Option<String>, Failure> {
        let (healed, failed) = (self.path("-HEALED.md"), self.path("-FAILED.md"));
        let (current, outdated) = match record.outcome {
            Outcome::DryRun => return Ok(None),
            Outcome::Passed => (None, failed),
            Outcome::Healed => (Some(healed), failed),
            Outcome::Failed => (Some(failed), healed),
        };
        let _ = fs::remove_file(outdated);
        let Some(path) = current else { return Ok(None) };
        self.project.prepare()?;
        write_atomically(&path, markdown(record).as_bytes())?;
        Ok(Some(self.project.relative(&path)))
    }
}

fn verdict(record: &Record) -> &'static str {
    let has = |class| record.remaining.iter().any(|failure| failure.classification == class);
    match record.outcome {
        Outcome::Passed => "passed: there is nothing to heal",
        Outcome::Healed if record.classification == Class::Assertion => {
            "healed, but an assertion failed before the fix: check that the environment was its cause"
        }
        Outcome::Healed => "healed: the command passes in the repaired environment",
        Outcome::DryRun => "dry run: nothing was changed",
        Outcome::Failed if has(Class::Assertion) => {
            "must fail: an assertion says that the product or its data is wrong, and assertions are never repaired"
        }
        Outcome::Failed if has(Class::Environment) => "failed: the environment could not be repaired",
        Outcome::Failed => "failed, and not for a cause in the environment",
    }
}

fn label(failure: &Diagnosis) -> String {
    match failure.classification {
        Class::Assertion => "assertion, must fail".into(),
        class => class.to_string(),
    }
}

fn advice(record: &Record) -> impl Iterator<Item = &String> {
    record.attempts.iter().filter_map(|attempt| attempt.make_permanent.as_ref())
}

fn markdown(record: &Record) -> String {
    let failures = |failures: &[Diagnosis]| -> Vec<String> {
        let entry = |failure: &Diagnosis| {
            let test = if failure.test.is_empty() { "The run".into() } else { code(&failure.test) };
            format!("{test} ({})\n\n{}", label(failure), block(&failure.error))
        };
        let more =
            (failures.len() > MOST_LISTED).then(|| format!("And {} more.", failures.len() - MOST_LISTED));
        failures.iter().take(MOST_LISTED).map(entry).chain(more).collect()
    };
    let attempt = |(index, attempt): (usize, &Attempt)| {
        let reason = attempt.rationale.iter().map(|reason| format!("\nThe model's reason: {reason}"));
        format!("Attempt {}\n\n{}", index + 1, block(&(attempt.sentence() + &reason.collect::<String>())))
    };
    let sections = [
        ("Make it permanent", advice(record).map(|line| block(line)).collect()),
        ("Next steps", record.notes.iter().map(|note| block(note)).collect()),
        ("Failures", failures(&record.failures)),
        ("Attempts", record.attempts.iter().enumerate().map(attempt).collect()),
        ("Still failing", if record.attempts.is_empty() { Vec::new() } else { failures(&record.remaining) }),
    ];
    let (command, status, cost) = (code(&record.command), record.exit_status, record.cost_usd);
    let head = format!(
        "# {command}\n\nResult: {}.\n\nExit status {status}; spent ${cost:.4} on Claude.\n",
        verdict(record)
    );
    (sections.into_iter().filter(|(_, parts)| !parts.is_empty()))
        .fold(head, |text, (title, parts)| format!("{text}\n## {title}\n\n{}\n", parts.join("\n\n")))
}

/// What the terminal shows after the command's own output.
pub fn summary(record: &Record) -> String {
    let failure = |failure: &Diagnosis| {
        let test = if failure.test.is_empty() { String::new() } else { format!("{}: ", failure.test) };
        format!("[{}] {test}{:.200}", label(failure), failure.headline())
    };
    let is_new =
        |later: &&Diagnosis| record.failures.iter().take(MOST_LISTED).all(|first| first.error != later.error);
    let all: Vec<&Diagnosis> =
        record.failures.iter().chain(record.remaining.iter().take(MOST_LISTED).filter(is_new)).collect();
    let lines = (all.iter().take(MOST_PRINTED).map(|it| failure(it)))
        .chain((all.len() > MOST_PRINTED).then(|| format!("and {} more", all.len() - MOST_PRINTED)))
        .chain(record.attempts.iter().map(|attempt| format!("Fix: {}", attempt.sentence())))
        .chain(advice(record).chain(&record.notes).cloned())
        .chain(record.report.iter().map(|path| format!("Report: {path}")));
    lines.fold(format!("self-heal doctor: {}", verdict(record)), |text, line| text + "\n  " + &line)
}
