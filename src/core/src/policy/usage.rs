//! What a test does with an element, as far as the policy cares.

use crate::fingerprint::{Fingerprint, Kind};
use crate::locator::TextMatch;
use crate::look_up::{Action, LookUp};

/// A step is a means, and its effect vouches for it. A check is the end, and nothing does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    /// It acts on the element.
    Step,
    /// It checks that the element is there, or something about it other than its text.
    Presence,
    /// It checks how many elements there are.
    Count,
    /// It reads the text, or checks a part of it.
    Text,
    /// It compares the whole text itself.
    WholeText,
    /// It hands the element to a script, which may check anything.
    Unknown,
}

impl Usage {
    pub fn of(look_up: &LookUp, recorded: &Fingerprint) -> Self {
        let is_whole = |it: &TextMatch| matches!(it, TextMatch::Literal { exact: true, .. });
        let method = look_up.method.as_str();
        match look_up.action {
            _ if look_up.action.acts() || is_container(look_up) => Self::Step,
            _ if look_up.may_act() && recorded.kind != Kind::Plain => Self::Step,
            _ if look_up.may_act() => Self::Unknown,
            _ if method == "toHaveCount" => Self::Count,
            _ if method == "toHaveText" && look_up.expected.iter().all(is_whole) => Self::WholeText,
            Action::Assert if !method.contains("Text") && !method.contains("Value") => Self::Presence,
            _ => Self::Text,
        }
    }

    pub fn is_check(self) -> bool {
        self != Self::Step
    }

    pub fn reads_text(self) -> bool {
        matches!(self, Self::Text | Self::WholeText)
    }
}

/// Whether the locator only goes through the element, on its way to another.
pub(super) fn is_container(look_up: &LookUp) -> bool {
    matches!(look_up.method.as_str(), "container" | "frame")
}
