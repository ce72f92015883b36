//! Asks each runner for machine-readable results, without changing what it prints, and reads them.

mod jest;
mod node;
mod pytest;
mod text;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use regex::regex;
use serde::Deserialize;
use tempfile::TempDir;

use super::command::TestCommand;
use crate::failure::Failure;

/// Larger results are not loaded; the failures are then read from the output.
const MAX_RESULTS_BYTES: u64 = 32 << 20;

/// One error of a run.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Failed {
    /// Empty when the error is outside any test.
    pub test: String,
    /// The error's type and message, with no source code.
    pub error: String,
    /// The stack, with the source lines that the runner shows.
    pub trace: String,
    /// Whether the runner itself says that an assertion failed.
    pub asserted: bool,
}

/// A temporary folder into which the runners write.
pub struct Results(TempDir);

impl Results {
    /// Sets `process` up. Variables reach a runner through any wrapper; only Jest needs arguments.
    pub fn request(command: &TestCommand, process: &mut Command) -> Result<Self, Failure> {
        let results = Self(tempfile::tempdir().map_err(Failure::at(env::temp_dir()))?);
        let script = |name: &str, source: &str| {
            let path = results.path(name);
            fs::write(&path, source).map_err(Failure::at(&path)).map(|()| path)
        };
        let reporter = script("reporter.cjs", include_str!("playwright-reporter.cjs"))?;
        if env::var_os("PW_TEST_REPORTER").is_none() {
            process.env("PW_TEST_REPORTER", reporter);
        }
        add_option(
            process,
            "MOCHA_OPTIONS",
            "--require ",
            &script("hook.cjs", include_str!("mocha-hook.cjs"))?,
        );
        if !pytest::has_its_own_report(command) {
            add_option(process, "PYTEST_ADDOPTS", "--junitxml=", &results.path("junit.xml"));
        }
        if let Some(separator) = jest::separator_for_options(command) {
            process.args(separator).args(["--json", "--outputFile"]).arg(results.path("jest.json"));
        }
        Ok(results)
    }

    /// The failures of a run that did not pass: at least one.
    pub fn read(&self, output: &str) -> Vec<Failed> {
        let listed =
            self.text("failures.json").and_then(|json| serde_json::from_str::<Vec<Failed>>(&json).ok());
        let mut failures = listed.unwrap_or_default();
        failures.extend(self.text("junit.xml").iter().flat_map(|xml| pytest::parse(xml)));
        failures.extend(self.text("jest.json").iter().flat_map(|json| jest::parse(json)));
        if failures.is_empty() {
            let output = without_colours(output);
            return Some(node::parse(&output))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| text::parse(&output));
        }
        let plain = |failed: Failed| Failed {
            error: text::message_of(&without_colours(&failed.error)),
            trace: without_colours(&failed.trace),
            ..failed
        };
        failures.into_iter().map(plain).collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::metadata(self.path(name)).ok().filter(|file| file.len() <= MAX_RESULTS_BYTES)?;
        fs::read_to_string(self.path(name)).ok()
    }
}

fn add_option(process: &mut Command, variable: &str, option: &str, path: &Path) {
    let (before, path) = (env::var(variable).unwrap_or_default(), path.to_string_lossy().replace('\\', "/"));
    process.env(variable, format!("{before} {option}\"{path}\"").trim_start());
}

/// Pytest's XML spells the escape character as `#x1B`.
fn without_colours(text: &str) -> String {
    regex!(r"(?:\x1b|#x1B)\[[0-9;]*[A-Za-z]|\r").replace_all(text, "").into_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::commands::doctor::diagnosis::Diagnosis;
    use crate::fuzz;

    const PIECES: &[&str] = &[
        "\n",
        "\r\n",
        "  ",
        "E   ",
        "● a",
        "1) b",
        "TAP version 13\nnot ok 1 - a\n  failureType: 'b'\n  error: ",
        "\n✖ failing tests:\n✖ a\n",
        "____ c ____",
        "Traceback (most recent call last):",
        "AssertionError: ",
        "ModuleNotFoundError: No module named '",
        "Error: ENOENT: ",
        "'",
        "at x (y:1:2)",
        "<testcase name=\"a\">",
        "<failure message=\"",
        "\">",
        "</failure>",
        "</testcase>",
        "\u{1b}[31m",
        "{\"testResults\":[{",
        "\"message\":\"",
        "\"}]}",
        "Cannot find module '",
    ];

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn any_output_gives_a_short_failure_and_no_panic(output in fuzz::text_from(PIECES)) {
            let from_text = text::parse(&without_colours(&output));
            prop_assert!(!from_text.is_empty());
            for failed in [from_text, pytest::parse(&output), jest::parse(&output), node::parse(&output)].concat() {
                prop_assert!(Diagnosis::of(&failed).error.chars().count() <= text::MAX_MESSAGE_CHARS);
            }
        }

        #[test]
        fn whatever_an_assertion_says_it_stays_an_assertion(message in fuzz::text_from(PIECES)) {
            let failed = Failed { error: format!("AssertionError: {message}"), ..Failed::default() };
            prop_assert!(Diagnosis::of(&failed).is_assertion());
        }
    }
}
