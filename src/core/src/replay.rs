//! What the command and a test process tell each other while a repair is being proven.
//!
//! The command writes a [`ReplayPlan`]. The test process asks an [`Inquiry`] before it acts on a
//! candidate, and appends [`ReplayNote`]s. None of this outlives the replay.

use std::collections::BTreeSet;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::locator::{Chain, Link, StandIn};
use crate::look_up::SourcePlace;
use crate::store::{CaseId, TestRef};
use crate::verdict::NodeId;

/// The file that `SELF_HEAL_REPLAY` names.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReplayPlan {
    /// The executable whose `judge` command answers an [`Inquiry`].
    pub judge: PathBuf,
    /// The folder in which to run it.
    pub cwd: PathBuf,
    /// The project's root, from which the paths of tests and places start.
    pub root: PathBuf,
    /// The folder for notes, one file of JSON lines for each process.
    pub notes: PathBuf,
    /// The files of the tests to run. A runner's config may name more.
    pub files: BTreeSet<String>,
    /// The links to watch and replace.
    pub swaps: Vec<Swap>,
}

/// A broken link, and what to try in its place.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Swap {
    /// Names the swap in notes.
    pub id: CaseId,
    /// The broken link.
    pub old: Link,
    /// The links after it. A candidate that replaces some of them is only for look-ups that have the same.
    pub following: Vec<Link>,
    /// Where it is known to be written. In the tests of `cases` it is followed to other places too.
    pub places: Vec<SourcePlace>,
    /// Best first. With none, the replay only shows whether the old link works again.
    pub candidates: Vec<StandIn>,
    /// Selectors for elements that a person has rejected.
    pub rejected: Vec<Link>,
    /// The look-ups that broke.
    pub cases: Vec<SwapCase>,
    /// How far the candidates are trusted.
    pub trust: Trust,
    /// The tests in which actions through this link are left out.
    pub skip_in: Vec<TestRef>,
    /// Whether an earlier replay has waited for the link in vain, so that this one need not.
    pub is_waited_out: bool,
}

/// One look-up that a candidate must satisfy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SwapCase {
    /// The case in the queue.
    pub id: CaseId,
    /// Its test.
    pub test: TestRef,
    /// How many links, from the broken one on, lead to the recorded element.
    pub span: usize,
    /// Whether it was made in a hook or fixture, which runs with whichever test of the file comes first.
    pub shared: bool,
    /// Whether the test must fail unless the step has its recorded effect.
    pub held: bool,
    /// The whole locator, if the look-up is an absence check that has gone stale.
    pub absent: Option<Chain>,
}

/// Who picked a candidate, and so which checks it must pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Trust {
    /// The resolver. A destructive proposal is not acted on.
    Resolver,
    /// The resolver, and the user allows destructive proposals.
    ResolverAllowedToDestroy,
    /// A model, or a guess of the resolver below its thresholds. A destructive pick is not acted on.
    Model,
    /// The same, and the user allows destructive picks.
    ModelAllowedToDestroy,
}

impl Trust {
    /// Whether no score speaks for the candidates.
    pub fn is_of_a_model(self) -> bool {
        matches!(self, Self::Model | Self::ModelAllowedToDestroy)
    }

    /// Whether `--allow-destructive` was given.
    pub fn may_destroy(self) -> bool {
        matches!(self, Self::ResolverAllowedToDestroy | Self::ModelAllowedToDestroy)
    }
}

/// The page just before a look-up, for the policy to judge.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Inquiry {
    /// The case whose element is wanted.
    pub case: CaseId,
    /// How far the candidates are trusted.
    pub trust: Trust,
    /// The redacted snapshot.
    pub snapshot: String,
    /// What the links before the broken one find.
    pub within: Vec<NodeId>,
    /// What the old locator finds.
    pub old: Vec<NodeId>,
    /// What each candidate finds.
    pub candidates: Vec<Vec<NodeId>>,
    /// What the rejected selectors find.
    pub rejected: Vec<NodeId>,
}

/// Why a candidate cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", content = "detail", rename_all = "camelCase")]
pub enum Flaw {
    /// It finds nothing.
    Absent,
    /// It finds something else, or the policy refuses what it finds.
    Wrong(String),
    /// Acting on it might not be undone, and nobody asked for that.
    Destructive,
}

/// A change to an element that a person must call meant before its edit is written.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ElementChange {
    /// What the person is asked.
    pub question: String,
    /// The recorded element, in a few words.
    pub before: String,
    /// Today's.
    pub after: String,
    /// The captions and names that it no longer has, for a search of the app's history.
    pub lost: Vec<String>,
    /// Those that are new.
    pub gained: Vec<String>,
}

/// The answer to an [`Inquiry`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Finding {
    /// The old locator finds the recorded element.
    OldIsIt,
    /// The old locator finds something, so this is another step of the test.
    OldFindsAnother,
    /// The old locator is still broken.
    Broken {
        /// For each candidate, what is wrong with it.
        flaws: Vec<Option<Flaw>>,
        /// What speaks for the first sound one.
        evidence: Vec<String>,
        /// Whether the resolver would heal or propose on this page, with a selector of its own.
        heals: bool,
        /// Set if the edit must wait for a person.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        change: Option<Box<ElementChange>>,
    },
}

/// One line of a replay's notes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReplayNote {
    /// The test that was running.
    pub test: TestRef,
    /// What happened.
    pub event: ReplayEvent,
}

/// Something that happened in a replayed test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum ReplayEvent {
    /// The test began.
    Started,
    /// It ended. It was `aided` if healing had anything to log, so that it proves no edit.
    Ended { passed: bool, aided: bool, error: Option<String> },
    /// A look-up went through the old link of `swap`, written at `place`, which the `callers` led to.
    Seen { swap: CaseId, place: Option<SourcePlace>, callers: Vec<SourcePlace>, sighting: Sighting },
}

/// What became of a look-up that went through a broken link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Sighting {
    /// It began to wait for its element.
    Waiting,
    /// The old link found something, which is the element of `case` if that is given. `differing`
    /// is the candidate that the test was trying, unless that found the very same.
    Works { case: Option<CaseId>, differing: Option<usize> },
    /// The candidates were judged for `case`.
    Judged {
        case: CaseId,
        flaws: Vec<Option<Flaw>>,
        evidence: Vec<String>,
        heals: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        change: Option<Box<ElementChange>>,
    },
    /// The test went on with a candidate. An absence check is `passive`.
    Swapped { candidate: usize, passive: bool },
    /// The step that went on with a candidate had its recorded effect.
    HadEffect,
    /// The action was left out.
    Skipped,
}
