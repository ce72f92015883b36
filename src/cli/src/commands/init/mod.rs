//! `self-heal init`: shows or makes the set-up for the runners that a project uses.

mod datagrok;
mod imports;
mod jest;
mod mocha;
mod playwright;
mod settings;
mod setup;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use self_heal_core::store::{Project, write_atomically};
use serde::Serialize;
use similar::TextDiff;

use self::setup::{Change, Package, Setup};
use crate::failure::Failure;
use crate::here;
use crate::terminal::{counted, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// Make the changes, and not only show them
    #[arg(long)]
    write: bool,
    /// Set up this runner, whatever the project seems to use
    #[arg(long, value_enum, ignore_case = true)]
    runner: Option<Runner>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Runner {
    Playwright,
    Jest,
    Mocha,
    Datagrok,
}

const PUPPETEER: [&str; 3] = ["puppeteer", "puppeteer-core", "jest-puppeteer"];

fn runners_of(package: &Package) -> Vec<Runner> {
    let found = |runners: [(Runner, bool); 2]| runners.into_iter().filter(|it| it.1).map(|it| it.0);
    let mut runners: Vec<Runner> = found([
        (Runner::Playwright, playwright::is_used(package)),
        (Runner::Datagrok, datagrok::is_used(package)),
    ])
    .collect();
    // Beside another runner, Jest and Mocha mostly run unit tests, which have no locators.
    if runners.is_empty() || PUPPETEER.iter().any(|name| package.depends_on(name)) {
        runners.extend(found([
            (Runner::Jest, jest::is_used(package)),
            (Runner::Mocha, mocha::is_used(package)),
        ]));
    }
    runners
}

fn plan(package: &Package, runners: &[Runner]) -> Result<Setup, Failure> {
    let mut setup = Setup::new(&package.folder);
    for runner in runners {
        match runner {
            Runner::Playwright => playwright::set_up(package, &mut setup),
            Runner::Jest => jest::set_up(package, &mut setup),
            Runner::Mocha => mocha::set_up(package, &mut setup),
            Runner::Datagrok => datagrok::set_up(&mut setup),
        }?;
    }
    Ok(setup)
}

fn diff(file: &str, change: &Change) -> String {
    let lines = |text: &str| text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let (before, after) = (lines(&change.before), lines(&change.after));
    TextDiff::from_lines(&before, &after).unified_diff().context_radius(0).header(file, file).to_string()
}

fn write(path: &Path, text: &str) -> Result<(), Failure> {
    // A link stays a link: its target is what changes.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let permissions = fs::metadata(&target).map(|metadata| metadata.permissions());
    write_atomically(&target, text.as_bytes())?;
    permissions.map_or(Ok(()), |it| fs::set_permissions(&target, it).map_err(Failure::at(path)))
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let cwd = here::folder()?;
    let package = Package::around(&cwd)?;
    let runners = args.runner.map_or_else(|| runners_of(&package), |runner| vec![runner]);
    if runners.is_empty() {
        return Err(Failure::bad_input(
            format!("found no Playwright Test, Jest, Mocha or Datagrok in {}", package.folder.display()),
            "Run init in the package that holds the browser tests, or name the runner with --runner.",
        ));
    }
    let setup = plan(&package, &runners)?;
    if args.write {
        Project::discover(&package.folder)?.prepare()?;
        setup.changes.iter().try_for_each(|(file, it)| write(&package.folder.join(file), &it.after))?;
    }
    if args.json {
        let changes = setup
            .changes
            .iter()
            .map(|(file, it)| serde_json::json!({ "file": file, "diff": diff(file, it) }));
        say_json(&serde_json::json!({
            "runners": runners,
            "written": args.write,
            "changes": changes.collect::<Vec<_>>(),
            "byHand": setup.by_hand,
        }));
        return Ok(ExitCode::SUCCESS);
    }
    say(format!("Found {}.\n", runners.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(" and ")));
    setup.changes.iter().for_each(|(file, change)| say(diff(file, change)));
    setup.by_hand.iter().for_each(|step| say(format!("By hand: {step}\n")));
    let next = "Run the tests once while they pass, then commit .self-heal/.";
    say(match (setup.changes.len(), args.write) {
        (0, _) if setup.by_hand.is_empty() => format!("Already set up. {next}"),
        (0, _) => format!("After that: {next}"),
        (count, true) => format!("Changed {}. {next}", counted(count, "file")),
        (count, false) => format!("To change {}: npx self-heal init --write", counted(count, "file")),
    });
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests;
