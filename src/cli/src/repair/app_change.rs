//! One change to the app is one question, however many locators and tests it broke.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use regex::regex;
use self_heal_core::look_up::SourcePlace;
use self_heal_core::replay::ElementChange;
use self_heal_core::store::{CaseId, TestRef};
use serde::Serialize;

use super::record::{Repair, Voucher};
use super::witness::Witness;
use crate::terminal::counted;

/// Repairs that one answer accepts or rejects.
#[derive(Debug, Clone)]
pub struct AppChange {
    /// In the order of the source. Never empty, and each has a `change`.
    pub repairs: Vec<Repair>,
}

/// What shows that two repairs follow from one change.
#[derive(PartialEq, Eq, Hash)]
enum Tie {
    Question(String),
    /// A step and a check of one element are asked about in other words.
    Elements(String, String),
    Edit((String, usize)),
    /// Checks of one renamed thing are each asked about what else has changed around their element.
    Rename(String, String),
}

/// The ids and classes that an edit exchanges or, if it exchanges none, both selectors.
fn rename(old: &str, new: &str) -> Tie {
    let names =
        |selector| BTreeSet::from_iter(regex!(r"[.#][\w-]+").find_iter(selector).map(|it| it.as_str()));
    let only_in = |one, other| String::from_iter(names(one).difference(&names(other)).copied());
    match (only_in(old, new), only_in(new, old)) {
        (lost, gained) if lost.is_empty() || gained.is_empty() => Tie::Rename(old.into(), new.into()),
        (lost, gained) => Tie::Rename(lost, gained),
    }
}

fn ties(repair: &Repair, ElementChange { question, before, after, .. }: &ElementChange) -> Vec<Tie> {
    let elements =
        (before != after && !after.is_empty()).then(|| Tie::Elements(before.clone(), after.clone()));
    let renamed = repair.new.as_ref().map(|new| rename(&repair.old, new));
    let edits = repair.edited_spots().map(Tie::Edit);
    edits.chain(elements).chain(renamed).chain([Tie::Question(question.clone())]).collect()
}

/// The changes behind those of the repairs that have a question and a proven edit.
pub fn group<'r>(repairs: impl IntoIterator<Item = &'r Repair>) -> Vec<AppChange> {
    let mut asked: Vec<_> = repairs
        .into_iter()
        .filter(|it| it.is_proven())
        .filter_map(|it| Some((it, it.change.as_ref()?)))
        .collect();
    asked.sort_by_key(|(repair, _)| (&repair.place, &repair.id));
    // A union-find, in which the first repair of a change stands for it.
    let (mut leaders, mut first_with) = (Vec::from_iter(0..asked.len()), HashMap::new());
    let leader_of = |leaders: &[usize], mut index: usize| {
        while leaders[index] != index {
            index = leaders[index];
        }
        index
    };
    for (index, (repair, change)) in asked.iter().enumerate() {
        for tie in ties(repair, change) {
            let other = *first_with.entry(tie).or_insert(index);
            let (ours, theirs) = (leader_of(&leaders, index), leader_of(&leaders, other));
            leaders[ours.max(theirs)] = ours.min(theirs);
        }
    }
    let mut changes: BTreeMap<usize, Vec<Repair>> = BTreeMap::new();
    for (index, (repair, _)) in asked.into_iter().enumerate() {
        changes.entry(leader_of(&leaders, index)).or_default().push(repair.clone());
    }
    changes.into_values().map(|repairs| AppChange { repairs }).collect()
}

/// All that a reviewer is told about one change.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Briefing {
    /// The first of its cases. Any of them names the change on a command line.
    pub id: CaseId,
    pub question: String,
    /// The same change as other locators met it.
    pub other_questions: Vec<String>,
    pub before: String,
    pub after: String,
    pub old: String,
    pub selector: String,
    pub cases: Vec<CaseId>,
    pub places: Vec<SourcePlace>,
    pub proof: Vec<String>,
    /// Whether a recorded effect, or a failure without the step, backs every edit.
    pub vouched: bool,
    pub notes: Vec<String>,
    pub git: Option<Witness>,
    pub opinion: Option<String>,
    pub diff: String,
}

impl AppChange {
    pub fn id(&self) -> &CaseId {
        &self.repairs[0].id
    }

    pub fn cases(&self) -> impl Iterator<Item = &CaseId> {
        self.repairs.iter().flat_map(|repair| &repair.cases).map(|member| &member.id)
    }

