//! The command's own Python environment: what is in it, and how to add to it.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{env, fs};

use regex::{Captures, regex};
use serde::Deserialize;

use super::command::{self, TestCommand};
use super::declared::{Declared, Origin, comparable};
use super::diagnosis::Ecosystem;
use super::installer::{self, words};
use crate::child::{self, Echo};

const DESCRIBE: &str = "import importlib.metadata as m, json, sys; print(json.dumps({'executable': sys.executable, \
    'versions': {it.metadata['Name'] or '': it.version or '' for it in m.distributions()}}))";
/// Building from source would run the package's own code.
const WHEELS_ONLY: &str = "--only-binary=:all:";

#[derive(Deserialize)]
pub struct Environment {
    executable: String,
    /// Of the installed packages, by name.
    versions: BTreeMap<String, String>,
}

impl Environment {
    pub fn of(command: &TestCommand) -> Result<Self, String> {
        let python = command.python().ok_or("the command does not show which Python it uses")?;
        let mut describe = command::process(&python, &command.cwd);
        let finished = child::run(describe.args(["-c", DESCRIBE]), Duration::from_secs(120), Echo::Silent);
        let output = finished.map(|finished| finished.output).unwrap_or_default();
        let Self { executable, versions } = (output.lines().find_map(|line| serde_json::from_str(line).ok()))
            .ok_or_else(|| format!("`{}` does not start Python 3.8 or later", python.join(" ")))?;
        let versions =
            versions.into_iter().map(|(name, version)| (comparable(Ecosystem::Pip, &name), version));
        Ok(Self { executable, versions: versions.collect() })
    }

    pub fn version(&self, package: &str) -> Option<&str> {
        self.versions.get(&comparable(Ecosystem::Pip, package)).map(String::as_str)
    }

    /// Installs `lines` at the project's locked versions, each package from the index that the project gives it.
    pub fn install(
        &self,
        lines: Vec<String>,
        declared: &Declared,
        command: &TestCommand,
    ) -> Result<(), String> {
        let mut by_index: BTreeMap<&[String], Vec<String>> = BTreeMap::new();
        for (name, origin) in &declared.origins {
            if let Origin::Index(options) = origin {
                by_index.entry(options).or_default().extend(declared.lines_from_its_own_index(name, &lines));
            }
        }
        // Pip treats all its indexes as one, so these go first and alone.
        for (options, own) in by_index.into_iter().filter(|(_, own)| !own.is_empty()) {
            self.run(&[options, &own].concat(), &[], &["--no-deps"], command)?;
        }
        // Held as it is now, or to no version at all, a package cannot be replaced by a namesake.
        let now = Self::of(command)?;
        let held =
            |name: &String| now.version(name).map_or(format!("{name}<0"), |it| format!("{name}=={it}"));
        let pins = declared.pins.iter().map(|(_, pin)| pin.clone());
        let constraints: Vec<String> = pins.chain(declared.origins.keys().map(held)).collect();
        self.run(&[declared.sources.clone(), lines].concat(), &constraints, &[], command)
    }

    fn run(
        &self,
        lines: &[String],
        constraints: &[String],
        flags: &[&str],
        command: &TestCommand,
    ) -> Result<(), String> {
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let [wanted, limits] = ["requirements.txt", "constraints.txt"].map(|name| folder.path().join(name));
        (fs::write(&wanted, lines.join("\n")).and_then(|()| fs::write(&limits, constraints.join("\n"))))
            .map_err(|error| error.to_string())?;
        let mut installer = command::process(&self.installer(command)?, &command.cwd);
        installer.args(flags).arg(WHEELS_ONLY).arg("-r").arg(wanted).arg("-c").arg(limits);
        installer::run(installer.envs(index_variables(lines)))
    }

    /// The environments that uv makes have no pip, and its projects keep their credentials in its settings.
    fn installer(&self, command: &TestCommand) -> Result<Vec<String>, String> {
        let has_pip = self.version("pip").is_some();
        let is_uv_project = command.folders().any(|folder| folder.join("uv.lock").is_file());
        let python = vec![self.executable.clone()];
        match command.uv().filter(|_| is_uv_project || !has_pip) {
            Some(uv) => Ok([vec![uv], words("pip install --python"), python].concat()),
            None if has_pip => {
                Ok([python, words("-m pip install --no-input --disable-pip-version-check")].concat())
            }
            None => Err(format!("{} has no pip, and uv is not on the PATH", self.executable)),
        }
    }
}

/// Unlike pip, uv ranks the user's own mirror above the index that `lines` name. Its variables rank higher still.
fn index_variables(lines: &[String]) -> Vec<(&'static str, String)> {
    let address = |line: &String| {
        let (_, [address]) =
            regex!(r"^(?:-i|--index-url|--extra-index-url)[ =]*(\S+)").captures(line)?.extract();
        let value = |variable: &Captures| env::var(&variable[1]).unwrap_or_default();
        Some(regex!(r"\$\{(\w+)\}").replace_all(address, value).into_owned())
    };
    let (extra, main): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| line.starts_with("--extra-index-url"));
    let Some(main) = main.into_iter().rev().find_map(address) else { return Vec::new() };
    let in_order: Vec<String> = extra.into_iter().filter_map(address).chain([main.clone()]).collect();
    vec![("UV_INDEX", in_order.join(" ")), ("UV_DEFAULT_INDEX", main)]
}
