//! Tier 2: how an element is built, and what it is part of.

use super::{Signal, Subject};
use crate::fingerprint::Facet;
use crate::fingerprint::clue::Clue;
use crate::fingerprint::key::Key;
use crate::fingerprint::row::is_small_number;
use crate::matching::comparison::{Comparison, Reading, then_and_now};
use crate::verdict::Tier;

/// The only `textarea` says more than one `div` among many.
pub const TAG: Signal = Signal::of_clues("tag", Tier::Structural, (1.2, 0.8), Facet::Tag, |it| {
    let kept = it.wording(Facet::Tag);
    let is_swapped =
        it.recorded.values(Facet::Tag).any(|old| are_interchangeable(old, it.candidate.node.tag()));
    // The role's signal already counts another kind of control.
    let is_mild = is_swapped || it.recorded.kind != it.candidate.kind;
    Reading { against: kept.against * if is_mild { 0.4 } else { 1.0 }, ..kept }
});

/// Tags that a release trades for one another while the element stays what it is.
fn are_interchangeable(old: &str, new: &str) -> bool {
    const FAMILIES: [&[&str]; 3] =
        [&["a", "button"], &["div", "span", "p"], &["h1", "h2", "h3", "h4", "h5", "h6"]];
    FAMILIES.iter().any(|family| family.contains(&old) && family.contains(&new))
}

/// Classes give an element's kind, and a rare one its identity.
pub const CLASS: Signal =
    Signal::of_clues("class", Tier::Structural, (2.0, 1.0), Facet::Class, |it| it.identifier(Facet::Class));

/// An icon is the caption of a button without words.
pub const ICON: Signal = Signal::of_clues("icon", Tier::Structural, (3.0, 1.5), Facet::Icon, |it| {
    it.identifier(Facet::Icon).scaled(if it.recorded.unwritten { 1.0 } else { 0.4 })
});

/// What an icon draws is its meaning, where its classes are only names for it.
pub const DRAWING: Signal = Signal::of_clues("drawing", Tier::Structural, (2.5, 0.0), Facet::Icon, |it| {
    let is_its_alone = |icon: &Clue| {
        icon.is_drawing()
            && icon.holders == 1
            && it.candidate.has(icon.key)
            && it.line_up.holders(icon.key) == 1
    };
    Reading::support(f64::from(it.recorded.unwritten && it.recorded.all(Facet::Icon).any(is_its_alone)))
});

/// Every row has its Edit button; the row says whose it is.
pub const ROW: Signal = Signal::of_clues("row", Tier::Structural, (3.5, 3.0), Facet::Row, |it| {
    // While a row keeps its name, its other cells are data that may change. Small numbers always may.
    let loss = |text: &Clue| if is_small_number(&text.value) { 0.3 } else { 1.0 };
    let kept = it.tally(Facet::Row, |text| f64::from(it.search.row_keys.contains(&text)) * loss(text));
    it.unless_its_row_moved(kept).scaled(if it.recorded.twins > 0 || it.search.may_change_text {
        1.0
    } else {
        0.5
    })
});

/// A value is known by its header or term, which other markup may show as the text just before it.
pub const COLUMN: Signal = Signal::of_clues("column", Tier::Structural, (1.5, 2.0), Facet::Column, |it| {
    let is_before = |header: &str| it.candidate.has(Key::of(Facet::Before, header));
    let kept = it.wording(Facet::Column);
    match it.recorded.values(Facet::Column).any(is_before) {
        true if it.candidate.all(Facet::Column).next().is_none() => Reading::support(1.0),
        true => Reading::support(kept.support),
        false => kept,
    }
});

/// A named form, panel or cell around it.
pub const HOME: Signal = Signal::of_clues("container", Tier::Structural, (1.5, 1.5), Facet::Home, |it| {
    it.unless_its_row_moved(it.identifier(Facet::Home))
});

/// The menu's Bold is not the toolbar's.
pub const ANCESTORS: Signal =
    Signal::of_clues("ancestors", Tier::Structural, (1.2, 1.5), Facet::Ancestor, |it| {
        it.identifier(Facet::Ancestor)
    });

/// A position counts only while the number of siblings holds: after a removal, the next one slides in.
pub const PLACE: Signal = Signal {
    name: "place",
    tier: Tier::Structural,
    prior: (2.0, 0.5),
    read: |it| {
        let levels = it.recorded.all(Facet::Place);
        match levels.clone().filter(|level| it.candidate.has(level.key)).count() {
            0 => it.unless_its_row_moved(Reading::against(f64::from(levels.count() > 0))),
            kept => Reading::support(kept as f64 / levels.count() as f64),
        }
    },
    subject: Subject::Other(|it| {
        let worded = |place: Option<&Clue>| {
            place.map_or("alone".to_owned(), |it| format!("sibling {}", it.value.replace('/', " of ")))
        };
        let (then, now) = (it.recorded.all(Facet::Place).next(), it.candidate.all(Facet::Place).next());
        then_and_now(&worded(then), &worded(now))
    }),
};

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
            _ if it.is_in_its_row() || it.kept_identifier() => Reading::NONE,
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
