//! One run of the test command.

use std::time::Duration;

use super::command::{self, TestCommand};
use super::diagnosis::{Class, Diagnosis};
use super::results::Results;
use super::secrets::Secrets;
use crate::child::{self, Echo, Ending};
use crate::failure::Failure;

pub struct Run {
    /// As a shell gives it: 124 after a timeout, 127 for a missing program, 130 after Ctrl-C.
    pub status: i32,
    pub failures: Vec<Diagnosis>,
}

impl Run {
    pub fn of(
        command: &TestCommand,
        timeout: Duration,
        echo: Echo,
        secrets: &Secrets,
    ) -> Result<Self, Failure> {
        let mut process = command::process(&command.words, &command.cwd);
        let results = Results::request(command, &mut process)?;
        let unfinished = |status, classification, error: String| {
            let failure =
                Diagnosis { test: String::new(), classification, error: secrets.remove(&error), lack: None };
            Ok(Self { status, failures: vec![failure] })
        };
        let finished = match child::run(&mut process, timeout, echo) {
            Ok(finished) => finished,
            Err(error) => {
                let (status, cause) = match error.kind() {
                    std::io::ErrorKind::NotFound => {
                        (127, "not found; check its spelling and the PATH".into())
                    }
                    _ => (126, error.to_string()),
                };
                return unfinished(
                    status,
                    Class::Environment,
                    format!("cannot start {}: {cause}", command.words[0]),
                );
            }
        };
        match finished.ending {
            Ending::Exited(0) => Ok(Self { status: 0, failures: Vec::new() }),
            Ending::Exited(status) => {
                let without_secrets = |failure: Diagnosis| Diagnosis {
                    test: secrets.remove(&failure.test),
                    error: secrets.remove(&failure.error),
                    ..failure
                };
                let failures = results.read(&finished.output);
                Ok(Self {
                    status,
                    failures: failures.iter().map(Diagnosis::of).map(without_secrets).collect(),
                })
            }
            Ending::TimedOut => {
                let error = format!(
                    "timed out after {} s and was stopped; --timeout sets the limit",
                    timeout.as_secs_f64()
                );
                unfinished(124, Class::Unknown, error)
            }
            Ending::Interrupted => unfinished(130, Class::Unknown, "interrupted".into()),
        }
    }

    pub fn classification(&self) -> Class {
        self.failures.iter().map(|failure| failure.classification).max().unwrap_or(Class::None)
    }

    /// One failure for each different thing that the environment lacks.
    pub fn lacking(&self) -> Vec<&Diagnosis> {
        const MOST: usize = 20;
        let mut distinct: Vec<&Diagnosis> = Vec::new();
        for failure in self.failures.iter().filter(|failure| failure.lack.is_some()) {
            if distinct.len() < MOST && distinct.iter().all(|known| known.lack != failure.lack) {
                distinct.push(failure);
            }
        }
        distinct
    }
}
