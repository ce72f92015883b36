//! Compares what two elements say: by letters, by words and by meaning.

mod broken;
mod lexicon;
mod meaning;
mod opposite;
pub mod standing;
mod symbols;
pub mod template;

use unicode_normalization::UnicodeNormalization;

pub use self::broken::{became_broken, has_failed_part, is_failed_moment};
pub(crate) use self::lexicon::listed;
pub use self::lexicon::{is_command, is_destructive, is_time_span, same_sense};
pub use self::meaning::Change;
pub use self::opposite::{became_destructive, is_opposite};
pub use self::symbols::lost_a_symbol;

/// Punctuation that decorates a caption and says nothing: `Name:`, `Name *`, `Open…`.
fn is_trimming(c: char) -> bool {
    c.is_whitespace() || matches!(c, ':' | '*' | '.' | '…' | '!' | '?' | '：' | '。') || is_glyph(c)
}

/// Icon fonts draw with private-use characters.
fn is_glyph(c: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&c)
}

/// `text` without the punctuation and icon glyphs around it, unless punctuation is all that it has.
pub fn trimmed(text: &str) -> &str {
    // Most texts have nothing to trim, and this runs for each text of a page.
    let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    if is_letter(text.as_bytes().first()) && is_letter(text.as_bytes().last()) {
        return text;
    }
    match text.trim_matches(is_trimming) {
        "" => text.trim_matches(|c: char| c.is_whitespace() || is_glyph(c)),
        inner => inner,
    }
}

/// The start of `text`, cut between words, since half a secret could not be masked later.
pub fn shortened(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let start = &text[..text.floor_char_boundary(bytes)];
    match start.rfind(' ') {
        Some(space) => &start[..space],
        None if start.is_ascii() => text.split(' ').next().unwrap_or(text),
        None => start,
    }
}

/// Scripts that put no spaces between words, where each character is taken as one.
fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{0e00}'..='\u{0e7f}')
}

/// `text` however its letters are encoded, without accents, Arabic vowel signs and stretching. The stroke of `≠` stays.
pub fn plain_letters(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(
        |c| !matches!(c, '\u{300}'..='\u{337}' | '\u{339}'..='\u{36f}' | '\u{640}' | '\u{64b}'..='\u{65f}'),
    )
}

fn split(text: &str, at_capitals: bool) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    let is_in_word = |c: char| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c);
    let mut take = |c: char| {
        if is_in_word(c) {
            let continues = is_in_word(last)
                && last.is_numeric() == c.is_numeric()
                && !(stands_alone(last) || stands_alone(c))
                && !(at_capitals && last.is_lowercase() && c.is_uppercase());
            match words.last_mut() {
                Some(word) if continues => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        last = c;
    };
    if text.is_ascii() {
        text.chars().for_each(&mut take);
    } else {
        plain_letters(text).for_each(&mut take);
    }
    words
}

/// The words and numbers of a text, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    split(text, false)
}

/// The words of an id or a class: `saveButton` and `save-button` give the same.
pub fn identifier_words(identifier: &str) -> Vec<String> {
    split(identifier, true)
}

/// Whether an identifier has `word`, which is in lower case. A long word may be run into another.
pub fn mentions(identifier: &str, word: &str) -> bool {
    let (bytes, length) = (identifier.as_bytes(), word.len());
    let is_boundary = |at: usize| match (at.checked_sub(1).map(|last| bytes[last]), bytes.get(at)) {
        (Some(last), Some(next)) => {
            !last.is_ascii_alphabetic()
                || !next.is_ascii_alphabetic()
                || (last.is_ascii_lowercase() && next.is_ascii_uppercase())
        }
        _ => true,
    };
    let is_at = |at: usize| bytes[at..at + length].eq_ignore_ascii_case(word.as_bytes());
    (0..(bytes.len() + 1).saturating_sub(length)).any(|at| {
        is_at(at) && is_boundary(at) && (length > 3 || is_boundary(at + length) || bytes[at + length] == b's')
    })
}

/// Whether a word from [`words`] is a number.
pub fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// The share of words that two texts have in common, from 0 to 1. Two different numbers count half.
pub fn overlap(a: &[String], b: &[String]) -> f64 {
    let found = |word: &String, others: &[String]| match others {
        _ if others.iter().any(|other| same_sense(word, other)) => 1.0,
        _ if is_number(word) && others.iter().any(|other| is_number(other)) => 0.5,
        _ => 0.0,
    };
    let sum = |one: &[String], others| one.iter().map(|word| found(word, others)).sum::<f64>();
    (sum(a, b) + sum(b, a)) / (a.len() + b.len()).max(1) as f64
}

/// The words of a text, with each known phrase as one word and without filler.
pub fn terms(text: &str) -> Vec<String> {
    lexicon::terms(words(lexicon::spoken(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_ignore_case_accents_and_punctuation() {
        assert_eq!(words("Créer: 2 Élèves!"), ["creer", "2", "eleves"]);
        assert_eq!(words("保存 file"), ["保", "存", "file"]);
        assert_eq!(identifier_words("saveButton_top-2"), ["save", "button", "top", "2"]);
    }

    #[test]
    fn decoration_is_trimmed_unless_it_is_everything() {
        assert_eq!(["Name: *", "\u{f007} Open…", "…", "\u{f007}"].map(trimmed), ["Name", "Open", "…", ""]);
    }

    #[test]
    fn a_word_is_never_cut_in_half() {
        assert_eq!(shortened("use hunter2secret", 10), "use");
        assert_eq!(shortened("hunter2secret here", 5), "hunter2secret");
        assert_eq!(shortened("保存文件", 7), "保存");
    }
}
