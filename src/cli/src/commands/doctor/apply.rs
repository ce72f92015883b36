//! Carries a fix out: one argument list, no shell, no install scripts and no change to a manifest.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use self_heal_core::store::package_json;

use super::command::{self, TestCommand};
use super::declared::{self, Declared};
use super::diagnosis::Ecosystem;
use super::fix::Fix;
use crate::child::{self, Echo, Ending};

const INSTALL_TIMEOUT: Duration = Duration::from_secs(15 * 60);
const NPM_INSTALL: &str = "npm install --no-save --ignore-scripts --no-audit --no-fund --include=dev";
/// Building from source would run the package's own code.
const PIP_INSTALL: &str = "-m pip install --only-binary=:all: --no-input --disable-pip-version-check";

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

/// Applies `fix`, and gives the line that makes it permanent.
pub fn apply(fix: &Fix, command: &TestCommand) -> Result<String, String> {
    let npm_folder = command.npm_folder().unwrap_or(&command.cwd);
    match fix {
        Fix::InstallDeclared { ecosystem: Ecosystem::Npm } => {
            let has = |name: &str| command.folders().any(|folder| folder.join(name).exists());
            let line = match (has("pnpm-lock.yaml"), has("yarn.lock"), has(".yarnrc.yml")) {
                (true, ..) => "pnpm install --frozen-lockfile --ignore-scripts --ignore-pnpmfile",
                (_, true, true) => "yarn install --immutable --mode=skip-build",
                (_, true, false) => "yarn install --frozen-lockfile --ignore-scripts",
                _ => NPM_INSTALL,
            };
            run(&words(line), npm_folder)?;
            Ok("Install the project's dependencies before the tests run.".into())
        }
        Fix::InstallDeclared { ecosystem: Ecosystem::Pip } => {
            let Declared { packages, sources } = Declared::of(Ecosystem::Pip, command);
            pip_install(sources.into_iter().chain(packages.into_iter().map(|(_, line)| line)), command)?;
            Ok("Install the project's requirements before the tests run.".into())
        }
        Fix::InstallPackage { ecosystem: Ecosystem::Pip, package } => {
            let declared = Declared::of(Ecosystem::Pip, command);
            let line = declared.line(Ecosystem::Pip, package).map(str::to_owned);
            let wanted = line.clone().unwrap_or_else(|| package.clone());
            let output = pip_install(declared.sources.into_iter().chain([wanted]), command)?;
            Ok(match line {
                Some(_) => "Install the project's requirements before the tests run.".into(),
                None => format!("Add this line to requirements.txt: {}", pinned(package, &output)),
            })
        }
        Fix::InstallPackage { ecosystem: Ecosystem::Npm, package } => {
            let version = add_to_node_modules(package, npm_folder)?;
            Ok(format!("Add it to package.json: npm install --save-dev {package}@{version}"))
        }
        Fix::InstallBrowser { driver, browser } => {
            let line = match (*driver, command.python()) {
                ("playwright", Some(python)) => [python, words("-m playwright install")].concat(),
                ("playwright", None) => words("npx --no -- playwright install"),
                _ => words("npx --no -- puppeteer browsers install"),
            };
            let line = [line, vec![browser.clone()]].concat();
            run(&line, &command.cwd)?;
            Ok(format!("Run this before the tests: {}", line.join(" ")))
        }
        Fix::CreateFolder { folder } => {
            fs::create_dir_all(command.root.join(folder)).map_err(|error| error.to_string())?;
            Ok(format!("Have the tests create {}, or commit it with a .gitkeep file.", folder.display()))
        }
        Fix::Retry => Ok("Make the tests wait until the service that they use is ready.".into()),
    }
}

fn run(line: &[String], folder: &Path) -> Result<String, String> {
    let finished = child::run(command::process(line).current_dir(folder), INSTALL_TIMEOUT, Echo::ToStderr)
        .map_err(|error| format!("cannot start {}: {error}", line[0]))?;
    let tail: Vec<&str> = finished.output.trim().lines().rev().take(8).collect();
    let tail = tail.into_iter().rev().collect::<Vec<_>>().join("\n");
    match finished.ending {
        Ending::Exited(0) => Ok(finished.output),
        Ending::Exited(status) => Err(format!("the install ended with status {status}:\n{tail:.2000}")),
        Ending::TimedOut => Err("the install took over 15 minutes".into()),
        Ending::Interrupted => Err("the install was interrupted".into()),
    }
}

fn pip_install(lines: impl Iterator<Item = String>, command: &TestCommand) -> Result<String, String> {
    let python = command.python().ok_or("the command does not show which Python it uses")?;
    let file = tempfile::NamedTempFile::new().map_err(|error| error.to_string())?.into_temp_path();
    fs::write(&file, lines.collect::<Vec<_>>().join("\n")).map_err(|error| error.to_string())?;
    run(
        &[python, words(PIP_INSTALL), vec!["-r".into(), file.to_string_lossy().into()]].concat(),
        &command.cwd,
    )
}

/// `name==version`, if pip's output tells the version.
fn pinned(package: &str, output: &str) -> String {
    let installed = output.lines().filter_map(|line| line.strip_prefix("Successfully installed "));
    let is_it =
        |name| declared::comparable(Ecosystem::Pip, name) == declared::comparable(Ecosystem::Pip, package);
    (installed.flat_map(str::split_whitespace).filter_map(|it| it.rsplit_once('-')))
        .find(|(name, _)| is_it(name))
        .map_or_else(|| package.into(), |(_, version)| format!("{package}=={version}"))
}

/// Installs beside the project and moves the package in, because npm removes whatever else is unsaved.
fn add_to_node_modules(package: &str, folder: &Path) -> Result<String, String> {
    let (modules, describe) = (folder.join("node_modules"), |error: io::Error| error.to_string());
    let target = modules.join(package);
    if target.exists() {
        return Err(format!("{package} is installed already"));
    }
    fs::create_dir_all(&modules).map_err(describe)?;
    let staging = tempfile::tempdir_in(&modules).map_err(describe)?;
    if let Some(settings) = folder.ancestors().map(|it| it.join(".npmrc")).find(|it| it.is_file()) {
        fs::copy(settings, staging.path().join(".npmrc")).map_err(describe)?;
    }
    let options = words("--install-strategy=shallow --legacy-peer-deps --prefix . --");
    run(&[words(NPM_INSTALL), options, vec![package.into()]].concat(), staging.path())?;
    fs::create_dir_all(target.parent().unwrap_or(&modules)).map_err(describe)?;
    fs::rename(staging.path().join("node_modules").join(package), &target).map_err(describe)?;
    Ok(package_json(&target)["version"].as_str().unwrap_or("latest").into())
}
