//! A text with gaps where it varies between runs.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::symbols::{symbol, with_minus_signs};
use super::{is_failed_moment, is_glyph, plain_letters, shortened, stands_alone};

/// Stands for any words, or none.
pub const ANY: &str = "‹…›";
/// Stands for a number, a time, a date or a serial number.
pub const NUMBER: &str = "‹n›";
/// Begins the digest of what a long text goes on to say.
const REST: &str = "‹and ";

static MOMENT: LazyLock<Regex> = LazyLock::new(|| {
    let month = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?";
    let day = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?";
    let ago = r"(?i:(?:[0-9]+ ?|an? |a few )(?:s|sec|second|m|min|minute|h|hr|hour|d|day|week|month|year)s? ago|just now)";
    let date =
        format!(r"{day}(?:{month} [0-9]{{1,2}}(?:st|nd|rd|th)?|[0-9]{{1,2}}\.? {month})(?:,? [0-9]{{4}})?");
    Regex::new(&format!(r"(?-u:\b)(?:{ago}|{date}|[0-9.]+ ?ms|[0-9:]+ ?[AaPp][Mm])(?-u:\b)"))
        .expect("a valid pattern")
});

/// `text` with [`NUMBER`] for each date, age and duration that is written in words.
pub fn without_moments(text: &str) -> std::borrow::Cow<'_, str> {
    MOMENT
        .replace_all(text, |it: &Captures| if is_failed_moment(&it[0]) { &it[0] } else { NUMBER }.to_owned())
}

fn mask_piece(mask: &str) -> String {
    match mask {
        // It was masked only once the test had typed it, so a later run may show it bare.
        "‹secret›" => ANY.into(),
        _ if mask.starts_with("‹secret-") => NUMBER.into(),
        _ => mask.into(),
    }
}

/// The words, numbers, symbols and masks of a text, without letter case and punctuation.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let text = with_minus_signs(text);
    let mut rest = &*text;
    while !rest.is_empty() {
        let mask =
            rest.find('‹').and_then(|start| Some(start..start + rest[start..].find('›')? + '›'.len_utf8()));
        let letters: Vec<_> =
            plain_letters(&rest[..mask.as_ref().map_or(rest.len(), |it| it.start)]).collect();
        let mut is_open = false;
        for (at, &c) in letters.iter().enumerate() {
            let before_digit = letters.get(at + 1).is_some_and(|next| next.is_numeric());
            let after_digit = at > 0 && letters[at - 1].is_numeric();
            let is_point = before_digit && (c == '.' && !is_open || matches!(c, '.' | ',') && after_digit);
            let is_sign = before_digit && c == '−';
            let is_letter = c.is_alphanumeric()
                || unicode_normalization::char::is_combining_mark(c)
                || is_point
                || is_sign;
            match pieces.last_mut() {
                Some(word) if is_letter && is_open && !stands_alone(c) => word.extend(c.to_lowercase()),
                _ if is_letter => pieces.push(c.to_lowercase().collect()),
                _ => pieces.extend(symbol(c).or(is_glyph(c).then_some(c)).map(String::from)),
            }
            is_open = is_letter && !stands_alone(c);
        }
        let piece = mask.clone().map(|mask| mask_piece(&rest[mask]));
        // A date and its time are one moment, however they are written.
        if piece.as_deref() != Some(NUMBER) || pieces.last().is_none_or(|last| last != NUMBER) {
            pieces.extend(piece);
        }
        rest = &rest[mask.map_or(rest.len(), |it| it.end)..];
    }
    pieces
}

/// For each place in `pieces`, and for their end, the digest of all that follows.
fn digests(pieces: &[String]) -> Vec<u32> {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let mut digests = vec![0x811c_9dc5];
    for piece in pieces.iter().rev() {
        digests.push(piece.bytes().rev().fold(digests[digests.len() - 1], step));
    }
    digests.reverse();
    digests
}

fn rest_piece(digest: u32) -> String {
    let letters = (0..5).map(|place| char::from(b'a' + (digest / 26_u32.pow(place) % 26) as u8));
    format!("{REST}{}›", letters.collect::<String>())
}

/// A template that only `text` fits: its first `bytes`, and a digest of the rest.
pub fn of(text: &str, bytes: usize) -> String {
    let start = shortened(text, bytes);
    // A mask has spaces in it, and must stay whole.
    let start = start.rfind('‹').filter(|at| !start[*at..].contains('›')).map_or(start, |at| &start[..at]);
    let (all, kept) = (pieces(text), pieces(start).len());
    match all.get(kept..) {
        Some([_, ..]) => format!("{} {}", start.trim_end(), rest_piece(digests(&all)[kept])),
        _ => start.to_owned(),
    }
}

fn is_number(piece: &str) -> bool {
    piece == NUMBER || (!piece.starts_with('‹') && piece.contains(char::is_numeric))
}

