//! Runs a package manager: one argument list, no shell, and a time limit.

use std::process::Command;
use std::time::Duration;

use crate::child::{self, Echo, Ending};

const TIMEOUT: Duration = Duration::from_secs(15 * 60);

pub fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

/// Fails with the end of what it printed.
pub fn run(installer: &mut Command) -> Result<(), String> {
    let finished = child::run(installer, TIMEOUT, Echo::ToStderr)
        .map_err(|error| format!("cannot start {}: {error}", installer.get_program().display()))?;
    let tail: Vec<&str> = finished.output.trim().lines().rev().take(8).collect();
    let tail = tail.into_iter().rev().collect::<Vec<_>>().join("\n");
    match finished.ending {
        Ending::Exited(0) => Ok(()),
        Ending::Exited(status) => Err(format!("the install ended with status {status}:\n{tail:.2000}")),
        Ending::TimedOut => Err("the install took over 15 minutes".into()),
        Ending::Interrupted => Err("the install was interrupted".into()),
    }
}
