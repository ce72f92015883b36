//! What `run` decided, in the stored form that `review`, `pr`, `mark` and `report` read.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use self_heal_core::locator::{Chain, Link, StandIn};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::replay::ElementChange;
use self_heal_core::store::{
    CaseId, CaseState, Entry, EntryKey, Loaded, Mark, Project, Review, StoreError, TestRef, read_versioned,
    write_atomically,
};
use serde::{Deserialize, Serialize};

use super::witness::Witness;
use crate::failure::Failure;
use crate::rewrite::Edit;

/// The end of one group of cases, whether or not it was repaired.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub schema_version: u32,
    /// The first of its cases.
    pub id: CaseId,
    pub state: CaseState,
    /// Why it ended so, in one sentence without a full stop.
    pub detail: String,
    pub decided_at: Timestamp,
    pub package: String,
    pub cases: Vec<Member>,
    /// The call in which the broken link is written.
    pub place: Option<SourcePlace>,
    pub old: String,
    /// The new link. In any state but `repaired` and `proposed` it is only a suggestion for a person.
    pub new: Option<String>,
    /// Every known selector for the new element, the chosen one first.
    pub selectors: Vec<Link>,
    /// The model that proposed it; `None` for the resolver.
    pub model: Option<String>,
    pub cost_usd: f64,
    pub evidence: Vec<String>,
    /// What else a reviewer should know.
    pub notes: Vec<String>,
    /// Absence checks that keep the old link, and so may never fail again.
    pub stale_checks: Vec<SourcePlace>,
    pub edits: Vec<Edit>,
    /// A digest of each edited file, as it was before.
    pub digests: BTreeMap<String, String>,
    /// When `run --write` or `review` made the edits.
    pub written_at: Option<Timestamp>,
    pub proof: Option<Proof>,
    /// A digest of the project's files when it was decided.
    pub stamp: String,
    /// Whether the run that decided it was cut short.
    pub interrupted: bool,
    /// What a deferred repair waits for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waits_for: Option<Need>,
    /// Set if the edit may be written only once a person has accepted it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<ElementChange>,
    /// What git says about that change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    /// What Claude makes of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opinion: Option<String>,
    /// What `review` did to the registry, by test file, so that it can be undone.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub refiled: BTreeMap<String, Refiled>,
}

/// What a later run must have to get further.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Need {
    /// A model's answer.
    Model,
    /// `--allow-destructive`.
    Permission,
    /// The repair of another locator of its test.
    OtherRepair,
}

/// The recordings of one test file that moved to a new selector.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Refiled {
    /// The entries that went or changed, as they were.
    pub before: Vec<Entry>,
    pub added: Vec<EntryKey>,
}

/// One case of a group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub id: CaseId,
    pub state: CaseState,
    pub test_ref: TestRef,
    pub key: EntryKey,
}

/// A candidate with which the tests passed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    /// The links that go, redacted as in registry keys.
    pub replaced: Chain,
    /// Where the second of them is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_written_at: Option<SourcePlace>,
    #[serde(rename = "proposal")]
    pub stand_in: StandIn,
    /// Where the replay put it.
    pub swapped: Vec<Swapped>,
    /// The tests whose recordings follow it.
    pub followers: Vec<TestRef>,
    /// Whether those tests also use the old link in places where it works.
    pub old_stays_in_use: bool,
    /// The tests that passed. The others got past it, and stopped at another locator.
    #[serde(default)]
    pub passed: Vec<TestRef>,
    #[serde(default)]
    pub voucher: Voucher,
}

impl Proof {
    /// Whether a look-up that needs the element went through the candidate, and not only absence checks.
    pub fn has_a_use(&self) -> bool {
        self.swapped.iter().any(|it| !it.checks_absence)
    }
}

/// What shows that the test did not pass by chance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Voucher {
    Effect,
    Omission,
    #[default]
    Nothing,
}

impl std::fmt::Display for Voucher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Effect => "the step has its recorded effect",
            Self::Omission => "the test fails when the step is left out",
            Self::Nothing => "nothing else vouches for it, so look at the page",
        })
    }
}

/// A place at which a replay used the candidate.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Swapped {
    pub place: SourcePlace,
    /// The calls that led there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<SourcePlace>,
    /// The test's own title, which narrows a vague place.
    pub test: String,
    pub checks_absence: bool,
}

fn folder(project: &Project) -> PathBuf {
    project.store_folder().join("repairs")
}

impl Repair {
    fn path(&self, project: &Project) -> PathBuf {
        let stem = self.id.0.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        folder(project).join(stem).with_extension("json")
    }

    /// Stores it, in place of an earlier one with the same id.
    pub fn save(&self, project: &Project) -> Result<(), StoreError> {
        let json = serde_json::to_string_pretty(self).expect("repairs have only string keys");
        write_atomically(&self.path(project), (json + "\n").as_bytes())
    }

    /// Removes it from the store.
    pub fn remove(&self, project: &Project) -> Result<(), Failure> {
        let path = self.path(project);
        fs::remove_file(&path).map_err(Failure::at(path))
    }

    /// Gives it another state, and so the cases that shared the old one.
    pub fn set_state(&mut self, state: CaseState) {
        self.cases.iter_mut().filter(|member| member.state == self.state).for_each(|it| it.state = state);
        self.state = state;
    }

    /// What a person must answer before the edit is written.
    pub fn question(&self) -> Option<&str> {
        self.change.as_ref().map(|change| change.question.as_str())
    }

    /// Whether it has edits that a replay has proven.
    pub fn is_proven(&self) -> bool {
        matches!(self.state, CaseState::Repaired | CaseState::Proposed)
    }

    /// Where its edits start. Repairs that share such a place, as through a constant, stand or fall together.
    pub fn edited_spots(&self) -> impl Iterator<Item = (String, usize)> {
        self.edits.iter().map(|edit| (edit.file.clone(), edit.offset))
    }

    /// A person's verdict on its candidate, for each of its cases, with the test file to keep it under.
    pub fn marks(&self, review: Review) -> Vec<(String, Mark)> {
        let mark = |member: &Member| Mark {
            case_id: member.id.clone(),
            key: member.key.clone(),
            review,
            selectors: self.selectors.clone(),
            question: self.question().map(str::to_owned),
            marked_at: Timestamp::now(),
        };
        self.cases.iter().map(|member| (member.test_ref.file.clone(), mark(member))).collect()
    }
}

/// Every stored repair, by id.
pub fn stored(project: &Project) -> Result<Loaded<Repair>, StoreError> {
    let path = folder(project);
    let entries = path.exists().then(|| fs::read_dir(&path).and_then(Iterator::collect::<Result<Vec<_>, _>>));
    let entries = entries.transpose().map_err(|source| StoreError::Io { path, source })?;
    let mut paths: Vec<PathBuf> = entries.iter().flatten().map(fs::DirEntry::path).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    paths.sort();
    Ok(paths.iter().filter_map(|path| read_versioned(path).transpose()).collect())
}
