//! What doctor found and did, as `--json` prints it.

use serde::Serialize;

use super::diagnosis::{Class, Diagnosis};
use super::fix::Fix;

/// Who proposed a fix that no model did.
pub const RULE: &str = "rule";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    Healed,
    Failed,
    DryRun,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AttemptResult {
    /// It would be applied with `--apply`.
    Planned,
    /// It did not pass the checks, and nothing was run.
    Refused,
    /// It was started, and failed.
    NotApplied,
    /// The errors that it was meant for are still there.
    NoEffect,
    /// Errors of the environment went away.
    Helped,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    /// `None` for an answer that is no fix from the list.
    pub fix: Option<Fix>,
    pub summary: String,
    /// `rule`, or a model's id.
    pub proposed_by: String,
    pub rationale: Option<String>,
    pub result: AttemptResult,
    pub detail: String,
    /// What to change so that the fix is not needed again.
    pub make_permanent: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub command: String,
    /// The gravest kind of failure in any of the runs.
    pub classification: Class,
    pub outcome: Outcome,
    /// That of the last run.
    pub exit_status: i32,
    /// Those of the first run.
    pub failures: Vec<Diagnosis>,
    pub attempts: Vec<Attempt>,
    /// The failures of the last run.
    pub remaining: Vec<Diagnosis>,
    /// Why doctor did no more, and what the user can do.
    pub notes: Vec<String>,
    pub cost_usd: f64,
    /// From the project's root.
    pub report: Option<String>,
}

impl Attempt {
    /// The attempt in one sentence, with what an installer printed on further lines.
    pub fn sentence(&self) -> String {
        let result = match self.result {
            AttemptResult::Planned => "planned",
            AttemptResult::Refused => "refused",
            AttemptResult::NotApplied => "could not be applied",
            AttemptResult::NoEffect => "no effect",
            AttemptResult::Helped => "helped",
        };
        format!("{} (by {}): {result}; {}", self.summary, self.proposed_by, self.detail)
    }
}
