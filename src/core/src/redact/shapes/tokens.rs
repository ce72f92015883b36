//! API keys, access tokens and licence codes: long runs of characters that spell nothing.

use std::ops::Range;

use crate::redact::spans::{Span, runs};
use crate::redact::tags;

/// In both letter cases. Shorter random runs are mostly a record's id or a class's hash.
const MIXED_CASE_FROM: usize = 20;
/// In one letter case, which leaves the ids of MongoDB, CUID and ULID alone.
const ONE_CASE_FROM: usize = 28;
/// The least of a random token that separators leave in one piece.
const PIECE_FROM: usize = 12;
/// What issuers put just before the secret part: `sk_live_…`, `ghp_…`, `xoxb-…`.
const PREFIXES: &str = "sk rk live test key secret token pat ghp gho ghs ghu ghr glpat npm whsec xoxb xoxp";

fn span(text: &str, bytes: Range<usize>) -> Span {
    Span { mask: tags::generated(&text[bytes.clone()]), bytes }
}

fn has(piece: &str, test: fn(&u8) -> bool) -> bool {
    piece.as_bytes().iter().any(test)
}

fn is_word(piece: &str) -> bool {
    piece.len() >= 2 && piece.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

/// In `camelCase`, most letters stand in runs of three or more small ones.
fn is_random_in_both_cases(piece: &str) -> bool {
    let in_words = runs(piece, |c| c.is_ascii_lowercase()).map(|run| run.len()).filter(|&length| length >= 3);
    has(piece, u8::is_ascii_lowercase)
        && has(piece, u8::is_ascii_uppercase)
        && in_words.sum::<usize>() * 2 < piece.len()
}

/// Whether `piece` makes a secret of the stretch of `length` bytes around it that holds no word.
fn is_secret(piece: &str, length: usize, word_before: &str) -> bool {
    let is_mixed = has(piece, u8::is_ascii_digit) && has(piece, u8::is_ascii_alphabetic);
    let is_aws_key = piece.len() == 20 && (piece.starts_with("AKIA") || piece.starts_with("ASIA"));
    let is_announced = PREFIXES.split(' ').any(|prefix| prefix == word_before);
    is_aws_key
        || (length >= MIXED_CASE_FROM && is_random_in_both_cases(piece))
        || (is_mixed && piece.len() >= ONE_CASE_FROM && piece.matches(char::is_numeric).count() >= 3)
        || (is_announced && (is_mixed || word_before == "live"))
}

/// Keeps the words around the random part, which tell what kind of key it is.
pub fn random(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let tokens = runs(text, |c| c.is_ascii_alphanumeric() || "_-+/.".contains(c));
    for token in tokens.filter(|token| token.len() > PIECE_FROM) {
        let pieces: Vec<_> = runs(&text[token.clone()], |c| c.is_ascii_alphanumeric())
            .map(|piece| token.start + piece.start..token.start + piece.end)
            .collect();
        let is_short_word = |piece: &Range<usize>| piece.len() < PIECE_FROM && is_word(&text[piece.clone()]);
        let mut word_before = "";
        for stretch in pieces.chunk_by(|a, b| !is_short_word(a) && !is_short_word(b)) {
            let bytes = stretch[0].start..stretch[stretch.len() - 1].end;
            let mut long = stretch.iter().filter(|piece| piece.len() >= PIECE_FROM);
            if long.any(|piece| is_secret(&text[piece.clone()], bytes.len(), word_before)) {
                spans.push(span(text, bytes.clone()));
            }
            word_before = &text[bytes];
        }
    }
    spans
}

/// Codes in four or more equal groups of capitals and digits.
pub fn codes(text: &str) -> Vec<Span> {
    let is_code = |token: &str| {
        let groups: Vec<_> = token.split('-').collect();
        let is_mixed = |group: &&&str| has(group, u8::is_ascii_digit) && has(group, u8::is_ascii_uppercase);
        groups.len() >= 4
            && groups.iter().all(|group| group.len() >= 4 && group.len() == groups[0].len())
            && groups.iter().filter(is_mixed).count() >= 2
    };
    runs(text, |c| c.is_ascii_alphanumeric() || c == '-')
        .filter(|token| token.len() >= 19 && is_code(&text[token.clone()]))
        .map(|token| span(text, token))
        .collect()
}
