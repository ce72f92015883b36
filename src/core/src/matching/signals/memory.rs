//! What the green run remembers about other elements. A candidate that was there already is not ours.

use super::{Signal, Subject};
use crate::fingerprint::Facet;
use crate::fingerprint::clue::Clue;
use crate::fingerprint::look_alike::is_identity;
use crate::matching::comparison::{Comparison, Reading};
use crate::verdict::Tier;

/// The candidate has what set a remembered rival apart, and lacks what set ours apart from that rival.
pub const LOOK_ALIKE: Signal = Signal {
    name: "look-alike",
    tier: Tier::Structural,
    prior: (0.0, 7.0),
    read: |it| Reading::against(it.resemblance.map_or(0.0, |resemblance| resemblance.degree)),
    subject: Subject::Other(|it| {
        let rival = it.resemblance.map_or("", |resemblance| &resemblance.rival.description);
        format!("resembles {rival}, which was beside it on the green run")
    }),
};

/// A reworded caption is new to the page. One that another element had still belongs to that element.
pub const BYSTANDER: Signal = Signal {
    name: "bystander",
    tier: Tier::Structural,
    prior: (0.0, 4.0),
    read: |it| match known_name(it) {
        // An empty box may be given content that stood elsewhere.
        Some(_) if it.kept_identifier() => {
            Reading::against(0.25 * f64::from(it.recorded.caption().is_some()))
        }
        // A value may change into one that other rows have too.
        Some(clue) if it.search.may_change_text && it.line_up.holders(clue.key) > 1 => Reading::against(0.25),
        Some(clue) if clue.facet == Facet::Caption => Reading::against(1.0),
        Some(_) => Reading::against(0.5),
        None => Reading::against(0.5 * f64::from(class_of_its_parent(it).is_some())),
    },
    subject: Subject::Other(|it| {
        format!(
            "\"{}\" belonged to another element on the green run",
            known_name(it).or_else(|| class_of_its_parent(it)).map_or("", |clue| &clue.value)
        )
    }),
};

/// While as many elements go by a name as did before, none of them is gone.
pub const HEAD_COUNT: Signal = Signal {
    name: "head-count",
    tier: Tier::Structural,
    prior: (2.0, 1.5),
    read: |it| match it.head_count() {
        Some((then, now)) if now < then && !it.is_in_its_row() => Reading::against(1.0),
        Some((then, now)) if then <= MAX_COUNTED && now <= then + 1 => Reading::support(1.0),
        _ => Reading::NONE,
    },
    subject: Subject::Other(|it| {
        let (then, now) = it.head_count().unwrap_or_default();
        format!("elements with its name or icon: {then} on the green run, {now} now")
    }),
};

/// "The field" is a name too, on a page that had only one and has only one.
pub const ONLY_FIELD: Signal =
    Signal::of_clues("only-field", Tier::Structural, (2.0, 0.0), Facet::Tag, |it| {
        let is_only =
            |tag: &Clue| tag.holders == 1 && it.candidate.has(tag.key) && it.line_up.holders(tag.key) == 1;
        let is_field = it.recorded.kind.is_field() && it.candidate.kind == it.recorded.kind;
        Reading::support(f64::from(
            is_field && it.recorded.list.is_none() && it.recorded.all(Facet::Tag).any(is_only),
        ))
    });

/// Beyond this, the line-up does not hold them all.
const MAX_COUNTED: u32 = 8;

fn known_name<'c>(it: &'c Comparison) -> Option<&'c Clue<'c>> {
    it.candidate.clues.iter().find(|clue| is_identity(clue) && it.recorded.bystanders.holds(clue.key))
}

/// An element that is cut out leaves its parent in its place, without its words.
fn class_of_its_parent<'c>(it: &'c Comparison) -> Option<&'c Clue<'c>> {
    it.recorded.class_of_ancestor(it.candidate).filter(|_| it.candidate.caption().is_none())
}
