//! The row or card that an element belongs to, and the texts that say which one it is.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clue::Clue;
use super::key::{Key, Sketch};
use super::own::shown_texts;
use super::{Facet, Fingerprint, Kind};
use crate::snapshot::Node;
use crate::snapshot::generated::steadied;
use crate::wording::{is_command, is_time_span};

/// A container with more pieces of text is a region of the page, not a record.
const MAX_TEXTS: usize = 40;
const MAX_KEYS: usize = 3;

/// The size of a recorded row, by which its like is found around a candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct RowShape {
    /// Its pieces of text, besides the element's own.
    pub texts: usize,
    /// Whether the element is that row, and not a part of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub itself: bool,
    /// Whether it holds data, so that even an element without twins belongs to it.
    #[serde(default, rename = "record", skip_serializing_if = "std::ops::Not::not")]
    pub is_record: bool,
    /// Whether it also held a twin of the element, as a row of tick boxes does.
    #[serde(default, rename = "shared", skip_serializing_if = "std::ops::Not::not")]
    pub is_shared: bool,
}

/// Older pages lay out toolbars as tables of one row, one inside another.
fn is_layout(row: Node) -> bool {
    let is_table = |it: &Node| it.tag() == "table";
    let mut tables = row.ancestors().filter(is_table);
    let is_alone = tables.next().is_some_and(|table| {
        row.parent().is_some_and(|it| it.children().nth(1).is_none())
            && table.children().all(|it| it.tag() != "thead")
    });
    is_alone && (tables.next().is_some() || row.descendants().take(MAX_TEXTS).any(|it| is_table(&it)))
}

fn is_table_row(node: Node) -> bool {
    (node.tag() == "tr" || node.role() == "row") && !is_layout(node)
}

fn is_record(node: Node) -> bool {
    is_table_row(node)
        || matches!(node.role(), "listitem" | "article")
        || node.classes().any(|class| class == "card" || class.ends_with("-card"))
}

fn is_repeated(node: Node) -> bool {
    let is_like = |other: Node| {
        other != node && other.tag() == node.tag() && other.classes().next() == node.classes().next()
    };
    node.parent()
        .is_some_and(|parent| parent.children().take(8).any(|it| is_like(it) && it.texts().len() > 0))
}

fn other_texts(row: Node, unit: Node) -> usize {
    row.texts().len().saturating_sub(unit.texts().len())
}

/// The largest container of `unit` that holds none of its twins.
fn territory<'a>(unit: Node<'a>, twins: &[Node]) -> Option<Node<'a>> {
    unit.lineage()
        .find(|it| it.parent().is_some_and(|parent| twins.iter().any(|twin| parent.contains(*twin))))
}

/// The row of an element that is being recorded.
pub(super) fn find<'a>(node: Node<'a>, unit: Node<'a>, twins: &[Node]) -> Option<(Node<'a>, RowShape)> {
    let is_plain = Kind::of(node) == Kind::Plain;
    let is_many =
        |it: Node| is_table_row(it) || (is_record(it) || it.classes().next().is_some()) && is_repeated(it);
    if is_plain
        && (2..=MAX_TEXTS).contains(&node.texts().len())
        && node.own_texts().next().is_none()
        && is_many(node)
    {
        return Some((
            node,
            RowShape {
                texts: node.texts().len(),
                itself: true,
                is_record: is_record(node),
                is_shared: false,
            },
        ));
    }
    let fits = |it: &Node| (1..=MAX_TEXTS).contains(&other_texts(*it, unit));
    let depth = unit.ancestors().count();
    let parallel: Vec<_> =
        twins.iter().copied().filter(|it| it.ancestors().count().abs_diff(depth) <= 1).collect();
    let is_list_of_names = |it: Node| {
        !is_table_row(it)
            && unit.lineage().any(|inner| inner != it && it.contains(inner) && inner.role() == "listitem")
    };
    let row = territory(unit, &parallel).filter(fits).or_else(|| {
        let record = unit.ancestors().find(|it| is_record(*it) && other_texts(*it, unit) > 0).filter(fits)?;
        let is_data = is_table_row(record) || is_repeated(record) || record.role() == "listitem";
        (is_data && !is_list_of_names(record)).then_some(record)
    })?;
    let shape_of = |row: Node| RowShape {
        texts: other_texts(row, unit),
        itself: false,
        is_record: is_table_row(row) || (is_record(row) && !is_plain && node.role() != "link"),
        is_shared: twins.iter().any(|twin| row.contains(*twin)),
    };
    // A search will stop at a row within it, and must find the name there.
    let row = Some(around(node, unit, twins, shape_of(row)))
        .filter(|it| row.contains(*it) && fits(it))
        .unwrap_or(row);
    Some((row, shape_of(row)))
}

/// The container of a candidate that answers to a recorded row.
pub(super) fn around<'a>(node: Node<'a>, unit: Node<'a>, twins: &[Node], shape: RowShape) -> Node<'a> {
    if shape.itself {
        return node;
    }
    let record = || unit.ancestors().find(|it| is_record(*it) && other_texts(*it, unit) > 0);
    let limit = shape.is_shared.then(record).flatten().or_else(|| territory(unit, twins));
    let is_whole = |it: &Node| {
        let texts = other_texts(*it, unit);
        Some(*it) == limit
            || (is_table_row(*it) && 2 * texts >= shape.texts)
            || (texts >= shape.texts && (is_record(*it) || is_repeated(*it)))
            || it.parent().is_none_or(|parent| {
                other_texts(parent, unit) > shape.texts.saturating_mul(3).saturating_add(6)
            })
    };
    unit.lineage().find(is_whole).unwrap_or(unit)
}

