//! One fact about an element, and the text in which a fingerprint stores its facts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::snapshot::generated::{is_state_class, looks_generated, steadied};
use crate::wording::{plain_letters, shortened, trimmed};

/// The longest text in a clue, in bytes.
const MAX_TEXT: usize = 60;
const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const SEPARATOR: &str = " ¦ ";
const TIMES: &str = " ×";

/// What a clue is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Facet {
    /// Its tag.
    Tag,
    /// The words on it, a field's label, or else its accessible name.
    Caption,
    /// Its other names: accessible name, title, placeholder.
    Alias,
    /// Its test id.
    TestId,
    /// Its id.
    Id,
    /// `name`, `value`, `for` and `data-` attributes.
    Attribute,
    /// Where it links to.
    Link,
    /// A word of its identifiers that no rival has, and that a renaming tends to keep.
    Hint,
    /// Its classes.
    Class,
    /// The classes, drawings and images inside it.
    Icon,
    /// The pieces of a text that has several.
    Text,
    /// The texts that identify its row or card.
    Row,
    /// The header of its column.
    Column,
    /// The heading above it.
    Section,
    /// The texts that share its smallest container.
    Near,
    /// What comes just before it.
    Before,
    /// What comes just after it.
    After,
    /// The ids, names and `data-` attributes of its ancestors.
    Home,
    /// The classes and landmarks of its ancestors.
    Ancestor,
    /// Its position among its siblings, and theirs above.
    Place,
}

impl Facet {
    /// Whether people read its values, so that letter case and spacing do not matter.
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Caption | Self::Alias) || (Self::Text..=Self::After).contains(&self)
    }

    /// Whether it is about the element itself, and not about its surroundings.
    pub(crate) fn is_own(self) -> bool {
        self <= Self::Text
    }

    /// How well a rare clue tells two elements apart. It picks whom to compare, and scores nobody.
    pub(crate) fn trust(self) -> f64 {
        match self {
            Self::Row => 4.0,
            Self::Caption | Self::TestId => 3.0,
            Self::Id | Self::Column => 2.0,
            Self::Alias | Self::Attribute | Self::Link | Self::Icon | Self::Tag => 1.5,
            Self::Class | Self::Text | Self::Section | Self::Home | Self::Hint => 1.0,
            Self::Near | Self::Before | Self::After | Self::Ancestor | Self::Place => 0.6,
        }
    }
}

/// A hash of a clue that is the same on every platform, since short forms of it are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub fn of(facet: Facet, value: &str) -> Self {
        // A caption may turn into a title, and a title into a caption.
        let facet = if facet == Facet::Alias { Facet::Caption } else { facet };
        let start = Self(FNV_OFFSET).with(facet as u32);
        if matches!(facet, Facet::Attribute | Facet::Home)
            && let Some((name, value)) = value.split_once('=')
        {
            return Self::of_attribute(facet, name, value);
        }
        if !facet.is_text() {
            return start.then(value);
        }
        let text = trimmed(shortened(value, MAX_TEXT));
        if text.is_ascii() {
            let letters = text.bytes().filter(|byte| *byte != b' ');
            return letters.fold(start, |key, byte| key.with(byte.to_ascii_lowercase().into()));
        }
        let letters = plain_letters(text).filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
        letters.fold(start, |key, c| key.with(c.into()))
    }

    /// A telling value keeps its key when its `data-` attribute is renamed.
    pub fn of_attribute(facet: Facet, name: &str, value: &str) -> Self {
        let name = if name.starts_with("data-") && value.len() > 5 { "data" } else { name };
        Self(FNV_OFFSET).with(facet as u32).then(name).then("=").then(value)
    }

    /// This key with `other` mixed in. The order in which several are mixed in makes no difference.
    pub fn and(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0.rotate_left(17).wrapping_mul(other.0 | 1)))
    }

    /// The key of a value that goes on with `more`.
    pub fn then(self, more: &str) -> Self {
        more.bytes().fold(self, |key, byte| key.with(byte.into()))
    }

    fn with(self, unit: u32) -> Self {
        Self((self.0 ^ u64::from(unit)).wrapping_mul(0x0100_0000_01b3))
    }

    /// Four letters that stand for it.
    pub fn short(self) -> [u8; 4] {
        let mixed = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        [59, 54, 49, 44].map(|shift| b"abcdefghijklmnopqrstuvwxyzABCDEF"[(mixed >> shift) as usize % 32])
    }
}

/// Clues that need only be recognised, never read: four letters for each.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Sketch(pub String);

impl Sketch {
    pub fn entries(&self) -> &[[u8; 4]] {
        self.0.as_bytes().as_chunks().0
    }

    pub fn holds(&self, key: Key) -> bool {
        self.entries().contains(&key.short())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first `limit` distinct keys.
    pub fn of(keys: impl IntoIterator<Item = Key>, limit: usize) -> Self {
        keys.into_iter().fold(Self::default(), |mut sketch, key| {
            if sketch.entries().len() < limit && !sketch.holds(key) {
                sketch.0.extend(key.short().map(char::from));
            }
            sketch
        })
    }
}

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
        let is_day = self.value.starts_with("data-da") && value.len() == 10 && value.split('-').count() == 3;
        let is_data = is_day || self.value.starts_with("value=") || value.starts_with("‹data");
        match self.facet {
            Facet::Tag | Facet::Place | Facet::Link | Facet::Hint => true,
            facet if facet.is_text() => true,
            _ if value.len() > MAX_TEXT => false,
            Facet::Class | Facet::Icon | Facet::Ancestor if is_state_class(value) => false,
            _ => is_data || !looks_generated(value),
        }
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
        Self(entries.collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    #[test]
    fn text_keys_ignore_case_spacing_and_decoration() {
        assert_eq!(Key::of(Facet::Caption, "First name:"), Key::of(Facet::Alias, "firstname"));
        assert_ne!(Key::of(Facet::Attribute, "name=Gap-open"), Key::of(Facet::Attribute, "name=Gap-Open"));
    }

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
