//! What people have said about candidates, and so which stored repairs may be used.

use std::collections::{HashMap, HashSet};

use self_heal_core::locator::Link;
use self_heal_core::store::{Case, CaseId, CaseState, EntryKey, Mark, Project, Review, StoreError};

use super::app_change::{self, AppChange};
use super::record::{self, Repair};

/// The verdicts in the registry. Each of its files is read once.
pub struct Marks<'p> {
    project: &'p Project,
    by_file: HashMap<String, Vec<Mark>>,
}

impl<'p> Marks<'p> {
    pub fn of(project: &'p Project) -> Self {
        Self { project, by_file: HashMap::new() }
    }

    /// Those on a locator on a page. As in a test run, a verdict holds for every test of the file.
    fn on(&mut self, test_file: &str, key: &EntryKey, review: Review) -> Result<Vec<&Mark>, StoreError> {
        if !self.by_file.contains_key(test_file) {
            self.by_file.insert(test_file.to_owned(), self.project.registry().read(test_file)?.marks);
        }
        let is_about_it =
            |it: &EntryKey| (&it.locator, &it.anchor, &it.page) == (&key.locator, &key.anchor, &key.page);
        Ok(self.by_file[test_file]
            .iter()
            .filter(|mark| mark.review == review && is_about_it(&mark.key))
            .collect())
    }

    /// The selectors that people have rejected for a locator.
    pub fn rejected(&mut self, test_file: &str, key: &EntryKey) -> Result<Vec<Link>, StoreError> {
        Ok(self
            .on(test_file, key, Review::Rejected)?
            .iter()
            .flat_map(|mark| mark.selectors.clone())
            .collect())
    }

    fn any_on(
        &mut self,
        repair: &Repair,
        review: Review,
        counts: impl Fn(&Mark) -> bool,
    ) -> Result<bool, StoreError> {
        for member in &repair.cases {
            let marks = self.on(&member.test_ref.file, &member.key, review)?;
            if marks
                .into_iter()
                .any(|it| counts(it) && it.selectors.iter().any(|it| repair.selectors.contains(it)))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a person has rejected the repair's candidate.
    pub fn reject(&mut self, repair: &Repair) -> Result<bool, StoreError> {
        self.any_on(repair, Review::Rejected, |_| true)
    }

    /// Whether a person has said yes to this very question. The same selector may find another caption later.
    pub fn accept(&mut self, repair: &Repair) -> Result<bool, StoreError> {
        self.any_on(repair, Review::Accepted, |mark| mark.question.as_deref() == repair.question())
    }
}

/// Whether a test run has met the case since, and has another question than the repair.
pub fn is_overtaken(repair: &Repair, case: &Case) -> bool {
    let is_news = |question: &str| repair.question().is_none_or(|known| !known.contains(question));
    repair.written_at.is_none()
        && case.state == CaseState::Open
        && case.verdict.question.as_deref().is_some_and(is_news)
}

/// The stored repairs with proven edits, by what people have said of them.
#[derive(Default)]
pub struct Proven {
    /// Those that need no verdict, or are accepted.
    pub repairs: Vec<Repair>,
    /// Those that wait for a person.
    pub proposals: Vec<Repair>,
    pub rejected: Vec<Repair>,
}

impl Proven {
    pub fn read(project: &Project) -> Result<Self, StoreError> {
        let (mut marks, mut proven, mut barred) = (Marks::of(project), Self::default(), HashSet::new());
        for repair in record::stored(project)?.items.into_iter().filter(Repair::is_proven) {
            let mut cases = repair.cases.iter().filter_map(|member| project.queue().case(&member.id).ok()?);
            if cases.any(|case| is_overtaken(&repair, &case)) {
                barred.extend(repair.edited_spots());
            } else if marks.reject(&repair)? {
                barred.extend(repair.edited_spots());
                proven.rejected.push(repair);
            } else if repair.change.is_none() || repair.written_at.is_some() || marks.accept(&repair)? {
                proven.repairs.push(repair);
            } else {
                proven.proposals.push(repair);
            }
        }
        // A constant changes for all of its uses or for none.
        proven.proposals.retain(|repair| repair.edited_spots().all(|spot| !barred.contains(&spot)));
        barred.extend(proven.proposals.iter().flat_map(Repair::edited_spots));
        proven.repairs.retain(|repair| repair.edited_spots().all(|spot| !barred.contains(&spot)));
        Ok(proven)
    }

    /// The change that a case belongs to, whether it waits or has a verdict.
    pub fn change_of(&self, case: &CaseId) -> Option<AppChange> {
        let mut changes =
            [&self.proposals, &self.repairs, &self.rejected].into_iter().flat_map(app_change::group);
        changes.find(|change| change.cases().any(|id| id == case))
    }
}
