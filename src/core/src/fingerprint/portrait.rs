//! All the clues of one element on the page at hand.

use regex::regex;

use super::clue::Clue;
use super::facet::Facet;
use super::key::Key;
use super::kind::{Kind, operated, unit};
use super::{own, surroundings};
use crate::snapshot::Node;
use crate::snapshot::generated::is_state_class;
use crate::wording::{identifier_words, is_number, mentions, shortened};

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
        clues.extend(
            surroundings::header(node)
                .or_else(|| figure_label(node))
                .map(|header| Clue::new(Facet::Column, header)),
        );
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

    /// Whether its identifiers or names have this word.
    pub fn mentions(&self, word: &str) -> bool {
        worded(self.clues.iter()).any(|value| mentions(value, word))
    }

    /// Equal for elements that a person could not tell apart without their surroundings.
    pub fn likeness(&self) -> Key {
        let start = Key::of(Facet::Tag, self.node.tag());
        match self.all(Facet::Caption).next() {
            Some(caption) => caption.key.then(self.node.tag()),
            None => (self.all(Facet::Class).chain(self.all(Facet::Icon)))
                .filter(|clue| !is_state_class(&clue.value))
                .fold(start.then(self.node.role()), |key, clue| key.and(clue.key)),
        }
    }

    pub fn description(&self) -> String {
        describe(operated(self.node).role(), &self.clues)
    }
}

/// The values of the element's own identifiers and names.
fn worded<'c>(clues: impl Iterator<Item = &'c Clue<'c>>) -> impl Iterator<Item = &'c str> {
    let named = clues
        .filter(|clue| clue.facet.is_own() && !matches!(clue.facet, Facet::Tag | Facet::Text | Facet::Hint));
    let values = named.map(|clue| clue.value.split_once('=').map_or(&*clue.value, |(_, value)| value));
    values.filter(|value| !value.starts_with('‹'))
}

/// The words in the identifiers and names among these clues.
pub(super) fn vocabulary<'c>(clues: impl Iterator<Item = &'c Clue<'c>>) -> impl Iterator<Item = String> {
    let words = worded(clues).flat_map(identifier_words);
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

/// A figure says nothing of what it is, so it is known by the words beside it.
fn figure_label<'a>(node: Node<'a>) -> Option<&'a str> {
    let mut texts = node.texts();
    let is_figure = |text: &str| regex!(r"^\P{L}*\d\P{L}*\p{L}{0,3}$").is_match(text);
    (texts.len() == 1 && is_figure(texts.next()?.1)).then(|| super::perceived::context::label(node))?
}
