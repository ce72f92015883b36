//! The arrows, ticks and pictures in a text, which say as much as its words.

use std::borrow::Cow;

use regex::regex;

/// Symbols that say the same, in groups.
const ALIKE: [&str; 8] =
    ["→›»>❯▶►▸⟶⇒➔➜➡⏭≥", "←‹«<❮◀◄◂⟵⇐⬅⏮≤", "↑▲▴△⇧⬆^∧", "↓▼▾▽⇩⬇⌄∨", "+＋➕⊕", "−－➖⊖", "✓✔☑✅", "×✕✖✗✘☒❌"];

fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '֏' | '฿' | '\u{20a0}'..='\u{20cf}')
}

fn is_symbol(c: char) -> bool {
    is_currency(c)
        || matches!(c, '+' | '<' | '>' | '^' | '×' | '‹' | '›' | '«' | '»' | '＋' | '－' | '%')
        || matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

/// `text` with `−` for each dash that makes a number or an amount negative. Others join words or ranges.
pub(super) fn with_minus_signs(text: &str) -> Cow<'_, str> {
    regex!(r"(^|[\s(:\p{Sc}])[-–](\p{Sc}?\.?\d)").replace_all(text, "$1−$2")
}

fn group(symbol: char) -> Option<&'static str> {
    ALIKE.into_iter().find(|group| group.contains(symbol))
}

/// The symbol that stands for all that say the same as `c`, if `c` is one.
pub(super) fn symbol(c: char) -> Option<char> {
    is_symbol(c).then(|| group(c).and_then(|group| group.chars().next()).unwrap_or(c))
}

/// The symbols of a text. A dash counts as a minus where it stands alone at either end, or before a number.
pub(super) fn symbols(text: &str) -> Vec<char> {
    let is_dash = |word: &&str| matches!(*word, "-" | "–");
    let ends = [text.split(' ').next(), text.rsplit(' ').next()];
    let has_minus = ends.iter().flatten().any(is_dash);
    let text = with_minus_signs(text);
    // The brackets of a mask are ours.
    let is_ours = |c: char| matches!(c, '‹' | '›') && text.contains('‹') && text.contains('›');
    text.chars().filter(|c| !is_ours(*c)).filter_map(symbol).chain(has_minus.then_some('−')).collect()
}

/// The symbols that change what a number means, as in `+10`, `-5` and `$5`.
pub(super) fn signs(text: &str) -> Vec<char> {
    let is_sign = |c: &char| matches!(c, '+' | '−' | '#' | '%') || is_currency(*c);
    with_minus_signs(text.trim_start_matches("+ ")).chars().filter(is_sign).collect()
}

/// Whether a number that both texts have gained or lost its minus.
pub(super) fn is_negated(before: &str, after: &str) -> bool {
    let (old, new) = (with_minus_signs(before), with_minus_signs(after));
    let negates = |signed: &str, plain: &str| {
        let has = |wanted: &str| plain.split(' ').any(|word| word == wanted);
        let is_signed = |word: &&str| word.contains('−') && word.contains(char::is_numeric);
        signed.split(' ').filter(is_signed).any(|word| !has(word) && has(&word.replace('−', "")))
    };
    negates(&old, &new) || negates(&new, &old)
}

/// Whether a symbol gave way to its counterpart. Unicode puts pairs such as 👍 and 👎 side by side.
pub(super) fn is_flipped(before: &str, after: &str) -> bool {
    let (old, new) = (symbols(before), symbols(after));
    let are_pair = |a: char, b: char| {
        (group(a).is_some() && group(b).is_some())
            || (is_currency(a) && is_currency(b))
            || u32::from(a).abs_diff(b.into()) <= 2
    };
    let mut lost = old.iter().filter(|it| !new.contains(it));
    lost.any(|a| new.iter().any(|b| !old.contains(b) && are_pair(*a, *b)))
}

/// Whether `after` lacks a symbol that `before` had.
pub fn lost_a_symbol(before: &str, after: &str) -> bool {
    let new = symbols(after);
    symbols(before).iter().any(|it| !new.contains(it))
}
