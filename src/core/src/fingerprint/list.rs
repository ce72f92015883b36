//! A list of elements, known by one member and by how the others repeat it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clue::Clue;
use super::facet::Facet;
use super::key::{Key, Sketch};
use super::own;
use crate::snapshot::Node;

/// How far above a member its list may begin.
const MAX_LEVELS: usize = 8;

/// How the members of a recorded list relate to each other.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ListShape {
    /// How many there were.
    pub count: usize,
    /// Whether each had the same position in its row, as the cells of a column have.
    pub aligned: bool,
    /// Whether none had a sibling of its own make. One that has come since is then a member too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solitary: bool,
    /// Whether the selector took every element of that build, and not only some.
    pub whole: bool,
    /// The clues that every member had and the others of that build lacked.
    pub marks: Sketch,
    /// The first text of each of the first members.
    pub texts: Sketch,
}

/// The key by which a member is known again.
pub(crate) fn member_key(node: Node) -> Option<Key> {
    let text = node.texts().next().map_or(node.name(), |(_, text)| text);
    (!text.is_empty()).then(|| Clue::new(Facet::Text, text).key)
}

/// The keys of an element's classes and attributes.
pub(crate) fn markup_keys(node: Node) -> Vec<Key> {
    let mut clues = Vec::new();
    own::markup(node, &mut clues);
    clues.iter().filter(|clue| clue.facet != Facet::Icon).map(|clue| clue.key).collect()
}

fn position(node: Node) -> usize {
    let siblings = node.parent().into_iter().flat_map(Node::children);
    siblings.take_while(|other| *other != node).filter(|other| other.tag() == node.tag()).count()
}

/// The other children of its parent that have its tag and classes.
pub(crate) fn like_siblings(node: Node) -> impl Iterator<Item = Node> {
    let siblings = node.parent().into_iter().flat_map(Node::children);
    siblings.filter(move |it| *it != node && it.tag() == node.tag() && it.classes().eq(node.classes()))
}

/// For each container of `member`, from the nearest, the elements in it that are built as `member` is.
pub(crate) fn kin(member: Node, aligned: bool) -> impl Iterator<Item = Vec<Node>> {
    let lineage: Vec<_> = member.lineage().take(MAX_LEVELS + 1).collect();
    // A header row is not built like the rows below it.
    let is_header = |node: Node| node.children().next().is_some_and(|cell| cell.role() == "columnheader");
    (1..lineage.len()).map(move |top| {
        lineage[..top].iter().rev().enumerate().fold(vec![lineage[top]], |found, (depth, step)| {
            let is_like = |it: &Node| it.tag() == step.tag() && is_header(*it) == is_header(*step);
            let (skip, take) = if aligned && depth > 0 { (position(*step), 1) } else { (0, usize::MAX) };
            found.iter().flat_map(|it| it.children().filter(is_like).skip(skip).take(take)).collect()
        })
    })
}

impl ListShape {
    /// `members` in the order in which their first texts were recorded.
    pub fn in_recorded_order<'a>(&self, members: &[Node<'a>]) -> Vec<Node<'a>> {
        let place = |key: Key| self.texts.entries().iter().position(|it| *it == key.short());
        let mut ordered = members.to_vec();
        ordered.sort_by_cached_key(|it| member_key(*it).and_then(place).unwrap_or(usize::MAX));
        ordered
    }

    pub(super) fn of(members: &[Node]) -> Self {
        let first = members[0];
        let texts = Sketch::of(members.iter().filter_map(|it| member_key(*it)), 24);
        let is_member = |node: &Node| members.binary_search_by_key(&node.id(), |it| it.id()).is_ok();
        let covering = |aligned| {
            let holds_all =
                |group: &Vec<Node>| group.iter().filter(|it| is_member(it)).count() == members.len();
            kin(first, aligned).find(holds_all).map(|group| (group, aligned))
        };
        let smallest = [true, false].into_iter().filter_map(covering).min_by_key(|(group, _)| group.len());
        let Some((group, aligned)) = smallest else {
            return Self { count: members.len(), texts, ..Self::default() };
        };
        let whole = group.len() == members.len();
        let mut marks = if whole { Vec::new() } else { markup_keys(first) };
        for node in group.iter().filter(|_| !whole) {
            let keys = markup_keys(*node);
            marks.retain(|mark| keys.contains(mark) == is_member(node));
        }
        let solitary = aligned && members.iter().all(|it| like_siblings(*it).next().is_none());
        Self { count: members.len(), aligned, solitary, whole, marks: Sketch::of(marks, 4), texts }
    }
}
