//! An element belongs to its row, its dialog and its widget. Its like in another is another element.

use super::{Objection, Pairing, Rule, doubt, grounds};
use crate::fingerprint::Facet;
use crate::fingerprint::key::Key;
use crate::fingerprint::row::is_small_number;
use crate::fingerprint::surroundings::{dialog, dialog_title, widget};
use crate::policy::demands::{Place, demands};
use crate::wording::{Change, shortened, words};

/// The rules by which a candidate is another element, whatever it says.
pub(super) const RULES: [Rule; 5] =
    [other_widget, other_dialog, row_gone, doubt::look_alike, grounds::nothing_in_common];

/// Whether the test's own locator picked the row, as `rows.first().locator('.edit')` does.
fn is_row_given(pairing: &Pairing) -> bool {
    let candidate = pairing.candidate();
    pairing.question.container().zip(pairing.recorded().row).is_some_and(|(container, row)| {
        let is_one_row =
            container.texts().len() <= row.texts.saturating_add(candidate.unit.texts().len() + 1);
        is_one_row
            && !candidate.twins.iter().any(|twin| container.contains(*twin))
            && container.role() == "row"
    })
}

/// Whether the locator picks the row by a text that only the recorded row had, and the candidate's has it.
pub(super) fn is_in_selected_row(pairing: &Pairing) -> bool {
    let kept =
        pairing.recorded().all(Facet::Row).filter(|it| it.holders == 1 && pairing.candidate().has(it.key));
    let around = demands(&pairing.look_up().chain)
        .filter(|it| matches!(it.place, Place::Above | Place::Before { .. } | Place::Around));
    around.filter_map(|it| it.text()).any(|wanted| kept.clone().any(|it| wanted.matcher()(&it.value)))
}

/// Every row has the same buttons, and the next row slides into the place of one that is gone.
pub fn row_gone(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    if let Some((old, new)) = recorded.values(Facet::Column).zip(candidate.all(Facet::Column)).next()
        && Change::between(old, &new.value) > Change::Reworded
        && pairing.ranking.search.may_change_text
        && pairing.contender.reading("text").against > 0.0
        && !pairing.is_backed_by(&["test-id", "id", "respelling"], 0.9)
    {
        return Some(Objection::refuse(
            "other-column",
            format!("it was the value of \"{old}\", and the best candidate is that of \"{}\"", new.value),
        ));
    }
    let key =
        pairing.ranking.search.row_keys.first().filter(|key| {
            !candidate.has(key.key) && !is_row_given(pairing) && !is_in_selected_row(pairing)
        })?;
    let name = &*key.value;
    // A caption that no other element had does not need its row, unless the row is a record. A value does.
    let is_value = pairing.ranking.search.may_change_text
        && !recorded.all(Facet::Caption).any(|it| candidate.has(it.key));
    // A term stays in its place while the generated value beside it changes.
    let is_term = key.is_passing()
        && recorded.twins == 0
        && pairing.contender.stands_in_its_place()
        && pairing.contender.reading("head-count").support > 0.0
        && !pairing.look_up().action.acts();
    let is_record = recorded.row?.is_record && !is_small_number(name) && !is_term;
    if (recorded.twins == 0 && !is_record && !is_value) || recorded.shares_record_key(candidate) {
        return None;
    }
    let detail = format!(
        "it was in the row or card of \"{name}\", and the best candidate, {}, is not",
        candidate.description()
    );
    // A text that several rows had did not say which one this was, and a card may be given another title.
    let is_retitled = !is_record && pairing.contender.stands_in_its_place();
    if (key.holders > 2 || is_retitled) && pairing.is_backed_by(&["twins"], 1.0) {
        return Some(Objection::ask("row-gone", &format!("its row no longer says \"{name}\""), false));
    }
    Some(Objection::refuse("row-gone", detail).explaining_absence(recorded.twins > 0))
}

