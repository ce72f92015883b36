//! `self-heal judge`: a replayed test asks here before it acts on a candidate.

use std::io;
use std::process::ExitCode;

use self_heal_core::config::Config;
use self_heal_core::policy::Settings;
use self_heal_core::replay::Inquiry;
use self_heal_core::snapshot::Snapshot;

use crate::failure::Failure;
use crate::here;
use crate::repair::plan::backlog::unknown_case;
use crate::repair::prove::judge::find;
use crate::terminal::say_json;

/// Reads an inquiry from standard input, and prints the finding.
pub fn run() -> Result<ExitCode, Failure> {
    let unusable =
        |problem: String| Failure::bad_input(problem, "Only a test that `self-heal run` replays calls this.");
    let text = io::read_to_string(io::stdin()).map_err(Failure::at("standard input"))?;
    let inquiry: Inquiry = serde_json::from_str(&text).map_err(|error| unusable(error.to_string()))?;
    let snapshot = Snapshot::parse(&inquiry.snapshot).map_err(|error| unusable(error.to_string()))?;
    let mut nodes =
        [&inquiry.within, &inquiry.old, &inquiry.rejected].into_iter().chain(&inquiry.candidates).flatten();
    if nodes.any(|&node| snapshot.get(node).is_none()) {
        return Err(unusable("an element is not in the snapshot".into()));
    }
    let project = here::project()?;
    let case = project.queue().case(&inquiry.case)?.ok_or_else(|| unknown_case(&inquiry.case))?;
    let test_file = project.root.join(&case.test_ref.file);
    let config = Config::load(&project.root, test_file.parent().unwrap_or(&project.root), None)?;
    say_json(&find(&inquiry, &case, &snapshot, &Settings::from(&config)));
    Ok(ExitCode::SUCCESS)
}
