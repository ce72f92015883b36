//! The `self-heal` command: everything that happens outside a test run.

mod child;
mod claude;
mod failure;
mod http;
mod interrupt;
mod playground;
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
}

fn dispatch(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Playground(options) => playground::run(options),
    }
}

fn main() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report())
}
