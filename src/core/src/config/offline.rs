//! The options that only the command reads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A model and its price.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Model {
    /// Its id in the Anthropic API.
    pub id: String,
    /// US dollars per million input tokens.
    pub input_usd_per_million: f64,
    /// US dollars per million output tokens.
    pub output_usd_per_million: f64,
}

/// The models behind `--model`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Models {
    /// For small changes.
    pub haiku: Model,
    /// For structural changes and retries.
    pub sonnet: Model,
    /// For one escalated case.
    pub opus: Model,
}

impl Default for Models {
    fn default() -> Self {
        let model = |id: &str, input_usd_per_million, output_usd_per_million| Model {
            id: id.into(),
            input_usd_per_million,
            output_usd_per_million,
        };
        Self {
            haiku: model("claude-haiku-5-5", 0.10, 0.50),
            sonnet: model("claude-sonnet-5-6", 2.0, 10.0),
            opus: model("claude-opus-5-6", 4.0, 20.0),
        }
    }
}

/// How offline repair re-runs a test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Replay {
    /// A program and its arguments, in place of the command that the case remembers.
    pub command: Vec<String>,
    /// How long a replay may go on without any test ending.
    pub timeout_ms: u64,
}

impl Default for Replay {
    fn default() -> Self {
        Self { command: Vec::new(), timeout_ms: 600_000 }
    }
}

/// The limits that `report --check` enforces.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct FailureBudget {
    /// The most flagged heals in seven days.
    pub flagged_per_week: u32,
    /// The most model-proposed repairs in seven days.
    pub model_proposed_per_week: u32,
    /// The most days that a heal may stay unrepaired.
    pub unrepaired_days: u32,
}

impl Default for FailureBudget {
    fn default() -> Self {
        Self { flagged_per_week: 10, model_proposed_per_week: 5, unrepaired_days: 14 }
    }
}
