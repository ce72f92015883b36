//! The label, row, heading and notice by which a user tells what an element is about.

use super::steady;
use crate::fingerprint::Kind;
use crate::fingerprint::kind::unit;
use crate::fingerprint::own::shown_texts;
use crate::fingerprint::surroundings::{column, dialog, is_heading};
use crate::snapshot::Node;
use crate::verdict::NodeId;
use crate::wording::{shortened, template};

/// A container with more pieces of text is a region of the page, and no row or card.
const MAX_ROW_TEXTS: usize = 40;
/// The same for a notice, besides its buttons.
const MAX_NOTICE_TEXTS: usize = 3;
/// The same for a banner or a card with a title.
const MAX_CARD_TEXTS: usize = 12;
/// The most elements that the buttons of a notice are made of.
const MAX_BUTTON_BAR: usize = 6;

fn is_page_part(node: Node) -> bool {
    matches!(node.tag(), "html" | "body" | "main" | "form" | "nav" | "table" | "tbody" | "ul" | "ol")
        || matches!(
            node.role(),
            "main" | "banner" | "contentinfo" | "navigation" | "toolbar" | "menu" | "tablist"
        )
}

fn is_on_control(owner: Node) -> bool {
    owner.lineage().take(3).any(|it| Kind::of(it) != Kind::Plain)
}

fn is_in_heading(owner: Node) -> bool {
    owner.lineage().take(3).any(is_heading)
}

fn are_alike(a: Node, b: Node) -> bool {
    a != b && a.tag() == b.tag() && a.classes().next() == b.classes().next()
}

/// The texts of `container` that are not those of `unit`.
fn beside<'a>(container: Node<'a>, unit: Node<'a>) -> impl Iterator<Item = (Node<'a>, &'a str)> {
    shown_texts(container)
        .filter(move |(owner, text)| !unit.contains(*owner) && text.contains(char::is_alphanumeric))
}

fn before<'a>(unit: Node<'a>) -> impl Iterator<Item = (Node<'a>, &'a str)> {
    let counts = move |(owner, text): &(Node, &str)| {
        (owner.is_visible() || !unit.is_visible()) && text.contains(char::is_alphanumeric)
    };
    unit.texts_before().take(200).filter(counts)
}

/// The two texts before an element, of which one may be a label that no longer looks like one.
pub fn just_before<'a>(node: Node<'a>) -> impl Iterator<Item = &'a str> {
    before(unit(node)).take(2).map(|(_, text)| text)
}

/// The field that a hint or an error message follows, or shares a group with.
fn field_of<'a>(unit: Node<'a>) -> Option<Node<'a>> {
    let is_field = |it: &Node| Kind::of(*it).is_field() && it.is_visible() && !unit.contains(*it);
    let group = unit.ancestors().take(2).find(|it| it.descendants().take(200).any(|it| is_field(&it)))?;
    let mut fields = group.descendants().take(200).filter(is_field);
    let is_small = !is_page_part(group) && beside(group, unit).nth(2).is_none();
    let only = fields.next().filter(|_| is_small && fields.next().is_none());
    let last_text = before(unit).next().map_or(0, |(owner, _)| owner.id().0);
    let between = (last_text.max(group.id().0)..unit.id().0).rev().take(4);
    only.or_else(|| between.map(|id| unit.snapshot().node(NodeId(id))).find(is_field))
}

/// The words that say what a value or a message is about. A control has a caption of its own.
pub fn label<'a>(node: Node<'a>) -> Option<&'a str> {
    let unit = unit(node);
    if Kind::of(node) != Kind::Plain || is_heading(node) || matches!(node.tag(), "label" | "dt" | "th") {
        return None;
    }
    let of_field = || field_of(unit).map(Node::name).filter(|name| !name.is_empty());
    // A figure may stand above its label.
    let following = || {
        let group = unit.parent().filter(|it| !is_page_part(*it) && beside(*it, unit).nth(1).is_none())?;
        let (owner, text) = beside(group, unit).next()?;
        let is_term = text.split(' ').count() <= 3 && !text.contains(char::is_numeric);
        (is_term && !is_on_control(owner) && !matches!(unit.role(), "listitem" | "row")).then_some(text)
    };
    let preceding = || {
        let (owner, text) = before(unit).next()?;
        let group = unit.ancestors().take(3).find(|it| it.contains(owner))?;
        let is_marked = owner.lineage().take(2).any(|it| matches!(it.tag(), "dt" | "th" | "label"));
        let is_value = unit.texts().len() <= 2 && unit.text().contains(char::is_numeric);
        let is_term =
            text.split(' ').count() <= 3 && !text.contains(char::is_numeric) && !text.ends_with('.');
        let is_pair = !is_page_part(group) && beside(group, unit).nth(1).is_none();
        let is_free =
            !is_on_control(owner) && !is_in_heading(owner) && !matches!(unit.role(), "listitem" | "row");
        let is_label = is_marked
            || text.ends_with([':', '：'])
            || owner == group
            || (is_term && (is_pair || (is_value && following().is_none())));
        (is_free && is_label).then_some(text)
    };
    column(node).or_else(of_field).or_else(preceding).or_else(following)
}

