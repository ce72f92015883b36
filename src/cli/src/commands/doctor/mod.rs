//! `self-heal doctor`: repairs a test run's environment, and never its assertions.

mod apply;
mod command;
mod consult;
mod declared;
mod diagnosis;
mod fix;
mod installer;
mod local;
mod plugins;
mod python;
mod record;
mod report;
mod results;
mod rules;
mod run;
mod secrets;
mod treatment;

use std::env;
use std::process::ExitCode;
use std::time::Duration;

use self_heal_core::store::Project;

use crate::child::Echo;
use crate::claude::{self, Claude};
use crate::failure::Failure;
use crate::{here, interrupt, terminal};
use command::TestCommand;
use diagnosis::{Class, Ecosystem};
use record::{Outcome, Record};
use run::Run;
use secrets::Secrets;
use treatment::Treatment;

#[derive(clap::Args)]
pub struct Options {
    /// Apply fixes. Without this, only classify and show the first fix.
    #[arg(long)]
    apply: bool,
    /// Trust this package although the project does not declare it. May be repeated.
    #[arg(long, value_name = "NAME", value_parser = parse_package)]
    allow: Vec<String>,
    /// Stop each run of the command after this long.
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The name of the log and the report [default: made from the command]
    #[arg(long)]
    name: Option<String>,
    /// Never spend more than this on Claude.
    #[arg(long, value_name = "USD", default_value_t = claude::DEFAULT_COST_CAP_USD, value_parser = claude::parse_usd)]
    cost_cap_usd: f64,
    /// Print one JSON object, and send the command's output to standard error.
    #[arg(long)]
    json: bool,
    /// The test command and its arguments.
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

impl Options {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::MAX)
    }

    fn echo(&self) -> Echo {
        if self.json { Echo::ToStderr } else { Echo::Streams }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|it| !it.is_zero()).ok_or_else(|| "give a number of seconds above 0".into())
}

fn parse_package(name: &str) -> Result<String, String> {
    let is_plain = fix::is_package_name(Ecosystem::Npm, name);
    is_plain
        .then(|| name.into())
        .ok_or_else(|| "give a package's bare name, with no version, path or URL".into())
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let cwd = here::folder()?;
    let project = Project::discover(&cwd)?;
    let command = TestCommand { words: options.command.clone(), cwd, root: project.root.clone() };
    let variables =
        env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    let secrets = Secrets::new(variables, project.config.redact.clone());
    let program = command.words[0].rsplit(['/', '\\']).next().unwrap_or_default();
    let line = secrets.remove(format!("{program} {}", command.words[1..].join(" ")).trim_end());
    let files = report::Files::new(&project, options.name.as_ref().unwrap_or(&line));

    let claude = Claude::new(&project, options.cost_cap_usd);
    let without_claude = |why: &Failure| format!("Doctor went on without Claude: {why}. {}", why.next_step());
    let first_run = Run::of(&command, options.timeout(), options.echo(), &secrets)?;
    let (failures, has_something_to_repair) = (first_run.failures.clone(), !first_run.lacking().is_empty());
    let mut treatment = Treatment {
        options,
        project: &project,
        command: &command,
        secrets: &secrets,
        notes: Vec::from_iter(claude.as_ref().err().map(without_claude)),
        claude: claude.ok(),
        classification: first_run.classification(),
        last_run: first_run,
        attempts: Vec::new(),
    };
    // The exit status stays the command's, whatever goes wrong on our side.
    if let Err(problem) = treatment.carry_out(&files) {
        treatment.notes.push(format!("Doctor stopped early: {problem}"));
    }

    let Treatment { claude, classification, last_run, attempts, mut notes, .. } = treatment;
    if last_run.failures.iter().any(|failure| failure.classification == Class::Locator) {
        notes.push("A locator found nothing. `npx self-heal run` repairs locators.".into());
    }
    let outcome = match last_run.status {
        0 if failures.is_empty() => Outcome::Passed,
        0 => Outcome::Healed,
        _ if has_something_to_repair && !options.apply => Outcome::DryRun,
        _ => Outcome::Failed,
    };
    let mut record = Record {
        command: line,
        classification,
        outcome,
        exit_status: if interrupt::requested() { 130 } else { last_run.status },
        failures,
        attempts,
        remaining: last_run.failures,
        notes,
        cost_usd: claude.as_ref().map_or(0.0, Claude::spent_usd),
        report: None,
    };
    match files.write(&record) {
        Ok(report) => record.report = report,
        Err(problem) => record.notes.push(format!("There is no report: {problem}")),
    }
    if options.json {
        terminal::say_json(&record)
    } else {
        terminal::say(report::summary(&record))
    }
    Ok(ExitCode::from(u8::try_from(record.exit_status).unwrap_or(1)))
}
