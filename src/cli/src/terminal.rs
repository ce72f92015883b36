//! Output for people and for `--json`.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
pub use self_heal_core::printable::{one_line, printable};
use serde::Serialize;

/// A count with its noun: "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Prints a line of results. A closed pipe, as with `| head`, is no error.
pub fn say(line: impl AsRef<str>) {
    let _ = writeln!(io::stdout(), "{}", printable(line.as_ref()));
}

/// Prints a warning or a remark to standard error, which keeps `--json` output clean.
pub fn remark(line: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(line.as_ref()));
}

/// Says on one line what the command goes on without.
pub fn warn(problem: impl Display) {
    remark(one_line(&format!("self-heal: {problem}")));
}

/// Prints the result of a command that was given `--json`.
pub fn say_json(result: &impl Serialize) {
    let json = serde_json::to_string_pretty(result).expect("results have only string keys");
    let _ = writeln!(io::stdout(), "{json}");
}

/// A progress bar on standard error, hidden when that is no terminal.
pub fn progress(label: &str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(steps as u64).with_style(style).with_prefix(label.to_owned())
}
