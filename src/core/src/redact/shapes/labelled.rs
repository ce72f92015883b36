//! A value that the words before it call a secret, as in "Your verification code is 482913".

use crate::redact::spans::{Span, runs};
use crate::redact::tags;
use crate::secret_names::announces_a_secret;

const MIN_CHARS: usize = 6;
/// Enough for the longest label.
const LABEL_CHARS: usize = 40;

/// Digits alone or with letters, which leaves out words, dates and amounts.
fn could_be_secret(value: &str) -> bool {
    value.len() >= MIN_CHARS
        && value.contains(|c: char| c.is_ascii_digit())
        && value.is_ascii()
        && (value.contains(char::is_alphabetic) || value.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn find(text: &str) -> Vec<Span> {
    let words = runs(text, |c| !c.is_whitespace() && !"\"'=:".contains(c));
    let values =
        words.map(|word| word.start..word.start + text[word].trim_end_matches(['.', ',', ')']).len());
    values
        .filter(|value| could_be_secret(&text[value.clone()]))
        .filter(|value| {
            let label = text[..value.start].char_indices().rev().take(LABEL_CHARS).last();
            label.is_some_and(|(start, _)| announces_a_secret(&text[start..value.start]))
        })
        .map(|bytes| Span { mask: tags::generated(&text[bytes.clone()]), bytes })
        .collect()
}
