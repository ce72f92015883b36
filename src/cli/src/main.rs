//! The `self-heal` command: everything that happens outside a test run.

mod child;
mod claude;
mod failure;
mod http;
mod interrupt;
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
enum Command {}

fn dispatch(command: Command) -> Result<ExitCode, Failure> {
    match command {}
}

fn main() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report())
}
