//! A page as the row of texts and wordless controls that a person reads, and an element's part of that row.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clue::Clue;
use super::{Facet, Fingerprint, Kind, kind};
use crate::snapshot::Node;

/// How many neighbours are recorded on each side.
pub(crate) const REACH: usize = 4;

/// The short hash by which a neighbour is known again.
pub(crate) type Mark = [u8; 4];

/// A neighbour that differs from run to run. It takes up a place, and matches nothing.
pub(crate) const VARIES: Mark = *b"____";
/// The start or the end of the page.
pub(crate) const EDGE: Mark = *b"||||";

fn mark(text: &str) -> Mark {
    Clue::new(Facet::Near, text).key.short()
}

/// The marks before an element, its own, and those after it, in reading order and parted by spaces.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Neighbourhood(String);

impl Neighbourhood {
    fn new(before: &[Mark], own: Mark, after: &[Mark]) -> Self {
        let parts =
            [before, &[own], after].map(|marks| String::from_utf8_lossy(marks.as_flattened()).into_owned());
        Self(parts.join(" "))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All the marks, and the index of the element's own.
    pub fn marks(&self) -> (Vec<Mark>, usize) {
        let mut parts = self.0.split(' ').map(|part| part.as_bytes().as_chunks().0);
        let mut side = || parts.next().map_or(&[][..], |marks| &marks[..marks.len().min(REACH)]);
        let (before, own, after) = (side(), side(), side());
        ([before, &[own.first().copied().unwrap_or(VARIES)], after].concat(), before.len())
    }

    /// Version 1 recorded the texts beside an element, and no wordless controls.
    pub fn of_version_1(recorded: &Fingerprint) -> Self {
        let marks = |facet| recorded.values(facet).map(mark).collect::<Vec<_>>();
        let (near, next) = (marks(Facet::Near), marks(Facet::After));
        let (before, after) =
            near.split_at(near.iter().position(|it| next.contains(it)).unwrap_or(near.len()));
        let mut before = if before.is_empty() { marks(Facet::Before) } else { before.to_vec() };
        before.reverse();
        Self::new(
            &before,
            recorded.caption().map_or(VARIES, mark),
            if after.is_empty() { &next } else { after },
        )
    }
}

/// The number of texts before a thing, whether it is a text, and else its element: its place in reading order.
type Position = (usize, bool, usize);

/// The texts and wordless controls of a page, in reading order, between two marks for its edges.
pub(crate) struct Sequence<'a> {
    pub marks: Vec<Mark>,
    places: Vec<(Position, Node<'a>)>,
}

fn start(node: Node) -> Position {
    (node.texts_before().size_hint().0, false, node.id().0 as usize)
}

impl<'a> Sequence<'a> {
    /// Markup does not say which wordless elements are icons to click, so those with `icon_tag` count as such.
    pub fn of(root: Node<'a>, with_hidden: bool, icon_tag: Option<&str>) -> Self {
        let shows = |node: Node| with_hidden || node.is_visible();
        let texts = root.texts().enumerate().filter(|(_, (owner, _))| {
            shows(*owner) && !matches!(owner.tag(), "option" | "title" | "textarea")
        });
        let mut things: Vec<_> =
            texts.map(|(index, (owner, text))| (((index, true, 0), owner), mark(text))).collect();
        let mut last: Option<Node> = None;
        for node in root.descendants().filter(|it| shows(*it)) {
            let is_wordless = node.texts().len() == 0 || matches!(node.tag(), "select" | "textarea");
            let is_control = |it: Node| Kind::of(it) != Kind::Plain;
            let is_icon = || Some(node.tag()) == icon_tag && !node.descendants().take(REACH).any(is_control);
            if is_wordless && !last.is_some_and(|it| it.contains(node)) && (is_control(node) || is_icon()) {
                things.push(((start(node), node), mark(node.name())));
                last = Some(node);
            }
        }
        things.extend([(0, false, 0), (usize::MAX, true, 0)].map(|edge| ((edge, root), EDGE)));
        things.sort_by_key(|((position, _), _)| *position);
        let (places, marks) = things.into_iter().unzip();
        Self { marks, places }
    }

    /// The control that a thing is, or the element that holds its text.
    pub fn owner(&self, at: usize) -> Node<'a> {
        self.places[at].1
    }

    /// The things that `unit` holds, or only its text if it has one of its own beside wordless controls.
    pub fn span(&self, unit: Node) -> Range<usize> {
        let (texts, _, index) = start(unit);
        let end = (texts + unit.texts().len(), false, index + unit.descendants().len() + 1);
        let [start, end] = [start(unit), end].map(|limit| self.places.partition_point(|(it, _)| *it < limit));
        let is_its_text =
            |at: &usize| matches!(self.places[*at], ((_, true, _), owner) if kind::unit(owner) == unit);
        (start..end).filter(|_| unit.texts().len() == 1).find(is_its_text).map_or(start..end, |at| at..at + 1)
    }

    pub fn around(&self, unit: Node) -> Neighbourhood {
        let Range { start, end } = self.span(unit);
        let (before, after) = (&self.marks[start.saturating_sub(REACH)..start], &self.marks[end..]);
        let own = if start < end { self.marks[start] } else { VARIES };
        Neighbourhood::new(before, own, &after[..after.len().min(REACH)])
    }
}

impl Fingerprint {
    /// The page of `root`, read as it was read around the recorded element.
    pub(crate) fn sequence<'a>(&self, root: Node<'a>) -> Sequence<'a> {
        let is_icon = self.kind == Kind::Plain && self.unwritten;
        Sequence::of(root, self.hidden, self.values(Facet::Tag).next().filter(|_| is_icon))
    }
}