/// The texts of a row, without those of the element in it.
pub(super) fn texts<'a>(row: Node<'a>, unit: Node<'a>, shape: RowShape) -> impl Iterator<Item = &'a str> {
    let others = shown_texts(row).filter(move |(owner, _)| shape.itself || !unit.contains(*owner));
    others.map(|(_, text)| text).filter(|text| text.contains(char::is_alphanumeric)).take(2 * MAX_TEXTS)
}

/// The `aria-label`s in a row, which a release may put in the place of texts.
pub(super) fn labels<'a>(row: Node<'a>) -> impl Iterator<Item = &'a str> {
    [row].into_iter().chain(row.descendants()).take(2 * MAX_TEXTS).filter_map(|it| it.attribute("aria-label"))
}

/// Whether a control's name says whose it is, as `Edit invoice.pdf` does.
pub(crate) fn is_named_in(name: &str, row: &str) -> bool {
    let is_word_edge = |beside: Option<char>| beside.is_none_or(char::is_whitespace);
    row.len() > 3
        && name.len() > row.len()
        && name.split_once(row).is_some_and(|(before, after)| {
            is_word_edge(before.chars().next_back()) && is_word_edge(after.chars().next())
        })
}

/// Whether a text is a position or a quantity, and no name.
pub(crate) fn is_small_number(text: &str) -> bool {
    text.len() <= 3 && !text.contains(char::is_alphabetic)
}

/// The texts that set a row apart from those beside it, the one that names it first.
pub(super) fn keys<'a>(row: Node<'a>, unit: Node<'a>, shape: RowShape) -> Vec<&'a str> {
    let on_controls: Vec<_> = (row.texts().filter(|(owner, _)| {
        owner.lineage().take(3).any(|it| it != row && row.contains(it) && it.role() == "button")
    }))
    .map(|(_, text)| text)
    .collect();
    // A form stays the form that it is when it loses a field.
    let fields = row.descendants().take(10 * MAX_TEXTS);
    let fields = fields.filter(|it| matches!(Kind::of(*it), Kind::TextField | Kind::Select));
    let labels: Vec<_> = fields.filter(|it| it.attribute("aria-label").is_none()).map(Node::label).collect();
    let is_form = labels.iter().filter(|label| !label.is_empty()).count() > 1;
    let mut keys: Vec<_> =
        texts(row, unit, shape).filter(|text| !(is_form && labels.contains(text))).collect();
    let mut repeats: FxHashMap<&str, usize> = keys.iter().map(|key| (*key, 0)).collect();
    for (_, text) in row.parent().unwrap_or(row).texts().filter(|(owner, _)| !row.contains(*owner)) {
        repeats.entry(text).and_modify(|count| *count += 1);
    }
    // A row of fields has no name, whatever its buttons say.
    keys.retain(|key| {
        !(on_controls.contains(key) && (repeats[key] > 0 || is_command(key))) && !is_time_span(key)
    });
    let rarest = |keys: &[&'a str]| {
        let fewest = keys.iter().map(|key| repeats[key]).min();
        let mut rarest: Vec<_> = keys.iter().copied().filter(|key| Some(repeats[key]) == fewest).collect();
        // Row numbers and quantities change when rows move, and times as they pass.
        let is_time = |key: &str| key.contains(':') && is_serial(key);
        rarest.sort_by_key(|key| (on_controls.contains(key), is_small_number(key) || is_time(key)));
        rarest
    };
    // A serial number names the row if it comes first. The texts after it take over where it varies.
    let serial = rarest(&keys).first().copied().filter(|key| is_serial(key));
    keys.retain(|key| !is_serial(key));
    let mut keys: Vec<_> = serial.into_iter().chain(rarest(&keys)).collect();
    keys.dedup();
    keys.truncate(MAX_KEYS);
    keys
}

/// Whether a text holds a time, a token or a long number, which another run may deal out anew.
fn is_serial(text: &str) -> bool {
    steadied(text).is_some() || text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_digit))
}

/// The texts that the rows on either side of `row` have in the place of its name.
pub(super) fn names_beside(row: Node, name: &str) -> Sketch {
    let column = row.texts().position(|(_, text)| text == name);
    let names = row.beside(|_| true).into_iter().flatten().filter_map(|it| it.texts().nth(column?));
    // A header or a total stays while all the names are dealt out anew.
    let is_name = |(owner, text): &(Node, &str)| {
        is_serial(text) == is_serial(name) && owner.lineage().take(3).all(|it| it.role() != "columnheader")
    };
    Sketch::of(names.filter(is_name).map(|(_, text)| Key::of(Facet::Row, text)), 2)
}

impl Fingerprint {
    /// The recorded texts that say which row it is on this page, its name first.
    ///
    /// A name that is missing means that the row is gone. But if it is a serial number or was seen to vary,
    /// and the names of the rows beside it are missing too, the rest of the row must say which it is.
    pub(crate) fn row_keys(&self, root: Node) -> Vec<&Clue<'static>> {
        let mut keys: Vec<_> = self.all(Facet::Row).collect();
        let has_varied = |key: &Clue| self.varied.holds(key.key);
        let Some(name) = keys.first().copied().filter(|it| is_serial(&it.value) || has_varied(it)) else {
            return keys;
        };
        let is_generated = steadied(&name.value).is_some() || has_varied(name);
        let others_needed = usize::from(!is_generated) + usize::from(self.other_rows.is_empty());
        let mut today = root.texts().map(|(_, text)| Key::of(Facet::Row, text));
        if keys.len() > others_needed && !today.any(|key| key == name.key || self.other_rows.holds(key)) {
            keys.retain(|key| *key != name && !has_varied(key));
        }
        keys
    }
}
