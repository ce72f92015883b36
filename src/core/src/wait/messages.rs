//! What the state machine is told, and what it answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is known about a call before it is made.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct CallFacts {
    /// Whether it acts on its element. Otherwise it is a check.
    pub is_step: bool,
    /// Whether it enters text, which must not get into a snapshot.
    pub types: bool,
    /// How long it waits for its element: 0 for ever, and none if it does not wait.
    pub timeout: Option<u32>,
    /// The time until the test's limit, if it has one.
    pub test_time_left: Option<u32>,
    /// Whether it can be withdrawn while it waits.
    pub withdrawable: bool,
    /// Whether the runner tells which element it found, before it acts.
    pub announces: bool,
    /// Whether it cannot be made before its element is known to be there.
    pub needs_element: bool,
    /// Whether a green run has still to record its element or its effect.
    pub is_new: bool,
    /// Whether the locator has healed earlier in this run.
    pub has_healed: bool,
    /// How long a selector may miss before a sure step heals.
    pub grace: u32,
    /// Whether a heal is only logged, as in `capture` mode.
    pub logs_only: bool,
}

/// How things stand, as far as that is known without a look at the page.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Moment {
    /// The time since the look-up began, in ms.
    pub at: u32,
    /// Whether a miss on this page is refused whatever the page shows.
    pub is_refused: bool,
    /// The age of the youngest pending request that the last step may have caused.
    pub request_age: Option<u32>,
    /// Whether the page is on its way to another document.
    pub is_navigating: bool,
}

/// How the test's call ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// It went well.
    Succeeded,
    /// It failed on an element, or for a reason that is not its locator's.
    Failed,
    /// It failed, or was withdrawn, and had never found an element.
    Missed,
    /// It gave an empty list.
    Empty,
    /// It failed without acting, surely or perhaps because its locator matches several elements.
    Several,
    /// It was withdrawn just after it found an element, and has surely not acted.
    Interrupted,
    /// It was withdrawn just after it found an element, and may have acted.
    Crossed,
}

/// What the test's own selector finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Own {
    /// What the call needs.
    There,
    /// An element that the call cannot use until it shows.
    Hidden,
    /// Several elements, where the call takes one.
    Several,
    /// Nothing.
    Missing,
    /// The page did not say: it navigated or closed, or the selector is invalid.
    Unknown,
}

/// How far a healed chain can be trusted, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Assurance {
    /// It is flagged or on trial.
    Doubtful,
    /// It is `HIGH`.
    Sure,
    /// This test uses it already, or another has passed with it in this run.
    Proven,
}

/// A chain that finds the recorded element now, and that the policy allows.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Offer {
    /// The chain, in any form that is equal for equal chains.
    pub chain: String,
    /// The assurance of each link that was healed.
    pub links: Vec<Assurance>,
}

/// What one look at the page showed.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    /// What the test's own selector finds.
    pub own: Own,
    /// The same in two surveys only if the page did not change between them.
    #[serde(default)]
    pub revision: String,
    /// What could stand in.
    #[serde(default)]
    pub offer: Option<Offer>,
}

/// Something that happened to a look-up.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Event {
    /// The test made its call.
    Started,
    /// The time of the latest [`Command::WaitUntil`] has come, or the page changed before it.
    Woke,
    /// The runner said that the call has found an element.
    Found,
    /// Another call is running too, so what the runner says may be about either.
    Overlapped,
    /// A [`Command::Look`] was carried out.
    Looked { survey: Survey },
    /// A [`Command::Call`] came to its end.
    Ended { ending: Ending },
    /// The test ended or aborted the call.
    Cancelled,
}

/// What a look-up came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Conclusion {
    /// The test's own selector found something.
    Hit,
    /// It found something, and our withdrawal crossed that. The test goes on as if the call had succeeded.
    Crossed,
    /// The call was made with the offered chain.
    Healed,
    /// It would have been, if heals were not only logged.
    WouldHeal,
    /// Nothing stood in.
    Missed,
    /// It says nothing about the locator.
    Unknown,
}

/// What the adapter is to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Command {
    /// Make the call, with the chain of the latest offer if `healed`. With no `timeout` it keeps its own.
    /// `is_missing` says that the latest look found no element for it.
    Call { healed: bool, timeout: Option<u32>, withdrawable: bool, is_missing: bool },
    /// Withdraw the waiting call.
    Withdraw,
    /// Survey the page. Without `judge` only earlier heals are offered. At the `last` try a container may be
    /// left out.
    Look { judge: bool, last: bool },
    /// Wake the machine at this time, in place of any earlier wish, or as soon as the own selector is in
    /// the state `or_when`.
    WaitUntil { at: u32, or_when: Option<Awaited> },
    /// Give the test the result of the latest call.
    Finish { conclusion: Conclusion },
}

/// A state of the own selector that ends a pause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Awaited {
    /// It matches something.
    Attached,
    /// Its first match shows.
    Visible,
}
