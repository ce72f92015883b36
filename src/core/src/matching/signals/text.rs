//! Tier 3: the text in and around an element.

use super::{Signal, Subject};
use crate::fingerprint::{Facet, Kind};
use crate::matching::comparison::{Comparison, Reading};
use crate::verdict::Tier;

const fn signal(
    name: &'static str,
    prior: (f64, f64),
    facet: Facet,
    read: fn(&Comparison) -> Reading,
) -> Signal {
    Signal { name, tier: Tier::Text, prior, read, subject: Subject::Clues(facet) }
}

/// Text that a test reads may be a value that changed, so a difference says less than it does on a button.
pub const CONTENT: Signal = signal("text", (5.0, 1.0), Facet::Caption, |it| match it.recorded.kind {
    Kind::Plain if it.search.may_change_text => it.caption(),
    _ if it.recorded.unwritten => it.wording(Facet::Text).scaled(0.4),
    _ => Reading::NONE,
});

/// The heading tells the billing form's Street from the shipping form's.
pub const SECTION: Signal = signal("heading", (1.2, 1.2), Facet::Section, |it| it.wording(Facet::Section));

/// The texts in its smallest container move with it.
pub const NEAR: Signal = signal("nearby-text", (1.5, 1.0), Facet::Near, |it| it.wording(Facet::Near));

/// The text just before an element is often its label.
pub const NEIGHBOURS: Signal = signal("neighbours", (2.5, 1.0), Facet::Before, |it| {
    let (before, after) = (it.wording(Facet::Before), it.wording(Facet::After));
    Reading {
        support: 0.6 * before.support + 0.4 * after.support,
        against: 0.6 * before.against + 0.4 * after.against,
    }
});
