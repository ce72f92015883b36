//! One labelled element under one condition, and how the matcher did.

use std::sync::Arc;

use rayon::prelude::*;
use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::locator::Link;
use self_heal_core::look_up::{Action, LookUp, Reads};
use self_heal_core::policy::{self, Question, Settings};
use self_heal_core::snapshot::{Node, Snapshot};
use self_heal_core::verdict::{NodeId, Outcome, Verdict};
use serde::Serialize;

use super::condition::{Condition, renamed};
use super::corpus::Label;
use super::pages::Pages;
use crate::failure::Failure;

/// A question whose answer is known.
#[derive(Clone)]
pub struct Trial {
    pub ui: String,
    /// The screen and the label.
    pub name: String,
    pub condition: Condition,
    pub fingerprint: Fingerprint,
    pub look_up: LookUp,
    pub page: Arc<Snapshot>,
    /// The right elements. None if the right result is a refusal.
    pub answers: Vec<NodeId>,
    /// What the label's selector finds, if the release broke it: nothing, or several elements.
    pub broken: Option<Vec<NodeId>>,
    /// The earlier page, and the element on it.
    pub recorded: (Arc<Snapshot>, NodeId),
}

/// How a trial came out. Saved pages have no effects, so a heal on trial counts as a proposal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Grade {
    Wrong,
    WronglyProposed,
    Refused,
    Proposed,
    Right,
}

/// A trial with its verdict.
pub struct Scored<'t> {
    pub trial: &'t Trial,
    pub grade: Grade,
    pub verdict: Verdict,
    /// The verdict on the labelled element, if another or none was chosen.
    pub labelled: Option<Verdict>,
}

impl Trial {
    pub fn question<'a>(&'a self, settings: &'a Settings) -> Question<'a> {
        let several = self.broken.as_deref().unwrap_or_default();
        Question { several, ..Question::new(&self.fingerprint, &self.page, &self.look_up, settings) }
    }

    /// For a click, a descendant counts; for a read, a wrapper or a child with the same text.
    pub fn is_right(&self, found: NodeId) -> bool {
        let found = self.page.node(found);
        self.answers.iter().map(|id| self.page.node(*id)).any(|answer| match self.look_up.action {
            Action::Click | Action::Hover => answer.contains(found),
            Action::Type => answer == found,
            Action::Read | Action::Assert => {
                (answer.contains(found) || found.contains(answer)) && answer.text() == found.text()
            }
        })
    }

    pub fn score(&self, settings: &Settings) -> Scored<'_> {
        let verdict = policy::decide(&self.question(settings));
        // `self-heal run` proposes a guess too.
        let found =
            verdict.chosen.first().copied().or(verdict.guess(self.look_up.is_check()).map(|it| it.node));
        let is_right = found.is_some_and(|found| self.is_right(found));
        let grade = match (verdict.outcome(), is_right) {
            _ if found.is_none() => Grade::Refused,
            (Outcome::Heal, true) => Grade::Right,
            (Outcome::Heal, false) => Grade::Wrong,
            (_, true) => Grade::Proposed,
            (_, false) => Grade::WronglyProposed,
        };
        let missed = self.answers.first().filter(|_| !is_right);
        let labelled = missed.map(|answer| policy::vet(&self.question(settings), *answer));
        Scored { trial: self, grade, verdict, labelled }
    }
}

/// An anchor, with the label's selector if it has one: the matcher never sees a path.
fn look_up(label: &Label, element: Node) -> LookUp {
    LookUp {
        chain: label.selector.as_deref().map(|it| Link::selector(it).into()).unwrap_or_default(),
        action: label.action,
        reads: if label.action == Action::Read { Reads::Text } else { Reads::Presence },
        anchor_name: Some(label.id.clone()),
        needs_visible: label.action.acts() && element.is_visible(),
        ..LookUp::default()
    }
}

fn of_screen(pages: Pages) -> Result<Vec<Trial>, Failure> {
    let Pages { screen, before, after, without, matches } = pages;
    let (renamed, before, after) = (Arc::new(renamed(&after)), Arc::new(before), Arc::new(after));
    let of_label = |(label, without): (&Label, Snapshot)| {
        let element = label.before.find(&before).ok_or_else(|| screen.no_element(label, "before"))?;
        let answers: Option<Vec<_>> = label.answers().map(|path| path.find(&after).map(Node::id)).collect();
        let answers = answers.ok_or_else(|| screen.no_element(label, "after"))?;
        let deleted = Trial {
            ui: screen.ui.clone(),
            name: format!("{}: {}", screen.name, label.id),
            condition: Condition::Deleted,
            fingerprint: Fingerprint::capture(&before, element.id()),
            look_up: look_up(label, element),
            page: without.into(),
            answers: Vec::new(),
            broken: None,
            recorded: (before.clone(), element.id()),
        };
        if answers.is_empty() {
            return Ok(vec![deleted]);
        }
        let found = label.selector.as_ref().and_then(|it| matches.get(it)).filter(|found| found.len() != 1);
        let broken = found.map(|paths| paths.iter().filter_map(|it| it.find(&after)).map(Node::id).collect());
        let renamed =
            Trial { condition: Condition::Renamed, page: renamed.clone(), answers, ..deleted.clone() };
        let released =
            Trial { condition: Condition::Released, page: after.clone(), broken, ..renamed.clone() };
        Ok(vec![released, renamed, deleted])
    };
    let trials: Result<Vec<_>, Failure> = screen.labels.par_iter().zip(without).map(of_label).collect();
    Ok(trials?.concat())
}

/// Every label of every screen, under each condition that applies to it.
pub fn trials(screens: Vec<Pages>) -> Result<Vec<Trial>, Failure> {
    let trials: Result<Vec<_>, _> = screens.into_par_iter().map(of_screen).collect();
    Ok(trials?.into_iter().flatten().collect())
}
