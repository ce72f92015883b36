//! Output for people and for `--json`.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Shows control characters as escapes, so that text from pages and models cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().fold(String::with_capacity(text.len()), |mut shown, c| {
        if steers(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
        shown
    })
}

/// `text` on one line, so that none of it can pose as a line of ours, or as a command to a CI runner.
pub fn one_line(text: &str) -> String {
    text.replace('\n', "\\n")
}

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

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escape_sequences_stay_text() {
        assert_eq!(printable("a\u{1b}[2J\r\u{202e}é\n"), "a\\u{1b}[2J\\r\\u{202e}é\n");
    }
}
