//! Runs a package manager: one argument list, no shell, and a time limit.

use std::path::Path;
use std::time::Duration;

use super::command;
use crate::child::{self, Echo, Ending};

const TIMEOUT: Duration = Duration::from_secs(15 * 60);

pub fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

/// Gives its output, or why it failed.
pub fn run(line: &[String], folder: &Path) -> Result<String, String> {
    let finished = child::run(&mut command::process(line, folder), TIMEOUT, Echo::ToStderr)
        .map_err(|error| format!("cannot start {}: {error}", line[0]))?;
    let tail: Vec<&str> = finished.output.trim().lines().rev().take(8).collect();
    let tail = tail.into_iter().rev().collect::<Vec<_>>().join("\n");
    match finished.ending {
        Ending::Exited(0) => Ok(finished.output),
        Ending::Exited(status) => Err(format!("the install ended with status {status}:\n{tail:.2000}")),
        Ending::TimedOut => Err("the install took over 15 minutes".into()),
        Ending::Interrupted => Err("the install was interrupted".into()),
    }
}