/// How the title of the dialog around the element changed.
pub(super) fn dialog_change(pairing: &Pairing) -> Change {
    let (recorded, node) = (pairing.recorded(), pairing.contender.node);
    match (recorded.dialog.as_deref(), dialog(node)) {
        (None, None) => Change::None,
        (Some(old), Some(new)) if Change::between(old, shortened(dialog_title(new), 60)) == Change::None => {
            Change::None
        }
        // Dialogs gain and lose the markup that we know them by, and still begin with their title.
        (Some(old), new) => {
            let title = Key::of(Facet::Text, old);
            let containers =
                node.lineage().take_while(|it| it.tag() != "body" && new.is_none_or(|new| new.contains(*it)));
            let mut openings = containers.flat_map(|it| it.texts().take(2));
            match new {
                _ if openings.any(|(_, text)| Key::of(Facet::Text, text) == title) => Change::None,
                Some(new) => Change::between(old, shortened(dialog_title(new), 60)),
                None if old.is_empty() => Change::Reworded,
                None => Change::Replaced,
            }
        }
        (None, Some(new)) => {
            let title = dialog_title(new);
            let was_its_title = [Facet::Caption, Facet::Section, Facet::Before]
                .into_iter()
                .any(|facet| recorded.all(facet).any(|it| it.key == Key::of(facet, title)));
            let kept_company = pairing.is_backed_by(&["nearby-text"], 0.5)
                || (was_its_title && pairing.is_backed_by(&["heading", "neighbours"], 0.1));
            let is_its_alone =
                |class| new.snapshot().nodes().all(|it| it == new || it.classes().all(|own| own != class));
            let was_its_container = || {
                new.classes().any(|class| {
                    recorded.values(Facet::Ancestor).any(|it| it == class) && is_its_alone(class)
                })
            };
            match () {
                () if kept_company => Change::None,
                () if was_its_container() => Change::Reworded,
                () => Change::Replaced,
            }
        }
    }
}

/// Whether the dialog kept its id and what it says below its title.
fn is_retitled(pairing: &Pairing) -> bool {
    let (recorded, node) = (pairing.recorded(), pairing.contender.node);
    let Some(dialog) = dialog(node).filter(|_| recorded.dialog.is_some()) else { return false };
    let Some(id) = dialog.attribute("id") else { return false };
    let mut contents = recorded.all(Facet::Text).skip(1);
    match dialog == node {
        true => {
            recorded.values(Facet::Id).any(|it| it == id)
                && contents.all(|it| pairing.candidate().has(it.key))
        }
        false => {
            recorded.values(Facet::Home).any(|it| it.strip_prefix("id=") == Some(id))
                && pairing.is_backed_by(&["nearby-text"], 0.7)
        }
    }
}

/// Every dialog has its OK.
pub fn other_dialog(pairing: &Pairing) -> Option<Objection> {
    let place = |title: Option<&str>| {
        title.map_or("outside any dialog".to_owned(), |it| format!("in the dialog \"{}\"", shortened(it, 60)))
    };
    let (then, now) = (
        place(pairing.recorded().dialog.as_deref()),
        place(dialog(pairing.contender.node).map(dialog_title)),
    );
    let is_title = pairing.recorded().dialog.as_deref() == pairing.recorded().caption()
        && pairing.ranking.search.may_change_text;
    let detail = format!("it was {then}, and the best candidate is {now}");
    match dialog_change(pairing) {
        Change::None => None,
        Change::Reworded => Some(Objection::flag("other-dialog", detail)),
        _ if is_title && pairing.recorded().dialog.is_some() && super::meaning::checks_value(pairing) => None,
        Change::Replaced if is_retitled(pairing) => {
            Some(Objection::ask("other-dialog", &format!("what was {then} is now {now}"), false))
        }
        _ => Some(Objection::refuse("other-dialog", detail)),
    }
}

