//! One module for each command: its flags, its steps and its output. The libraries beside this folder import none.

mod calibrate;
mod check_api;
mod doctor;
mod eval;
mod init;
mod judge;
mod mark;
mod merge;
mod playground;
mod pr;
mod prune;
mod queue;
mod record;
mod report;
mod review;
mod rewritable;
mod run;

use std::process::ExitCode;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Serve pages that show what heals and what must not
    Playground(playground::Options),
    /// Show or make the set-up for this project's test runner
    Init(init::Args),
    /// Record against the app as it was at a git ref, for a suite that is already red
    Record(record::Args),
    /// List the broken locators that wait for repair
    Queue(queue::Args),
    /// Join other .self-heal folders into this project's, and resolve git conflicts in the registry
    Merge(merge::Args),
    /// Write an HTML report of heals and refusals, and check the failure budget
    Report(report::Args),
    /// Prove a repair for each broken locator, and print or apply the diff
    Run(run::RunArgs),
    /// Accept or reject the proposals that `run` has proven
    Review(review::Args),
    /// Prove one case's candidate by running its test again
    Validate(run::ValidateArgs),
    /// Record a review of a case's candidate
    Mark(mark::Args),
    /// Look after the registry
    #[command(subcommand)]
    Registry(prune::Command),
    /// Answer a replayed test's question about its candidates
    #[command(hide = true)]
    Judge,
    /// Tell which `.locator()` calls a repair could rewrite
    Rewritable(rewritable::Args),
    /// Score the matcher on folders of before-and-after pages
    Eval(eval::Args),
    /// Fit the matcher's weights to labelled pages, or to the heals that you accepted and rejected
    Calibrate(calibrate::Args),
    /// Publish proven repairs, or new recordings, as pull requests
    Pr(pr::Args),
    /// Run a test command, and repair its environment but never its assertions
    Doctor(doctor::Options),
    /// Check a key and the configured models against the Anthropic API
    CheckApi(check_api::Args),
}

pub fn dispatch(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Playground(options) => playground::run(options),
        Command::Init(args) => init::run(&args),
        Command::Record(args) => record::run(&args),
        Command::Queue(args) => queue::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Validate(args) => run::validate(&args),
        Command::Mark(args) => mark::run(&args),
        Command::Registry(command) => prune::run(&command),
        Command::Judge => judge::run(),
        Command::Rewritable(args) => rewritable::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Pr(args) => pr::run(&args),
        Command::Doctor(options) => doctor::run(&options),
        Command::CheckApi(args) => check_api::run(&args),
    }
}
