//! Jest's `--json` results.

use regex::regex;
use serde::Deserialize;
use serde_json::Value;

use super::{Failed, text, without_colours};
use crate::commands::doctor::command::TestCommand;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    test_results: Vec<File>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct File {
    name: String,
    status: String,
    message: String,
    assertion_results: Vec<Test>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Test {
    full_name: String,
    failure_messages: Vec<String>,
    failure_details: Vec<Value>,
}

/// What goes between `command` and further options, if those are sure to reach Jest.
pub fn separator_for_options(command: &TestCommand) -> Option<Option<&'static str>> {
    let script = command.npm_script();
    let line = format!("{} {}", script.as_deref().unwrap_or_default(), command.words.join(" "));
    let ends_in_jest = regex!(
        r"^\s*(?:\w+=\S* +|(?:npx|pnpm|yarn|exec|cross-env|\S*node) +|--\S+ +)*(?:\S*[/\\])?jest(?:\.js|\.cmd)?(?: [^;&|<>#]*)?$"
    );
    let has_separator = command.words.iter().any(|word| word == "--");
    if regex!("--json|--output-?[fF]ile").is_match(&line) {
        return None;
    }
    match script {
        Some(script) => ends_in_jest.is_match(&script).then_some((!has_separator).then_some("--")),
        None => (ends_in_jest.is_match(&line) && !has_separator).then_some(None),
    }
}

pub fn parse(json: &str) -> Vec<Failed> {
    let files = serde_json::from_str(json).map_or(Vec::new(), |run: Run| run.test_results);
    files.iter().filter(|file| file.status == "failed").flat_map(failures_of).collect()
}

fn failures_of(file: &File) -> Vec<Failed> {
    let of_test = |test: &Test| -> Vec<Failed> {
        let failed = |(index, message): (usize, &String)| Failed {
            test: test.full_name.clone(),
            error: message.clone(),
            trace: message.clone(),
            asserted: test.failure_details.get(index).is_some_and(|error| error["matcherResult"].is_object()),
        };
        test.failure_messages.iter().enumerate().map(failed).collect()
    };
    let failures: Vec<Failed> = file.assertion_results.iter().flat_map(of_test).collect();
    if !failures.is_empty() {
        return failures;
    }
    // A file that could not be loaded has only the text that Jest printed for it.
    let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let printed = text::parse(&without_colours(&file.message));
    printed.into_iter().map(|failed| Failed { test: name.into(), ..failed }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_added_only_where_jest_gets_them() {
        let folder = tempfile::tempdir().unwrap();
        let scripts =
            r#"{"scripts": {"test": "CI=1 jest --ci", "both": "jest && eslint", "other": "mocha jest"}}"#;
        std::fs::write(folder.path().join("package.json"), scripts).unwrap();
        for (line, expected) in [
            ("npx jest a.test.js", Some(None)),
            ("/usr/bin/node --no-warnings node_modules/jest/bin/jest.js", Some(None)),
            ("npm test", Some(Some("--"))),
            ("npm run test -- -t a", Some(None)),
            ("npm run both", None),
            ("npm run other", None),
            ("jest --json", None),
            ("pytest tests/jest", None),
        ] {
            assert_eq!(separator_for_options(&TestCommand::at(folder.path(), line)), expected, "{line}");
        }
    }
}
