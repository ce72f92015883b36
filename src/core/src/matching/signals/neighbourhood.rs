//! How a candidate fits among the things that stood before and after the element.

use super::{Signal, Subject};
use crate::fingerprint::Facet;
use crate::matching::comparison::{Comparison, Reading};
use crate::verdict::Tier;

/// Its neighbours move with it.
pub const COMPANY: Signal = Signal {
    name: "nearby-text",
    tier: Tier::Text,
    prior: (2.0, 1.0),
    read: |it| {
        it.unless_its_row_moved(Reading { support: it.alignment.company, against: it.alignment.estranged })
    },
    subject: Subject::Other(|it| {
        format!("{:.0}% of its neighbours are around it", 100.0 * it.alignment.company)
    }),
};

/// The text just before an element is often its label.
pub const NEIGHBOURS: Signal = Signal::of_clues("neighbours", Tier::Text, (2.0, 0.5), Facet::Before, |it| {
    let (before, after) = (it.wording(Facet::Before), it.wording(Facet::After));
    Reading {
        support: 0.6 * before.support + 0.4 * after.support,
        against: 0.6 * before.against + 0.4 * after.against,
    }
});

/// One old and one new thing left between the same neighbours are one thing, whatever it says now.
/// A candidate that fits better as a neighbour has slid into the place.
pub const SLOT: Signal = Signal {
    name: "slot",
    tier: Tier::Structural,
    prior: (3.0, 3.0),
    read: |it| Reading {
        support: it.alignment.in_place,
        against: weight_of_a_move(it) * it.alignment.displaced,
    },
    subject: Subject::Other(|it| match it.alignment.in_place > 0.0 {
        true => "it alone stands between the same neighbours".into(),
        false => "it fits better as one of the neighbours".into(),
    }),
};

/// Where its neighbours closed up, it is more often gone than moved.
pub const GAP: Signal = Signal {
    name: "gap",
    tier: Tier::Structural,
    prior: (0.0, 3.0),
    read: |it| Reading::against(weight_of_a_move(it) * it.alignment.closed_up),
    subject: Subject::Other(|_| "the things that stood on its two sides are now side by side".into()),
};

/// Being out of place says less against an element with what only the recorded one had.
fn weight_of_a_move(it: &Comparison) -> f64 {
    match it.head_count() {
        _ if it.is_in_its_row() || it.kept_identifier() => 0.0,
        Some((1, 1)) => 0.5,
        _ => 1.0,
    }
}
