//! The user's test command, and what it tells about its interpreter and its project.

use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use regex::regex;
use self_heal_core::store::package_json;

use crate::child;

pub struct TestCommand {
    /// The program, then its arguments.
    pub words: Vec<String>,
    pub cwd: PathBuf,
    /// The project's root: `cwd` or a folder above it.
    pub root: PathBuf,
}

/// A process for `words`, which no shell reads.
pub fn process(words: &[String], folder: &Path) -> Command {
    let mut process = child::command(&words[0], folder);
    process.args(&words[1..]);
    process
}

/// A program's name without its folder and its ending.
fn bare(program: &str) -> &str {
    Path::new(program).file_stem().and_then(|stem| stem.to_str()).unwrap_or(program)
}

fn is_python(program: &str) -> bool {
    regex!(r"(?i)(?:^|[/\\])(?:python|pypy|py)[\d.]*(?:\.exe)?$").is_match(program)
}

impl TestCommand {
    /// The working folder, then those above it, up to the root.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.cwd.ancestors().take_while(|folder| folder.starts_with(&self.root))
    }

    /// The nearest folder with a `package.json`.
    pub fn npm_folder(&self) -> Option<&Path> {
        self.folders().find(|folder| folder.join("package.json").is_file())
    }

    /// The script that `npm test` or `npm run NAME` starts.
    pub fn npm_script(&self) -> Option<String> {
        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let name = match words[..] {
            ["npm" | "npm.cmd", "test" | "t", ..] => "test",
            ["npm" | "npm.cmd", "run" | "run-script", name, ..] => name,
            _ => return None,
        };
        // These run the scripts of other packages.
        if words.iter().any(|word| word.starts_with("-w") || word.starts_with("--w") || *word == "--prefix") {
            return None;
        }
        package_json(self.npm_folder()?)["scripts"][name].as_str().map(str::to_owned)
    }

    /// The words that start the command's own Python, unless a wrapper hides which that is.
    pub fn python(&self) -> Option<Vec<String>> {
        match &self.words[..] {
            [program, ..] if is_python(program) => Some(vec![program.clone()]),
            [uv, run, rest @ ..] if run == "run" && bare(uv) == "uv" => {
                // Only the options that choose the environment stay. A sync would change it, even in a dry run.
                let choosing = regex!(r"^--(?:project|directory|python)(?:=.*)?$|^--(?:active|no-project)$");
                let takes_a_value = |word: &str| ["--project", "--directory", "--python"].contains(&word);
                let options = (rest.iter().zip(&self.words[1..]))
                    .filter(|(word, before)| choosing.is_match(word) || takes_a_value(before))
                    .map(|(word, _)| word.as_str());
                Some(
                    [uv, "run", "--no-sync"]
                        .into_iter()
                        .chain(options)
                        .chain(["python"])
                        .map(String::from)
                        .collect(),
                )
            }
            [tool, run, ..] if run == "run" && ["poetry", "pipenv", "pdm"].contains(&bare(tool)) => {
                Some(vec![tool.clone(), run.clone(), "python".into()])
            }
            words => self.interpreter_of(words.first()?).map(|python| vec![python]),
        }
    }

    /// The command's own uv, or else the one on the `PATH`.
    pub fn uv(&self) -> Option<String> {
        let own = self.words.first().filter(|program| bare(program) == "uv").cloned();
        own.or_else(|| child::find("uv", &self.cwd).map(|_| "uv".into()))
    }

    fn interpreter_of(&self, program: &str) -> Option<String> {
        let script = child::find(program, &self.cwd)?;
        let mut first_line = Vec::new();
        BufReader::new(File::open(&script).ok()?.take(1024)).read_until(b'\n', &mut first_line).ok()?;
        let first_line = String::from_utf8_lossy(&first_line);
        let named =
            first_line.strip_prefix("#!").and_then(|line| line.split_whitespace().find(|it| is_python(it)));
        // Launchers and shims name no interpreter, and sit beside theirs.
        let beside = script.with_file_name(format!("python{}", env::consts::EXE_SUFFIX));
        let is_launcher = script.file_stem().is_some_and(|name| name == "pytest") && beside.is_file();
        named.map(str::to_owned).or_else(|| is_launcher.then(|| beside.to_string_lossy().into()))
    }

    #[cfg(test)]
    pub fn at(folder: &Path, line: &str) -> Self {
        Self { words: line.split(' ').map(String::from).collect(), cwd: folder.into(), root: folder.into() }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_interpreter_is_the_commands_own_or_unknown() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("pytest"), "#!/env/bin/python3.12 -s\r\n").unwrap();
        fs::write(folder.path().join("check.sh"), "#!/bin/sh\npython -m pytest\n").unwrap();
        for (line, expected) in [
            (".venv/bin/python -m pytest", Some(".venv/bin/python")),
            ("./pytest -q", Some("/env/bin/python3.12")),
            ("poetry run pytest", Some("poetry run python")),
            ("uv run --extra test --project api pytest -q", Some("uv run --no-sync --project api python")),
            ("./check.sh", None),
        ] {
            let python = TestCommand::at(folder.path(), line).python();
            assert_eq!(python.map(|words| words.join(" ")).as_deref(), expected, "{line}");
        }
    }
}
