//! Examples from the heals that people accepted and rejected.

use self_heal_core::locator::Link;
use self_heal_core::policy::{self, Question, Settings};
use self_heal_core::selector;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{Case, Mark, Project, Review};
use self_heal_core::verdict::NodeId;

use super::fit::Example;
use crate::failure::Failure;
use crate::terminal::{remark, warn};

/// A queued case on which a person gave a verdict.
pub struct Judged {
    pub case: Case,
    snapshot: Snapshot,
    /// The element that the verdict is about.
    node: NodeId,
    review: Review,
}

impl Judged {
    fn new(case: Case, snapshot: Snapshot, mark: &Mark) -> Option<Self> {
        let is_marked = |link: &Link| mark.selectors.contains(link);
        let is_named = |node: &NodeId| {
            selector::write(&snapshot, &[*node], None, case.look_up.dialect).iter().any(is_marked)
        };
        let mut candidates =
            case.verdict.candidates.iter().map(|it| it.node).filter(|node| snapshot.get(*node).is_some());
        let is_about_the_heal = case.stand_ins.iter().any(|it| is_marked(&it.link));
        let node = if is_about_the_heal { candidates.next() } else { candidates.find(is_named) }?;
        Some(Self { case, snapshot, node, review: mark.review })
    }

    fn question<'a>(&'a self, settings: &'a Settings) -> Question<'a> {
        Question::new(&self.case.fingerprint, &self.snapshot, &self.case.look_up, settings)
    }

    /// Whether picking `node` is what the person would want. After a rejection, anything else may be.
    fn agrees_with(&self, node: NodeId) -> bool {
        let (judged, other) = (self.snapshot.node(self.node), self.snapshot.node(node));
        let is_same = (judged.contains(other) || other.contains(judged)) && judged.text() == other.text();
        is_same == (self.review == Review::Accepted)
    }

    pub fn example(&self, settings: &Settings) -> Option<Example> {
        let evidence = policy::evidence(&self.question(settings));
        Example::new(evidence, |node| self.agrees_with(node), self.review == Review::Rejected)
    }

    /// Whether the resolver would now do as the person said.
    pub fn is_followed(&self, settings: &Settings) -> bool {
        let chosen = policy::decide(&self.question(settings)).chosen;
        chosen.first().map_or(self.review == Review::Rejected, |node| self.agrees_with(*node))
    }
}

/// Every mark whose case and snapshot are still in the queue.
pub fn judged(project: &Project) -> Result<Vec<Judged>, Failure> {
    let (registry, queue) = (project.registry().read_all()?, project.queue());
    registry.problems.iter().for_each(warn);
    let marks: Vec<_> = registry.items.iter().flat_map(|file| &file.marks).collect();
    let mut judged = Vec::new();
    for mark in &marks {
        let Some(case) = queue.case(&mark.case_id)? else { continue };
        let snapshot = queue.snapshot(&case.snapshot)?.and_then(|text| Snapshot::parse(&text).ok());
        judged.extend(snapshot.and_then(|snapshot| Judged::new(case, snapshot, mark)));
    }
    if judged.len() < marks.len() {
        remark(format!(
            "{} of {} marks are left out: the queue no longer has their page.",
            marks.len() - judged.len(),
            marks.len()
        ));
    }
    Ok(judged)
}
