//! The clues that an element carries itself.

use super::clue::Clue;
use super::facet::Facet;
use super::kind::Kind;
use crate::snapshot::Node;
use crate::snapshot::generated::looks_generated;
use crate::verdict::NodeId;
use crate::wording::{mentions, trimmed};

const MAX_PIECES: usize = 12;
const MAX_ICON_PARTS: usize = 12;

/// The pieces of text that a person sees in an element, or would once it shows.
pub(crate) fn shown_texts<'a>(node: Node<'a>) -> impl Iterator<Item = (Node<'a>, &'a str)> {
    node.texts().take(200).filter(move |(owner, _)| is_shown(*owner, node))
}

/// Whether text that `owner` holds counts, seen from `node`.
pub(super) fn is_shown(owner: Node, node: Node) -> bool {
    (owner.is_visible() || !node.is_visible())
        && (owner == node || !matches!(owner.tag(), "option" | "title"))
}

fn is_count(text: &str) -> bool {
    let digits = text.trim_start_matches('(').trim_end_matches([')', '+']);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Inbox (3)` is `Inbox`, and `Copy (Ctrl+C)` is `Copy`.
fn without_count(text: &str) -> &str {
    let is_shortcut = |note: &str| {
        ["(Ctrl", "(CTRL", "(Shift", "(Alt", "(Cmd", "(⌘"].iter().any(|key| note.starts_with(key))
    };
    match text.rfind('(') {
        Some(open) if open > 0 && (is_count(&text[open..]) || is_shortcut(&text[open..])) => {
            text[..open].trim_end()
        }
        _ => text,
    }
}

fn is_for_screen_readers(owner: Node) -> bool {
    owner.bounds().is_some_and(|bounds| bounds.width <= 2 && bounds.height <= 2)
}

/// Some icon fonts draw a name such as `location_on` as the icon.
fn is_ligature(owner: Node, text: &str) -> bool {
    let says_icon = |name: &str| mentions(name, "icon") || mentions(name, "symbol");
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        && (says_icon(owner.tag()) || owner.classes().any(says_icon))
}

/// The words on an element, without its icon's name and the badge or the bracketed count at their end.
fn written(node: Node) -> String {
    let is_seen = |(owner, _): &(Node, &str)| *owner == node || !is_for_screen_readers(*owner);
    let mut pieces: Vec<_> = shown_texts(node).filter(is_seen).take(MAX_PIECES).collect();
    if pieces.iter().any(|(owner, text)| !is_ligature(*owner, text) && !is_count(text)) {
        pieces.retain(|(owner, text)| *owner == node || !is_ligature(*owner, text));
    }
    if let Some(&(owner, text)) = pieces.last() {
        let has_company = || {
            pieces.iter().any(|(_, other)| !is_count(other))
                || node.children().any(|child| child.texts().len() == 0)
        };
        let is_badge = owner != node && matches!(owner.tag(), "span" | "small" | "sup" | "div");
        if is_badge && is_count(text) && Kind::of(node) == Kind::Button && has_company() {
            pieces.pop();
        }
    }
    without_count(&pieces.iter().map(|(_, text)| *text).collect::<Vec<_>>().join(" ")).to_owned()
}

/// The text that a person takes for the label of a field that has none: just before it, or after a box to tick.
fn informal_label<'a>(field: Node<'a>, kind: Kind) -> Option<&'a str> {
    let (owner, text) = match kind {
        Kind::Checkbox | Kind::Radio => field.texts_after().next(),
        _ => field.texts_before().next(),
    }?;
    let group = field.ancestors().take(3).find(|it| it.contains(owner))?;
    let (first, last) = (owner.id().min(field.id()).0, owner.id().max(field.id()).0);
    let mut between = (first + 1..last).map(|id| field.snapshot().node(NodeId(id)));
    let is_next_to_it = last - first <= 6 && !between.any(|it| Kind::of(it) != Kind::Plain);
    let is_wide_row = |it: Node| it.role() == "row" && it.children().nth(2).is_some();
    let is_other_cell = field.ancestors().take(3).any(|it| is_wide_row(it) && group.contains(it));
    let is_free_text =
        owner.lineage().take(2).all(|it| Kind::of(it) == Kind::Plain && it.role() != "heading");
    let is_label = is_free_text && is_shown(owner, field) && text.contains(char::is_alphabetic);
    (is_next_to_it && !is_other_cell && is_label).then_some(text)
}

/// Adds the caption and the aliases, and says whether the caption is written on or beside the element.
pub(super) fn wording<'a>(node: Node<'a>, kind: Kind, clues: &mut Vec<Clue<'a>>) -> bool {
    let attribute = |name| node.attribute(name).unwrap_or_default();
    let takes_label = kind.is_field() && (matches!(node.tag(), "input" | "select" | "textarea"));
    let text = match node.tag() {
        _ if takes_label && node.label() == attribute("aria-label") => String::new(),
        _ if takes_label => node.label().to_owned(),
        "input" => attribute("value").to_owned(),
        _ if matches!(kind, Kind::TextField | Kind::Select) => String::new(),
        _ => written(node),
    };
    let is_written = !trimmed(&text).is_empty();
    let first = clues.len();
    if is_written {
        clues.push(Clue::new(Facet::Caption, text));
    }
    let is_from_content = node.texts().len() > 0 && node.label().is_empty() && !takes_label;
    let unseen = || shown_texts(node).find(|(owner, _)| !is_written && is_for_screen_readers(*owner));
    let name = if is_from_content { unseen().map_or("", |(_, text)| text) } else { node.name() };
    let inner = node.descendants().take(3).filter(|_| !is_written && node.descendants().len() <= 8);
    let is_icon =
        |part: &Node| Kind::of(*part) == Kind::Plain && (part.texts().len() == 0 || part.tag() == "svg");
    let informal = (takes_label && !is_written).then(|| informal_label(node, kind)).flatten();
    let is_nameless_button = kind == Kind::Button && !is_written && node.name().is_empty();
    let wrapper = node.parent().filter(|it| {
        is_nameless_button && it.children().filter(|it| Kind::of(*it) != Kind::Plain).nth(1).is_none()
    });
    let lent = wrapper
        .filter(|it| it.texts().len() == node.texts().len())
        .and_then(|it| it.attribute("aria-label").or(it.attribute("title")));
    let inner_names = inner.filter(is_icon).map(Node::name).chain(informal).chain(lent);
    let is_tooltip =
        |name: &str| name.starts_with("data-") && (name.ends_with("title") || name.ends_with("tooltip"));
    let tooltips = node.attributes().filter(|(name, _)| is_tooltip(name)).map(|(_, value)| value);
    let others = ["title", "placeholder", "alt"].map(attribute).into_iter().chain(tooltips);
    for alias in [name, node.label()].into_iter().chain(others).chain(inner_names) {
        let facet = if clues.len() == first { Facet::Caption } else { Facet::Alias };
        if !trimmed(alias).is_empty() {
            let clue = Clue::new(facet, without_count(alias));
            if clues[first..].iter().all(|known| known.key != clue.key) {
                clues.push(clue);
            }
        }
    }
    if node.texts().len() > 1 || !is_written && node.tag() != "textarea" {
        let pieces = node.texts().take(4).filter(|(owner, _)| kind.is_field() || is_shown(*owner, node));
        clues.extend(pieces.map(|(_, text)| Clue::new(Facet::Text, text)));
    }
    is_written
}

/// Whether an attribute says which element this is, and not what state it is in.
pub(crate) fn identifies(name: &str) -> bool {
    const STATES: &str = "state status active selected checked focus highlighted disabled open";
    const NAMES: &str = "value for autocomplete aria-controls action slot onclick part ref";
    match name.strip_prefix("data-") {
        Some(rest) => !rest.ends_with("index") && !STATES.split(' ').any(|state| rest.contains(state)),
        None => {
            let is_binding = ["name", "model", "-id"].iter().any(|end| name.ends_with(end));
            NAMES.split(' ').any(|it| it == name) || (is_binding && !name.starts_with("aria-"))
        }
    }
}

/// A link's path and fragment, without what differs between runs. Empty if it leads nowhere.
pub(super) fn destination(href: &str) -> String {
    if href.starts_with("javascript:") || matches!(href, "#" | "#!") {
        return String::new();
    }
    let after_host = href.split_once("//").map(|(_, rest)| rest.find('/').map_or("/", |at| &rest[at..]));
    let is_local = |host: &str| href.contains(host);
    let path = match after_host {
        Some(path) if path.len() > 1 || is_local("//localhost") || is_local("//127.") => path,
        _ => href,
    };
    let steps = path.split('?').next().unwrap_or_default().split('/').filter(|step| *step != "..");
    steps.map(|step| if looks_generated(step) { "*" } else { step }).take(8).collect::<Vec<_>>().join("/")
}

/// The attribute that says what an image, a part of a drawing or an icon font shows.
pub(super) fn drawing<'a>(name: &str, value: &'a str, node: Node) -> Option<&'a str> {
    match name {
        "d" | "points" | "data-icon" | "icon" | "::before" => Some(value),
        "src" => value.split('?').next()?.rsplit('/').next(),
        "href" | "xlink:href" if node.tag() == "use" => value.rsplit('#').next(),
        _ => None,
    }
}

/// Adds its tag, identifiers, classes and icon.
pub(super) fn markup<'a>(node: Node<'a>, clues: &mut Vec<Clue<'a>>) {
    clues.push(Clue::new(Facet::Tag, node.tag()));
    let test_id = node.test_id();
    for (name, value) in node.attributes().filter(|(_, value)| !value.is_empty()) {
        match name {
            _ if test_id == Some((name, value)) => clues.push(Clue::new(Facet::TestId, value)),
            "id" => clues.push(Clue::new(Facet::Id, value)),
            "class" => clues.extend(node.classes().take(16).map(|class| Clue::new(Facet::Class, class))),
            "href" if node.tag() != "use" => {
                clues.extend(
                    Some(destination(value)).filter(|it| !it.is_empty()).map(|it| Clue::new(Facet::Link, it)),
                );
            }
            "type" if !matches!(value, "button" | "text") => {
                clues.push(Clue::new(Facet::Attribute, format!("type={value}")));
            }
            _ if identifies(name) => clues.push(Clue::new(Facet::Attribute, format!("{name}={value}"))),
            _ => clues.extend(drawing(name, value, node).map(|it| Clue::new(Facet::Icon, it))),
        }
    }
    if node.descendants().len() > 2 * MAX_ICON_PARTS {
        return;
    }
    let is_picture = |part: &Node| {
        let is_drawn = part.texts().len() == 0 || part.tag() == "svg";
        is_drawn
            && Kind::of(*part) == Kind::Plain
            && (part.is_visible() || part.descendants().len() == 0 || !node.is_visible())
    };
    for part in node.descendants().filter(is_picture).take(MAX_ICON_PARTS) {
        let drawings = part.attributes().filter_map(|(name, value)| drawing(name, value, part));
        let named = part.test_id().map(|(_, value)| value);
        clues
            .extend(drawings.chain(named).chain(part.classes().take(4)).map(|it| Clue::new(Facet::Icon, it)));
        if matches!(part.tag(), "line" | "rect" | "circle") {
            let measures =
                ["x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r"].map(|name| part.attribute(name));
            let measures: Vec<_> = measures.into_iter().flatten().collect();
            clues.push(Clue::new(Facet::Icon, format!("{} {}", part.tag(), measures.join(" "))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Page;

    #[test]
    fn counts_are_no_part_of_a_caption_but_amounts_are() {
        let cases = [
            ("<a href=/ id=it>Inbox (3)</a>", "Inbox"),
            ("<a href=/ id=it>Inbox <span>12</span></a>", "Inbox"),
            ("<button id=it><i class=bell></i><span>4</span></button>", ""),
            ("<button id=it><span>10</span></button>", "10"),
            ("<button id=it>Pay <span>$10</span></button>", "Pay $10"),
        ];
        for (html, caption) in cases {
            assert_eq!(written(Page::new(html).node("it")), caption, "{html}");
        }
    }

    #[test]
    fn a_destination_drops_host_ids_and_query() {
        assert_eq!(destination("http://localhost:3111/orders/8841/edit?token=‹query›"), "/orders/*/edit");
        assert_eq!(destination("#"), "");
    }
}
