//! What a test does with an element, as far as the policy cares.

use regex::regex;

use crate::fingerprint::{Fingerprint, Kind};
use crate::locator::TextMatch;
use crate::look_up::{LookUp, Reads, Route};

/// A step is a means, and its effect vouches for it. A check is the end, and nothing does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    /// It acts on the element.
    Step,
    /// It checks only that the element is there.
    Presence,
    /// It checks how many elements there are.
    Count,
    /// It reads the text or a part of it, or the value or state of a control, or waits to use that control.
    Content,
    /// It compares the whole text itself.
    WholeText,
    /// It may check anything, as a script that is handed the element does.
    Unknown,
}

/// Whether a pattern is anchored at both ends, and takes no words between them that it does not name.
fn spells_out_a_text(pattern: &str) -> bool {
    regex!(r"^\^(?:\\[dsb[:punct:]]|\[(?:[\d\s,.+-]|\\[d.-])+\]|[^\\.|\[])*\$$").is_match(pattern)
}

impl Usage {
    pub fn of(look_up: &LookUp, recorded: &Fingerprint) -> Self {
        let is_whole = |it: &TextMatch| match it {
            TextMatch::Literal { exact, .. } => *exact,
            TextMatch::Pattern { source, flags } => spells_out_a_text(source) && !flags.contains('m'),
        };
        let is_control = recorded.kind != Kind::Plain;
        match look_up.reads {
            // A script that queries a control does so to use it.
            _ if !look_up.is_check() || (look_up.route == Route::Query && is_control) => Self::Step,
            _ if look_up.route == Route::Query => Self::Unknown,
            // A frame is a document of its own, and what is checked in it is judged there.
            _ if look_up.route == Route::Frame => Self::Content,
            Reads::Presence if look_up.list && !look_up.passes_through() => Self::Count,
            // The step would heal by itself, so the names in the selector are only the way to the control.
            Reads::Presence if look_up.precedes_step && is_control => Self::Content,
            Reads::Presence => Self::Presence,
            Reads::Text if !look_up.expected.is_empty() && look_up.expected.iter().all(is_whole) => {
                Self::WholeText
            }
            Reads::Text | Reads::Value => Self::Content,
            Reads::State | Reads::Attribute | Reads::Anything if is_control => Self::Content,
            Reads::State | Reads::Attribute | Reads::Anything => Self::Unknown,
        }
    }

    pub fn is_check(self) -> bool {
        self != Self::Step
    }

    /// Whether the check is about more than that its selector matches.
    pub fn reads_content(self) -> bool {
        matches!(self, Self::Content | Self::WholeText)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_judges_a_text_only_if_it_leaves_no_word_open() {
        for pattern in [r"^\d+$", r"^\$[\d,]+\.\d{2}$", r"^\s*\d+ items?\s*$"] {
            assert!(spells_out_a_text(pattern), "{pattern}");
        }
        for pattern in
            [r"\d+", r"^\d+", r"^Paid.*$", r"^\w+$", r"^[^!]+$", r"^[a-z ]+$", r"^\d|x$", r"^\d+\$"]
        {
            assert!(!spells_out_a_text(pattern), "{pattern}");
        }
    }
}
