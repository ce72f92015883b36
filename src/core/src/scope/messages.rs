//! What the adapters tell a scope, and what it answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::Mode;
use crate::locator::StandIn;
use crate::look_up::{LookUp, SourcePlace};
use crate::overlay::Dismissal;
use crate::store::{CaseId, Cue, EntryKey, Rerun, TestRef};
use crate::verdict::{NodeId, Verdict};
use crate::wait::{Assurance, Limits};

/// Names one use of a locator within its scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct UseId(pub u32);

/// A test that starts. Its paths may be absolute.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TestStart {
    /// The test.
    pub test: TestRef,
    /// How to run it again.
    #[serde(default)]
    pub rerun: Rerun,
    /// Set in a replay, which goes on past proposals.
    #[serde(default)]
    pub replay: Option<ReplayContext>,
}

/// The replay that a test runs in.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplayContext {
    /// Whether it may act on a proposed control that is destructive.
    pub may_destroy: bool,
    /// The folder that its processes share.
    pub notes: std::path::PathBuf,
}

/// The options that the adapters act on.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields repeat those of `Config` and `TestStart`")]
pub struct ScopeOptions {
    pub root: String,
    pub test: TestRef,
    pub mode: Mode,
    pub primary_selector_timeout_ms: u32,
    pub test_id_attributes: Vec<String>,
    pub redact_selectors: Vec<String>,
    pub dismiss: Vec<Dismissal>,
    pub enable_screenshots: bool,
    pub limits: Limits,
}

/// One use of a locator, as the test makes it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Ask {
    /// What the test wants.
    pub look_up: LookUp,
    /// The call that uses the locator.
    pub used_at: Option<SourcePlace>,
    /// A title to file it under in place of the test's, for set-up that several tests share.
    pub filed_as: Option<String>,
    /// Whether it is an absence check or a probe, which passes when it finds nothing.
    pub passive: bool,
    /// Whether the call itself acts on the element, and does not hand it to the test.
    pub acts_itself: bool,
    /// Whether the call takes the first of several matches, where a strict one fails.
    #[serde(default)]
    pub takes_first: bool,
}

/// What green runs know about a use.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recollection {
    /// Names the recording. Uses of one element through one locator share it.
    pub case_id: CaseId,
    /// The page's path and hash route.
    pub page: String,
    /// Whether there is a recording.
    pub recorded: bool,
    /// Whether a miss is refused whatever the page shows.
    pub is_refused: bool,
    /// Whether the recorded element takes a password or a one-time code.
    pub is_secret: bool,
    /// Whether a test has passed with a heal of this locator in this run.
    pub has_healed: bool,
    /// Whether a green run has still to record the element.
    pub wants_element: bool,
    /// Whether a green run has still to record what the step does.
    pub wants_effect: bool,
    /// Whether an effect is recorded that could vouch for the step.
    pub has_effect: bool,
    /// When the test's absence checks need a snapshot at this use.
    pub page_wish: Option<PageWish>,
}

/// When a snapshot is wanted.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum PageWish {
    /// In any case.
    Always,
    /// If the probe has found something.
    IfFound,
    /// If the page shows this text.
    IfShows { text: String },
    /// Unless all these cues are there.
    Unless { cues: Vec<Cue> },
}

/// How a healed step stands against its recorded effect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum EffectRuling {
    /// The effect has followed.
    Followed,
    /// It may still follow.
    Pending,
    /// The test must fail, with this message.
    Failed { message: String },
}

/// An entry of the registry, in brief. With these, a page knows which raw look-ups need a snapshot.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct KnownEntry {
    /// What it is filed under.
    pub key: EntryKey,
    /// The digest of each recording's [`Glimpse::line`].
    pub digests: Vec<String>,
}

/// A quick look at what a locator's own selector found.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Glimpse {
    /// Names the DOM node, for as long as its document lives.
    pub element: String,
    /// The element in a line.
    pub line: String,
}

/// What a locator's own selector found, in terms of the snapshot.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    /// The element, or all of a list.
    pub nodes: Vec<NodeId>,
    /// Whether the first is visible now. Hovering can change that while the DOM stays the same.
    pub visible: bool,
    /// The call that made the link which finds it.
    pub written_at: Option<SourcePlace>,
}

/// An element of the snapshot that the test has reached before.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Reached {
    /// Its name in a [`Glimpse`].
    pub element: String,
    /// Its place in the snapshot.
    pub node: NodeId,
}

/// How a use missed, in terms of the snapshot.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Miss {
    /// The index of the first link that is to be replaced.
    pub broken_link: usize,
    /// The call that made that link.
    pub written_at: Option<SourcePlace>,
    /// The call that made the link after it.
    pub next_written_at: Option<SourcePlace>,
    /// Whether that link still finds elements, which a filter or a position after it then drops.
    pub narrowed: bool,
    /// The one element that the links before it find.
    pub within: Option<NodeId>,
    /// What the locator matches, when that is several elements and one is wanted.
    pub several: Vec<NodeId>,
    /// The elements that the test has reached before.
    pub reached: Vec<Reached>,
}

/// The decision on a miss.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    /// What the resolver and the policy say.
    pub verdict: Verdict,
    /// Stand-ins for the broken link, best first, still to be tried in the browser.
    pub stand_ins: Vec<StandIn>,
    /// How far they can be trusted, if the test may go on with them.
    pub assurance: Option<Assurance>,
    /// Whether the step must then have its recorded effect.
    pub is_held: bool,
    /// Whether a container counts only if the rest of the locator finds something in it.
    pub must_hold_the_rest: bool,
    /// Whether only a stand-in's first match counts, as only the old link's did.
    pub takes_first: bool,
}

/// How a use ended.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Closing {
    /// Its own selector found something.
    Hit {
        /// Whether the action, read or assertion then went well.
        succeeded: bool,
    },
    /// The first stand-in of its last judgement is used.
    Healed {
        /// The DOM node that it finds.
        element: String,
    },
    /// An earlier heal stands in.
    Reused {
        /// The call that made this use's copy of the broken link.
        written_at: Option<SourcePlace>,
    },
    /// It found nothing, and nothing stood in.
    Missed,
    /// A raw look-up in the page found nothing, which matters only if the test fails.
    RawMissed,
    /// It says nothing about the locator: the test did not get that far, or we could not look.
    Skipped,
}

/// What this process has seen so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Counts {
    /// Look-ups that hit by their own selector.
    pub hits: u32,
    /// Heals, flagged ones included.
    pub healed: u32,
    /// Heals that a person should look at.
    pub flagged: u32,
    /// Refusals.
    pub refused: u32,
}
