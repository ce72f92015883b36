//! `self-heal merge`: joins the `.self-heal` folders of a CI matrix into this project's.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self_heal_core::store::{Merged, Project, Stores};

use crate::failure::Failure;
use crate::terminal::{counted, remark, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// Other .self-heal folders. With none, only git conflicts are resolved
    folders: Vec<PathBuf>,
    /// Print what changed as JSON
    #[arg(long)]
    json: bool,
}

fn stores_in(folder: &Path, project: &Project) -> Result<Stores, Failure> {
    let fix = "Name each shard's .self-heal folder, as in: self-heal merge shards/*";
    let stores = Stores::copied_to(folder, project);
    let entries = folder.read_dir().map_err(|error| {
        Failure::bad_input(format!("cannot read the folder {}: {error}", folder.display()), fix)
    })?;
    // A shard that ran no test has nothing in its folder, or only the hidden files.
    let is_empty = entries.flatten().all(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."));
    if stores.exist() || is_empty {
        return Ok(stores);
    }
    Err(Failure::bad_input(format!("{} holds no registry, audit log or queue", folder.display()), fix))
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
    let project = Project::discover(&std::env::current_dir().map_err(Failure::at("."))?)?;
    let others: Vec<Stores> =
        args.folders.iter().map(|it| stores_in(it, &project)).collect::<Result<_, _>>()?;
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
    merged.problems.iter().for_each(|problem| remark(format!("self-heal: {problem}")));
    last_problem.map_or(Ok(ExitCode::SUCCESS), |problem| Err(problem.into()))
}
