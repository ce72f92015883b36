//! `self-heal rewritable`: tells, before anything breaks, which locators a repair could rewrite.

use std::path::PathBuf;
use std::process::ExitCode;

use self_heal_core::locator::{Link, StandIn};
use self_heal_core::look_up::SourcePlace;
use serde::Serialize;

use crate::failure::Failure;
use crate::rewrite::module::{Call, Module};
use crate::rewrite::{Edit, Obstacle, Sources};
use crate::terminal::{progress, remark, say, say_json};

/// The selector of every trial. It has each character that a string literal must escape.
const TRIAL_SELECTOR: &str = r#"[title="it's `${new}` \"é\""]"#;

/// The options of `self-heal rewritable`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds the tests
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Print every call with its trial edit, as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Survey {
    trial_selector: &'static str,
    unreadable: Vec<String>,
    calls: Vec<Trial>,
}

#[derive(Serialize)]
struct Trial {
    place: SourcePlace,
    /// What a repair of this call alone would change.
    edits: Vec<Edit>,
    obstacle: Option<String>,
}

/// Tries a rewrite of each `.locator()` call by itself, in memory.
pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    std::fs::read_dir(&args.folder).map_err(Failure::at(&args.folder))?;
    let sources = Sources::under(&args.folder);
    let unreadable =
        sources.files().filter_map(|file| Some(sources.module(file).err()?.to_string())).collect();
    let calls: Vec<_> = sources.calls_of("locator").collect();
    let bar = progress("Trying", calls.len());
    let calls =
        bar.wrap_iter(calls.into_iter()).map(|(module, call)| trial(&sources, module, call)).collect();
    bar.finish_and_clear();
    let survey = Survey { trial_selector: TRIAL_SELECTOR, unreadable, calls };
    if args.json {
        say_json(&survey);
        return Ok(ExitCode::SUCCESS);
    }
    survey.unreadable.iter().for_each(remark);
    survey.calls.iter().filter_map(|trial| trial.obstacle.as_ref()).for_each(say);
    let rewritable = survey.calls.iter().filter(|trial| trial.obstacle.is_none()).count();
    say(format!("{rewritable} of {} .locator() calls can be rewritten.", survey.calls.len()));
    Ok(ExitCode::SUCCESS)
}

fn trial(sources: &Sources, module: &Module, call: &Call) -> Trial {
    let at = call.name_span.start;
    let place = SourcePlace { file: module.file.clone(), line: module.line(at), column: module.column(at) };
    let rewrite = || {
        let values = call.arguments.first().map(|first| sources.follow(module, &first.value));
        let origin = values.into_iter().flatten().find_map(|found| sources.origin(found));
        let old = origin.ok_or_else(|| Obstacle::BuiltAtRunTime { place: place.to_string() })?.text;
        let sites = sources.locate(&place, &Link::selector(old), "")?;
        let new = StandIn { link: Link::selector(TRIAL_SELECTOR), replaces: 1 };
        let rewrite = sources.rewrite(&[(&sites[0], &new)]).remove(0)?;
        sources.apply(&rewrite.edits).map(|_| rewrite)
    };
    match rewrite() {
        Ok(rewrite) => Trial { place, edits: rewrite.edits, obstacle: None },
        Err(obstacle) => Trial { place, edits: Vec::new(), obstacle: Some(obstacle.to_string()) },
    }
}
