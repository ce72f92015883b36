//! One fact about an element, and the text in which a fingerprint stores its facts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Facet;
use super::key::{Key, MAX_TEXT};
use crate::snapshot::generated::{is_state_class, looks_generated, steadied};
use crate::wording::{identifier_words, listed, shortened};

const SEPARATOR: &str = " ¦ ";
const TIMES: &str = " ×";

/// One fact about an element.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clue<'a> {
    pub facet: Facet,
    pub value: Cow<'a, str>,
    pub key: Key,
    /// How many of the elements that were compared have it.
    pub holders: u32,
}

impl<'a> Clue<'a> {
    pub fn new(facet: Facet, value: impl Into<Cow<'a, str>>) -> Self {
        let value = value.into();
        let is_context = facet.is_text() && !matches!(facet, Facet::Caption | Facet::Alias | Facet::Row);
        let value = match is_context.then(|| steadied(&value)).flatten().map_or(value, Cow::Owned) {
            Cow::Borrowed(text) if facet.is_text() => Cow::Borrowed(shortened(text, MAX_TEXT)),
            Cow::Owned(text) if facet.is_text() => Cow::Owned(shortened(&text, MAX_TEXT).to_owned()),
            value => value,
        };
        let value = if value.contains('¦') { value.replace('¦', "|").into() } else { value };
        Self { facet, key: Key::of(facet, &value), value, holders: 1 }
    }

    /// Whether the next run will show the same value.
    pub fn is_steady(&self) -> bool {
        let value = self.value.split_once('=').map_or(&*self.value, |(_, value)| value);
        // The day of a calendar's cell is what it is, where a time stamp is when it was drawn.
        let is_day = self.value.starts_with("data-") && value.split('-').map(str::len).eq([4, 2, 2]);
        let is_data =
            is_day || self.value.starts_with("value=") || value.starts_with("‹data") || self.is_drawing();
        match self.facet {
            Facet::Tag | Facet::Place | Facet::Link | Facet::Hint => true,
            facet if facet.is_text() => true,
            _ if value.len() > MAX_TEXT => false,
            Facet::Class | Facet::Icon | Facet::Ancestor if is_state_class(value) => false,
            _ => is_data || !looks_generated(value),
        }
    }

    /// Whether it stands for a path, an inline image or a glyph.
    pub fn is_drawing(&self) -> bool {
        self.facet == Facet::Icon && (self.value.starts_with("‹data") || self.value.starts_with("‹U+"))
    }

    /// Whether it is a name that the markup gives the element. `type=number` is only the form of its value.
    pub fn is_identifier(&self) -> bool {
        let is_form = matches!(
            &*self.value,
            "type=number" | "type=date" | "type=time" | "type=checkbox" | "type=radio"
        );
        self.facet.is_own() && !self.facet.is_text() && self.facet != Facet::Tag && !is_form
    }

    /// The words of a name in the markup, without those that only say what kind of control it names.
    pub fn stem(&self) -> Vec<String> {
        let mut words = identifier_words(self.value.split_once('=').map_or(&*self.value, |(_, value)| value));
        words.retain(|word| !listed("btn button link input field", word));
        words
    }

    /// Whether it is an id, a test id, an attribute or a class.
    pub fn is_token(&self) -> bool {
        matches!(self.facet, Facet::Id | Facet::TestId | Facet::Attribute | Facet::Class)
            && self.is_identifier()
    }

    /// Whether it is a text with a time, a serial number or the like in it.
    pub fn is_passing(&self) -> bool {
        self.facet.is_text() && steadied(&self.value).is_some()
    }

    /// Whether it is an attribute such as `data-date`, which says what data an element stands for.
    /// A short value may be a row number.
    pub fn names_a_record(&self) -> bool {
        let is_long = |(_, value): (&str, &str)| value.len() >= 10;
        self.facet == Facet::Attribute
            && self.holders <= 2
            && self.value.starts_with("data-")
            && self.value.split_once('=').is_some_and(is_long)
    }

    pub fn into_owned(self) -> Clue<'static> {
        Clue { value: Cow::Owned(self.value.into_owned()), ..self }
    }
}

/// A clue on one element says much; on forty, little.
pub(crate) fn rarity(holders: u32) -> f64 {
    f64::from(holders.max(1)).sqrt().recip()
}

type Lines = BTreeMap<Facet, String>;

/// An element's clues. Each kind is one line, such as `btn ×12 ¦ btn-pay`: twelve elements had `btn`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Lines", into = "Lines")]
pub(crate) struct Clues(pub Vec<Clue<'static>>);

impl From<Clues> for Lines {
    fn from(clues: Clues) -> Self {
        let mut lines = Self::new();
        for Clue { facet, value, holders, .. } in clues.0 {
            if facet == Facet::Place {
                // Each level holds the ones before it.
                lines.insert(facet, value.into_owned());
                continue;
            }
            let counted = holders > 1 || value.contains(TIMES);
            let entry = if counted { format!("{value}{TIMES}{holders}") } else { value.into_owned() };
            lines
                .entry(facet)
                .and_modify(|line| *line = format!("{line}{SEPARATOR}{entry}"))
                .or_insert(entry);
        }
        lines
    }
}

impl From<Lines> for Clues {
    fn from(lines: Lines) -> Self {
        let read = |facet: Facet, entry: &str| {
            let counted = entry.rsplit_once(TIMES).and_then(|(value, n)| Some((value, n.parse().ok()?)));
            let (value, holders) = counted.unwrap_or((entry, 1));
            Clue { holders, ..Clue::new(facet, value.to_owned()) }
        };
        let entries = lines.iter().flat_map(|(facet, line)| line.split(SEPARATOR).map(|it| read(*facet, it)));
        let mut clues: Vec<_> = entries.collect();
        // Version 1 stored each level of a place.
        if let Some(path) = lines.get(&Facet::Place).filter(|path| !path.contains(SEPARATOR)) {
            let path = path.split(TIMES).next().unwrap_or_default();
            let starts = path.rmatch_indices(' ').map(|(at, _)| at + 1).chain([0]);
            clues.pop();
            clues.extend(starts.map(|start| Clue::new(Facet::Place, path[start..].to_owned())));
        }
        Self(clues)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_clues_come_back_as_they_were_stored(
            entries in prop::collection::vec(("[a1 ×¦é]{0,8}", 1..4_u32), 1..4),
        ) {
            let clue = |(value, holders)| Clue { holders, ..Clue::new(Facet::Class, value) };
            let clues = Clues(entries.into_iter().map(clue).collect());
            prop_assert_eq!(Clues::from(Lines::from(clues.clone())), clues);
        }
    }
}
