//! One labelled element under one condition, and how the matcher did.

use std::sync::Arc;

use rayon::prelude::*;
use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::look_up::{Action, LookUp};
use self_heal_core::policy::{self, Question, Settings};
use self_heal_core::snapshot::{Node, Snapshot};
use self_heal_core::verdict::{NodeId, Verdict};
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
}

/// How a trial came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Right,
    Wrong,
    Refused,
}

/// A trial with its verdict.
pub struct Scored<'t> {
    pub trial: &'t Trial,
    pub outcome: Outcome,
    pub verdict: Verdict,
}

impl Trial {
    pub fn question<'a>(&'a self, settings: &'a Settings) -> Question<'a> {
        Question::new(&self.fingerprint, &self.page, &self.look_up, settings)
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
        let outcome = match verdict.chosen.first() {
            None => Outcome::Refused,
            Some(found) if self.is_right(*found) => Outcome::Right,
            Some(_) => Outcome::Wrong,
        };
        Scored { trial: self, outcome, verdict }
    }
}

/// An anchor without a selector: the matcher never sees a path.
fn look_up(label: &Label, element: Node) -> LookUp {
    let needs_visible = label.action.acts() && element.is_visible();
    LookUp { action: label.action, anchor_name: Some(label.id.clone()), needs_visible, ..LookUp::default() }
}

fn of_screen(pages: Pages) -> Result<Vec<Trial>, Failure> {
    let Pages { screen, before, after, without } = pages;
    let (renamed, after) = (Arc::new(renamed(&after)), Arc::new(after));
    let of_label =
        |(label, without): (&Label, Snapshot)| {
            let element = label.before.find(&before).ok_or_else(|| screen.no_element(label, "before"))?;
            let answers: Option<Vec<_>> =
                label.answers().map(|path| path.find(&after).map(Node::id)).collect();
            let answers = answers.ok_or_else(|| screen.no_element(label, "after"))?;
            let deleted = Trial {
                ui: screen.ui.clone(),
                name: format!("{}: {}", screen.name, label.id),
                condition: Condition::Deleted,
                fingerprint: Fingerprint::capture(&before, element.id()),
                look_up: look_up(label, element),
                page: without.into(),
                answers: Vec::new(),
            };
            let present =
                [(Condition::Released, &after), (Condition::Renamed, &renamed)].map(|(condition, page)| {
                    Trial { condition, page: page.clone(), answers: answers.clone(), ..deleted.clone() }
                });
            Ok(present.into_iter().filter(|_| !answers.is_empty()).chain([deleted]).collect::<Vec<_>>())
        };
    let trials: Result<Vec<_>, Failure> = screen.labels.par_iter().zip(without).map(of_label).collect();
    Ok(trials?.concat())
}

/// Every label of every screen, under each condition that applies to it.
pub fn trials(screens: Vec<Pages>) -> Result<Vec<Trial>, Failure> {
    let trials: Result<Vec<_>, _> = screens.into_par_iter().map(of_screen).collect();
    Ok(trials?.into_iter().flatten().collect())
}
