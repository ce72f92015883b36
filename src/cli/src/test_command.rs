//! Runs the test command that the user wrote after `--`.

use std::path::Path;
use std::time::Duration;

use crate::child::{self, Echo, Ending};
use crate::failure::Failure;

/// Runs `words` in `cwd`, in the given `mode` of self-heal or else the user's own. Says whether it succeeded.
pub fn run(words: &[String], cwd: &Path, mode: Option<&str>) -> Result<bool, Failure> {
    let mut command = child::command(&words[0], cwd);
    command.args(&words[1..]).envs(mode.map(|mode| ("SELF_HEAL", mode)));
    let finished = child::run(&mut command, Duration::MAX, Echo::ToStderr).map_err(|error| {
        let fix = "After `--`, write the command that runs the tests, such as `npx playwright test`.";
        Failure::bad_input(format!("cannot start {}: {error}", words[0]), fix)
    })?;
    match finished.ending {
        Ending::Interrupted => Err(Failure::Interrupted),
        ending => Ok(ending == Ending::Exited(0)),
    }
}
