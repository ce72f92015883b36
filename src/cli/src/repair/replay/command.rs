//! The command line that runs some tests again, for each runner.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use self_heal_core::store::{Project, Rerun, Runner, TestRef};

/// Keeps a command line within what every system allows.
const MOST_TESTS_IN_A_BATCH: usize = 50;

/// Node's flag for Jest tests that are ES modules. It is recorded among Jest's own.
const ES_MODULES: &str = "--experimental-vm-modules";

/// A test to run again.
#[derive(Debug, Clone)]
pub struct Target {
    pub test: TestRef,
    pub rerun: Rerun,
    /// Whether the other tests of its file run too, as it depends on them.
    pub with_its_file: bool,
}

impl Target {
    fn titles(&self) -> &[String] {
        match self.rerun.title_path.as_slice() {
            [] => std::slice::from_ref(&self.test.title),
            titles => titles,
        }
    }
}

/// Splits tests into those that one start of a runner can run.
pub fn batches(targets: &[Target]) -> Vec<Vec<&Target>> {
    let mut together: BTreeMap<_, Vec<&Target>> = BTreeMap::new();
    for target in targets {
        let Rerun { runner, cwd, entry, args, .. } = &target.rerun;
        let apart = match runner {
            Runner::Playwright => (target.test.project.clone(), false),
            Runner::Jest | Runner::Mocha => (String::new(), target.with_its_file),
            // `grok test` takes one category and one test.
            Runner::Grok => (target.titles()[0].clone(), false),
            Runner::Script => (entry.clone().unwrap_or_else(|| target.test.file.clone()), false),
        };
        together.entry((runner, cwd, entry, args, apart)).or_default().push(target);
    }
    let split = |targets: Vec<_>| {
        let first: &Target = targets[0];
        let names_each_test = !matches!(first.rerun.runner, Runner::Grok | Runner::Script);
        let size = if names_each_test { MOST_TESTS_IN_A_BATCH } else { targets.len() };
        targets.chunks(size).map(<[_]>::to_vec).collect::<Vec<_>>()
    };
    together.into_values().flat_map(split).collect()
}

/// `text` as a JavaScript regular expression that matches it.
fn literally(text: &str) -> String {
    let escape = |c: char| [r"\^$.*+?()[]{}|/".contains(c).then_some('\\'), Some(c)];
    text.chars().flat_map(escape).flatten().collect()
}

fn any_of(patterns: impl Iterator<Item = String>) -> String {
    format!("(?:{})", Vec::from_iter(patterns.collect::<BTreeSet<_>>()).join("|"))
}

/// The arguments that make the runner run `batch`, and leave nothing behind but in `scratch`.
fn arguments(root: &Path, batch: &[&Target], scratch: &Path) -> Vec<String> {
    let first = batch[0];
    let absolute = |file: &str| root.join(file).display().to_string();
    let files: BTreeSet<&str> = batch.iter().map(|target| target.test.file.as_str()).collect();
    let config = first.rerun.entry.iter().map(|entry| format!("--config={}", absolute(entry)));
    let full_titles =
        || any_of(batch.iter().map(|target| format!("^{}$", literally(&target.titles().join(" ")))));
    let mut arguments = first.rerun.args.clone();
    match first.rerun.runner {
        Runner::Playwright => {
            // Its titles begin with project and file, and have tags after each part.
            let title = |target: &&Target| {
                let file = target.test.file.rsplit('/').next().unwrap_or_default();
                let titles = target.titles().iter().filter(|_| !target.with_its_file);
                let titles: String = titles.map(|title| format!("(?: .*)? {}", literally(title))).collect();
                format!("{}{titles}{}", literally(file), if target.with_its_file { "" } else { "(?: @.*)?$" })
            };
            let paths = files.iter().map(|file| format!("{}$", literally(file.trim_start_matches("../"))));
            arguments.splice(0..0, paths);
            arguments.extend(config);
            arguments.extend(
                Some(&first.test.project).filter(|it| !it.is_empty()).map(|it| format!("--project={it}")),
            );
            arguments.push(format!("--grep={}", any_of(batch.iter().map(title))));
            arguments.push(format!("--output={}", scratch.join("results").display()));
            let fixed = ["--retries=0", "--max-failures=0", "--update-snapshots=none", "--reporter=line"];
            arguments.extend(fixed.map(String::from));
        }
        Runner::Jest => {
            arguments.retain(|argument| argument != ES_MODULES);
            arguments.extend(config);
            arguments.extend((!first.with_its_file).then(|| format!("--testNamePattern={}", full_titles())));
            arguments.extend(["--ci", "--coverage=false", "--runTestsByPath"].map(String::from));
            arguments.extend(files.into_iter().map(absolute));
        }
        Runner::Mocha => {
            arguments.extend(config);
            arguments.extend((!first.with_its_file).then(|| format!("--grep={}", full_titles())));
            arguments.extend(["--retries=0", "--no-bail", "--exit"].map(String::from));
            arguments.extend(files.into_iter().map(absolute));
        }
        Runner::Grok => {
            if let [category, test] = first.titles() {
                arguments.push(format!("--category={category}"));
                arguments
                    .extend((batch.len() == 1 && !first.with_its_file).then(|| format!("--test={test}")));
            }
        }
        Runner::Script => {}
    }
    arguments
}

