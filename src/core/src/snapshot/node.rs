//! Read access to one element of a snapshot.

use std::fmt;
use std::iter::successors;

use super::{Flags, MAX_TEXT, Row, Run, Snapshot};
use crate::secret_names::names_a_password;
use crate::verdict::{Bounds, NodeId};

/// An element of a snapshot.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    snapshot: &'a Snapshot,
    index: u32,
}

/// A viewer, dialog or other widget, as the platform's own API reports it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Widget<'a> {
    /// Its type, such as `Scatter plot`.
    pub kind: &'a str,
    /// A dialog's title, or empty.
    pub title: &'a str,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Node<'_> {}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}> at {}", self.tag(), self.index)
    }
}

impl<'a> Node<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, index: u32) -> Self {
        Self { snapshot, index }
    }

    fn row(self) -> &'a Row {
        &self.snapshot.rows[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    fn symbol(self, index: u32) -> &'a str {
        &self.snapshot.symbols[index as usize]
    }

    fn string(self, index: u32) -> &'a str {
        &self.snapshot.strings[index as usize]
    }

    fn runs(self) -> &'a [Run] {
        let runs = &self.row().runs;
        &self.snapshot.runs[runs.start as usize..runs.end as usize]
    }

    /// Its place in the snapshot.
    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    /// The snapshot that it is part of.
    pub fn snapshot(self) -> &'a Snapshot {
        self.snapshot
    }

    /// Its local name, such as `button`.
    pub fn tag(self) -> &'a str {
        self.symbol(self.row().tag)
    }

    /// Its ARIA role, explicit or implicit, or empty.
    pub fn role(self) -> &'a str {
        self.symbol(self.row().role)
    }

    /// Its accessible name, or empty.
    pub fn name(self) -> &'a str {
        self.string(self.row().name)
    }

    /// What `getByLabel` finds it by: `aria-labelledby`, `aria-label` or a `<label>`. Empty if none.
    pub fn label(self) -> &'a str {
        self.string(self.row().label)
    }

    /// Its attributes, as names and values.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> + Clone {
        let range = &self.row().attributes;
        (self.snapshot.attributes[range.start as usize..range.end as usize].iter())
            .map(move |&(name, value)| (self.symbol(name), self.string(value)))
    }

    /// The value of one attribute.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Whether it may have this attribute although no snapshot shows it, as with the value of a field.
    pub fn may_hide(self, name: &str) -> bool {
        !super::is_kept(name, self.tag(), self.attribute("type"))
    }

    /// Its classes.
    pub fn classes(self) -> impl Iterator<Item = &'a str> + Clone {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    /// The first of the configured test id attributes that it has, with its value.
    pub fn test_id(self) -> Option<(&'a str, &'a str)> {
        (self.snapshot.page.test_id_attributes.iter())
            .find_map(|name| Some((name.as_str(), self.attribute(name)?)))
    }

    /// Its level, if it is a heading.
    pub fn heading_level(self) -> Option<u32> {
        self.attribute("aria-level").or(self.tag().strip_prefix('h'))?.parse().ok()
    }

    /// Its `textContent` with white space collapsed. A long text ends in `‹cut›`.
    pub fn text(self) -> String {
        let mut text = String::new();
        for run in self.runs() {
            if text.len() >= MAX_TEXT {
                return text + "‹cut›";
            }
            if run.follows_space && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.string(run.text));
        }
        text
    }

    /// Each piece of text in it, with the element that holds that piece.
    pub fn texts(self) -> impl DoubleEndedIterator<Item = (Self, &'a str)> + ExactSizeIterator + Clone {
        self.runs().iter().map(move |run| (self.at(run.owner), self.string(run.text)))
    }

    /// The pieces of text that are its direct children.
    pub fn own_texts(self) -> impl Iterator<Item = &'a str> {
        // Skipping each child's runs keeps a pass over all elements linear.
        let runs = self.row().runs.clone();
        let starts = [runs.start].into_iter().chain(self.children().map(|child| child.row().runs.end));
        let ends = self.children().map(|child| child.row().runs.start).chain([runs.end]);
        (starts.zip(ends).flat_map(|(start, end)| start..end))
            .map(move |run| self.string(self.snapshot.runs[run as usize].text))
    }

    /// The pieces of text before it in the document, nearest first.
    pub fn texts_before(self) -> impl ExactSizeIterator<Item = (Self, &'a str)> {
        (self.snapshot.runs[..self.row().runs.start as usize].iter().rev())
            .map(move |run| (self.at(run.owner), self.string(run.text)))
    }

    /// The pieces of text after it in the document, nearest first.
    pub fn texts_after(self) -> impl Iterator<Item = (Self, &'a str)> {
        (self.snapshot.runs[self.row().runs.end as usize..].iter())
            .map(move |run| (self.at(run.owner), self.string(run.text)))
    }

    /// Its parent; for a shadow root's child, the host.
    pub fn parent(self) -> Option<Self> {
        self.row().parent.map(|parent| self.at(parent))
    }

    /// Its ancestors, nearest first, across shadow boundaries.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.parent(), |node| node.parent())
    }

    /// Itself, then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Self> + Clone {
        successors(Some(self), |node| node.parent())
    }

    /// Its children: those of its shadow root, then its own.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let inside = move |index: u32| (index < self.row().end).then(|| self.at(index));
        successors(inside(self.index + 1), move |child| inside(child.row().end))
    }

    /// The nearest sibling before it and the nearest after it, of those that count.
    pub fn beside(self, counts: impl Fn(&Self) -> bool) -> [Option<Self>; 2] {
        let mut siblings = self.parent().into_iter().flat_map(Self::children);
        let before = siblings.by_ref().take_while(|it| *it != self).filter(&counts).last();
        [before, siblings.find(counts)]
    }

    /// Everything below it, in document order.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (self.index + 1..self.row().end).map(move |index| self.at(index))
    }

    /// Whether `other` is this element or below it.
    pub fn contains(self, other: Self) -> bool {
        (self.index..self.row().end).contains(&other.index)
    }

    /// The host of the shadow root that it is in.
    pub fn shadow_host(self) -> Option<Self> {
        self.lineage().find(|node| node.is(Flags::SHADOW_CHILD))?.parent()
    }

    /// Whether it has any of these flags.
    pub fn is(self, flags: Flags) -> bool {
        self.row().flags.0 & flags.0 != 0
    }

    /// Whether it is visible, as Playwright means it.
    pub fn is_visible(self) -> bool {
        self.is(Flags::VISIBLE)
    }

    /// Whether it takes a password or a one-time code.
    pub fn is_secret_field(self) -> bool {
        // Sites often leave `autocomplete` off a one-time code, and a "show password" switch changes `type`.
        let wording = [Some(self.name()), self.attribute("name"), self.attribute("id")];
        self.is(Flags::SECRET)
            || (self.tag() == "input"
                && self.is(Flags::EDITABLE)
                && wording.into_iter().flatten().any(names_a_password))
    }

    /// Its box, if it has one.
    pub fn bounds(self) -> Option<Bounds> {
        self.snapshot.boxes.get(self.index as usize).copied().filter(|bounds| bounds.width > 0)
    }

    /// The platform's widget whose root it is.
    pub fn widget(self) -> Option<Widget<'a>> {
        let &(kind, title) = self.snapshot.widgets.get(&self.index)?;
        Some(Widget { kind: self.symbol(kind), title: self.string(title) })
    }

    /// The perceptual hash of its picture, when screenshots are on.
    pub fn picture(self) -> Option<&'a str> {
        self.snapshot.pictures.get(&self.index).map(String::as_str)
    }
}
