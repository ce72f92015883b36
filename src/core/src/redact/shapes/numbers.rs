//! Card numbers and IBANs, known by their check digits.

use std::ops::Range;

use crate::redact::spans::{Span, runs};
use crate::redact::tags;

/// The longest IBAN has 34 characters, in groups of four.
const MAX_GROUPS: usize = 9;

/// The first digits rule out a time in milliseconds, and most years.
fn is_card(number: &str) -> bool {
    let luhn = |(place, byte): (usize, u8)| {
        let weighted = u32::from(byte - b'0') << (place % 2);
        weighted / 10 + weighted % 10
    };
    (13..=19).contains(&number.len())
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && ("22".."70").contains(&&number[..2])
        && number.bytes().rev().enumerate().map(luhn).sum::<u32>() % 10 == 0
}

fn is_iban(number: &str) -> bool {
    let remainder = |rest: u32, value: u32| (rest * if value < 10 { 10 } else { 100 } + value) % 97;
    let values = || number[4..].chars().chain(number[..4].chars()).filter_map(|c| c.to_digit(36));
    (15..=34).contains(&number.len())
        && number[..2].bytes().all(|byte| byte.is_ascii_uppercase())
        && number[2..4].bytes().all(|byte| byte.is_ascii_digit())
        && values().fold(0, remainder) == 1
}

/// The longest valid number that starts with the first of `groups`.
fn starting_at(text: &str, groups: &[Range<usize>]) -> Option<Span> {
    let (start, mut number, mut found) = (groups[0].start, String::new(), None);
    let mut end = start;
    for group in groups.iter().take(MAX_GROUPS) {
        if !matches!(&text[end..group.start], "" | " " | "-" | " - " | "\u{a0}") {
            break;
        }
        end = group.end;
        number.push_str(&text[group.clone()]);
        let label = is_card(&number).then_some("card").or_else(|| is_iban(&number).then_some("account"));
        found = label.map(|label| Span { bytes: start..end, mask: tags::number(label, &number) }).or(found);
        // Only the last group may be short.
        if group.len() < 4 {
            break;
        }
    }
    found
}

pub fn find(text: &str) -> Vec<Span> {
    if text.bytes().filter(u8::is_ascii_digit).nth(9).is_none() {
        return Vec::new();
    }
    let groups: Vec<_> = runs(text, |c| c.is_ascii_alphanumeric()).collect();
    let may_start = |group: &Range<usize>| {
        let before = text[..group.start].strip_suffix(['.', ',']);
        let is_fraction = before.is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        group.len() >= 4 && text.as_bytes()[group.start + 3].is_ascii_digit() && !is_fraction
    };
    (0..groups.len())
        .filter(|&index| may_start(&groups[index]))
        .filter_map(|index| starting_at(text, &groups[index..]))
        .collect()
}
