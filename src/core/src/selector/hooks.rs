//! What an element offers a CSS selector, without the values that will differ on the next run.

use std::cmp::Reverse;

use super::Basis;
use super::search::Search;
use super::step::{Mark, Step, is_identifier};
use crate::snapshot::generated::is_state_class;
use crate::snapshot::{Node, is_masked, looks_generated};

const MAX_VALUE_CHARS: usize = 100;
const MAX_CLASSES: usize = 4;
const MAX_DATA_ATTRIBUTES: usize = 3;

pub const DESCRIPTIVE_ATTRIBUTES: [&str; 8] =
    ["d4-name", "aria-label", "placeholder", "alt", "title", "href", "for", "value"];

/// Last words of `data-` attributes that hold a state or a place, and no identity.
const PASSING_DATA: &str = "state status index idx row col pos position order sort count value size \
    orientation side placement align theme variant";

const CONTROL_ROLES: &str = "button link tab menuitem menuitemcheckbox menuitemradio option treeitem \
    checkbox radio switch textbox searchbox combobox listbox slider spinbutton columnheader";

/// Whether a selector can hold `value`: it is whole, short, and free of control characters, which
/// the engines escape differently, and of icon-font glyphs.
pub fn is_writable(value: &str) -> bool {
    !is_masked(value) && is_writable_apart_from_masks(value)
}

/// An edit may repeat a mask that its old link has.
pub fn is_writable_apart_from_masks(value: &str) -> bool {
    !value.trim().is_empty()
        && value.chars().count() <= MAX_VALUE_CHARS
        && !value.contains(|c: char| c.is_control() || matches!(c, '\u{fffd}' | '\u{e000}'..='\u{f8ff}'))
}

/// Whether `value` can be written, and holds no count, date or generated id.
pub fn is_steady(value: &str) -> bool {
    is_writable(value) && !value.split([' ', '/']).any(looks_generated)
}

pub fn is_control(node: Node) -> bool {
    CONTROL_ROLES.split(' ').any(|role| role == node.role())
        || matches!(node.tag(), "a" | "label" | "summary")
}

/// Whether the element is one of a run of rows or cards.
pub fn is_record(node: Node) -> bool {
    matches!(node.role(), "row" | "listitem" | "article" | "treeitem") || matches!(node.tag(), "tr" | "li")
}

/// Whether the element's name joins all its cells, or is a cell's value.
pub fn is_named_by_data(node: Node) -> bool {
    is_record(node) && !is_control(node) || matches!(node.role(), "cell" | "gridcell")
}

/// `basis`, unless the value may be the number of the element's row.
pub fn unless_numbered(basis: Basis, node: Node, value: &str) -> Basis {
    let is_number = |part: &str| part.ends_with(|c: char| c.is_ascii_digit()) && part != "d4";
    let is_numbered = value.split(|c: char| !c.is_alphanumeric()).any(is_number);
    if is_numbered && node.lineage().any(is_record) { Basis::Numbered } else { basis }
}

/// `basis` for a control's steady wording. Other text is content.
pub fn unless_content(basis: Basis, node: Node, text: &str) -> Basis {
    if is_control(node) && is_steady(text) { basis } else { Basis::Content }
}

/// Whether a class says what an element is. `mt-2` and `md:flex` only style it.
pub fn names_a_kind(class: &str) -> bool {
    is_identifier(class)
        && is_steady(class)
        && !is_state_class(class)
        && !class.rsplit('-').next().is_some_and(|last| last.starts_with(|c: char| c.is_ascii_digit()))
        && !matches!(class, "odd" | "even" | "first" | "last")
}

/// Its classes that name a kind, the most specific first.
pub fn kind_classes(node: Node<'_>) -> Vec<&str> {
    let mut classes: Vec<&str> = node.classes().filter(|class| names_a_kind(class)).collect();
    classes.sort_by_key(|class| Reverse(class.len()));
    classes.truncate(MAX_CLASSES);
    classes
}

/// Whether an attribute says what state or place its element is in.
pub fn holds_a_state(name: &str, value: &str) -> bool {
    is_state_class(name)
        || PASSING_DATA.split(' ').any(|word| name.ends_with(word))
        || matches!(value, "true" | "false")
        || is_state_class(value)
}

