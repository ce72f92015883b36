//! The command line that runs some tests again, for each runner.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use self_heal_core::store::{Case, Project, Rerun, Runner, TestRef};

use super::notes::key;
use crate::child;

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
    pub fn of(case: &Case) -> Self {
        Self { test: case.test_ref.clone(), rerun: case.rerun.clone(), with_its_file: false }
    }

    fn titles(&self) -> &[String] {
        match self.rerun.title_path.as_slice() {
            [] => std::slice::from_ref(&self.test.title),
            titles => titles,
        }
    }
}

/// Each test once, with its whole file if any mention asks for that.
pub fn distinct(targets: impl Iterator<Item = Target>) -> Vec<Target> {
    let mut by_test = BTreeMap::new();
    for target in targets {
        let with_its_file = target.with_its_file;
        by_test.entry(key(&target.test)).or_insert(target).with_its_file |= with_its_file;
    }
    by_test.into_values().collect()
}

/// Splits tests into those that one start of a runner can run.
pub fn batches(targets: &[Target]) -> Vec<Vec<&Target>> {
    let mut together: BTreeMap<_, Vec<&Target>> = BTreeMap::new();
    for target in targets {
        let Rerun { runner, cwd, entry, args, node_options, .. } = &target.rerun;
        let apart = match runner {
            Runner::Playwright => (target.test.project.clone(), false),
            Runner::Jest | Runner::Mocha => (String::new(), target.with_its_file),
            // `grok test` takes one category and one test.
            Runner::Grok => (target.titles()[0].clone(), false),
            Runner::Script => (entry.clone().unwrap_or_else(|| target.test.file.clone()), false),
        };
        together.entry((runner, cwd, entry, args, node_options, apart)).or_default().push(target);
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

/// The end of the path of the file that Playwright runs. playwright-bdd makes a spec of each feature, elsewhere.
fn spec_of(test_file: &str) -> String {
    match test_file.rsplit('/').next().filter(|name| name.ends_with(".feature")) {
        Some(feature) => format!("{feature}.spec.js"),
        None => test_file.trim_start_matches("../").into(),
    }
}

/// The arguments that make the runner run `batch`, and leave nothing behind but in `scratch`.
fn arguments(root: &Path, batch: &[&Target], scratch: &Path) -> Vec<String> {
    let first = batch[0];
    let absolute = |file: &str| root.join(file).display().to_string();
    let files: BTreeSet<&str> = batch.iter().map(|target| target.test.file.as_str()).collect();
    let config = first.rerun.entry.iter().map(|entry| format!("--config={}", absolute(entry)));
    let full_title = |target: &&Target| {
        // Of a test that was found in the source, only its own title is known, and not those of its groups.
        let start = if target.rerun.title_path.is_empty() { "(?:^| )" } else { "^" };
        format!("{start}{}$", literally(&target.titles().join(" ")))
    };
    let full_titles = || any_of(batch.iter().map(full_title));
    let mut arguments = first.rerun.args.clone();
    match first.rerun.runner {
        Runner::Playwright => {
            // Its titles begin with project and file, and have tags after each part.
            let title = |target: &&Target| {
                let spec = spec_of(&target.test.file);
                let file = spec.rsplit('/').next().unwrap_or_default();
                let titles = target.titles().iter().filter(|_| !target.with_its_file);
                let titles: String = titles.map(|title| format!("(?: .*)? {}", literally(title))).collect();
                format!("{}{titles}{}", literally(file), if target.with_its_file { "" } else { "(?: @.*)?$" })
            };
            let paths = files.iter().map(|file| format!("{}$", literally(&spec_of(file))));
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

fn node() -> PathBuf {
    env::var_os("SELF_HEAL_NODE").map_or_else(|| "node".into(), PathBuf::from)
}

/// The folder of a package. Node is asked, since under Yarn Plug'n'Play there is no `node_modules` to look in.
fn installed(package: &str, cwd: &Path, node_options: &str) -> Option<PathBuf> {
    let mut node = Command::new(node());
    node.args(["--print", "require.resolve(process.argv[1] + '/package.json')", package]).current_dir(cwd);
    node.env("NODE_OPTIONS", node_options).env("SELF_HEAL", "off").stdin(Stdio::null());
    let output = String::from_utf8(node.output().ok()?.stdout).ok()?;
    // A module that the options preload may print too.
    let manifest = output.lines().rfind(|line| line.ends_with("package.json"))?;
    Some(Path::new(manifest).parent()?.to_owned())
}

/// The program and its first arguments, or what to install.
fn program(root: &Path, cwd: &Path, target: &Target, node_options: &str) -> Result<Vec<PathBuf>, String> {
    let script = |package, script| Some(vec![node(), installed(package, cwd, node_options)?.join(script)]);
    let (name, found, verb) = match target.rerun.runner {
        Runner::Playwright => (
            "Playwright",
            script("@playwright/test", "cli.js").or_else(|| script("playwright", "cli.js")),
            Some("test"),
        ),
        Runner::Jest => ("Jest", script("jest", "bin/jest.js"), None),
        Runner::Mocha => ("Mocha", script("mocha", "bin/mocha.js"), None),
        // Datagrok's guide installs its tools globally.
        Runner::Grok => {
            ("grok", script("datagrok-tools", "bin/grok.js").or(Some(vec!["grok".into()])), Some("test"))
        }
        Runner::Script => {
            return Ok(vec![node(), root.join(target.rerun.entry.as_ref().unwrap_or(&target.test.file))]);
        }
    };
    let missing = || {
        let options = if node_options.is_empty() {
            String::new()
        } else {
            format!(" with NODE_OPTIONS={node_options}")
        };
        format!("Node finds no {name} in {}{options}; install it, or set `replay.command`", cwd.display())
    };
    Ok(found.ok_or_else(missing)?.into_iter().chain(verb.map(PathBuf::from)).collect())
}

/// The options of the test run, after those that this command was given.
fn node_options(root: &Path, rerun: &Rerun, own: &str) -> String {
    let recorded = rerun.node_options_at(root);
    let mut options = if recorded.contains(own.trim()) { recorded } else { format!("{own} {recorded}") };
    if rerun.runner == Runner::Grok && !options.contains("self-heal/register") {
        options += " --require self-heal/register";
    }
    if rerun.args.iter().any(|argument| argument == ES_MODULES) {
        options = format!("{options} {ES_MODULES}");
    }
    options.trim().to_owned()
}

/// The command that runs one of the [`batches`].
pub fn command(
    project: &Project,
    configured: &[String],
    batch: &[&Target],
    scratch: &Path,
) -> Result<Command, String> {
    let cwd = project.root.join(&batch[0].rerun.cwd);
    let options = node_options(&project.root, &batch[0].rerun, &env::var("NODE_OPTIONS").unwrap_or_default());
    let program = match configured {
        [] => program(&project.root, &cwd, batch[0], &options)?,
        words => words.iter().map(PathBuf::from).collect(),
    };
    let mut command = child::command(&program[0], &cwd);
    command.args(&program[1..]).args(arguments(&project.root, batch, scratch));
    command.env("NODE_OPTIONS", options);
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
        assert!(
            line(&[target(Runner::Playwright, "features/pay.feature", &["pays"])])[0]
                .starts_with(r"pay\.feature\.spec\.js$ --grep=(?:pay\.feature\.spec\.js(?: .*)? pays")
        );
        assert_eq!(line(&tests(Runner::Grok)), ["--category=cart --test=--pays $5 (net)"]);
    }

    #[test]
    fn a_replay_has_the_node_options_of_the_run_and_of_the_command_once_each() {
        let rerun = Rerun::default().with_node_options("-r /ci/.pnp.cjs --no-warnings", Path::new("/ci"));
        let options = |own| node_options(Path::new("/p"), &rerun, own);
        assert_eq!([options(""), options("-r /p/.pnp.cjs")], ["-r /p/.pnp.cjs --no-warnings"; 2]);
        assert_eq!(options("--trace-exit"), "--trace-exit -r /p/.pnp.cjs --no-warnings");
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
