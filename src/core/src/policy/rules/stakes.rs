//! Where a wrong heal costs most: credentials, and actions that cannot be undone.

use super::belonging::{dialog_change, row_is_unchanged};
use super::{Finding, Trial};
use crate::fingerprint::{Facet, Fingerprint};
use crate::look_up::{Action, LookUp, Purpose};
use crate::policy::Question;
use crate::verdict::Reason;
use crate::wording::{Change, identifier_words, is_destructive};

/// A password typed into the wrong field ends up on screen and in logs.
pub fn credentials(question: &Question, trial: Option<&Trial>) -> Option<Finding> {
    let is_secret =
        question.fingerprint.secret || trial.is_some_and(|it| it.contender.node.is_secret_field());
    let needs_anchor =
        (is_secret || question.look_up.purpose == Purpose::Auth) && question.look_up.anchor_name.is_none();
    let other_field = trial.filter(|it| {
        question.look_up.action == Action::Type
            && it.contender.node.is_secret_field() != question.fingerprint.secret
    });
    let detail = match other_field {
        _ if needs_anchor => format!(
            "{} takes credentials, which heal only through `healing.anchor`",
            question.fingerprint.description()
        ),
        Some(trial) => format!(
            "only one of {} and {} takes a secret",
            question.fingerprint.description(),
            trial.candidate().description()
        ),
        None => return None,
    };
    Some(Finding::refuse("credentials", detail).with_reason(Reason::UnhealableAuth))
}

fn is_at_stake(recorded: &Fingerprint, look_up: &LookUp) -> bool {
    let identifiers =
        [Facet::Icon, Facet::Class, Facet::Id, Facet::TestId].map(|facet| recorded.values(facet));
    let shows_bin = |value| {
        identifier_words(value).iter().any(|word| matches!(word.as_str(), "trash" | "delete" | "remove"))
    };
    let confirms =
        |name| ["OK", "Yes", "Continue"].iter().any(|yes| Change::between(yes, name) <= Change::Reworded);
    let is_plain_from_wording = recorded.names().any(is_destructive)
        || (recorded.caption().is_none() && identifiers.into_iter().flatten().any(shows_bin))
        || (recorded.dialog.as_deref().is_some_and(is_destructive) && recorded.names().any(confirms));
    look_up.purpose == Purpose::Destructive || (look_up.action == Action::Click && is_plain_from_wording)
}

/// A destructive control heals only as itself, in its own row or dialog, and is always flagged.
pub fn destructive(trial: &Trial) -> Option<Finding> {
    let (recorded, candidate) = (trial.recorded(), trial.candidate());
    if !is_at_stake(recorded, trial.look_up()) {
        return None;
    }
    let has_same_name = match recorded.caption() {
        Some(old) if !recorded.unwritten && candidate.is_written => {
            candidate.caption().is_some_and(|new| Change::between(old, new) == Change::None)
        }
        Some(old) => candidate.names().any(|new| Change::between(old, new) == Change::None),
        None => trial.is_backed_by(&["icon", "class", "id", "test-id", "hint", "picture"], 0.1),
    };
    let what = recorded.description();
    let changed = match () {
        () if !has_same_name => "name",
        () if !row_is_unchanged(trial) => "row",
        () if dialog_change(trial) != Change::None => "dialog",
        () => return Some(Finding::flag("destructive", format!("{what} is destructive"))),
    };
    let detail = format!(
        "{what} is destructive, and the best candidate, {}, has another {changed}",
        candidate.description()
    );
    Some(
        Finding::refuse("destructive", detail)
            .with_reason(Reason::UnhealableDestructive)
            .explaining_absence(true),
    )
}