/// Whether `text` says what `template` says, whatever stands in its gaps.
pub fn fits(template: &str, text: &str) -> bool {
    let (wanted, found) = (pieces(template), pieces(text));
    let end = found.len();
    let mut reached: Vec<usize> = vec![0];
    for piece in &wanted {
        let Some(&first) = reached.first() else { break };
        reached = if piece == ANY {
            (first..=end).collect()
        } else if piece.starts_with(REST) {
            let digests = digests(&found);
            Vec::from_iter(reached.iter().any(|at| rest_piece(digests[*at]) == *piece).then_some(end))
        } else {
            let is_next = |at: &usize| {
                found.get(*at).is_some_and(|it| it == piece || (piece == NUMBER && is_number(it)))
            };
            reached.into_iter().filter(is_next).map(|at| at + 1).collect()
        };
    }
    // Markup may split a word, or join two.
    reached.contains(&end) || wanted.concat() == found.concat()
}

/// Whether green runs saw the text vary.
pub fn has_gap(template: &str) -> bool {
    template.contains(ANY) || template.contains(NUMBER)
}

/// A template that both `template` and `other` fit: what they share, with gaps between.
pub fn merged(template: &str, other: &str) -> String {
    let (a, b) = (pieces(template), pieces(other));
    let mut shared = vec![vec![0_usize; b.len() + 1]; a.len() + 1];
    for i in (0..a.len()).rev() {
        for j in (0..b.len()).rev() {
            shared[i][j] =
                if a[i] == b[j] { shared[i + 1][j + 1] + 1 } else { shared[i + 1][j].max(shared[i][j + 1]) };
        }
    }
    let gap = |a: &[String], b: &[String]| match (a, b) {
        ([], []) => None,
        ([a], [b]) if is_number(a) && is_number(b) => Some(NUMBER),
        _ => Some(ANY),
    };
    let (mut merged, (mut i, mut j), mut from) = (Vec::new(), (0, 0), (0, 0));
    while i < a.len() && j < b.len() {
        if a[i] == b[j] {
            merged.extend(gap(&a[from.0..i], &b[from.1..j]).into_iter().chain([a[i].as_str()]));
            (i, j) = (i + 1, j + 1);
            from = (i, j);
        } else if shared[i + 1][j] >= shared[i][j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
    merged.extend(gap(&a[from.0..], &b[from.1..]));
    // Numbers in a row are read as one, so only the wider gap can stand for several.
    let mut template = merged.join(" ");
    for run in [[NUMBER, NUMBER], [ANY, NUMBER], [NUMBER, ANY], [ANY, ANY]].map(|run| run.join(" ")) {
        while template.contains(&run) {
            template = template.replace(&run, ANY);
        }
    }
    template
}

/// The template as a person reads it.
pub fn readable(template: &str) -> String {
    let start = template.split_once(REST).map_or(template.to_owned(), |(start, _)| format!("{start}…"));
    start.replace(ANY, "…").replace(NUMBER, "…")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    #[test]
    fn case_and_punctuation_do_not_count_but_signs_and_symbols_do() {
        for (template, text) in [
            ("Order saved.", "ORDER SAVED"),
            ("E-mail", "Email"),
            ("Paid ✓", "Paid ✔"),
            ("-5", "−5"),
            ("1-5", "1 – 5"),
        ] {
            assert!(fits(template, text), "{text}");
        }
        for (template, text) in [
            ("5", "-5"),
            ("1.5", "15"),
            ("$5", "€5"),
            ("Paid ✓", "Paid ✗"),
            ("", "x"),
            ("已付", "未付"),
            ("$5", "-$5"),
            ("5", "–5"),
            (".5", "5"),
            ("₹5", "₩5"),
            ("a = b", "a ≠ b"),
        ] {
            assert!(!fits(template, text), "{text}");
        }
    }

    #[test]
    fn the_end_of_a_long_text_counts_too() {
        let text = |end| format!("{} {end}", "Your parcel left the depot. ".repeat(5).trim());
        let template = of(&text("It will come"), 40);
        assert!(template.len() < 60 && fits(&template, &text("It will come")));
        assert!(!fits(&template, &text("It will not come")));
    }

    #[test]
    fn only_what_varied_becomes_a_gap() {
        let template = merged("Seat 14 is held for Ada", "Seat 9 is held for Grace Hopper");
        assert_eq!(template, "seat ‹n› is held for ‹…›");
        assert!(fits(&template, "Seat 120 is held for Li"));
        assert!(
            !fits(&template, "Seat 14 is not held for Ada") && !fits(&template, "Seat none is held for Ada")
        );
    }

    #[test]
    fn dates_and_ages_are_gaps_from_the_start() {
        assert_eq!(without_moments("Sent Tue, Mar 3, 2026 at 9:05 PM, 4 min ago"), "Sent ‹n› at ‹n›, ‹n›");
        assert_eq!(without_moments("May I have 2 days"), "May I have 2 days");
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_merged_template_fits_both_texts(a in "[ab12 保é.→-]{0,30}", b in "[ab12 保é.→-]{0,30}") {
            let template = merged(&of(&a, 16), &of(&b, 16));
            prop_assert!(fits(&template, &a) && fits(&template, &b), "{template}");
        }
    }
}