fn is_identifying_data(name: &str, value: &str) -> bool {
    name.starts_with("data-") && is_steady(name) && !holds_a_state(name, value)
}

/// The attributes that say which element this is, the most stable first.
pub fn attributes(node: Node<'_>) -> Vec<(Basis, Mark<'_>)> {
    // Only Datagrok's kind of markup names a `div`, and there `name` is the test id.
    let is_field = matches!(node.tag(), "input" | "select" | "textarea" | "button" | "form" | "iframe");
    let is_datagrok =
        node.classes().any(|class| ["d4-", "ui-input-", "ui-btn"].iter().any(|p| class.starts_with(p)));
    let name_basis = if is_field && !is_datagrok { Basis::FieldName } else { Basis::TestId };
    let test_ids = &node.snapshot().page().test_id_attributes;
    let data = node.attributes().filter(|&(name, value)| {
        is_identifying_data(name, value) && !test_ids.iter().any(|test_id| test_id == name)
    });
    let mut marks: Vec<_> = (test_ids.iter().map(|name| (Basis::TestId, name.as_str())))
        .chain([(name_basis, "name"), (Basis::Id, "id")])
        .chain(DESCRIPTIVE_ATTRIBUTES.map(|name| (Basis::Attribute, name)))
        .chain(data.take(MAX_DATA_ATTRIBUTES).map(|(name, _)| (Basis::Attribute, name)))
        .filter_map(|(basis, name)| {
            let value = node.attribute(name).filter(|value| is_identifier(name) && is_steady(value))?;
            Some((unless_numbered(basis, node, value), Mark::Attribute(name, value)))
        })
        .collect();
    marks.sort_by_key(|(basis, _)| *basis);
    marks
}

/// `like` narrowed to the elements that show `text`, which `owner` holds, in the place where `node` does.
pub fn showing<'a>(like: Step<'a>, node: Node, owner: Node, text: &'a str) -> Step<'a> {
    if owner == node { like.with(Mark::Text(text)) } else { like.holding(Mark::Text(text)) }
}

/// Steps that match `node`, the most stable first.
pub fn of<'a>(search: &Search, node: Node<'a>) -> Vec<(Basis, Step<'a>)> {
    let like = || Step::like(node);
    let mut steps = Vec::new();
    for (basis, mark) in attributes(node) {
        let stands_alone = matches!(basis, Basis::TestId | Basis::Id);
        steps.push((basis, if stands_alone { Step::marked(mark) } else { like().with(mark) }));
    }
    if let (Some(name), Some(value)) = (node.attribute("name"), node.attribute("value"))
        && is_steady(name)
        && is_writable(value)
    {
        let choice = like().with(Mark::Attribute("name", name)).with(Mark::Attribute("value", value));
        steps.push((unless_numbered(Basis::FieldName, node, value), choice));
    }
    let classes: Vec<Mark> = kind_classes(node).into_iter().map(Mark::Class).collect();
    steps.extend(classes.iter().map(|&class| (Basis::Class, like().with(class))));
    if classes.len() > 1 {
        steps.push((Basis::Class, Step { marks: classes, ..like() }));
    }
    if is_control(node) {
        let icons = node.descendants().take(2).flat_map(|icon| kind_classes(icon).into_iter().take(2));
        steps.extend(icons.map(|class| (Basis::Class, like().holding(Mark::Class(class)))));
    }
    if let Some((owner, text)) =
        node.texts().next().filter(|&(owner, text)| is_writable(text) && search.can_read_text(owner))
    {
        steps.push((unless_content(Basis::Caption, node, text), showing(like(), node, owner, text)));
    }
    let kinds = ["type", "role"].into_iter().filter_map(|name| Some((name, node.attribute(name)?)));
    steps.extend(
        kinds
            .filter(|(_, value)| is_steady(value))
            .map(|(name, value)| (Basis::Kind, like().with(Mark::Attribute(name, value)))),
    );
    steps.push((Basis::Kind, like()));
    steps.sort_by_key(|(basis, _)| *basis);
    steps
}

/// Steps that may match all the wanted elements, the most stable first.
pub fn shared<'a>(search: &Search<'a>) -> Vec<(Basis, Step<'a>)> {
    let mut steps = of(search, search.first());
    steps.retain(|(_, step)| search.wanted.iter().all(|&node| step.fits(node)));
    steps
}
