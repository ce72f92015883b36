//! The clues that an element gets from what is around it.

use super::clue::Clue;
use super::facet::Facet;
use super::own::{identifies, is_shown};
use crate::snapshot::Node;

const MAX_ANCESTORS: usize = 12;
/// How many pieces of text back a heading is looked for.
const HEADING_REACH: usize = 80;

/// Whether an element titles what follows it.
pub(crate) fn is_heading(node: Node) -> bool {
    node.role() == "heading" || matches!(node.tag(), "legend" | "caption")
}

/// Adds the texts beside `unit`, and the heading above it.
pub(super) fn texts<'a>(node: Node<'a>, unit: Node<'a>, clues: &mut Vec<Clue<'a>>) {
    // A twin next door says nothing about which of the two this is.
    let own = unit.texts().next().map(|(_, text)| text);
    let counts = |(owner, text): &(Node, &str)| is_shown(*owner, node) && Some(*text) != own;
    clues.extend(unit.texts_before().take(40).find(counts).map(|(_, text)| Clue::new(Facet::Before, text)));
    clues.extend(unit.texts_after().take(40).find(counts).map(|(_, text)| Clue::new(Facet::After, text)));
    let heading = unit.texts_before().take(HEADING_REACH).find_map(|(owner, _)| {
        let heading = owner.lineage().take(3).find(|it| is_heading(*it))?;
        let governs = || heading.ancestors().take(3).any(|it| it.contains(node));
        (is_shown(owner, node) && !heading.contains(node) && governs()).then_some(heading)
    });
    clues.extend(heading.and_then(|it| it.texts().next()).map(|(_, text)| Clue::new(Facet::Section, text)));
}

/// Adds what its ancestors are called.
pub(super) fn ancestors<'a>(node: Node<'a>, clues: &mut Vec<Clue<'a>>) {
    let ancestors = node.ancestors().take(MAX_ANCESTORS).take_while(|it| it.tag() != "body");
    for (level, ancestor) in ancestors.enumerate() {
        let (tag, role) = (ancestor.tag(), ancestor.role());
        if !matches!(tag, "div" | "span") || !role.is_empty() {
            clues.push(Clue::new(Facet::Ancestor, if matches!(tag, "div" | "span") { role } else { tag }));
        }
        for (name, value) in ancestor.attributes().filter(|(_, value)| !value.is_empty()) {
            if name == "class" {
                let classes = value.split_ascii_whitespace().take(if level < 4 { 3 } else { 2 });
                clues.extend(classes.map(|class| Clue::new(Facet::Ancestor, class)));
            } else if matches!(name, "id" | "aria-label" | "title") || identifies(name) {
                clues.push(Clue::new(Facet::Home, [name, "=", value].concat()));
            }
        }
    }
}

/// Adds its position, as `2/5` for the second of five, then with each of two levels above.
pub(super) fn place(unit: Node, clues: &mut Vec<Clue>) {
    let steps = unit.lineage().filter_map(|step| {
        let siblings = step.parent()?.children().take(200).filter(|it| *it == step || it.is_visible());
        let (before, all) =
            siblings.fold((0, 0), |(n, all), it| (n + u32::from(it.id() <= step.id()), all + 1));
        (all > 1).then(|| format!("{before}/{all}"))
    });
    let mut path = String::new();
    for step in steps.take(3) {
        path = if path.is_empty() { step } else { format!("{step} {path}") };
        clues.push(Clue::new(Facet::Place, path.clone()));
    }
}

fn is_cell(node: Node) -> bool {
    matches!(node.tag(), "td" | "th") || matches!(node.role(), "cell" | "gridcell" | "columnheader")
}

/// What a value is called: the header of its column, or else its term or the header of its row.
pub(super) fn header<'a>(node: Node<'a>) -> Option<&'a str> {
    let term = || {
        let value = node.lineage().take(3).find(|it| matches!(it.tag(), "dd" | "td"))?;
        let [term, _] = value.beside(|_| true);
        term.filter(|it| matches!(it.tag(), "dt" | "th"))?.texts().next().map(|(_, text)| text)
    };
    column(node).or_else(term)
}

/// The header of the column that an element is in.
pub(super) fn column<'a>(node: Node<'a>) -> Option<&'a str> {
    let cell = node.lineage().take(6).find(|it| is_cell(*it))?;
    let table = cell.ancestors().find(|it| matches!(it.role(), "table" | "grid" | "treegrid"))?;
    let first = table.descendants().take(60).find(|it| it.role() == "columnheader")?;
    let (headers, cells) = (first.parent()?.children(), cell.parent()?.children());
    let lines_up = headers.clone().count() == cells.clone().count() && first.parent() != cell.parent();
    let (header, _) = headers.zip(cells).find(|(_, other)| *other == cell).filter(|_| lines_up)?;
    header.texts().next().map(|(_, text)| text)
}

/// The dialog that an element is in, or is.
pub(crate) fn dialog(node: Node) -> Option<Node> {
    node.lineage().find(|it| {
        matches!(it.role(), "dialog" | "alertdialog")
            || it.attribute("aria-modal") == Some("true")
            || it.widget().is_some_and(|widget| !widget.title.is_empty())
            || (it.tag() != "body"
                && it.classes().any(|class| matches!(class, "modal" | "dialog" | "d4-dialog")))
    })
}

/// What a dialog is called: its first heading, or else its name, or else its first words.
pub(crate) fn dialog_title<'a>(dialog: Node<'a>) -> &'a str {
    let mut worded = dialog.texts().take(8).filter(|(_, text)| text.contains(char::is_alphanumeric));
    let heading = worded.clone().find(|(owner, _)| owner.lineage().take(3).any(is_heading));
    let names =
        [dialog.widget().map(|widget| widget.title), heading.map(|(_, text)| text), Some(dialog.name())];
    let name = names.into_iter().flatten().find(|name| !name.is_empty());
    name.or_else(|| worded.next().map(|(_, text)| text)).unwrap_or_default()
}

/// The type of the viewer or widget that an element is in, or whose title bar it is on.
pub(crate) fn widget<'a>(node: Node<'a>) -> Option<&'a str> {
    let kind = |it: Node<'a>| {
        let reported = it.widget().filter(|widget| widget.title.is_empty()).map(|widget| widget.kind);
        it.attribute("name").and_then(|name| name.strip_prefix("viewer-")).or(reported)
    };
    node.lineage().find_map(|it| {
        let is_panel = it != node && it.classes().any(|class| class == "panel-base");
        kind(it).or_else(|| it.descendants().take(if is_panel { 80 } else { 0 }).find_map(kind))
    })
}
