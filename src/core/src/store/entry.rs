//! What the registry knows about one locator.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CaseId;
use crate::digest::digest;
use crate::effect::Effect;
use crate::fingerprint::Fingerprint;
use crate::locator::Link;
use crate::tab::RecordedTab;

/// What a recording is filed under, within its test file.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct EntryKey {
    /// The test's full title.
    pub test: String,
    /// The runner's project, such as a browser or a viewport.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub project: String,
    /// The anchor's name. An anchor keeps its entry when its selector changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<String>,
    /// The whole chain, with placeholders for typed values and generated ids. Empty for an anchor.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub locator: String,
    /// Whether the test wanted every match.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub list: bool,
    /// The page's path and hash route.
    pub page: String,
    /// Whether the locator is only checked for absence, or probed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passive: bool,
}

impl EntryKey {
    /// The anchor's name, or else the locator.
    pub fn name(&self) -> &str {
        self.anchor.as_deref().unwrap_or(&self.locator)
    }

    /// Whether both differ at most in their test and page.
    pub fn has_locator_of(&self, other: &Self) -> bool {
        (&self.locator, &self.anchor, &self.project, self.list, self.passive)
            == (&other.locator, &other.anchor, &other.project, other.list, other.passive)
    }
}

/// The kinds of thing that a green run can record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    /// An element, or a list of them.
    Fingerprint(Box<Fingerprint>),
    /// A tab or a window.
    Tab(Box<RecordedTab>),
}

/// A sign in the page that a locator still finds its element.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cue {
    /// CSS that matches the element.
    pub selector: String,
    /// A text inside it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

/// Where green runs saw the element of an absence check or a probe.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Witness {
    /// Names the locator of the look-up at which it showed.
    pub at: String,
    /// While this is there at that look-up, no snapshot is needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cue: Option<Cue>,
    /// A text of it. A page that does not show this does not hold the element.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub telltale: Option<String>,
    /// Whether it still showed after the check, as an item does that is only no longer selected.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stays: bool,
    /// Whether the probe itself found it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub found: bool,
}

/// One thing that a locator found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recorded {
    /// A digest of a quick look at it. While that stays the same, green runs need no snapshot.
    #[serde(rename = "glance")]
    pub digest: String,
    /// The digest that it had before, if that has changed with the data or the wording.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub former: Option<String>,
    /// Whether a state that changed between two green runs is taken to vary until a third shows it again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// Names the recording through which the test first reached this very element, if another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_as: Option<String>,
    /// A digest of the generated ids that the locator named, if it named any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<String>,
    /// For an absence check or a probe: where it was seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    /// What it looked like.
    #[serde(flatten)]
    pub subject: Subject,
}

impl Recorded {
    /// A recording that is linked to no other.
    pub fn of(digest: String, subject: Subject) -> Self {
        Self { digest, former: None, provisional: false, same_as: None, ids: None, witness: None, subject }
    }

    /// Whether both are of one element in one state, whichever tests saw it.
    pub fn says_the_same(&self, other: &Self) -> bool {
        (&self.ids, &self.subject) == (&other.ids, &other.subject)
    }

    /// The fingerprint, when an element or a list was recorded.
    pub fn fingerprint(&self) -> Option<&Fingerprint> {
        match &self.subject {
            Subject::Fingerprint(fingerprint) => Some(fingerprint),
            Subject::Tab(_) => None,
        }
    }

    /// A few words that tell a person what was recorded.
    pub fn description(&self) -> String {
        match &self.subject {
            Subject::Fingerprint(fingerprint) => fingerprint.description(),
            Subject::Tab(tab) => tab.identity.description(),
        }
    }

    /// The tab, when one was recorded.
    pub fn tab(&self) -> Option<&RecordedTab> {
        match &self.subject {
            Subject::Tab(tab) => Some(tab),
            Subject::Fingerprint(_) => None,
        }
    }
}

/// Which use of a locator this is, in a run or in an entry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// Its call site's place among those that use the locator on this page.
    pub site: usize,
    /// How often this call site used it before.
    pub visit: usize,
}

/// Everything that one locator found in one test, on one page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    /// What it is filed under.
    #[serde(flatten)]
    pub key: EntryKey,
    /// Whether `test` names a hook or a fixture that several tests share.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hook: bool,
    /// The last day of a deprecated anchor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Date>,
    /// For each call site and each visit of it, an index into `found`, or null where a passing test
    /// found nothing. The last visit stands for all later ones. A site without visits has no recording.
    pub sites: Vec<Vec<Option<usize>>>,
    /// For each call site, a digest of the call as it is written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
    /// The distinct things that it found.
    pub found: Vec<Recorded>,
    /// What the step did, by call site and visit as in `sites`, or null where that is unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Vec<Option<Effect>>>,
    /// The call sites that only wait for the element, which the test's next step then uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<usize>,
}

impl Entry {
    /// Names this very content, so that a log can say when it was recorded.
    pub fn digest(&self) -> String {
        digest(&[&serde_json::to_string(self).expect("entries have only string keys")], 12)
    }

    /// The name of a site's call, or empty if that is unknown.
    pub fn call_at(&self, site: usize) -> &str {
        self.calls.get(site).map_or("", String::as_str)
    }

    /// The index of what `step` found on green runs. `None` means that the look-up is optional there.
    pub fn index_at(&self, step: Step) -> Option<usize> {
        let visits = self.sites.get(step.site)?;
        visits.get(step.visit).or(visits.last()).copied()?.filter(|&index| index < self.found.len())
    }

    /// What `step` did on green runs.
    pub fn effect_at(&self, step: Step) -> Option<&Effect> {
        let visits = self.effects.get(step.site)?;
        visits.get(step.visit).or(visits.last())?.as_ref()
    }

    /// Whether some call site of the locator missed in a passing test and never hit.
    pub fn has_optional_site(&self) -> bool {
        !self.key.passive
            && self.sites.iter().any(|visits| !visits.is_empty() && visits.iter().all(Option::is_none))
    }
}

/// A person's verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Review {
    /// The candidate is the right element.
    Accepted,
    /// It is not: never heal to it or propose it again.
    Rejected,
}

/// A person's verdict on one candidate of one case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    /// The case.
    pub case_id: CaseId,
    /// The locator that it is about.
    pub key: EntryKey,
    /// The verdict.
    pub review: Review,
    /// Selectors for the candidate. An element that any of them names is that candidate.
    pub selectors: Vec<Link>,
    /// The question that it answers, if the candidate was a proposal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// When it was given.
    pub marked_at: Timestamp,
}

impl Mark {
    /// Whether both marks judge the same candidate of the same case.
    pub fn same_subject(&self, other: &Self) -> bool {
        self.case_id == other.case_id && self.selectors.first() == other.selectors.first()
    }
}
