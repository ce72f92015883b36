//! `self-heal report`: what healed and what was refused, for people and for CI.

mod advice;
mod annotations;
mod breakage;
mod budget;
mod history;
mod html;
mod markdown;
mod overview;
mod questions;
mod queued;
mod status;

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use jiff::Timestamp;
use self_heal_core::store::{Project, write_atomically};

use self::history::Selection;
use self::overview::{MOST_IN_NEED, Report};
use crate::failure::Failure;
use crate::terminal::{counted, one_line, say, say_json, warn};
use crate::{here, since};

const MOST_CULPRITS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the HTML [default: .self-heal/report.html]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Append a summary in Markdown to this file, such as "$GITHUB_STEP_SUMMARY"
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Print GitHub annotations for the source lines
    #[arg(long, conflicts_with = "json")]
    annotations: bool,
    /// Exit with 1 past the config's `failureBudget`
    #[arg(long, conflicts_with_all = ["since", "run"])]
    check: bool,
    /// Exit with 1 if the latest run of any test has a flagged heal that nobody has accepted
    #[arg(long)]
    gate: bool,
    /// Only this npm package, by name or folder
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// Only what happened since a date (2026-03-31) or within a span (7d)
    #[arg(long, value_name = "WHEN", value_parser = since::parse)]
    since: Option<Timestamp>,
    /// Only the run with this `runId`
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
}

fn append(path: &Path, text: &str) -> Result<(), Failure> {
    let file = OpenOptions::new().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(Failure::at(path))
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let cwd = here::folder()?;
    let project = Project::discover(&cwd)?;
    let selection = Selection { package: args.package.clone(), since: args.since, run: args.run.clone() };
    let mut report = Report::gather(&project, &selection, Timestamp::now())?;
    if args.check {
        report.checks.extend(budget::check(&report, &project.config.failure_budget));
    }
    if args.gate {
        report.checks.push(budget::gate(&report));
    }

    let output = match &args.output {
        Some(path) => cwd.join(path),
        None => project.prepare().map(|()| project.store_folder().join("report.html"))?,
    };
    write_atomically(&output, html::render(&report, &project).as_bytes())?;
    if let Some(path) = &args.markdown {
        append(path, &markdown::render(&report))?;
    }
    if args.annotations {
        annotations::lines(&report, &annotations::folder_in_repository(&project)).iter().for_each(say);
    }
    report.notices.iter().for_each(warn);
    if args.json {
        say_json(&report);
    } else {
        print(&report);
        say(format!("Report: {}", output.strip_prefix(&cwd).unwrap_or(&output).display()));
    }
    Ok(ExitCode::from(u8::from(report.checks.iter().any(|check| !check.passed))))
}

fn print(report: &Report) {
    say(report.totals.sentence());
    if !report.questions.is_empty() {
        say(format!("{} for a person: npx self-heal review", counted(report.questions.len(), "question")));
    }
    for check in &report.checks {
        say(format!("{} {}", if check.passed { "ok  " } else { "FAIL" }, check.summary));
        list(&check.culprits, MOST_CULPRITS);
    }
    if !report.checks.is_empty() && !report.need_test_id.is_empty() {
        say("These most need a test id:");
        list(&report.need_test_id, MOST_IN_NEED);
    }
}

fn list(items: &[impl std::fmt::Display], shown: usize) {
    items.iter().take(shown).for_each(|it| say(one_line(&format!("     - {it}"))));
    if items.len() > shown {
        say(format!("     and {} more, listed by --json", items.len() - shown));
    }
}
