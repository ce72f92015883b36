//! Foreign text in Markdown. Inside code, mentions, links, references and markup are only text.

use self_heal_core::printable::{abridged, printable};

const MOST_QUOTED_CHARS: usize = 300;

/// More backticks than any run of them in `text`.
fn fence(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

/// `text` as inline code, on one line. Not for a table's cell, which a `|` would end.
pub fn code(text: &str) -> String {
    let text = printable(text).replace(['\n', '\u{2028}', '\u{2029}'], " ");
    let fence = fence(&text, 1);
    let pad = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// The start of `text` as inline code, for a page that GitHub limits in size.
pub fn quoted(text: &str) -> String {
    code(&abridged(text, MOST_QUOTED_CHARS))
}

/// `text` as a code block.
pub fn block(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}text\n{}\n{fence}", printable(text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz;

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn no_text_closes_its_own_code(text in fuzz::text_from(&["`", "```", "\n", "\r", "@a", "<b>", " "])) {
            prop_assert!(!code(&text).contains(['\n', '\r']));
            for quoted in [code(&text), block(&text)] {
                let fence = &quoted[..quoted.find(|c| c != '`').unwrap()];
                prop_assert!(quoted.ends_with(fence));
                prop_assert_eq!(quoted.matches(fence).count(), 2);
            }
        }
    }
}
