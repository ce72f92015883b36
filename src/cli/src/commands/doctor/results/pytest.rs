//! Pytest's JUnit XML.

use std::path::PathBuf;
use std::{env, fs};

use regex::regex;
use roxmltree::{Document, Node};

use super::{Failed, text, without_colours};
use crate::commands::doctor::command::TestCommand;

const CONFIG_FILES: [&str; 7] =
    ["pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"];

/// Pytest writes one XML report, so ours would take the place of the user's.
pub fn has_its_own_report(command: &TestCommand) -> bool {
    // Pytest takes the config that `-c` names, or looks for one from the paths of the tests upwards.
    let path_in =
        |word: &String| command.cwd.join(&*regex!("^(?:-c|--config-file=)|::.*").replace_all(word, ""));
    let named: Vec<_> = command.words[1..].iter().map(path_in).filter(|path| path.exists()).collect();
    let folders = named.iter().chain([&command.cwd]).flat_map(|path| path.ancestors());
    let is_config =
        |path: &&PathBuf| path.extension().is_some_and(|it| it == "ini" || it == "toml" || it == "cfg");
    let paths = folders.flat_map(|folder| CONFIG_FILES.map(|name| folder.join(name)));
    (paths.chain(named.iter().filter(is_config).cloned()).filter_map(|path| fs::read_to_string(path).ok()))
        .chain([command.words.join(" "), env::var("PYTEST_ADDOPTS").unwrap_or_default()])
        .any(|settings| regex!("--junit-?xml|no:junitxml").is_match(&settings))
}

pub fn parse(xml: &str) -> Vec<Failed> {
    let Ok(document) = Document::parse(xml) else { return Vec::new() };
    let is_problem = |node: &Node| matches!(node.tag_name().name(), "failure" | "error");
    document.descendants().filter(is_problem).filter_map(failed).collect()
}

fn failed(problem: Node) -> Option<Failed> {
    let case = problem.parent()?;
    let names = ["classname", "name"].map(|attribute| case.attribute(attribute).unwrap_or_default());
    let trace = without_colours(problem.text().unwrap_or_default());
    let message = problem.attribute("message").unwrap_or_default();
    let error = match regex!(r#"(?s)^failed on \w+ with "(.*)"$"#).captures(message) {
        // The message for a missing fixture is the test's source.
        Some(wrapped) if !wrapped[1].starts_with("file ") => wrapped[1].to_owned(),
        None if problem.has_tag_name("failure") => message.to_owned(),
        _ => text::marked_error(&trace).unwrap_or_else(|| message.to_owned()),
    };
    Some(Failed { test: names.join("::").trim_start_matches("::").into(), error, trace, asserted: false })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_report_is_found_in_any_config_that_pytest_would_read() {
        for (file, line, expected) in [
            (".pytest.toml", "pytest", true),
            ("ci/strict.ini", "pytest -c ci/strict.ini", true),
            ("api/pytest.ini", "pytest api::test_a", true),
            ("api/pytest.ini", "pytest", false),
        ] {
            let folder = tempfile::tempdir().unwrap();
            self_heal_core::store::write_atomically(&folder.path().join(file), b"addopts = --junitxml=a")
                .unwrap();
            assert_eq!(has_its_own_report(&TestCommand::at(folder.path(), line)), expected, "{line}");
        }
    }
}
