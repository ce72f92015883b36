//! Asks Claude for a fix where no rule has one.

use std::path::Path;

use schemars::JsonSchema;
use self_heal_core::config::Config;
use serde::Deserialize;
use serde_json::json;

use super::command::TestCommand;
use super::declared::{Declared, comparable};
use super::diagnosis::{Diagnosis, Ecosystem, Lack};
use super::fix::{self, Fix};
use super::record::{Attempt, RULE};
use crate::claude::{Family, Model, Question, Tool, as_data};

const SYSTEM: &str = include_str!("../../../../../prompts/doctor.md");
const MOST_ERRORS: usize = 5;
const MOST_PACKAGE_NAMES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    InstallDeclaredDependencies,
    InstallNpmPackage,
    InstallPipPackage,
    InstallBrowser,
    CreateFolder,
    Retry,
    GiveUp,
}

/// One fix for the environment.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposeFix {
    action: Action,
    /// The package's bare name, the browser (chromium, firefox or webkit) or the folder. Otherwise empty.
    #[serde(default)]
    target: String,
    /// Why this should help, or why nothing can, in one sentence.
    pub rationale: String,
}

impl Tool for ProposeFix {
    const NAME: &str = "propose_fix";
    const DESCRIPTION: &str = "Proposes one action that repairs the environment of a test run, or gives up.";

    fn check(&self) -> Result<(), String> {
        let fits = self.target.len() <= 500 && self.rationale.len() <= 2_000;
        fits.then_some(()).ok_or_else(|| "the target or the rationale is too long".into())
    }
}

/// Haiku gets the first try, and Sonnet the later ones. `errors` and `attempts` hold no secrets.
pub fn question(
    errors: &[&Diagnosis],
    attempts: &[Attempt],
    command: &TestCommand,
    config: &Config,
) -> Question<ProposeFix> {
    let declared = |ecosystem| -> Vec<String> {
        Declared::of(ecosystem, command)
            .dependencies
            .into_iter()
            .map(|dependency| dependency.name)
            .take(MOST_PACKAGE_NAMES)
            .collect()
    };
    let earlier =
        attempts.iter().map(|it| json!({ "fix": it.summary, "result": it.result, "detail": it.detail }));
    let facts = json!({
        "errors": errors.iter().take(MOST_ERRORS).map(|failure| &failure.error).collect::<Vec<_>>(),
        "declared_npm_packages": declared(Ecosystem::Npm),
        "declared_pip_packages": declared(Ecosystem::Pip),
        "earlier_attempts": earlier.collect::<Vec<_>>(),
    });
    let family =
        if attempts.iter().all(|it| it.proposed_by == RULE) { Family::Haiku } else { Family::Sonnet };
    Question::new(Model::configured(family, config), SYSTEM, &format!("<run>\n{}\n</run>", as_data(&facts)))
}

impl ProposeFix {
    /// The proposal as a fix that is still to be checked. `None` means that the model gave up.
    pub fn fix(&self, errors: &[&Diagnosis], command: &TestCommand) -> Option<Fix> {
        let target = self.target.clone();
        let lacks = || errors.iter().filter_map(|failure| failure.lack.as_ref());
        let named_ecosystem = lacks().find_map(|lack| match lack {
            Lack::Module(ecosystem, _) | Lack::Tool(ecosystem) => Some(*ecosystem),
            _ => None,
        });
        let own_ecosystem = if command.python().is_some() { Ecosystem::Pip } else { Ecosystem::Npm };
        Some(match self.action {
            Action::InstallDeclaredDependencies => {
                Fix::InstallDeclared { ecosystem: named_ecosystem.unwrap_or(own_ecosystem) }
            }
            Action::InstallNpmPackage => Fix::InstallPackage { ecosystem: Ecosystem::Npm, package: target },
            Action::InstallPipPackage => Fix::InstallPackage { ecosystem: Ecosystem::Pip, package: target },
            Action::InstallBrowser => Fix::InstallBrowser { driver: "playwright", browser: target },
            Action::CreateFolder => {
                let inside = fix::new_folder(Path::new(&target), command);
                Fix::CreateFolder { folder: inside.unwrap_or_else(|| target.into()) }
            }
            Action::Retry => Fix::Retry,
            Action::GiveUp => return None,
        })
    }
}

/// What a model's fix must pass beyond the checks for every fix.
pub fn check_trust(fix: &Fix, allowed: &[String], command: &TestCommand) -> Result<(), String> {
    match fix {
        Fix::InstallPackage { ecosystem, package } => {
            let is_allowed =
                allowed.iter().any(|it| comparable(*ecosystem, it) == comparable(*ecosystem, package));
            let is_declared = Declared::of(*ecosystem, command).line(*ecosystem, package).is_some();
            let refusal =
                || format!("only the model names this package; if you trust it, pass --allow {package}");
            (is_allowed || is_declared).then_some(()).ok_or_else(refusal)
        }
        Fix::InstallBrowser { browser, .. }
            if !["chromium", "firefox", "webkit"].contains(&browser.as_str()) =>
        {
            Err("that is none of the runner's browsers".into())
        }
        _ => Ok(()),
    }
}