/// Every viewer has the same settings icon.
pub fn other_widget(pairing: &Pairing) -> Option<Objection> {
    let (old, new) = (pairing.recorded().widget.as_deref()?, widget(pairing.contender.node));
    let page_has_widgets = || {
        pairing.question.snapshot.nodes().any(|it| {
            it.widget().is_some() || it.attribute("name").is_some_and(|name| name.starts_with("viewer-"))
        })
    };
    let is_other = new.map_or_else(page_has_widgets, |new| words(old) != words(new));
    let now = new.map_or("none".to_owned(), |new| format!("\"{new}\""));
    is_other.then(|| {
        Objection::refuse(
            "other-widget",
            format!("it was in the widget \"{old}\", and the best candidate is in {now}"),
        )
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn an_element_stays_in_its_row_dialog_and_widget() {
        let row = |(name, marks): &(&str, &str)| format!("<tr><td>{name}<td><button {marks}>Edit</button>");
        let table =
            |rows: &[(&str, &str)]| format!("<table>{}</table>", rows.iter().map(row).collect::<String>());
        let card = |name, marks| format!("<div><h3>{name}</h3><button {marks}>Choose</button></div>");
        let form = |fields| format!("<div class=card>{fields}</div><div class=card>Total</div>");
        let dialog =
            |title, marks| format!("<div role=dialog><h2>{title}</h2><button {marks}>OK</button></div>");
        let viewer = |kind, marks| {
            format!(
                "<div class=panel-base><i {marks} name=icon-settings></i><div name=viewer-{kind}></div></div>"
            )
        };
        let side = |title, says, [own, button]: [&str; 2]| {
            format!(
                "<h1>Tools</h1><dialog open {own} id=side aria-labelledby=t><h2 id=t>{title}</h2><p>{says}</p><button {button}>Search</button><button>Reset</button></dialog>"
            )
        };
        let filters = |marks| side("Filters", "By date", marks);
        let cases = [
            Case::new("its dialog retitled", filters(["", "it id=it"]), side("Refine results", "By date", ["", "it"])).proposed_by("other-dialog"),
            Case::new("a retitled dialog, as a container", filters(["it", ""]), side("Refine results", "By date", ["it", ""]))
                .by("role=dialog[name=\"Filters\"]")
                .containing()
                .proposed_by("other-dialog"),
            Case::new("its dialog's frame around other words", filters(["", "it id=it"]), side("People", "By name", ["", ""])).fails_by("other-dialog"),
            Case::new(
                "rows swapped",
                table(&[("Oslo", "it id=e1"), ("Lima", "id=e2")]),
                table(&[("Lima", ""), ("Oslo", "it")]),
            )
            .heals_without_a_flag(),
            Case::new(
                "rows swapped and renumbered",
                table(&[("Oslo", "it id=e1"), ("Lima", "id=e2")]),
                table(&[("Lima", "id=e1"), ("Oslo", "it id=e2")]),
            )
            .heals(),
            Case::new("its row removed", table(&[("Oslo", "it"), ("Lima", "")]), table(&[("Lima", "")]))
                .fails_by("row-gone"),
            Case::new(
                "the table paged",
                table(&[("Oslo", "it"), ("Lima", "")]),
                table(&[("Pune", ""), ("Kyiv", "")]),
            )
            .fails_by("row-gone"),
            Case::new("the only row replaced", table(&[("Oslo", "it")]), table(&[("Pune", "")]))
                .fails_by("row-gone"),
            Case::new("a row numbered alike", table(&[("Order 1001", "it")]), table(&[("Order 1002", "")]))
                .fails_by("row-gone"),
            Case::new(
                "cards swapped",
                card("Basic", "it") + &card("Team", ""),
                card("Team", "") + &card("Basic", "it"),
            )
            .heals(),
            Case::new("its card removed", card("Basic", "it") + &card("Team", ""), card("Team", ""))
                .fails_by("row-gone"),
            Case::new(
                "only its button removed",
                card("Basic", "it") + &card("Team", ""),
                "<div><h3>Basic</h3></div>".to_owned() + &card("Team", ""),
            )
            .fails(),
            Case::new(
                "its form lost another field",
                form("<label>Name <input></label><label>Street <input it id=it></label>"),
                form("<label>Street <input it></label>"),
            )
            .filling()
            .heals(),
            Case::new(
                "its row's name moved into its own",
                table(&[("Oslo", "it id=e1"), ("Lima", "id=e2")]),
                "<p><button aria-label='Edit Lima'></button></p><p><button it aria-label='Edit Oslo'></button></p>",
            )
            .heals(),
            Case::new(
                "its dialog behind another",
                dialog("Rename", "it id=a"),
                dialog("Share", "") + &dialog("Rename", "it"),
            )
            .heals(),
            Case::new("another dialog", dialog("Rename", "it id=a"), dialog("Share", ""))
                .fails_by("other-dialog"),
            Case::new("its dialog closed", dialog("Rename", "it id=a"), "<button>OK</button>")
                .fails_by("other-dialog"),
            Case::new("its container gained the role", "<div class=finder><button it id=a>OK</button></div>", "<div class=finder role=dialog aria-label=Find><button it>OK</button></div>")
                .flagged_by("other-dialog"),
            Case::new("a dialog like its container opened", "<div class=box><button it id=a>OK</button></div>", "<div class=box></div><div class=box role=dialog aria-label=Find><button>OK</button></div>")
                .fails_by("other-dialog"),
            Case::new("a dialog opened", "<button it id=a>OK</button>", dialog("Share", ""))
                .fails_by("other-dialog"),
            Case::new("another viewer", viewer("Grid", "it id=a"), viewer("Histogram", ""))
                .fails_by("other-widget"),
            Case::new(
                "viewers swapped",
                viewer("Grid", "it id=a") + &viewer("Histogram", ""),
                viewer("Histogram", "") + &viewer("Grid", "it"),
            )
            .heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }

    #[test]
    fn a_row_is_known_by_its_name_and_not_by_its_buttons_or_its_age() {
        let table = |rows: &[String]| format!("<table>{}</table>", rows.concat());
        let rights = |name: &str, read: &str, write: &str| format!("<tr><td>{name}<td>{read}<td>{write}");
        let (tick, it) = ("<input type=checkbox>", "<input it type=checkbox>");
        let line = |at: usize, marks: &str| {
            format!(
                "<tr><td><input {marks} name=line{at}><td><button>Delete</button><button>Move up</button>"
            )
        };
        let job = |age: &str, name: &str, marks: &str| {
            format!("<tr><td>{age}<td>{name}<td><button {marks}>Retry</button>")
        };
        let tool = |caption: &str, marks: &str| format!("<td><table {marks}><tr><td>{caption}</table>");
        let popup = |role: &str, marks: &str| {
            format!(
                "<div {role}><b>Weigh cocoa</b><div><p>Riga</p></div><div><button {marks}>Edit</button></div><p>Busy</p></div>"
            )
        };
        let tickets = |ids: [&str; 2], names: [&str; 2], marks: &str| {
            let row = |at: usize, marks| {
                format!("<tr><td>{}<td>{}<td><button {marks}>Delete</button>", ids[at], names[at])
            };
            table(&[row(0, marks), row(1, "")])
        };
        let (ids, new_ids, goods) = (["f20bf8c0", "4edd1f21"], ["9ce3e839", "17c1388a"], ["Barley", "Cocoa"]);
        let runs = |[first, second]: [&str; 2], marks: &str| {
            let run = |id, marks| format!("<tr><td>{id}<td><button {marks}>Show</button>");
            table(&["<tr><th>Run<th>Log".into(), run(first, marks), run(second, "")])
        };
        let fact = |id: &str| {
            table(&[format!("<tr><td><b it>Ticket</b><td>{id}"), "<tr><td><b>Goods</b><td>Flax".into()])
        };
        let cases = [
            Case::new(
                "destructive, in the row that the locator names",
                tickets(ids, goods, "it class=bin"),
                tickets(new_ids, goods, "it"),
            )
            .by("tr:has-text('Barley') .bin")
            .flagged_by("destructive"),
            Case::new(
                "destructive, in a row with another id",
                tickets(ids, goods, "it class=bin"),
                tickets(new_ids, goods, ""),
            )
            .by(".bin")
            .fails_by("destructive"),
            Case::new(
                "destructive, and the named row is gone",
                tickets(ids, goods, "it class=bin"),
                tickets(new_ids, ["Flax", "Cocoa"], ""),
            )
            .by("tr:has-text('Barley') .bin")
            .fails(),
            Case::new(
                "rows of generated names under a header",
                runs(ids, "it class=show"),
                runs(new_ids, "it"),
            )
            .by("tr:nth-child(2) .show")
            .heals(),
            Case::new("a term beside a generated value", fact(ids[0]), fact(new_ids[0])).reading().heals(),
            Case::new(
                "one of two tick boxes in a row",
                table(&[rights("Sales", tick, it), rights("Audit", tick, tick)]),
                table(&[rights("Sales", tick, it), rights("Audit", tick, tick)]),
            )
            .heals(),
            Case::new(
                "the other tick box in its row is left",
                table(&[rights("Sales", tick, it), rights("Audit", tick, tick)]),
                table(&[rights("Sales", tick, ""), rights("Audit", tick, tick)]),
            )
            .fails(),
            Case::new(
                "another row of fields is left",
                table(&[line(0, ""), line(1, "it")]),
                table(&[line(0, "")]),
            )
            .filling()
            .fails(),
            Case::new(
                "its row grew older",
                table(&[job("5 seconds ago", "Barley", "it id=a"), job("2 days ago", "Cocoa", "")]),
                table(&[job("a minute ago", "Barley", "it"), job("3 days ago", "Cocoa", "")]),
            )
            .heals_without_a_flag(),
            Case::new(
                "another row is as old as it was",
                table(&[job("5 seconds ago", "Barley", "it id=a"), job("2 days ago", "Cocoa", "")]),
                table(&[job("5 seconds ago", "Flax", ""), job("2 days ago", "Cocoa", "")]),
            )
            .fails_by("row-gone"),
            Case::new(
                "a toolbar that was laid out as a table",
                table(&[format!(
                    "<tr>{}{}{}",
                    tool("Search", ""),
                    tool("Print", "it id=a"),
                    tool("Share", "")
                )]),
                "<div><div it>Print</div><div>Share</div></div>",
            )
            .heals(),
            Case::new("its popup became a dialog", popup("", "it id=a"), popup("role=dialog", "it")).heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
