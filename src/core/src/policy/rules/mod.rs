//! The policy's rules. Each is one function that may flag a match, put it on trial, propose it or refuse it.

mod accessibility;
mod belonging;
mod caption;
mod control;
mod doubt;
mod expectation;
mod grounds;
pub mod kept;
mod meaning;
mod page;
mod perceived;
mod selector;
mod stakes;
#[cfg(test)]
mod tests;
mod twins;
mod version_1;

use std::cell::OnceCell;

pub(super) use self::expectation::{PSEUDO_CLASSES, says, text_filter};
#[cfg(test)]
use self::tests::is_on;
use super::Question;
use super::markup::Loss;
use super::usage::Usage;
use crate::fingerprint::Fingerprint;
use crate::fingerprint::portrait::Portrait;
use crate::look_up::LookUp;
use crate::matching::{Contender, Ranking};
use crate::snapshot::Node;
use crate::verdict::{Band, Reason, Ruling};

/// The rules that need no candidate. The first refusal gives the reason.
const PAGE_RULES: [PageRule; 5] =
    [stakes::credentials, page::platform_version, page::error_page, page::other_language, page::other_page];

/// The rules about whether a candidate is the element at all. One that they refuse is nobody's rival.
const IDENTITY_RULES: [&[Rule]; 2] = [
    &belonging::RULES,
    &[
        control::kind_changed,
        control::container_gone,
        meaning::placeholder,
        caption::never_tried,
        caption::relabelled,
        version_1::wording,
        meaning::icon,
    ],
];

/// The rules about what the locator itself demands.
const DEMAND_RULES: [Rule; 7] = [
    accessibility::role_lost,
    accessibility::name_lost,
    expectation::selected_text,
    expectation::selected_state,
    expectation::selected_nesting,
    selector::selected_value,
    selector::selected_class,
];

/// The rules by which a check needs the element in its recorded state.
const CHECK_RULES: [Rule; 2] = [perceived::not_as_recorded, selector::token_lost];

/// All rules about a candidate. The first refusal gives the reason.
const CANDIDATE_RULES: [&[Rule]; 8] = [
    &[doubt::several_matches, stakes::destructive],
    IDENTITY_RULES[0],
    IDENTITY_RULES[1],
    &DEMAND_RULES,
    &[control::unfit, control::role_changed],
    &CHECK_RULES,
    &[perceived::other_holder],
    &doubt::RULES,
];

type Rule = fn(&Pairing) -> Option<Objection>;

type PageRule = fn(&Question, Option<&Pairing>) -> Option<Objection>;

/// The recorded element and one candidate for it.
pub(super) struct Pairing<'t> {
    pub question: &'t Question<'t>,
    pub ranking: &'t Ranking<'t>,
    pub contender: &'t Contender<'t>,
    /// The elements that a heal would use. `None` for a list that cannot be made whole.
    pub members: Option<&'t [Node<'t>]>,
    /// Whether a model picked the candidate.
    pub is_pick: bool,
    losses: OnceCell<Vec<(Node<'t>, Loss<'t>)>>,
}

impl<'t> Pairing<'t> {
    pub fn new(
        question: &'t Question,
        ranking: &'t Ranking,
        contender: &'t Contender,
        members: Option<&'t [Node<'t>]>,
    ) -> Self {
        Self { question, ranking, contender, members, is_pick: false, losses: OnceCell::new() }
    }

    pub fn picked(self) -> Self {
        Self { is_pick: true, ..self }
    }

    /// The names in the selector that do not hold, each with the member that lacks it.
    fn losses(&self) -> &[(Node<'t>, Loss<'t>)] {
        self.losses.get_or_init(|| selector::all_losses(self))
    }

    fn recorded(&self) -> &Fingerprint {
        self.question.fingerprint
    }

    fn candidate(&self) -> &Portrait<'_> {
        self.ranking.portrait(self.contender)
    }

    fn look_up(&self) -> &LookUp {
        self.question.look_up
    }

    fn usage(&self) -> Usage {
        Usage::of(self.look_up(), self.recorded())
    }

    /// Whether the fingerprint is of version 1, which does not say what a user perceived.
    fn is_version_1(&self) -> bool {
        self.recorded().perceived.is_none()
    }

    /// The element in a word, as a question names it.
    fn noun(&self) -> &str {
        match self.recorded().role() {
            _ if self.recorded().kind.is_field() => "field",
            "" | "generic" | "paragraph" => "element",
            role => role,
        }
    }

    /// Whether any of these signals speaks for the candidate with at least this strength.
    fn is_backed_by(&self, signals: &[&str], strength: f64) -> bool {
        signals.iter().any(|signal| self.contender.reading(signal).support >= strength)
    }
}

