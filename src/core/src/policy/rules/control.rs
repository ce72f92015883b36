//! The candidate must be the same kind of control, and able to take the action.

use super::accessibility::selects_by_role;
use super::{Objection, Pairing};
use crate::fingerprint::kind::operated;
use crate::fingerprint::{Facet, Kind};
use crate::look_up::{Action, Reads, Route};
use crate::snapshot::{Flags, Node};
use crate::wording::{Change, listed};

const NATIVE_CONTROLS: &str = "button input select textarea option";

/// A checkbox that became a radio button behaves differently, and a heading is no button.
pub fn kind_changed(pairing: &Pairing) -> Option<Objection> {
    let (old, new, node) = (pairing.recorded().kind, pairing.candidate().kind, pairing.contender.node);
    let became = |noun: &str| format!("it was a {}, and the best candidate is a {noun}", old.noun());
    let is_text = |node: Node| {
        matches!(node.role(), "heading" | "paragraph" | "cell" | "alert" | "status") || node.tag() == "label"
    };
    // A wrapper has the words of what it wraps.
    let holds_another = || node.descendants().take(50).any(|it| Kind::of(it) != Kind::Plain || is_text(it));
    let has_lost_its_name = || {
        pairing.recorded().caption().is_some()
            && pairing.candidate().caption().is_none()
            && !pairing.is_backed_by(&["test-id", "id", "icon"], 0.5)
    };
    let keeps_its_name = || super::meaning::change(pairing) == Some(Change::None);
    // A wrapper keeps its tooltip when the button is taken out of it.
    let is_emptied = || {
        node.descendants().len() == 0
            && !pairing.candidate().is_written
            && pairing.recorded().class_of_ancestor(pairing.candidate()).is_some()
    };
    let has_grown_around_controls = || {
        pairing.look_up().action == Action::Click
            && pairing.contender.reading("size").against > 0.75
            && node.descendants().take(50).any(|it| Kind::of(it).is_field())
    };
    // Only the browser's own controls can be disabled, so a check of another's state would pass for ever.
    let hides_its_state = pairing.look_up().reads == Reads::State
        && pairing.recorded().values(Facet::Tag).any(|tag| listed(NATIVE_CONTROLS, tag))
        && !listed(NATIVE_CONTROLS, node.tag());
    let declares_its_state =
        || node.attributes().any(|(name, _)| matches!(name, "aria-disabled" | "aria-checked"));
    match (old, new) {
        _ if hides_its_state && operated(node) != node => {
            Some(Objection::refuse("kind-changed", became("host of a control")))
        }
        // A button that became a switch under the same name is a matter of its role.
        (Kind::Button, Kind::Checkbox | Kind::Radio) if keeps_its_name() && !pairing.is_version_1() => None,
        _ if !old.is_like(new) => Some(Objection::refuse("kind-changed", became(new.noun()))),
        (Kind::Button, Kind::Plain) if node.lineage().take(3).any(|it| Kind::of(it) == Kind::Button) => None,
        (Kind::Button, Kind::Plain) if is_text(node) || holds_another() || is_emptied() => {
            Some(Objection::refuse("kind-changed", became("piece of text, or a container")))
        }
        (Kind::Plain, Kind::Plain) if has_grown_around_controls() => {
            Some(Objection::refuse("kind-changed", became("container of controls")))
        }
        (Kind::Button, Kind::Plain) if has_lost_its_name() => {
            Some(Objection::refuse("kind-changed", became("plain element without its name")))
        }
        _ if hides_its_state && !declares_its_state() => {
            let change = format!(
                "the {} is now a `{}`, which has no state",
                pairing.recorded().description(),
                node.tag()
            );
            Some(Objection::ask("kind-changed", &change, false))
        }
        _ => None,
    }
}

/// A link that became a tab may do the same, which only its effect can show.
pub fn role_changed(pairing: &Pairing) -> Option<Objection> {
    let (recorded, node) = (pairing.recorded(), pairing.contender.node);
    let is_button = recorded.kind == Kind::Button && recorded.list.is_none();
    // A click on a part of a button is a click on the button.
    let control = node.lineage().take(3).find(|it| Kind::of(*it) != Kind::Plain).map(operated);
    let (old, new) = (recorded.role(), if is_button { control.map_or("", Node::role) } else { node.role() });
    // What a table or a panel holds is no name for it, and differs from test to test.
    let is_container = recorded.kind == Kind::Plain && recorded.values(Facet::Text).count() > 1;
    let named = recorded
        .names()
        .nth(is_container.into())
        .map(|caption| format!(" \"{caption}\""))
        .unwrap_or_default();
    let ask = |rule, what: &str, is_tried| {
        Some(Objection::ask(rule, &format!("the {old}{named} {what}"), is_tried))
    };
    let is_selected = || old != new && selects_by_role(pairing);
    match new {
        _ if (!is_button || pairing.is_version_1()) && !new.is_empty() && is_selected() => {
            ask("role-changed", &format!("now has the role {new}"), false)
        }
        _ if !is_button => None,
        _ if pairing.is_version_1() && control.is_none() => {
            Some(Objection::flag("no-longer-a-control", "it was a button or link, and is a plain element"))
        }
        _ if pairing.is_version_1() => ((old == "link") != (new == "link"))
            .then(|| Objection::flag("link-or-button", "a link became a button, or a button a link")),
        _ if old.is_empty() || old == new => None,
        "" => ask("no-longer-a-control", "has no role any more", false),
        _ => ask("role-changed", &format!("now has the role {new}"), !pairing.usage().is_check()),
    }
}

