//! Hashes by which clues are compared and recognised.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Facet;
use crate::wording::{plain_letters, shortened, trimmed};

/// The longest text in a clue, in bytes.
pub(super) const MAX_TEXT: usize = 60;
const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keys_ignore_case_spacing_and_decoration() {
        assert_eq!(Key::of(Facet::Caption, "First name:"), Key::of(Facet::Alias, "firstname"));
        assert_ne!(Key::of(Facet::Attribute, "name=Gap-open"), Key::of(Facet::Attribute, "name=Gap-Open"));
    }
}
