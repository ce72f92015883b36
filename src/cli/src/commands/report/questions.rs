//! The questions that wait for a person, one for each change to the app.

use std::collections::{BTreeSet, HashMap};

use self_heal_core::store::{CaseId, TestRef};
use serde::Serialize;

use super::breakage::{Breakage, Locator};
use super::status::Status;
use crate::repair::{Repair, app_change};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OpenQuestion {
    pub question: String,
    /// What `self-heal review` shows under it, as labels and values. Empty until the edit is proven.
    pub facts: Vec<(&'static str, String)>,
    /// The places of its locators in the report's list.
    pub locators: BTreeSet<usize>,
    pub tests: BTreeSet<TestRef>,
    pub commands: Vec<String>,
}

impl OpenQuestion {
    fn new(question: String, facts: Vec<(&'static str, String)>) -> Self {
        Self { question, facts, locators: BTreeSet::new(), tests: BTreeSet::new(), commands: Vec::new() }
    }

    fn add(&mut self, rank: usize, breakage: &Breakage) {
        self.locators.insert(rank);
        self.tests.extend(breakage.cases.iter().map(|case| case.test_ref.clone()));
        if self.commands.is_empty() {
            self.commands.clone_from(&breakage.advice.commands);
        }
    }
}

/// Proven ones are grouped as `self-heal review` groups them, and the others by their words.
pub fn open_questions(locators: &[Locator], repairs: &[Repair]) -> Vec<OpenQuestion> {
    let changes = app_change::group(repairs);
    let change_of: HashMap<&CaseId, usize> = changes
        .iter()
        .enumerate()
        .flat_map(|(index, change)| change.cases().map(move |id| (id, index)))
        .collect();
    let (mut questions, mut place_of) = (Vec::new(), HashMap::new());
    for (rank, locator) in locators.iter().enumerate() {
        for breakage in locator.findings.iter().filter(|it| it.status == Status::Proposed) {
            let change = change_of.get(&breakage.event.case_id).copied();
            let at = *place_of.entry(change.ok_or(&breakage.advice.headline)).or_insert_with(|| {
                questions.push(match change.map(|index| changes[index].briefing(String::new())) {
                    Some(briefing) => OpenQuestion::new(briefing.question.clone(), briefing.facts()),
                    None => OpenQuestion::new(breakage.advice.headline.clone(), Vec::new()),
                });
                questions.len() - 1
            });
            questions[at].add(rank, breakage);
        }
    }
    questions
}
