//! Tier 2: how an element is built, and what it is part of.

use super::{Signal, Subject};
use crate::fingerprint::Facet;
use crate::matching::comparison::{Comparison, Reading};
use crate::verdict::Tier;

const fn signal(
    name: &'static str,
    prior: (f64, f64),
    facet: Facet,
    read: fn(&Comparison) -> Reading,
) -> Signal {
    Signal { name, tier: Tier::Structural, prior, read, subject: Subject::Clues(facet) }
}

/// The only `textarea` says more than one `div` among many.
pub const TAG: Signal = signal("tag", (1.2, 0.8), Facet::Tag, |it| it.wording(Facet::Tag));

/// Classes give an element's kind, and a rare one its identity.
pub const CLASS: Signal = signal("class", (2.0, 1.0), Facet::Class, |it| it.identifier(Facet::Class));

/// An icon is the caption of a button without words.
pub const ICON: Signal = signal("icon", (3.0, 1.5), Facet::Icon, |it| {
    it.identifier(Facet::Icon).scaled(if it.recorded.unwritten { 1.0 } else { 0.4 })
});

/// Every row has its Edit button; the row says whose it is.
pub const ROW: Signal = signal("row", (3.5, 3.0), Facet::Row, |it| {
    it.wording(Facet::Row).scaled(if it.recorded.twins > 0 || it.search.may_change_text { 1.0 } else { 0.5 })
});

/// A cell is known by its row and its column.
pub const COLUMN: Signal = signal("column", (1.5, 2.0), Facet::Column, |it| it.wording(Facet::Column));

/// A named form, panel or cell around it.
pub const HOME: Signal =
    signal("container", (1.5, 1.5), Facet::Home, |it| it.unless_its_row_moved(it.identifier(Facet::Home)));

/// The menu's Bold is not the toolbar's.
pub const ANCESTORS: Signal =
    signal("ancestors", (1.2, 1.5), Facet::Ancestor, |it| it.identifier(Facet::Ancestor));

/// A position counts only while the number of siblings holds: after a removal, the next one slides in.
pub const PLACE: Signal = signal("place", (2.0, 0.5), Facet::Place, |it| {
    let levels = it.recorded.all(Facet::Place);
    match levels.clone().filter(|level| it.candidate.has(level.key)).count() {
        0 => it.unless_its_row_moved(Reading::against(f64::from(levels.count() > 0))),
        kept => Reading::support(kept as f64 / levels.count() as f64),
    }
});

/// Among twins, order counts while all are there. With one fewer, ours may be the one that went.
pub const TWINS: Signal = Signal {
    name: "twins",
    tier: Tier::Structural,
    prior: (2.0, 2.0),
    read: |it| {
        let (then, now) = (it.recorded.twins, it.candidate.twins.len());
        match then {
            0 => Reading::against(0.3 * f64::from(now > 0 && !it.search.may_change_text)),
            _ if now == then && twins_before(it) == it.recorded.twins_before => Reading::support(1.0),
            _ if it.is_in_its_row() || it.has_unique_identifier() => Reading::NONE,
            // Twins that were each given a name of their own are no longer counted as twins.
            _ if now == 0 && it.recorded.caption().is_none() && it.candidate.caption().is_some() => {
                Reading::NONE
            }
            _ if now > then => Reading::against(0.3),
            _ => Reading::against(1.0),
        }
    },
    subject: Subject::Other(|it| {
        let (then, now) = (it.recorded, it.candidate);
        let (rank, count) = (twins_before(it) + 1, now.twins.len() + 1);
        format!(
            "was {} of {} alike, is {rank} of {count}",
            then.twins_before.saturating_add(1),
            then.twins.saturating_add(1)
        )
    }),
};

fn twins_before(it: &Comparison) -> usize {
    it.candidate.twins.iter().filter(|twin| twin.id() < it.candidate.node.id()).count()
}