/// The program and its first arguments, or what to install.
fn program(root: &Path, cwd: &Path, target: &Target) -> Result<Vec<PathBuf>, String> {
    let node = env::var_os("SELF_HEAL_NODE").map_or_else(|| "node".into(), PathBuf::from);
    let installed = |script: &str| {
        let mut paths = cwd.ancestors().map(|folder| folder.join("node_modules").join(script));
        paths.find(|path| path.exists()).map(|path| vec![node.clone(), path])
    };
    let (name, found, verb) = match target.rerun.runner {
        Runner::Playwright => (
            "Playwright",
            installed("@playwright/test/cli.js").or_else(|| installed("playwright/cli.js")),
            Some("test"),
        ),
        Runner::Jest => ("Jest", installed("jest/bin/jest.js"), None),
        Runner::Mocha => ("Mocha", installed("mocha/bin/mocha.js"), None),
        // Datagrok's guide installs its tools globally.
        Runner::Grok => {
            ("grok", installed("datagrok-tools/bin/grok.js").or(Some(vec!["grok".into()])), Some("test"))
        }
        Runner::Script => {
            return Ok(vec![node, root.join(target.rerun.entry.as_ref().unwrap_or(&target.test.file))]);
        }
    };
    let missing =
        || format!("{name} is not installed in {}; install it, or set `replay.command`", cwd.display());
    Ok(found.ok_or_else(missing)?.into_iter().chain(verb.map(PathBuf::from)).collect())
}

/// The command that runs one of the [`batches`].
pub fn command(
    project: &Project,
    configured: &[String],
    batch: &[&Target],
    scratch: &Path,
) -> Result<Command, String> {
    let cwd = project.root.join(&batch[0].rerun.cwd);
    let program = match configured {
        [] => program(&project.root, &cwd, batch[0])?,
        words => words.iter().map(PathBuf::from).collect(),
    };
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).args(arguments(&project.root, batch, scratch)).current_dir(cwd);
    let options = env::var("NODE_OPTIONS").unwrap_or_default();
    if batch[0].rerun.runner == Runner::Grok && !options.contains("self-heal/register") {
        command.env("NODE_OPTIONS", format!("{options} --require self-heal/register"));
    }
    if batch[0].rerun.args.iter().any(|argument| argument == ES_MODULES) {
        command.env("NODE_OPTIONS", format!("{options} {ES_MODULES}"));
    }
    Ok(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(runner: Runner, file: &str, titles: &[&str]) -> Target {
        let title_path = titles.iter().map(|&title| title.into()).collect();
        Target {
            test: TestRef { file: file.into(), ..TestRef::default() },
            rerun: Rerun { runner, title_path, ..Rerun::default() },
            with_its_file: false,
        }
    }

    fn line(targets: &[Target]) -> Vec<String> {
        let line = |batch: &Vec<&Target>| arguments(Path::new("/p"), batch, Path::new("/s")).join(" ");
        batches(targets).iter().map(line).collect()
    }

    #[test]
    fn titles_and_paths_stay_text_in_patterns() {
        let tests = |runner| [target(runner, "t/[a].js", &["cart", "--pays $5 (net)"])];
        assert!(line(&tests(Runner::Playwright))[0].starts_with(
            r"t\/\[a\]\.js$ --grep=(?:\[a\]\.js(?: .*)? cart(?: .*)? --pays \$5 \(net\)(?: @.*)?$) "
        ));
        assert_eq!(
            line(&tests(Runner::Mocha)),
            [r"--grep=(?:^cart --pays \$5 \(net\)$) --retries=0 --no-bail --exit /p/t/[a].js"]
        );
        assert_eq!(line(&tests(Runner::Grok)), ["--category=cart --test=--pays $5 (net)"]);
    }

    #[test]
    fn many_tests_share_a_start_of_their_runner() {
        let tests =
            |runner| Vec::from_iter((0..60).map(|n| target(runner, "a.js", &["cart", &n.to_string()])));
        assert_eq!(line(&tests(Runner::Jest)).len(), 2);
        assert_eq!(line(&tests(Runner::Grok)), ["--category=cart"]);
        assert_eq!(line(&tests(Runner::Script)), [""]);
    }
}
