//! `self-heal merge`: joins the `.self-heal` folders of a CI matrix into this project's.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self_heal_core::store::{Merged, Project, Stores};

use crate::failure::Failure;
use crate::here;
use crate::terminal::{counted, remark, say, say_json, warn};

#[derive(clap::Args)]
pub struct Args {
    /// Other .self-heal folders, or a folder of them. With none, only git conflicts are resolved
    folders: Vec<PathBuf>,
    /// Print what changed as JSON
    #[arg(long)]
    json: bool,
}

/// The stores in `folder`, or in each of its subfolders, which is how CI hands over artifacts.
fn stores_in(folder: &Path, project: &Project) -> Result<Vec<Stores>, Failure> {
    let fix = "Name each shard's .self-heal folder, or the folder that holds them.";
    let entries = folder.read_dir().map_err(|error| {
        Failure::bad_input(format!("cannot read the folder {}: {error}", folder.display()), fix)
    })?;
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let inner: Vec<PathBuf> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    let found = |folder: &Path| Some(Stores::copied_to(folder, project)).filter(Stores::exist);
    let stores =
        found(folder).map_or_else(|| inner.iter().filter_map(|it| found(it)).collect(), |it| vec![it]);
    // A shard that ran no test leaves an empty folder.
    if stores.is_empty() && !inner.is_empty() {
        return Err(Failure::bad_input(
            format!("{} holds no registry, audit log or queue", folder.display()),
            fix,
        ));
    }
    Ok(stores)
}

fn describe(merged: &Merged) -> String {
    let changes = [
        (merged.registry_files, "registry file"),
        (merged.logs, "log"),
        (merged.cases, "case"),
        (merged.snapshots, "snapshot"),
    ];
    let changes: Vec<String> = changes.iter().filter(|it| it.0 > 0).map(|it| counted(it.0, it.1)).collect();
    match (changes.is_empty(), merged.conflicts_resolved) {
        (true, _) => "Nothing changed.".into(),
        (false, 0) => format!("Merged {}.", changes.join(", ")),
        (false, count) => {
            let resolved = counted(count, "file");
            format!(
                "Merged {}. Resolved the git conflicts in {resolved}; `git add` the registry.",
                changes.join(", ")
            )
        }
    }
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let project = here::project()?;
    let others: Result<Vec<_>, _> = args.folders.iter().map(|it| stores_in(it, &project)).collect();
    let others = others?.concat();
    if !others.is_empty() {
        project.prepare()?;
    }
    let mut merged = Stores::of(&project).merge(&others)?;
    if args.json {
        let mut result = serde_json::json!(merged);
        result["problems"] = merged.problems.iter().map(ToString::to_string).collect();
        say_json(&result);
    } else {
        say(describe(&merged));
    }
    if merged.undated_entries > 0 {
        remark(format!(
            "self-heal: no log says which recording of {} is newer, so one was picked. \
             The next green run corrects it if it no longer fits.",
            counted(merged.undated_entries, "locator")
        ));
    }
    let last_problem = merged.problems.pop();
    merged.problems.iter().for_each(warn);
    last_problem.map_or(Ok(ExitCode::SUCCESS), |problem| Err(problem.into()))
}