    /// The file that its edits are in, or how many there are.
    pub fn edited_files(&self) -> String {
        let files: BTreeSet<&String> = self.repairs.iter().flat_map(|repair| repair.digests.keys()).collect();
        files
            .first()
            .filter(|_| files.len() == 1)
            .map_or_else(|| counted(files.len(), "file"), |it| it.to_string())
    }

    /// The account of the change that knows most. One from a test without a recording knows least.
    pub fn element(&self) -> &ElementChange {
        let changes = self.repairs.iter().rev().filter_map(|repair| repair.change.as_ref());
        changes.max_by_key(|it| it.lost.len() + it.gained.len()).expect("each of its repairs has a change")
    }

    fn proof(&self) -> (Vec<String>, bool) {
        let proofs = || self.repairs.iter().filter_map(|repair| repair.proof.as_ref());
        let tests: BTreeSet<&TestRef> = proofs().flat_map(|proof| &proof.passed).collect();
        let files: BTreeSet<&String> = tests.iter().map(|test| &test.file).collect();
        let passes = match (tests.len(), files.len()) {
            (0, _) => "its tests get past the edit, and stop at another locator".into(),
            (1, _) => "1 test passes with the edit and healing off".into(),
            (tests, files) => {
                format!("{tests} tests in {} pass with the edit and healing off", counted(files, "file"))
            }
        };
        let mut vouchers: BTreeMap<Voucher, usize> = BTreeMap::new();
        proofs().for_each(|proof| *vouchers.entry(proof.voucher).or_default() += 1);
        let lines = vouchers.iter().map(|(voucher, &count)| match vouchers.len() {
            1 => voucher.to_string(),
            _ => format!("{}: {voucher}", counted(count, "locator")),
        });
        (std::iter::once(passes).chain(lines).collect(), !vouchers.contains_key(&Voucher::Nothing))
    }

    pub fn briefing(&self, diff: String) -> Briefing {
        let (first, element, (proof, vouched)) = (&self.repairs[0], self.element(), self.proof());
        let questions = self.repairs.iter().filter_map(Repair::question).filter(|it| *it != element.question);
        let notes = self.repairs.iter().flat_map(|repair| {
            let stale = repair
                .stale_checks
                .iter()
                .map(|place| format!("{place} keeps the old selector, and can no longer fail"));
            let model = repair.model.iter().map(|model| format!("{model} picked the element"));
            repair.notes.iter().cloned().chain(stale).chain(model)
        });
        Briefing {
            id: self.id().clone(),
            question: element.question.clone(),
            other_questions: questions.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect(),
            before: element.before.clone(),
            after: element.after.clone(),
            old: first.old.clone(),
            selector: first.new.clone().unwrap_or_default(),
            cases: self.cases().cloned().collect(),
            places: self.repairs.iter().filter_map(|repair| repair.place.clone()).collect(),
            proof,
            vouched,
            notes: Vec::from_iter(notes.collect::<BTreeSet<_>>()),
            git: self.repairs.iter().find_map(|repair| repair.witness.clone()),
            opinion: self.repairs.iter().find_map(|repair| repair.opinion.clone()),
            diff,
        }
    }
}

impl Briefing {
    /// The facts under the question, each with its label. A label is empty where a fact goes on.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let labelled = |label: &'static str, lines: Vec<String>| {
            lines
                .into_iter()
                .enumerate()
                .map(move |(index, line)| (if index == 0 { label } else { "" }, line))
        };
        let is_telling = self.before != self.after && !self.after.is_empty();
        let element = if is_telling {
            vec![("before", &self.before), ("after", &self.after)]
        } else {
            vec![("element", &self.before)]
        };
        labelled("also", self.other_questions.clone())
            .chain(element.into_iter().map(|(label, text)| (label, text.clone())))
            .chain(labelled("proof", self.proof.clone()))
            .chain(labelled("git", self.git.iter().flat_map(Witness::lines).collect()))
            .chain(labelled("Claude", Vec::from_iter(self.opinion.clone())))
            .chain(labelled("note", self.notes.clone()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_renamed_class_is_one_change_in_whichever_selector() {
        assert!(rename(".list .raw", ".list .text") == rename("p.raw", "p.text"));
        assert!(rename(".list .raw", ".list .text") != rename(".list .raw", ".list .head"));
        assert!(rename("[title=Pay]", "[title=Buy]") != rename("[title=Undo]", "[title=Back]"));
        assert!(rename(".pay", ".pay.main") != rename(".undo", ".undo.main"));
    }
}
