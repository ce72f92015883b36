//! Recovery phrases: a dozen or more short words in lower case, numbered or not, that make no sentence.

use std::ops::Range;

use crate::redact::spans::{Span, runs};
use crate::redact::tags;

const MIN_WORDS: usize = 12;
/// A sentence of that length has one of these, or a shorter word. The BIP 39 list has none.
const GLUE: &str = "the and for with your are from not was has und der die das les des que los con una";
/// What a page calls such a phrase.
const LABELS: [&str; 6] = ["phrase", "recovery", "seed", "mnemonic", "secret", "backup"];
/// How many pieces of text before a list of words may hold its label.
const LABEL_REACH: usize = 4;

fn is_numbering(part: &str) -> bool {
    part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit() || b".):,".contains(&byte))
}

fn is_word(part: &str) -> bool {
    (3..=9).contains(&part.len())
        && part.bytes().all(|byte| byte.is_ascii_lowercase())
        && !GLUE.split(' ').any(|glue| glue == part)
}

/// Where the words of each phrase lie among `parts`, which are words or whole pieces of text.
fn phrases<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<Vec<usize>> {
    let (mut found, mut words) = (Vec::new(), Vec::new());
    for (index, part) in parts.chain(["END"]).enumerate() {
        if is_word(part.trim_start_matches(|c: char| c.is_ascii_digit() || ".): ".contains(c))) {
            words.push(index);
        } else if !is_numbering(part) {
            found.extend((words.len() >= MIN_WORDS).then(|| words.clone()));
            words.clear();
        }
    }
    found
}

/// Phrases within one piece of text.
pub fn find(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for line in runs(text, |c| c != '\n').filter(|line| line.len() >= 4 * MIN_WORDS - 1) {
        let parts: Vec<Range<usize>> = runs(&text[line.clone()], |c| !" ,.\"'".contains(c))
            .map(|part| line.start + part.start..line.start + part.end)
            .collect();
        for words in phrases(parts.iter().map(|part| &text[part.clone()])) {
            let bytes = parts[words[0]].start..parts[words[words.len() - 1]].end;
            spans.push(Span { mask: tags::generated(&text[bytes.clone()]), bytes });
        }
    }
    spans
}

/// Phrases with each word in an element of its own: the index of each such piece, and its mask.
/// A list of tags looks the same, so the phrase must have a label or one of the two usual lengths.
pub fn in_pieces(pieces: &[&str]) -> Vec<(usize, String)> {
    let is_label = |piece: &&str| LABELS.iter().any(|label| piece.to_lowercase().contains(label));
    let is_secret = |words: &Vec<usize>| {
        matches!(words.len(), 12 | 24) || pieces[..words[0]].iter().rev().take(LABEL_REACH).any(is_label)
    };
    let masks = |words: Vec<usize>| {
        // A digest of one word would give the word away.
        let whole: String = words.iter().map(|&index| pieces[index]).collect();
        words
            .into_iter()
            .enumerate()
            .map(move |(nth, index)| (index, tags::generated(&format!("{nth} {whole}"))))
    };
    phrases(pieces.iter().copied()).into_iter().filter(is_secret).flat_map(masks).collect()
}
