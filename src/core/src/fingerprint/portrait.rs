//! All the clues of one element on the page at hand.

use super::clue::{Clue, Facet, Key};
use super::kind::{Kind, unit};
use super::{own, surroundings};
use crate::snapshot::Node;
use crate::wording::{identifier_words, is_number, shortened};

/// An element with its clues.
#[derive(Debug, Clone)]
pub(crate) struct Portrait<'a> {
    pub node: Node<'a>,
    /// The outermost of its wrappers.
    pub unit: Node<'a>,
    pub kind: Kind,
    /// Whether its caption is written on or beside it, and is not a tooltip or a placeholder.
    pub is_written: bool,
    pub clues: Vec<Clue<'a>>,
    /// The units that look just like it. Filled in by the line-up.
    pub twins: Vec<Node<'a>>,
}

impl<'a> Portrait<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let (unit, kind, mut clues) = (unit(node), Kind::of(node), Vec::with_capacity(48));
        let is_written = own::wording(node, kind, &mut clues);
        own::markup(node, &mut clues);
        surroundings::texts(node, unit, &mut clues);
        surroundings::ancestors(node, &mut clues);
        surroundings::place(unit, &mut clues);
        clues.extend(surroundings::column(node).map(|header| Clue::new(Facet::Column, header)));
        Self { node, unit, kind, is_written, clues, twins: Vec::new() }
    }

    pub fn has(&self, key: Key) -> bool {
        self.clues.iter().any(|clue| clue.key == key)
    }

    pub fn all(&self, facet: Facet) -> impl Iterator<Item = &Clue<'a>> + Clone {
        self.clues.iter().filter(move |clue| clue.facet == facet)
    }

    pub fn caption(&self) -> Option<&str> {
        self.all(Facet::Caption).next().map(|clue| &*clue.value)
    }

    /// Its caption and aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.all(Facet::Caption).chain(self.all(Facet::Alias)).map(|clue| &*clue.value)
    }

    /// The words in its identifiers and names.
    pub fn vocabulary(&self) -> impl Iterator<Item = String> {
        vocabulary(self.clues.iter().filter(|clue| clue.facet.is_own()))
    }

    /// Equal for elements that a person could not tell apart without their surroundings.
    pub fn likeness(&self) -> Key {
        let start = Key::of(Facet::Tag, self.node.tag());
        match self.all(Facet::Caption).next() {
            Some(caption) => caption.key.then(self.node.tag()),
            None => (self.all(Facet::Class).take(2).chain(self.all(Facet::Icon)))
                .fold(start.then(self.node.role()), |key, clue| key.then(&clue.value)),
        }
    }

    pub fn description(&self) -> String {
        describe(self.node.role(), &self.clues)
    }
}

/// The words in these clues, apart from tags and free text.
pub(super) fn vocabulary<'c>(clues: impl Iterator<Item = &'c Clue<'c>>) -> impl Iterator<Item = String> {
    let named = clues.filter(|clue| !matches!(clue.facet, Facet::Tag | Facet::Text | Facet::Hint));
    let values = named.map(|clue| clue.value.split_once('=').map_or(&*clue.value, |(_, value)| value));
    let words = values.filter(|value| !value.starts_with('‹')).flat_map(identifier_words);
    words.filter(|word| word.len() > 2 && !is_number(word))
}

/// A few words that tell a person which element this is, such as `button "Pay now"`.
pub(super) fn describe(role: &str, clues: &[Clue]) -> String {
    let first =
        |facet| clues.iter().find(|clue| clue.facet == facet && clue.is_steady()).map(|it| &*it.value);
    let noun = Some(role).filter(|role| !role.is_empty()).or(first(Facet::Tag)).unwrap_or("element");
    let marked = |facet, mark| first(facet).map(|value| format!("{noun} {mark}{value}"));
    (first(Facet::Caption).map(|caption| format!("{noun} \"{}\"", shortened(caption, 40))))
        .or_else(|| marked(Facet::Id, "#"))
        .or_else(|| marked(Facet::TestId, "with test id "))
        .or_else(|| marked(Facet::Attribute, "with "))
        .or_else(|| marked(Facet::Class, "."))
        .unwrap_or_else(|| noun.to_owned())
}
