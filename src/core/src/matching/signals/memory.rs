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
        // A value may change into one that other rows have too.
        Some(clue) if it.search.may_change_text && it.line_up.holders(clue.key) > 1 => Reading::against(0.25),
        Some(clue) if clue.facet == Facet::Caption => Reading::against(1.0),
        Some(_) => Reading::against(0.5),
        None => Reading::NONE,
    },
    subject: Subject::Other(|it| {
        format!(
            "\"{}\" belonged to another element on the green run",
            known_name(it).map_or("", |clue| &clue.value)
        )
    }),
};

fn known_name<'c>(it: &'c Comparison) -> Option<&'c Clue<'c>> {
    it.candidate.clues.iter().find(|clue| is_identity(clue) && it.recorded.bystanders.holds(clue.key))
}
