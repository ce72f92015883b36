//! The arrows, ticks and pictures in a text, which say as much as its words.

/// Symbols that say the same, in groups.
const ALIKE: [&str; 8] =
    ["→›»>❯▶►▸⟶⇒➔➜➡⏭≥", "←‹«<❮◀◄◂⟵⇐⬅⏮≤", "↑▲▴△⇧⬆^∧", "↓▼▾▽⇩⬇⌄∨", "+＋➕⊕", "−－➖⊖", "✓✔☑✅", "×✕✖✗✘☒❌"];

fn is_symbol(c: char) -> bool {
    matches!(
        c,
        '+' | '<' | '>' | '^' | '×' | '‹' | '›' | '«' | '»' | '＋' | '－' | '%' | '$' | '£' | '¥' | '€'
    ) || matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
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
    let is_negative = |word: &str| word.strip_prefix('-').is_some_and(|it| it.starts_with(char::is_numeric));
    let ends = [text.split(' ').next(), text.rsplit(' ').next()];
    let has_minus = ends.iter().flatten().any(is_dash) || text.split(' ').any(is_negative);
    // The brackets of a mask are ours.
    let is_ours = |c: char| matches!(c, '‹' | '›') && text.contains('‹') && text.contains('›');
    text.chars().filter(|c| !is_ours(*c)).filter_map(symbol).chain(has_minus.then_some('−')).collect()
}

/// Whether a symbol gave way to its counterpart. Unicode puts pairs such as 👍 and 👎 side by side.
pub(super) fn is_flipped(before: &str, after: &str) -> bool {
    let (old, new) = (symbols(before), symbols(after));
    let are_pair =
        |a: char, b: char| (group(a).is_some() && group(b).is_some()) || u32::from(a).abs_diff(b.into()) <= 2;
    let mut lost = old.iter().filter(|it| !new.contains(it));
    lost.any(|a| new.iter().any(|b| !old.contains(b) && are_pair(*a, *b)))
}

/// Whether `after` lacks a symbol that `before` had.
pub fn lost_a_symbol(before: &str, after: &str) -> bool {
    let new = symbols(after);
    symbols(before).iter().any(|it| !new.contains(it))
}