fn row<'a>(unit: Node<'a>) -> Option<Node<'a>> {
    // The columns of a layout share a class too, and hold forms and things that are built otherwise.
    let is_repeated = |it: Node<'a>| {
        let start =
            |card: Node<'a>| card.children().next().map(|first| (first.tag(), first.classes().next()));
        let mut siblings = it.parent().into_iter().flat_map(Node::children).take(40);
        it.classes().next().is_some()
            && siblings.any(|other| are_alike(it, other) && start(it) == start(other))
            && it.descendants().filter(|inner| Kind::of(*inner).is_field()).nth(1).is_none()
    };
    let containers =
        unit.ancestors().take(6).take_while(|it| it.texts().len() <= MAX_ROW_TEXTS + unit.texts().len());
    let mut rows =
        containers.filter(|it| matches!(it.role(), "row" | "listitem" | "article") || is_repeated(*it));
    rows.find(|it| beside(*it, unit).next().is_some())
}

/// The first text of its row or card that reads as a name.
pub fn row_name<'a>(node: Node<'a>) -> Option<&'a str> {
    let unit = unit(node);
    let is_name = |(owner, text): &(Node, &str)| {
        let is_command = owner.lineage().take(3).any(|it| it.role() == "button");
        !is_command && text.contains(char::is_alphabetic) && steady(text) == *text
    };
    beside(row(unit).filter(|_| !is_heading(node))?, unit).find(is_name).map(|(_, text)| text)
}

/// The texts of its row or card or, where the markup no longer shows one, those nearest to it.
pub fn row_texts<'a>(node: Node<'a>) -> impl Iterator<Item = &'a str> {
    let unit = unit(node);
    let nearest = || unit.ancestors().find(|it| beside(*it, unit).next().is_some());
    let largest =
        || unit.ancestors().take_while(|it| !is_page_part(*it) && beside(*it, unit).nth(8).is_none()).last();
    let container = row(unit).or_else(largest).or_else(nearest);
    container.into_iter().flat_map(move |it| beside(it, unit)).map(|(_, text)| text)
}

/// The headings that an element may stand under, nearest first. One ends where the next of its rank begins.
pub fn headings(node: Node) -> impl Iterator<Item = String> {
    let dialog = dialog(node).filter(|it| *it != node);
    let governing = before(node).filter(move |_| !is_heading(node)).filter_map(move |(owner, _)| {
        let heading = owner.lineage().take(3).find(|it| is_heading(*it) && !it.contains(node))?;
        let branch = heading.lineage().take_while(|it| !it.contains(node)).last()?;
        let own_branch = node.lineage().find(|it| it.parent() == branch.parent())?;
        let mut others = beside(branch, heading);
        let is_sure = others.next().is_none();
        let is_title_bar = !are_alike(branch, own_branch) || branch.classes().next().is_none();
        let is_short = beside(branch, heading).enumerate().all(|(at, (_, text))| at < 3 && text.len() <= 30);
        let is_inside = dialog.is_none_or(|it| it.contains(heading));
        let is_section =
            matches!(branch.tag(), "section" | "article" | "aside" | "nav" | "li" | "dialog" | "fieldset");
        (is_inside && !is_section && (is_sure || (is_title_bar && is_short))).then_some((heading, is_sure))
    });
    let rank = |heading: Node| heading.attribute("aria-level").unwrap_or(heading.tag()).bytes().last();
    let mut closed_from = None;
    let open = governing.filter(move |(heading, is_sure)| {
        let is_open = closed_from.is_none() || rank(*heading) < closed_from;
        closed_from = if is_open && *is_sure { rank(*heading) } else { closed_from };
        is_open
    });
    open.filter_map(|(heading, _)| shown_texts(heading).next()).map(|(_, text)| text.to_owned())
}

