//! Carries a fix out: one argument list, no shell, no install scripts and no change to a manifest.

use std::path::Path;
use std::{fs, io};

use self_heal_core::store::package_json;

use super::command::{TestCommand, process};
use super::declared::Declared;
use super::diagnosis::Ecosystem;
use super::fix::Fix;
use super::installer::{run, words};
use super::python::Environment;

const NPM_INSTALL: &str = "npm install --no-save --ignore-scripts --no-audit --no-fund --include=dev";
const INSTALL_FIRST: &str = "Install the project's requirements before the tests run.";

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
            run(&mut process(&words(line), npm_folder))?;
            Ok("Install the project's dependencies before the tests run.".into())
        }
        Fix::InstallDeclared { ecosystem: Ecosystem::Pip } => {
            let declared = Declared::read(Ecosystem::Pip, command)?;
            pip_install(declared.needed().map(|it| it.line.clone()).collect(), &declared, command)?;
            Ok(INSTALL_FIRST.into())
        }
        Fix::InstallPackage { ecosystem: Ecosystem::Pip, package } => {
            let declared = Declared::read(Ecosystem::Pip, command)?;
            let line = declared.line(Ecosystem::Pip, package);
            pip_install(vec![line.unwrap_or(package).into()], &declared, command)?;
            if line.is_some() { Ok(INSTALL_FIRST.into()) } else { advice_for(package, command) }
        }
        Fix::InstallPackage { ecosystem: Ecosystem::Npm, package } => {
            let declared = Declared::read(Ecosystem::Npm, command)?;
            let line = declared.line(Ecosystem::Npm, package).unwrap_or(package);
            let version = add_to_node_modules(package, line, npm_folder)?;
            Ok(format!("Add it to package.json: npm install --save-dev {package}@{version}"))
        }
        Fix::InstallBrowser { driver, browser } => {
            let line = match (*driver, command.python()) {
                ("playwright", Some(python)) => [python, words("-m playwright install")].concat(),
                ("playwright", None) => words("npx --no -- playwright install"),
                _ => words("npx --no -- puppeteer browsers install"),
            };
            let line = [line, vec![browser.clone()]].concat();
            run(&mut process(&line, &command.cwd))?;
            Ok(format!("Run this before the tests: {}", line.join(" ")))
        }
        Fix::CreateFolder { folder } => {
            fs::create_dir_all(command.root.join(folder)).map_err(|error| error.to_string())?;
            Ok(format!("Have the tests create {}, or commit it with a .gitkeep file.", folder.display()))
        }
        Fix::Retry => Ok("Make the tests wait until the service that they use is ready.".into()),
    }
}

fn pip_install(lines: Vec<String>, declared: &Declared, command: &TestCommand) -> Result<(), String> {
    Environment::of(command)?.install(lines, declared, command)
}

/// What adds a package to the manifest, in the project's own tool.
fn advice_for(package: &str, command: &TestCommand) -> Result<String, String> {
    let version = Environment::of(command)?.version(package).map(|version| format!("=={version}"));
    let line = format!("{package}{}", version.unwrap_or_default());
    let has = |name: &str| command.folders().any(|folder| folder.join(name).is_file());
    Ok(match (has("uv.lock"), has("poetry.lock")) {
        (true, _) => format!("Add it to the project: uv add --dev {line}"),
        (_, true) => format!("Add it to the project: poetry add --group dev {line}"),
        _ => format!("Add this line to requirements.txt: {line}"),
    })
}

/// Installs beside the project and moves the package in, because npm removes whatever else is unsaved.
fn add_to_node_modules(package: &str, line: &str, folder: &Path) -> Result<String, String> {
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
    run(&mut process(&[words(NPM_INSTALL), options, vec![line.into()]].concat(), staging.path()))?;
    fs::create_dir_all(target.parent().unwrap_or(&modules)).map_err(describe)?;
    fs::rename(staging.path().join("node_modules").join(package), &target).map_err(describe)?;
    Ok(package_json(&target)["version"].as_str().unwrap_or("latest").into())
}
