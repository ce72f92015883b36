//! Tier 4: where an element is and what it looks like.

use super::{Signal, Subject};
use crate::fingerprint::shortlist::distance;
use crate::matching::comparison::{Comparison, Reading};
use crate::verdict::{Bounds, Tier};

const fn signal(
    name: &'static str,
    prior: (f64, f64),
    read: fn(&Comparison) -> Reading,
    detail: fn(&Comparison) -> String,
) -> Signal {
    Signal { name, tier: Tier::Visual, prior, read, subject: Subject::Other(detail) }
}

/// Pages keep hidden copies: stale dialogs, closed menus, the layout for phones.
pub const VISIBILITY: Signal = signal(
    "visibility",
    (0.0, 3.0),
    |it| match (it.recorded.hidden, it.candidate.node.is_visible()) {
        (false, false) => Reading::against(1.0),
        (true, true) => Reading::against(0.3),
        _ => Reading::NONE,
    },
    |it| if it.recorded.hidden { "was hidden, is visible" } else { "was visible, is hidden" }.into(),
);

/// Weak, since a neighbour takes the place of an element that is gone.
pub const POSITION: Signal = signal(
    "position",
    (1.0, 0.7),
    |it| {
        boxes(it).map_or(Reading::NONE, |(old, new)| {
            let moved = distance(old, new);
            let against = ((moved - 60.0) / 500.0).clamp(0.0, 1.0);
            it.unless_its_row_moved(Reading { support: (1.0 - moved / 60.0).max(0.0), against })
        })
    },
    |it| boxes(it).map(|(old, new)| format!("moved {:.0} px", distance(old, new))).unwrap_or_default(),
);

/// An icon does not turn into a panel. Widths follow fonts and layout, so they count less than heights.
pub const SIZE: Signal = signal(
    "size",
    (0.7, 1.0),
    |it| {
        boxes(it).map_or(Reading::NONE, |(old, new)| {
            let growth =
                |a: i32, b: i32| ((f64::from(a.max(0)) + 8.0) / (f64::from(b.max(0)) + 8.0)).ln().abs();
            let change = 0.5 * growth(old.width, new.width) + growth(old.height, new.height);
            Reading {
                support: (1.0 - change / 0.4).max(0.0),
                against: ((change - 0.4) / 1.2).clamp(0.0, 1.0),
            }
        })
    },
    |it| {
        boxes(it)
            .map(|(a, b)| format!("was {}×{}, is {}×{}", a.width, a.height, b.width, b.height))
            .unwrap_or_default()
    },
);

/// For a button without words, the picture is the caption. With words, it only repeats them.
pub const PICTURE: Signal = signal(
    "picture",
    (6.0, 6.0),
    |it| {
        it.search.picture_likeness(it.candidate.node).map_or(Reading::NONE, |likeness| {
            let rarity = if it.recorded.picture_is_shared { 0.2 } else { 1.0 };
            let reading = Reading { support: rarity * likeness.max(0.0), against: (-likeness).max(0.0) };
            let is_its_only_name = it.recorded.caption().is_none() || it.recorded.twins > 0;
            reading.scaled(if is_its_only_name { 1.0 } else { 0.1 })
        })
    },
    |it| {
        if it.search.picture_likeness(it.candidate.node) > Some(0.0) {
            "looks the same"
        } else {
            "looks different"
        }
        .into()
    },
);

fn boxes(it: &Comparison) -> Option<(Bounds, Bounds)> {
    it.search.bounds.zip(it.candidate.node.bounds())
}
