//! A broken locator, with all that offline repair needs.

use std::path::Path;

use jiff::Timestamp;
use regex::regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AuditEvent, EntryKey, EventKind, Mark, Review, TestRef};
use crate::digest::digest;
use crate::fingerprint::Fingerprint;
use crate::locator::StandIn;
use crate::look_up::{LookUp, SourcePlace};
use crate::verdict::{Proposal, Verdict};

/// Names one look-up of one test, the same on every run and machine.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct CaseId(pub String);

impl CaseId {
    /// The id for the recording at `index` of the entry under `key`.
    pub fn of(test_file: &str, key: &EntryKey, index: usize) -> Self {
        let (anchor, rest) = (key.anchor.as_deref().unwrap_or_default(), format!("{}{index}", key.list));
        let rest = if key.passive { rest + " passive" } else { rest };
        Self(digest(&[test_file, &key.test, &key.project, anchor, &key.locator, &key.page, &rest], 12))
    }
}

impl std::fmt::Display for CaseId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0)
    }
}

/// What ran the test.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Runner {
    /// Playwright Test.
    Playwright,
    /// Jest.
    Jest,
    /// Mocha.
    Mocha,
    /// Datagrok's `grok test`.
    Grok,
    /// A Node program that calls `healing.test` itself.
    #[default]
    Script,
}

/// How to run a test again.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Rerun {
    /// The runner.
    pub runner: Runner,
    /// The folder that it ran in, from the project's root.
    pub cwd: String,
    /// The runner's config file, or the program of a `script`, from the project's root.
    pub entry: Option<String>,
    /// Further arguments that the run depends on.
    pub args: Vec<String>,
    /// The titles of the test's groups, then its own.
    pub title_path: Vec<String>,
    /// The run's `NODE_OPTIONS`, with `‹root›` for the project's root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_options: Option<String>,
}

const ROOT: &str = "‹root›";

impl Rerun {
    /// Keeps a run's `NODE_OPTIONS` in a form that holds in any checkout. A debugger's flags stay behind.
    pub fn with_node_options(self, options: &str, root: &Path) -> Self {
        let options = regex!(r"(^|\s)--inspect\S*").replace_all(options, "");
        let options = options.trim().replace(&format!("{}/", root.display()), &format!("{ROOT}/"));
        Self { node_options: Some(options).filter(|it| !it.is_empty()), ..self }
    }

    /// The run's `NODE_OPTIONS` for the checkout at `root`.
    pub fn node_options_at(&self, root: &Path) -> String {
        self.node_options.as_deref().unwrap_or_default().replace(ROOT, &root.to_string_lossy())
    }
}

/// A check that the same locator finds nothing. Left stale, it could never fail.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AbsenceCheck {
    /// Where its copy of the broken link is written.
    pub written_at: Option<SourcePlace>,
    /// Where the check is made.
    pub used_at: Option<SourcePlace>,
}

/// How far repair has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CaseState {
    /// No repair has been tried.
    #[default]
    Open,
    /// A proven rewrite exists.
    Repaired,
    /// A proven rewrite waits for a person to accept it.
    Proposed,
    /// The selector works again.
    SelfResolved,
    /// It waits for a key, for money or for a batch.
    Deferred,
    /// The app or the API could not be reached.
    TransientError,
    /// The model's answer broke its schema.
    SchemaViolation,
    /// No candidate passed the checks.
    NoValidCandidate,
    /// The test failed with the candidate in place.
    ReplayFailed,
    /// The source could not be rewritten.
    RewriteFailed,
    /// Its snapshot or its test is gone.
    Expired,
}

impl std::fmt::Display for CaseState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::SelfResolved => f.pad("self-resolved"),
            _ => f.pad(&serde_json::json!(self).as_str().unwrap_or_default().replace('_', " ")),
        }
    }
}

/// One broken look-up of one test. All its text is redacted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    /// The version of this format.
    pub schema_version: u32,
    /// Its name.
    pub id: CaseId,
    /// What happened in the test run.
    pub kind: EventKind,
    /// How far repair has come. A test run that meets the case again reopens it.
    pub state: CaseState,
    /// When it first broke.
    pub first_seen: Timestamp,
    /// When it last broke.
    pub last_seen: Timestamp,
    /// The test.
    pub test_ref: TestRef,
    /// The npm package that holds the test.
    pub package: String,
    /// How to run the test again.
    pub rerun: Rerun,
    /// Its registry entry.
    pub key: EntryKey,
    /// The look-up. When a container or a frame broke, the chain ends with that.
    pub look_up: LookUp,
    /// The index of the chain's link that found nothing.
    pub broken_link: usize,
    /// The call that made that link.
    pub written_at: Option<SourcePlace>,
    /// Other calls through which the same test made the same link.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_written_at: Vec<SourcePlace>,
    /// The call that made the link after it, such as a filter on a page object's locator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_written_at: Option<SourcePlace>,
    /// The call that used the locator.
    pub used_at: Option<SourcePlace>,
    /// Absence checks in this test that go through the same link, on the same page.
    pub absence_checks: Vec<AbsenceCheck>,
    /// What the green run recorded.
    pub fingerprint: Fingerprint,
    /// What the resolver decided.
    pub verdict: Verdict,
    /// Stand-ins for the broken link, best first. Empty for a refusal.
    #[serde(rename = "proposals")]
    pub stand_ins: Vec<StandIn>,
    /// Whether green runs recorded what the step does. A replay of it then fails unless that follows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_effect: bool,
    /// The name of the page's snapshot in the queue.
    pub snapshot: String,
}

impl Case {
    /// The whole locator, with the best stand-in in place of the broken link.
    pub fn resolved_selector(&self) -> Option<String> {
        Some(self.stand_ins.first()?.applied_to(&self.look_up.chain, self.broken_link).to_string())
    }

    /// The edit that waits for a person, if the verdict asks for one.
    pub fn proposal(&self) -> Option<Proposal> {
        Some(Proposal { selector: self.resolved_selector()?, question: self.verdict.question.clone()? })
    }

    /// Its last sighting as the log told it, for when the log was not kept. It names no run.
    pub fn last_event(&self) -> AuditEvent {
        AuditEvent {
            timestamp: self.last_seen,
            test_ref: self.test_ref.clone(),
            package: self.package.clone(),
            written_at: self.written_at.clone().or_else(|| self.used_at.clone()),
            resolved_selector: self.resolved_selector(),
            proposal: self.proposal(),
            queued_offline: true,
            ..AuditEvent::of_verdict(self.id.clone(), self.kind, &self.key, &self.look_up, &self.verdict)
        }
    }

    /// A person's verdict on the resolver's candidate.
    pub fn mark(&self, review: Review) -> Mark {
        Mark {
            case_id: self.id.clone(),
            key: self.key.clone(),
            review,
            selectors: self.stand_ins.iter().map(|stand_in| stand_in.link.clone()).collect(),
            question: self.verdict.question.clone(),
            marked_at: Timestamp::now(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn node_options_move_to_another_checkout_without_the_debugger() {
        let kept = |options| Rerun::default().with_node_options(options, Path::new("/ci/shop"));
        let rerun =
            kept("--inspect-brk=9229 -r /ci/shop/.pnp.cjs --import file:///ci/shop/a.mjs -r /ci/shop2/b.js");
        assert_eq!(
            rerun.node_options_at(Path::new("/home/shop")),
            "-r /home/shop/.pnp.cjs --import file:///home/shop/a.mjs -r /ci/shop2/b.js"
        );
        assert_eq!(kept(" --inspect ").node_options, None);
    }
}