/// When a wrapper is taken away, its first child is left with its words, and is not it.
pub fn container_gone(pairing: &Pairing) -> Option<Objection> {
    let (node, pieces) = (pairing.contender.node, pairing.recorded().all(Facet::Text).count());
    let is_too_small = node.descendants().len() == 0 || (pieces > 1 && node.texts().len() < 2);
    let detail =
        || format!("it held other elements, and {} does not hold them", pairing.candidate().description());
    (pairing.look_up().route == Route::Container && is_too_small)
        .then(|| Objection::refuse("container-gone", detail()))
}

/// A disabled or read-only control is what the test should report.
pub fn unfit(pairing: &Pairing) -> Option<Objection> {
    let (recorded, node, look_up) = (pairing.recorded(), pairing.contender.node, pairing.look_up());
    let is_disabled = node
        .lineage()
        .take(4)
        .any(|it| operated(it).is(Flags::DISABLED) && (it == node || Kind::of(it) == Kind::Button))
        || (node.classes().any(|class| class == "disabled") && node.tag() == "a");
    let was_field = recorded.kind.is_field();
    let was_select = recorded.values(Facet::Tag).any(|tag| tag == "select");
    let problem = match look_up.action {
        _ if look_up.needs_visible && !node.is_visible() => "is hidden",
        Action::Click | Action::Type if is_disabled && !recorded.disabled => "is disabled",
        Action::Type if was_select && node.tag() != "select" => "is no `select`",
        Action::Type
            if was_field && matches!(recorded.kind, Kind::TextField) && !node.is(Flags::EDITABLE) =>
        {
            "takes no input"
        }
        Action::Type if !was_field && recorded.values(Facet::Tag).all(|tag| tag != node.tag()) => {
            "takes no input"
        }
        _ => return None,
    };
    Some(Objection::refuse("unfit", format!("{} {problem}", pairing.candidate().description())))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn a_control_keeps_its_kind_and_takes_the_action() {
        const SAVE: &str = "<button it id=it class=btn>Save</button>";
        let gift = |marks| format!("<label>Gift <input {marks} name=gift data-testid=gift></label>");
        let panel = |marks| format!("<section {marks}><p>Details</p><button>Save</button></section>");
        let cases = [
            Case::new("a div became a button", "<div it class=go>Save</div>", "<button it>Save</button>")
                .by(".go")
                .heals(),
            Case::new("a button became a div", SAVE, "<div it class=btn>Save</div>")
                .proposed_by("no-longer-a-control"),
            Case::new(
                "a button became a div with another id",
                "<button it id=it>Save</button>",
                "<div it id=b>Save</div>",
            )
            .proposed_by("no-longer-a-control"),
            Case::new(
                "only its backdrop is left",
                "<div class=cover><button it class=cover-play aria-label=Play></button></div>",
                "<div class='overlay overlay-play'></div>",
            )
            .fails(),
            Case::new(
                "only its wrapper is left, with the tooltip",
                "<span class=tool-bold title=Bold><button it class=b aria-label=Bold></button></span>",
                "<span class=tool-bold title=Bold></span>",
            )
            .fails(),
            Case::new("a button became a link", SAVE, "<a it href=/save class=btn>Save</a>")
                .tried_by("role-changed"),
            Case::new("a button became a link, and is checked", SAVE, "<a it href=/save class=btn>Save</a>")
                .asserting_visible()
                .proposed_by("role-changed"),
            Case::new("a button became a switch", SAVE, "<button it role=switch class=btn>Save</button>")
                .tried_by("role-changed"),
            Case::new("a field's role, selected by it", gift("it"), gift("it type=search"))
                .by("role=textbox")
                .filling()
                .proposed_by("role-changed"),
            Case::of_version_1(
                "a link that became a tab, in version 1",
                "<a it href=#a>Fees</a>",
                "<b it role=tab>Fees</b>",
            )
            .by("role=link")
            .proposed_by("role-changed"),
            Case::of_version_1("a link, in version 1", SAVE, "<a it href=/save class=btn>Save</a>")
                .flagged_by("link-or-button"),
            Case::of_version_1("a div, in version 1", SAVE, "<div it class=btn>Save</div>")
                .flagged_by("no-longer-a-control"),
            Case::new("a heading says the same", SAVE, "<h1 class=btn>Save</h1>").fails(),
            Case::new(
                "an input became a textarea",
                "<input it name=q aria-label=Search><input type=submit value=Go>",
                "<textarea it name=q aria-label=Search></textarea><input type=submit value=Go>",
            )
            .by("input[name=q]")
            .filling()
            .heals(),
            Case::new("a checkbox became a radio button", gift("it type=checkbox"), gift("type=radio"))
                .fails_by("kind-changed"),
            Case::new("disabled", SAVE, "<button class=btn disabled>Save</button>").fails_by("unfit"),
            Case::new("disabled, and only looked at", SAVE, "<button it class=btn disabled>Save</button>")
                .asserting_visible()
                .proposed_by("not-as-recorded"),
            Case::new("read-only", gift("it"), gift("readonly")).filling().fails_by("unfit"),
            Case::new("hidden", SAVE, "<button class=btn hidden>Save</button>").fails(),
            Case::new(
                "beside a hidden copy",
                SAVE,
                "<button class=btn hidden>Save</button><button it class=btn>Save</button>",
            )
            .heals_without_a_flag(),
            Case::new("a container renamed", panel("it class=panel"), panel("it class=box"))
                .by(".panel")
                .containing()
                .heals(),
            Case::new(
                "a container taken away",
                panel("it class=panel"),
                "<p>Details</p><button>Save</button>",
            )
            .by(".panel")
            .containing()
            .fails(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
