//! The options of `self-healing.config.json` and `healing.configure`, gathered from the stages.

#[cfg(test)]
mod fuzz;
mod ignore;
mod load;
mod offline;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::ignore::Ignore;
pub use self::load::{CONFIG_FILE, ConfigError};
pub use self::offline::{FailureBudget, Model, Models, Replay};
use crate::matching::Weights;
use crate::overlay::Dismissal;
use crate::policy::Settings;
use crate::redact::Redact;
use crate::verdict::Thresholds;

/// What a test run does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[schemars(!try_from)]
pub enum Mode {
    /// Heal and record.
    #[default]
    Heal,
    /// Heal, and never write the registry.
    Frozen,
    /// Record, and log what would have healed.
    Capture,
    /// Do nothing.
    Off,
}

impl Mode {
    /// Whether green runs write the registry.
    pub fn records(self) -> bool {
        matches!(self, Self::Heal | Self::Capture)
    }
}

impl TryFrom<String> for Mode {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.trim().to_lowercase().as_str() {
            "heal" => Ok(Self::Heal),
            "frozen" => Ok(Self::Frozen),
            "capture" => Ok(Self::Capture),
            "off" => Ok(Self::Off),
            _ => Err(format!("{name:?} is no mode; allowed are heal, frozen, capture and off")),
        }
    }
}

/// What happens to a step whose control has another caption or role.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Relabels {
    /// The control is used, and the test fails unless the step has its recorded effect.
    #[default]
    Trial,
    /// The test fails, and names the proposal.
    Propose,
}

/// What happens to a test whose absence check passed while its element was there under another selector.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StaleChecks {
    /// The check is reported and queued. It fails only in a test that heals something.
    #[default]
    Report,
    /// The check fails in every test.
    Fail,
}

/// Every option. None is required.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Config {
    /// Lets an editor find this schema; otherwise unused.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// What a test run does. `SELF_HEAL` in the environment overrides it.
    pub mode: Mode,
    /// The folder of fingerprints and verdicts.
    pub registry_path: PathBuf,
    /// The folder of audit logs.
    pub audit_log_path: PathBuf,
    /// The folder of cases for offline repair.
    pub queue_path: PathBuf,
    /// The lowest scores of `HIGH` and `MID`.
    pub thresholds: Thresholds,
    /// The matcher's weights, as calibration prints them.
    pub weights: Weights,
    /// How long a selector may miss before the resolver gets its first try.
    pub primary_selector_timeout_ms: u32,
    /// How many distinct locators one test may try to heal, refusals included.
    pub heal_budget: u32,
    /// What happens to a step whose control has another caption or role.
    pub relabels: Relabels,
    /// What happens to an absence check that passes only because its locator is stale.
    pub stale_checks: StaleChecks,
    /// The attributes that hold test ids.
    pub test_id_attributes: Vec<String>,
    /// Selectors, anchor names and `/patterns/` that are never recorded or healed.
    pub ignore: Vec<Ignore>,
    /// What to mask in every store, report and prompt.
    pub redact: Redact,
    /// Overlays to close when they block an action.
    pub dismiss: Vec<Dismissal>,
    /// Whether to take screenshots, for the perceptual hash and the report.
    pub enable_screenshots: bool,
    /// Whether boxes and pictures count as evidence.
    pub enable_tier4_visual: bool,
    /// The models that offline repair asks.
    pub models: Models,
    /// How offline repair re-runs a test.
    pub replay: Replay,
    /// The limits that `report --check` enforces.
    pub failure_budget: FailureBudget,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            schema: None,
            mode: Mode::default(),
            registry_path: ".self-heal/registry".into(),
            audit_log_path: ".self-heal/audit".into(),
            queue_path: ".self-heal/queue".into(),
            thresholds: Thresholds::default(),
            weights: Weights::default(),
            primary_selector_timeout_ms: 1000,
            heal_budget: 5,
            relabels: Relabels::default(),
            stale_checks: StaleChecks::default(),
            test_id_attributes: ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"]
                .map(String::from)
                .into(),
            ignore: Vec::new(),
            redact: Redact::default(),
            dismiss: Vec::new(),
            enable_screenshots: false,
            enable_tier4_visual: true,
            models: Models::default(),
            replay: Replay::default(),
            failure_budget: FailureBudget::default(),
        }
    }
}

impl From<&Config> for Settings {
    fn from(config: &Config) -> Self {
        Self {
            thresholds: config.thresholds,
            weights: config.weights.clone(),
            visual: config.enable_tier4_visual,
        }
    }
}