/// Whether a heading is gone as such, and no other has come between its words and the element.
pub fn is_heading_demoted(node: Node, fits: impl Fn(&str) -> bool) -> bool {
    let mut nearest =
        before(node).filter(|(owner, text)| is_in_heading(*owner) || (!is_on_control(*owner) && fits(text)));
    match nearest.next() {
        Some((owner, _)) if !is_in_heading(owner) => true,
        _ => {
            let mut all = node.lineage().last().into_iter().flat_map(shown_texts);
            headings(node).next().is_none() && !all.any(|(owner, text)| is_in_heading(owner) && fits(text))
        }
    }
}

fn prose<'a>(container: Node<'a>, unit: Node<'a>) -> impl Iterator<Item = (Node<'a>, &'a str)> {
    beside(container, unit)
        .filter(|(owner, _)| !is_on_control(*owner) && owner.lineage().take(2).all(|it| it.tag() != "label"))
}

fn first_with_prose<'a>(unit: Node<'a>) -> Option<Node<'a>> {
    // The buttons of a notice may be a form, a list or a toolbar of their own.
    let is_in_notice = |it: &Node| {
        !is_page_part(*it)
            || (!matches!(it.tag(), "html" | "body" | "main") && it.descendants().len() <= MAX_BUTTON_BAR)
    };
    unit.ancestors().take(5).take_while(is_in_notice).find(|it| prose(*it, unit).next().is_some())
}

/// The start of what the notice or card around an element says, as a template. Rows have their own names.
pub fn holder(node: Node) -> String {
    let unit = unit(node);
    let container = first_with_prose(unit).filter(|it| it.role() != "row" && !Kind::of(node).is_field());
    let texts: Vec<_> =
        container.into_iter().flat_map(|it| prose(it, unit)).take(MAX_CARD_TEXTS + 1).collect();
    let is_declared =
        container.is_some_and(|it| matches!(it.role(), "alert" | "status" | "dialog" | "alertdialog"));
    let telling = match texts.len() {
        _ if is_declared => 2,
        _ if texts.iter().any(|(owner, _)| owner.lineage().take(3).any(|it| it.tag() == "h1")) => 0,
        ..=MAX_NOTICE_TEXTS => 2,
        // A longer one is known by its title alone.
        count if count <= MAX_CARD_TEXTS => usize::from(is_in_heading(texts[0].0)),
        _ => 0,
    };
    let start = |(_, text): (Node, &str)| {
        let text = steady(text);
        let start = shortened(&text, 48);
        start.rfind('‹').filter(|at| !start[*at..].contains('›')).map_or(start, |at| &start[..at]).to_owned()
    };
    let starts: Vec<_> = texts.into_iter().take(telling).map(start).collect();
    starts.join(&format!(" {} ", template::ANY))
}

/// All that is said around an element, but for other notices. Its own may have gained inner parts.
pub fn around(node: Node) -> String {
    let unit = unit(node);
    let Some(inner) = first_with_prose(unit).or(unit.parent()) else { return String::new() };
    let is_other_notice = |owner: Node| {
        let Some(branch) = owner.lineage().take_while(|it| !it.contains(inner)).last() else { return false };
        let own = inner.lineage().find(|it| it.parent() == branch.parent());
        own.is_some_and(|own| are_alike(own, branch))
            || (!is_in_heading(owner) && branch.descendants().any(|it| Kind::of(it) == Kind::Button))
    };
    let containers = inner.ancestors().take(5).take_while(|it| !matches!(it.tag(), "html" | "body" | "main"));
    let outer = containers.take_while(|it| it.texts().len() <= 4 * MAX_ROW_TEXTS).last().unwrap_or(inner);
    let texts = beside(outer, unit).filter(|(owner, _)| inner.contains(*owner) || !is_other_notice(*owner));
    texts.map(|(_, text)| text).collect::<Vec<_>>().join(" ")
}
