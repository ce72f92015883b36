//! The policy's rules. Each is one function that may flag a match or refuse it, and says why.

mod accessibility;
mod belonging;
mod control;
mod doubt;
mod expectation;
mod grounds;
pub mod kept;
mod meaning;
mod page;
mod stakes;
mod twins;

use super::Question;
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
const IDENTITY_RULES: [Rule; 11] = [
    belonging::other_widget,
    belonging::other_dialog,
    belonging::row_gone,
    doubt::look_alike,
    control::kind_changed,
    control::container_gone,
    meaning::placeholder,
    meaning::wording,
    meaning::icon,
    grounds::nothing_in_common,
    grounds::other_family,
];

/// The rules about what the locator itself demands.
const DEMAND_RULES: [Rule; 4] = [
    accessibility::role_lost,
    accessibility::name_lost,
    expectation::selected_text,
    expectation::selected_state,
];

/// All rules about a candidate. The first refusal gives the reason.
const CANDIDATE_RULES: [&[Rule]; 4] = [
    &[doubt::several_matches, stakes::destructive],
    &IDENTITY_RULES,
    &DEMAND_RULES,
    &[
        control::unfit,
        twins::twins,
        twins::twin_missing,
        grounds::now_hidden,
        doubt::list,
        grounds::position_only,
        grounds::other_section,
        grounds::name_only,
        grounds::number_only,
    ],
];

type Rule = fn(&Trial) -> Option<Finding>;

type PageRule = fn(&Question, Option<&Trial>) -> Option<Finding>;

/// A candidate before the rules.
pub(super) struct Trial<'t> {
    pub question: &'t Question<'t>,
    pub ranking: &'t Ranking<'t>,
    pub contender: &'t Contender<'t>,
    /// The elements that a heal would use. `None` for a list that cannot be made whole.
    pub members: Option<&'t [Node<'t>]>,
    /// Whether a model picked the candidate.
    pub is_pick: bool,
}

impl Trial<'_> {
    fn recorded(&self) -> &Fingerprint {
        self.question.fingerprint
    }

    fn candidate(&self) -> &Portrait<'_> {
        self.ranking.portrait(self.contender)
    }

    fn look_up(&self) -> &LookUp {
        self.question.look_up
    }

    /// Whether any of these signals speaks for the candidate with at least this strength.
    fn is_backed_by(&self, signals: &[&str], strength: f64) -> bool {
        signals.iter().any(|signal| self.contender.reading(signal).support >= strength)
    }
}

/// What a rule found.
pub(super) struct Finding {
    pub ruling: Ruling,
    /// Set when the rule refuses.
    pub reason: Option<Reason>,
    /// Whether it is worth saying even of a poor candidate.
    pub explains_absence: bool,
}

impl Finding {
    fn flag(rule: &str, detail: impl Into<String>) -> Self {
        let ruling = Ruling { rule: rule.into(), limit: Band::Mid, detail: detail.into() };
        Self { ruling, reason: None, explains_absence: false }
    }

    fn refuse(rule: &str, detail: impl Into<String>) -> Self {
        let ruling = Ruling { rule: rule.into(), limit: Band::Fail, detail: detail.into() };
        Self { ruling, reason: Some(Reason::AllTiersMissed), explains_absence: false }
    }

    fn with_reason(self, reason: Reason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    fn explaining_absence(self, explains_absence: bool) -> Self {
        Self { explains_absence, ..self }
    }
}

pub(super) fn on_page(question: &Question, trial: Option<&Trial>) -> Vec<Finding> {
    PAGE_RULES.iter().filter_map(|rule| rule(question, trial)).collect()
}

pub(super) fn on_candidate(trial: &Trial) -> Vec<Finding> {
    CANDIDATE_RULES.into_iter().flatten().filter_map(|rule| rule(trial)).collect()
}

/// The first rule by which the candidate is another element.
pub(super) fn disqualification(trial: &Trial) -> Option<Finding> {
    IDENTITY_RULES.iter().filter_map(|rule| rule(trial)).find(|finding| finding.reason.is_some())
}

/// The flag for a match that a disqualified element outscored.
pub(super) fn outscored(description: &str) -> Finding {
    Finding::flag("outscored", format!("{description}, which cannot be it, scored higher"))
}

/// The first refusal by a rule about what the locator itself demands.
pub(super) fn on_demands(trial: &Trial) -> Option<Ruling> {
    DEMAND_RULES.iter().find_map(|rule| rule(trial)).map(|finding| finding.ruling)
}

/// Whether a rule also fires on a recording that is up to date.
pub(super) fn is_no_sign_of_age(rule: &str) -> bool {
    matches!(rule, "credentials" | "value-changed" | "list" | "position-only")
}
