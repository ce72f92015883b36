//! Whether a caption still means what it did. In doubt it does not.

use super::lexicon::{is_decisive, spoken};
use super::opposite::is_turned_round;
use super::symbols::signs;
use super::{is_number, same_sense, terms, trimmed, words};

/// How a text changed, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Only in letter case, spacing or punctuation.
    None,
    /// Other words for the same thing, or a few more or fewer.
    Reworded,
    /// The same words with other numbers.
    Numbers,
    /// Words gave way to ones that are not known to mean the same.
    Replaced,
    /// A negation, a scope or a destructive word came or went.
    Reversed,
}

/// `Save` to `Save and publish` adds a second command.
fn joins_commands(text: &str) -> bool {
    text.contains(" & ") || words(text).iter().any(|word| word == "and")
}

/// `Toggle sidebar` and `Hide sidebar` name one switch, though `Show sidebar` and `Hide sidebar` do not.
fn toggles(general: &[String], particular: &[String]) -> bool {
    const WAYS: [&str; 8] = ["show", "hide", "open", "close", "enter", "exit", "expand", "collapse"];
    general == ["toggle"] && matches!(particular, [way] if WAYS.contains(&way.as_str()))
}

impl Change {
    /// Compares two captions.
    pub fn between(before: &str, after: &str) -> Self {
        let (before, after) = (trimmed(before), trimmed(after));
        if before != after && (spoken(before), spoken(after)) != (before, after) {
            return Self::between(spoken(before), spoken(after)).max(Self::Reworded);
        }
        let (old_words, new_words) = (words(before), words(after));
        if old_words.is_empty() || new_words.is_empty() {
            return if before == after { Self::None } else { Self::Replaced };
        }
        let numbers = |words: &[String]| words.iter().filter(|word| is_number(word)).cloned().collect();
        let (old_numbers, new_numbers): (Vec<_>, Vec<_>) = (numbers(&old_words), numbers(&new_words));
        let same_numbers = old_numbers == new_numbers && signs(before) == signs(after);
        if same_numbers && old_words.concat() == new_words.concat() {
            return Self::None;
        }
        let (old, new) = (terms(before), terms(after));
        let only_in = |one: &[String], other: &[String]| -> Vec<String> {
            let is_kept = |term: &String| is_number(term) || other.iter().any(|it| same_sense(term, it));
            one.iter().filter(|term| !is_kept(term)).cloned().collect()
        };
        let (lost, gained) = (only_in(&old, &new), only_in(&new, &old));
        let (changed, kept) = (lost.len() + gained.len(), old.len() - lost.len());
        if lost.iter().chain(&gained).any(|term| is_decisive(term)) {
            Self::Reversed
        } else if kept > 0 && (toggles(&lost, &gained) || toggles(&gained, &lost)) {
            Self::Reworded
        } else if (!lost.is_empty() && !gained.is_empty())
            || is_turned_round(&old_words, &new_words)
            || changed > 2 * kept + 1
            || lost.len() > kept
            || (changed > 0 && (kept == 0 || joins_commands(before) != joins_commands(after)))
        {
            Self::Replaced
        } else if same_numbers || (old_numbers.is_empty() != new_numbers.is_empty() && changed > 0) {
            Self::Reworded
        } else {
            Self::Numbers
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Change;

    #[test]
    fn captions_are_compared_by_meaning() {
        let cases = [
            ("Save", "SAVE…", Change::None),
            ("E-mail:", "Email", Change::None),
            ("Add", "+ Add", Change::None),
            ("Save", "Save changes", Change::Reworded),
            ("Sign in", "Log in", Change::Reworded),
            ("Create New Group...", "New Group...", Change::Reworded),
            ("Add to cart", "Add to basket", Change::Reworded),
            ("保存", "保存更改", Change::Reworded),
            ("Toggle fullscreen", "Enter fullscreen", Change::Reworded),
            ("Show sidebar", "Hide sidebar", Change::Replaced),
            ("-", "−", Change::Reworded),
            ("Next", "›", Change::Reworded),
            ("Show 10", "Show 100", Change::Numbers),
            ("1.5", "15", Change::Numbers),
            ("+10", "-10", Change::Numbers),
            ("Pay $10", "Pay €10", Change::Numbers),
            ("Enable", "Disable", Change::Replaced),
            ("Sign in", "Sign out", Change::Replaced),
            ("Sign in", "Sign up", Change::Replaced),
            ("Billing address", "Shipping address", Change::Replaced),
            ("Invoice for Oslo office", "Invoice", Change::Replaced),
            ("Plan A", "Plan B", Change::Replaced),
            ("Save", "Save and publish", Change::Replaced),
            ("+", "−", Change::Replaced),
            ("USD to EUR", "EUR to USD", Change::Replaced),
            ("Sort A-Z", "Sort Z-A", Change::Replaced),
            ("Saved", "Couldn't be saved", Change::Reversed),
            ("Save", "Delete", Change::Reversed),
            ("Save", "Don't save", Change::Reversed),
            ("Archive", "Archive all", Change::Reversed),
            ("Lock", "Unlock", Change::Replaced),
            ("Payment", "Payment failed", Change::Reversed),
            ("保存", "不保存", Change::Reversed),
        ];
        for (before, after, change) in cases {
            assert_eq!(Change::between(before, after), change, "{before} to {after}");
        }
    }
}
