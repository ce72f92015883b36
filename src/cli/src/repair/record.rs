//! What `run` decided, in the stored form that `pr`, `mark` and `report` read.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use self_heal_core::locator::{Chain, Link, StandIn};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{
    CaseId, CaseState, EntryKey, Loaded, Mark, Project, Review, StoreError, TestRef, read_versioned,
    write_atomically,
};
use serde::{Deserialize, Serialize};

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
    /// The new link. In any state but `repaired` it is only a suggestion for a person.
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
    /// When `run --write` made the edits.
    pub written_at: Option<Timestamp>,
    pub proof: Option<Proof>,
    /// A digest of the project's files when it was decided.
    pub stamp: String,
    /// Whether the run that decided it was cut short.
    pub interrupted: bool,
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
    #[serde(rename = "proposal")]
    pub stand_in: StandIn,
    /// Where the replay put it.
    pub swapped: Vec<Swapped>,
    /// The tests whose recordings follow it.
    pub followers: Vec<TestRef>,
    /// Whether those tests also use the old link in places where it works.
    pub old_stays_in_use: bool,
}

/// A place at which a replay used the candidate.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Swapped {
    pub place: SourcePlace,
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

    /// A person's verdict on its candidate, for each of its cases, with the test file to keep it under.
    pub fn marks(&self, review: Review) -> Vec<(String, Mark)> {
        let mark = |member: &Member| Mark {
            case_id: member.id.clone(),
            key: member.key.clone(),
            review,
            selectors: self.selectors.clone(),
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

/// The repairs that are proven, written or not, and that nobody has rejected since.
pub fn proven(project: &Project) -> Result<Vec<Repair>, Failure> {
    let mut rejections = Rejections::of(project);
    let (mut sound, mut barred) = (Vec::new(), HashSet::new());
    for repair in stored(project)?.items.into_iter().filter(|repair| repair.state == CaseState::Repaired) {
        let mut links = Vec::new();
        for member in &repair.cases {
            links.extend(rejections.links(&member.test_ref.file, &member.key)?);
        }
        if repair.selectors.iter().any(|link| links.contains(link)) {
            barred.extend(repair.edits.into_iter().map(|edit| (edit.file, edit.offset)));
        } else {
            sound.push(repair);
        }
    }
    // A constant changes for all of its uses or for none.
    sound
        .retain(|repair| repair.edits.iter().all(|edit| !barred.contains(&(edit.file.clone(), edit.offset))));
    Ok(sound)
}

/// The selectors that people have rejected. Each registry file is read once.
pub struct Rejections<'p> {
    project: &'p Project,
    by_file: HashMap<String, Vec<Mark>>,
}

impl<'p> Rejections<'p> {
    pub fn of(project: &'p Project) -> Self {
        Self { project, by_file: HashMap::new() }
    }

    /// Those for a locator on a page. As in a test run, a verdict holds for every test of the file.
    pub fn links(&mut self, test_file: &str, key: &EntryKey) -> Result<Vec<Link>, StoreError> {
        if !self.by_file.contains_key(test_file) {
            self.by_file.insert(test_file.to_owned(), self.project.registry().read(test_file)?.marks);
        }
        let marks = self.by_file[test_file].iter();
        let is_about_it =
            |it: &EntryKey| (&it.locator, &it.anchor, &it.page) == (&key.locator, &key.anchor, &key.page);
        let rejected = marks.filter(|mark| mark.review == Review::Rejected && is_about_it(&mark.key));
        Ok(rejected.flat_map(|mark| mark.selectors.clone()).collect())
    }
}
