//! What happened to the page as a whole, which changes what one candidate's differences mean.

use crate::fingerprint::clue::Clue;
use crate::fingerprint::key::Key;
use crate::fingerprint::line_up::LineUp;
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::{Facet, Fingerprint};

/// How the surroundings of the recorded element fared.
#[derive(Debug, Clone, Copy)]
pub(super) struct Changes {
    /// None of its classes is left, nor any of its ancestors': the markup was renamed wholesale.
    pub classes_are_new: bool,
    /// The text before it is now followed by the text that came after it.
    pub gap_is_closed: bool,
}

impl Changes {
    pub fn of(recorded: &Fingerprint, line_up: &LineUp) -> Self {
        // A field's words stand beside it, so its two sides met all along.
        let is_field = recorded.kind.is_field() || recorded.values(Facet::Tag).any(|tag| tag == "input");
        Self {
            classes_are_new: classes_are_new(recorded, line_up),
            gap_is_closed: !recorded.unwritten && !is_field && gap_is_closed(recorded, line_up),
        }
    }
}

fn classes_are_new(recorded: &Fingerprint, line_up: &LineUp) -> bool {
    let old: Vec<_> =
        [Facet::Class, Facet::Icon, Facet::Ancestor].into_iter().flat_map(|it| recorded.values(it)).collect();
    let keeps_one = |portrait: &Portrait| {
        portrait.node.lineage().take(8).any(|it| it.classes().any(|class| old.contains(&class)))
    };
    let had_company = recorded.all(Facet::Class).any(|class| class.holders > 1) || old.len() > 3;
    had_company && !line_up.portraits.iter().any(keeps_one)
}

fn gap_is_closed(recorded: &Fingerprint, line_up: &LineUp) -> bool {
    let side = |facet| recorded.all(facet).next().map(|clue: &Clue| Key::of(Facet::Text, &clue.value));
    let (Some(before), Some(after), Some(any)) =
        (side(Facet::Before), side(Facet::After), line_up.portraits.first())
    else {
        return false;
    };
    let root = any.node.lineage().last().unwrap_or(any.node);
    let shown =
        root.texts().filter(|(owner, _)| owner.is_visible()).map(|(_, text)| Key::of(Facet::Text, text));
    shown.clone().zip(shown.skip(1)).any(|pair| pair == (before, after))
}
