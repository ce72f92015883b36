//! Where a wrong heal costs most: credentials, and actions that cannot be undone.

use super::belonging::{dialog_change, is_in_selected_row};
use super::{Objection, Pairing};
use crate::fingerprint::{Facet, Fingerprint};
use crate::look_up::{Action, LookUp, Purpose};
use crate::policy::Question;
use crate::verdict::Reason;
use crate::wording::{Change, identifier_words, is_destructive};

/// A password typed into the wrong field ends up on screen and in logs.
pub fn credentials(question: &Question, pairing: Option<&Pairing>) -> Option<Objection> {
    let is_secret =
        question.fingerprint.secret || pairing.is_some_and(|it| it.contender.node.is_secret_field());
    let needs_anchor =
        (is_secret || question.look_up.purpose == Purpose::Auth) && question.look_up.anchor_name.is_none();
    let other_field = pairing.filter(|it| {
        question.look_up.action == Action::Type
            && it.contender.node.is_secret_field() != question.fingerprint.secret
    });
    let detail = match other_field {
        _ if needs_anchor => format!(
            "{} takes credentials, which heal only through `healing.anchor`",
            question.fingerprint.description()
        ),
        Some(pairing) => format!(
            "only one of {} and {} takes a secret",
            question.fingerprint.description(),
            pairing.candidate().description()
        ),
        None => return None,
    };
    Some(Objection::refuse("credentials", detail).with_reason(Reason::UnhealableAuth))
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
    look_up.purpose == Purpose::Destructive || (look_up.may_click() && is_plain_from_wording)
}

/// A destructive control heals only as itself, in its own row or dialog, and is always flagged.
pub fn destructive(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    if !is_at_stake(recorded, pairing.look_up()) {
        return None;
    }
    let has_same_name = match recorded.caption() {
        Some(old) if !recorded.unwritten && candidate.is_written => {
            candidate.caption().is_some_and(|new| Change::between(old, new) == Change::None)
        }
        Some(old) => candidate.names().any(|new| Change::between(old, new) == Change::None),
        None => pairing.is_backed_by(&["icon", "class", "id", "test-id", "hint", "picture"], 0.1),
    };
    let what = recorded.description();
    let changed = match () {
        () if !has_same_name => "name",
        // Another serial number may be another record, which is too much to risk here.
        () if !recorded.all(Facet::Row).take(1).all(|name| candidate.has(name.key))
            && !is_in_selected_row(pairing) =>
        {
            "row"
        }
        // A row of fields has no name, and is known by its rank alone.
        () if recorded.twins > 0
            && recorded.row.is_none()
            && pairing.contender.reading("twins").against > 0.0 =>
        {
            "row"
        }
        () if dialog_change(pairing) != Change::None => "dialog",
        () => return Some(Objection::flag("destructive", format!("{what} is destructive"))),
    };
    let detail = format!(
        "{what} is destructive, and the best candidate, {}, has another {changed}",
        candidate.description()
    );
    Some(
        Objection::refuse("destructive", detail)
            .with_reason(Reason::UnhealableDestructive)
            .explaining_absence(true),
    )
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};
    use crate::look_up::Purpose;

    #[test]
    fn high_stakes_heal_only_when_nothing_changed() {
        let password = |marks| format!("<label>Password <input {marks} type=password></label>");
        let row = |city, marks, caption| {
            format!("<table><tr><td>{city}<td><button {marks}>{caption}</button></table>")
        };
        let confirm =
            |marks| format!("<dialog open><h2>Delete project?</h2><button {marks}>OK</button></dialog>");
        let line = |marks| format!("<li><input><button {marks}>Remove</button></li>");
        let cases = [
            Case::new(
                "a row of fields that has lost its rank",
                format!("<ul>{}{}</ul>", line(""), line("it id=a")),
                format!("<ul>{}{}{}</ul>", line(""), line(""), line("")),
            )
            .fails(),
            Case::new(
                "a destructive button in a row with another number",
                row("Order 1001<td>Oslo<td>Open", "it id=a", "Delete"),
                row("Order 1002<td>Oslo<td>Open", "id=b", "Delete"),
            )
            .fails(),
            Case::new("a password field", password("it id=pw"), password("id=pass"))
                .filling()
                .fails_by("credentials"),
            Case::new("a password field, anchored", password("it id=pw"), password("it id=pass"))
                .filling()
                .with(|it| it.anchor_name = Some("password".into()))
                .heals(),
            Case::new(
                "a password field that shows its text",
                "<input it type=password name=pin>",
                "<input name=pin>",
            )
            .filling()
            .with(|it| it.anchor_name = Some("pin".into()))
            .fails_by("credentials"),
            Case::new(
                "a one-time code",
                "<input it autocomplete=one-time-code id=a>",
                "<input autocomplete=one-time-code>",
            )
            .filling()
            .fails_by("credentials"),
            Case::new("declared as auth", "<button it id=go>Sign in</button>", "<button>Sign in</button>")
                .with(|it| it.purpose = Purpose::Auth)
                .fails_by("credentials"),
            Case::new(
                "destructive and unchanged",
                row("Oslo", "it id=a", "Delete"),
                row("Oslo", "it", "Delete"),
            )
            .flagged_by("destructive"),
            Case::new(
                "destructive and reworded",
                row("Oslo", "it id=a", "Delete"),
                row("Oslo", "", "Remove"),
            )
            .fails_by("destructive"),
            Case::new(
                "destructive in another row",
                row("Oslo", "it id=a", "Delete"),
                row("Lima", "", "Delete"),
            )
            .fails_by("destructive"),
            Case::new("declared as destructive", row("Oslo", "it id=a", "Ship"), row("Oslo", "", "Ship now"))
                .with(|it| it.purpose = Purpose::Destructive)
                .fails_by("destructive"),
            Case::new(
                "a bin without words",
                "<button it id=a><i class=fa-trash></i></button>",
                "<button it><i class=fa-trash></i></button>",
            )
            .flagged_by("destructive"),
            Case::new("the OK of a destructive dialog", confirm("it id=a"), confirm("it"))
                .flagged_by("destructive"),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
