//! The `self-heal` command: everything that happens outside a test run.

mod calibrate;
mod child;
mod claude;
mod doctor;
mod eval;
mod failure;
#[cfg(test)]
mod fuzz;
mod here;
mod http;
mod init;
mod interrupt;
mod markdown;
mod merge;
mod playground;
mod pr;
mod propose;
mod queue;
mod repair;
mod report;
mod rewrite;
mod since;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

/// Self-healing locators for browser tests.
#[derive(Parser)]
#[command(name = "self-heal", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve pages that show what heals and what must not
    Playground(playground::Options),
    /// Show or make the set-up for this project's test runner
    Init(init::Args),
    /// List the broken locators that wait for repair
    Queue(queue::Args),
    /// Join other .self-heal folders into this project's, and resolve git conflicts in the registry
    Merge(merge::Args),
    /// Write an HTML report of heals and refusals, and check the failure budget
    Report(report::Args),
    /// Prove a repair for each broken locator, and print or apply the diff
    Run(repair::RunArgs),
    /// Prove one case's candidate by running its test again
    Validate(repair::ValidateArgs),
    /// Record a review of a case's candidate
    Mark(repair::mark::Args),
    /// Look after the registry
    #[command(subcommand)]
    Registry(repair::prune::Command),
    /// Answer a replayed test's question about its candidates
    #[command(hide = true)]
    Judge,
    /// Tell which `.locator()` calls a repair could rewrite
    Rewritable(rewrite::survey::Args),
    /// Score the matcher on folders of before-and-after pages
    Eval(eval::Args),
    /// Fit the matcher's weights to labelled pages, or to the heals that you accepted and rejected
    Calibrate(calibrate::Args),
    /// Publish proven repairs, or new recordings, as pull requests
    Pr(pr::Args),
    /// Run a test command, and repair its environment but never its assertions
    Doctor(doctor::Options),
    /// Check a key and the configured models against the Anthropic API
    CheckApi(propose::check::Args),
}

fn dispatch(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Playground(options) => playground::run(options),
        Command::Init(args) => init::run(&args),
        Command::Queue(args) => queue::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Run(args) => repair::run(&args),
        Command::Validate(args) => repair::validate(&args),
        Command::Mark(args) => repair::mark::run(&args),
        Command::Registry(command) => repair::prune::run(&command),
        Command::Judge => repair::judge::run(),
        Command::Rewritable(args) => rewrite::survey::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Pr(args) => pr::run(&args),
        Command::Doctor(options) => doctor::run(&options),
        Command::CheckApi(args) => propose::check::run(&args),
    }
}

fn main() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report())
}
