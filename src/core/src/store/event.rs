//! The lines of the audit log.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CaseId, EntryKey, SCHEMA_VERSION};
use crate::look_up::{Action, LookUp, SourcePlace};
use crate::verdict::{Band, Bounds, Evidence, Proposal, Reason, Ruling, Score, Tier, Verdict};

/// Which test something happened in.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct TestRef {
    /// Its file, from the project's root.
    pub file: String,
    /// Its full title.
    pub title: String,
    /// The line on which it is declared, where the runner says so.
    #[serde(default)]
    pub line: Option<u32>,
    /// The runner's project.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub project: String,
}

/// What happened to a look-up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum EventKind {
    /// The test went on with another selector.
    Healed,
    /// It would have, but the mode is `capture`.
    WouldHeal,
    /// The test failed as it would without us, and an edit waits for a person.
    Proposed,
    /// The resolver or the policy refused.
    Refused,
    /// It had never hit, and the test passed without it.
    Optional,
    /// The test failed, and the selector had matched another element than the recorded one.
    Misdirected,
    /// The test failed after a raw look-up in the page had missed.
    RawMiss,
    /// An absence check or a probe can no longer find its element, which has another selector now.
    StaleCheck,
    /// An overlay that blocked it was closed.
    Dismissed,
}

/// The second-best candidate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunnerUp {
    /// Which element it is.
    pub description: String,
    /// Its score.
    pub score: Score,
}

/// One heal or refusal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEvent {
    /// The version of this format.
    pub schema_version: u32,
    /// Unique among all events.
    pub event_id: String,
    /// When it happened.
    pub timestamp: Timestamp,
    /// Shared by the workers of one test run.
    pub run_id: String,
    /// The same for every run in which this look-up of this test breaks.
    pub case_id: CaseId,
    /// What happened.
    pub kind: EventKind,
    /// The test.
    pub test_ref: TestRef,
    /// The npm package that holds the test.
    pub package: String,
    /// The page's path and hash route.
    pub page: String,
    /// The explicit anchor's name.
    pub anchor_name: Option<String>,
    /// What the test wanted to do.
    pub action: Action,
    /// The locator that missed.
    pub original_selector: String,
    /// Where its broken part is written.
    pub written_at: Option<SourcePlace>,
    /// The locator that stood in for it, or would have.
    pub resolved_selector: Option<String>,
    /// The edit that waits for a person, for a proposal or a heal on trial.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<Proposal>,
    /// The highest tier that singled out the winner.
    pub tier_used: Tier,
    /// The best candidate's score.
    pub score: Score,
    /// The band after the policy gate.
    pub band: Band,
    /// Why it was not healed.
    pub reason: Option<Reason>,
    /// The decision in one sentence.
    pub explanation: String,
    /// Which element the best candidate is.
    pub candidate: Option<String>,
    /// Its box.
    pub bounds: Option<Bounds>,
    /// What speaks for it.
    pub evidence_for: Vec<Evidence>,
    /// What speaks against it.
    pub evidence_against: Vec<Evidence>,
    /// The second-best candidate.
    pub runner_up: Option<RunnerUp>,
    /// The rules that demoted the match.
    pub demoted_by: Vec<Ruling>,
    /// Whether a person should look at the heal.
    pub flag_for_review: bool,
    /// Whether a case went to the queue.
    pub queued_offline: bool,
}

impl AuditEvent {
    /// What a verdict on a redacted look-up says, as of now. The caller adds the test, the run and the source.
    pub(crate) fn of_verdict(
        case_id: CaseId,
        kind: EventKind,
        key: &EntryKey,
        look_up: &LookUp,
        verdict: &Verdict,
    ) -> Self {
        let best = verdict.candidates.first();
        let evidence = best.into_iter().flat_map(|best| best.evidence.iter().cloned());
        let (evidence_for, evidence_against) = evidence.partition(|evidence| evidence.weight >= 0.0);
        Self {
            schema_version: SCHEMA_VERSION,
            event_id: String::new(),
            timestamp: Timestamp::now(),
            run_id: String::new(),
            case_id,
            kind,
            test_ref: TestRef::default(),
            package: String::new(),
            page: key.page.clone(),
            anchor_name: look_up.anchor_name.clone(),
            action: look_up.action,
            original_selector: look_up.chain.to_string(),
            written_at: None,
            resolved_selector: None,
            proposal: None,
            tier_used: if verdict.band.heals() { verdict.tier } else { Tier::Failed },
            score: verdict.score,
            band: verdict.band,
            reason: verdict.reason,
            explanation: verdict.explanation.clone(),
            candidate: best.map(|best| best.description.clone()),
            bounds: best.and_then(|best| best.bounds),
            evidence_for,
            evidence_against,
            runner_up: (verdict.candidates.get(1))
                .map(|it| RunnerUp { description: it.description.clone(), score: it.score }),
            demoted_by: verdict.rulings.clone(),
            flag_for_review: verdict.band == Band::Mid && kind == EventKind::Healed,
            queued_offline: false,
        }
    }
}

/// A recording that gave way to one that it does not match.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Replacement {
    /// The locator.
    pub key: EntryKey,
    /// What it used to find.
    pub before: String,
    /// What it finds now.
    pub after: String,
}

/// One run of one test. Plain hits are counted here, not logged one by one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    /// The version of this format.
    pub schema_version: u32,
    /// When the test ended.
    pub timestamp: Timestamp,
    /// Shared by the workers of one test run.
    pub run_id: String,
    /// The test.
    pub test_ref: TestRef,
    /// Whether it passed.
    pub passed: bool,
    /// How many look-ups hit by their own selector.
    pub hits: u32,
    /// The digests of the registry entries that it added or changed. `merge` dates entries by them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recorded: Vec<String>,
    /// The recordings that it replaced.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Replacement>,
}
