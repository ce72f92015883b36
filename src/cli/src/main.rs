//! The `self-heal` command: everything that happens outside a test run.

mod child;
mod claude;
mod commands;
mod evaluation;
mod failure;
#[cfg(test)]
mod fuzz;
mod here;
mod http;
mod interrupt;
mod markdown;
mod model_pick;
mod repair;
mod rewrite;
mod since;
mod terminal;
mod test_command;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Command, dispatch};

/// Self-healing locators for browser tests.
#[derive(Parser)]
#[command(name = "self-heal", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report())
}
