//! The candidate must be the same kind of control, and able to take the action.

use super::{Finding, Trial};
use crate::fingerprint::{Facet, Kind};
use crate::look_up::Action;
use crate::snapshot::{Flags, Node};

/// A checkbox that became a radio button behaves differently, and a heading is no button.
pub fn kind_changed(trial: &Trial) -> Option<Finding> {
    let (old, new, node) = (trial.recorded().kind, trial.candidate().kind, trial.contender.node);
    let became = |noun: &str| format!("it was a {}, and the best candidate is a {noun}", old.noun());
    let is_text = |node: Node| {
        matches!(node.role(), "heading" | "paragraph" | "cell" | "alert" | "status") || node.tag() == "label"
    };
    // A wrapper has the words of what it wraps.
    let holds_another = || node.descendants().take(50).any(|it| Kind::of(it) != Kind::Plain || is_text(it));
    let has_lost_its_name = || {
        trial.recorded().caption().is_some()
            && trial.candidate().caption().is_none()
            && !trial.is_backed_by(&["test-id", "id", "icon"], 0.5)
    };
    // A wrapper keeps its tooltip when the button is taken out of it.
    let is_emptied = || {
        node.descendants().len() == 0
            && !trial.candidate().is_written
            && trial.recorded().class_of_ancestor(trial.candidate()).is_some()
    };
    let has_grown_around_controls = || {
        trial.look_up().action == Action::Click
            && trial.contender.reading("size").against > 0.75
            && node.descendants().take(50).any(|it| Kind::of(it).is_field())
    };
    let is_link = |role: &str| role == "link";
    match (old, new) {
        _ if !old.is_like(new) => Some(Finding::refuse("kind-changed", became(new.noun()))),
        (Kind::Button, Kind::Plain) if node.lineage().take(3).any(|it| Kind::of(it) == Kind::Button) => None,
        (Kind::Button, Kind::Plain) if is_text(node) || holds_another() || is_emptied() => {
            Some(Finding::refuse("kind-changed", became("piece of text, or a container")))
        }
        (Kind::Plain, Kind::Plain) if has_grown_around_controls() => {
            Some(Finding::refuse("kind-changed", became("container of controls")))
        }
        (Kind::Button, Kind::Plain) if has_lost_its_name() => {
            Some(Finding::refuse("kind-changed", became("plain element without its name")))
        }
        (Kind::Button, Kind::Plain) => Some(Finding::flag("no-longer-a-control", became(new.noun()))),
        (Kind::Button, Kind::Button) if is_link(&trial.recorded().role) != is_link(node.role()) => {
            Some(Finding::flag("link-or-button", "a link became a button, or a button a link"))
        }
        _ => None,
    }
}

/// When a wrapper is taken away, its first child is left with its words, and is not it.
pub fn container_gone(trial: &Trial) -> Option<Finding> {
    let (node, pieces) = (trial.contender.node, trial.recorded().all(Facet::Text).count());
    let is_too_small = node.descendants().len() == 0 || (pieces > 1 && node.texts().len() < 2);
    let detail =
        || format!("it held other elements, and {} does not hold them", trial.candidate().description());
    (trial.look_up().method == "container" && is_too_small)
        .then(|| Finding::refuse("container-gone", detail()))
}

/// A disabled or read-only control is what the test should report.
pub fn unfit(trial: &Trial) -> Option<Finding> {
    let (recorded, node, look_up) = (trial.recorded(), trial.contender.node, trial.look_up());
    let is_disabled = node
        .lineage()
        .take(4)
        .any(|it| it.is(Flags::DISABLED) && (it == node || Kind::of(it) == Kind::Button))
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
    Some(Finding::refuse("unfit", format!("{} {problem}", trial.candidate().description())))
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
                .flagged_by("no-longer-a-control"),
            Case::new(
                "a button became a div with another id",
                "<button it id=it>Save</button>",
                "<div it id=b>Save</div>",
            )
            .flagged_by("no-longer-a-control"),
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
                .flagged_by("link-or-button"),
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
                .heals(),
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
