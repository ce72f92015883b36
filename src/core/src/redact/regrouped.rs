//! Finds a typed value that the page shows with other separators, as it does with card and phone numbers.

use std::ops::Range;

use super::spans::Span;
use super::tags;

/// With fewer letters and digits, a value would turn up by chance.
const MIN_CHARS: usize = 6;
/// The most separators in a row, as in `(555) 123`.
const MAX_GAP: usize = 3;

/// A value's letters and digits.
#[derive(Debug)]
pub struct Skeleton {
    characters: Vec<char>,
    mask: String,
}

impl Skeleton {
    pub fn of(value: &str, mask: &str) -> Option<Self> {
        let characters: Vec<char> = value.chars().filter(|c| c.is_alphanumeric()).collect();
        (characters.len() >= MIN_CHARS).then(|| Self { characters, mask: mask.into() })
    }

    /// Where the value stands in `text` as whole words.
    pub fn places<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let starts = text.match_indices(|c: char| c.eq_ignore_ascii_case(&self.characters[0]));
        starts.filter_map(|(start, _)| {
            let is_in_a_word = text[..start].ends_with(|c: char| c.is_ascii_alphanumeric());
            let end = start + (!is_in_a_word).then(|| self.length_at(&text[start..]))??;
            (!text[end..].starts_with(|c: char| c.is_ascii_alphanumeric())).then_some(start..end)
        })
    }

    /// The mask keeps a digest of the grouping, since `1,234.56` shown as `123.456` is a bug.
    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        self.places(text).map(|bytes| {
            let grouping = text[bytes.clone()].replace(char::is_alphanumeric, "x");
            Span { bytes, mask: self.mask.replace('›', &format!(" {}›", tags::letters(&grouping, 3))) }
        })
    }

    pub fn mask(&self) -> &str {
        &self.mask
    }

    fn length_at(&self, text: &str) -> Option<usize> {
        let is_boundary = |c: char| c.is_alphanumeric() || matches!(c, '\n' | '‹' | '›');
        let (mut rest, mut length) = (text.char_indices(), 0);
        for wanted in &self.characters {
            let (at, found) = rest.by_ref().take(MAX_GAP + 1).find(|(_, c)| is_boundary(*c))?;
            length = found.eq_ignore_ascii_case(wanted).then_some(at + found.len_utf8())?;
        }
        Some(length)
    }
}