/// What a rule holds against a pairing.
pub(super) struct Objection {
    pub ruling: Ruling,
    /// Set when the test may not go on.
    pub reason: Option<Reason>,
    /// Set when the edit must wait for a person.
    pub question: Option<String>,
    /// Whether it is worth saying even of a poor candidate.
    pub explains_absence: bool,
}

impl Objection {
    fn new(rule: &str, limit: Band, reason: Option<Reason>, detail: String) -> Self {
        let ruling = Ruling { rule: rule.into(), limit, detail };
        Self { ruling, reason, question: None, explains_absence: false }
    }

    /// The test goes on, and the heal is listed for review.
    fn flag(rule: &str, detail: impl Into<String>) -> Self {
        Self::new(rule, Band::Mid, None, detail.into())
    }

    /// The test goes on if the step has its recorded effect, and the edit waits for a person.
    fn trial(rule: &str, detail: impl Into<String>, question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), ..Self::flag(rule, detail) }
    }

    /// The test fails, and the edit waits for a person.
    fn propose(rule: &str, detail: impl Into<String>, question: impl Into<String>) -> Self {
        let objection = Self::new(rule, Band::Low, Some(Reason::NeedsReview), detail.into());
        Self { question: Some(question.into()), ..objection }
    }

    /// The test fails, and there is no edit.
    fn refuse(rule: &str, detail: impl Into<String>) -> Self {
        Self::new(rule, Band::Fail, Some(Reason::AllTiersMissed), detail.into())
    }

    /// A change that only a person can call meant: a trial where the step's effect can vouch for it,
    /// and else a proposal.
    fn ask(rule: &str, change: &str, is_tried: bool) -> Self {
        let mut letters = change.chars();
        let start: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        let question = format!("{start}{}. Was that meant?", letters.as_str());
        if is_tried { Self::trial(rule, change, question) } else { Self::propose(rule, change, question) }
    }

    /// Says in the log why the change is doubted. The question stays the same for every test.
    fn because(mut self, why: &str) -> Self {
        let joint = if why.starts_with("which") { "," } else { ", and" };
        self.ruling.detail = format!("{}{joint} {why}", self.ruling.detail);
        self
    }

    fn with_reason(self, reason: Reason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    fn explaining_absence(self, explains_absence: bool) -> Self {
        Self { explains_absence, ..self }
    }
}

/// The tests switch each rule off in turn, to show that none is idle.
#[cfg(not(test))]
fn is_on(_rule: usize) -> bool {
    true
}

fn objections(rules: &[&[Rule]], pairing: &Pairing) -> impl Iterator<Item = Objection> {
    rules.iter().copied().flatten().filter(|rule| is_on(**rule as usize)).filter_map(|rule| rule(pairing))
}

pub(super) fn on_page(question: &Question, pairing: Option<&Pairing>) -> Vec<Objection> {
    PAGE_RULES
        .iter()
        .filter(|rule| is_on(**rule as usize))
        .filter_map(|rule| rule(question, pairing))
        .collect()
}

pub(super) fn on_candidate(pairing: &Pairing) -> Vec<Objection> {
    objections(&CANDIDATE_RULES, pairing).collect()
}

/// The first rule by which the candidate is another element.
pub(super) fn disqualification(pairing: &Pairing) -> Option<Objection> {
    objections(&IDENTITY_RULES, pairing).find(|it| it.ruling.limit == Band::Fail)
}

/// The flag for a match that a disqualified element outscored.
pub(super) fn outscored(description: &str) -> Objection {
    Objection::flag("outscored", format!("{description}, which cannot be it, scored higher"))
}

fn first_to_stop(rules: &[&[Rule]], pairing: &Pairing) -> Option<Ruling> {
    objections(rules, pairing).map(|it| it.ruling).find(|it| !it.limit.heals())
}

/// The first rule about what the locator itself demands that stops the test.
pub(super) fn on_demands(pairing: &Pairing) -> Option<Ruling> {
    first_to_stop(&[&DEMAND_RULES], pairing)
}

/// The first rule that stops a check of an element that is known to be the recorded one.
pub(super) fn on_check(pairing: &Pairing) -> Option<Ruling> {
    first_to_stop(&[&DEMAND_RULES, &[caption::never_tried, control::role_changed], &CHECK_RULES], pairing)
}

/// Whether a rule also fires on a recording that is up to date.
pub(super) fn is_no_sign_of_age(rule: &str) -> bool {
    matches!(rule, "credentials" | "value-changed" | "not-as-recorded" | "list" | "position-only")
}
