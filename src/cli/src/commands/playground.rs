//! `self-heal playground`: starts the playground's own Node program, which ships in the npm package.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::{Args, Subcommand};

use crate::failure::Failure;

const STATES: [&str; 3] = ["off", "on", "gone"];

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Options {
    #[command(subcommand)]
    toggle: Option<Toggle>,
    /// The port on 127.0.0.1; 0 takes a free one
    #[arg(long, global = true, default_value_t = 4747)]
    port: u16,
    /// The shared flag to start with: off is healthy, on is drifted
    #[arg(long, value_parser = STATES, default_value = "off")]
    state: String,
    /// Write a copy for a static host, and serve nothing
    #[arg(long, value_name = "DIR", conflicts_with = "port")]
    export: Option<PathBuf>,
    /// The URL path at which the copy will be hosted
    #[arg(long, value_name = "PATH", requires = "export")]
    base: Option<String>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Toggle {
    /// Set the shared flag of a running playground
    Toggle {
        /// Without one, it changes between healthy and drifted
        #[arg(value_parser = STATES)]
        state: Option<String>,
    },
}

pub fn run(options: Options) -> Result<ExitCode, Failure> {
    let (Some(node), Some(package)) = (env::var_os("SELF_HEAL_NODE"), env::var_os("SELF_HEAL_PACKAGE_DIR"))
    else {
        return Err(Failure::bad_input(
            "the playground's pages are in the npm package, and this executable was started without it",
            "Run `npx self-heal playground`.",
        ));
    };
    let mut command = Command::new(&node);
    command.arg(Path::new(&package).join("playground/command.mjs")).arg(format!("--port={}", options.port));
    match options.toggle {
        Some(Toggle::Toggle { state }) => command.arg("toggle").args(state),
        None => command.arg(format!("--state={}", options.state)),
    };
    if let Some(folder) = options.export {
        command.arg("--export").arg(std::path::absolute(&folder).map_err(Failure::at(folder))?);
    }
    command.args(options.base.map(|base| format!("--base={base}"))).args(options.json.then_some("--json"));
    hand_over(command).map_err(Failure::at(node))
}

/// Becomes the program, so that whatever stops this process stops the server.
#[cfg(unix)]
fn hand_over(mut command: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
fn hand_over(mut command: Command) -> std::io::Result<ExitCode> {
    Ok(ExitCode::from(command.status()?.code().map_or(1, |code| code as u8)))
}
