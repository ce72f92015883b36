//! Tier 1: what an element is called, by people and by programs.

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
    Signal { name, tier: Tier::Semantic, prior, read, subject: Subject::Clues(facet) }
}

/// A test id exists to name one element.
pub const TEST_ID: Signal =
    signal("test-id", (5.0, 1.0), Facet::TestId, |it| it.unless_its_row_moved(it.identifier(Facet::TestId)));

/// Ids are nearly as good, but are renumbered and reused more often.
pub const ID: Signal =
    signal("id", (3.5, 1.0), Facet::Id, |it| it.unless_its_row_moved(it.identifier(Facet::Id)));

/// `name`, `value` and `data-` attributes are what the application's own code goes by.
pub const ATTRIBUTE: Signal = signal("attribute", (2.5, 1.5), Facet::Attribute, |it| {
    let kept = it.identifier(Facet::Attribute);
    let has_other_value = it.recorded.all(Facet::Attribute).any(|old| {
        let name = old.value.split_inclusive('=').next().unwrap_or_default();
        let differs = it
            .candidate
            .all(Facet::Attribute)
            .any(|new| new.value.starts_with(name) && new.key != old.key && new.is_steady());
        differs && !it.is_excused(old) && !it.echoes_caption(old)
    });
    Reading { against: kept.against.max(0.6 * f64::from(has_other_value)), ..kept }
});

/// A link is where it leads.
pub const LINK: Signal = signal("link", (2.5, 1.0), Facet::Link, |it| it.wording(Facet::Link));

/// Caption, label and accessible name change together, so they count once.
pub const NAME: Signal = signal("name", (5.5, 2.5), Facet::Caption, |it| match it.recorded.kind {
    Kind::Plain if it.search.may_change_text => Reading::NONE,
    _ => it.caption(),
});

/// A control rarely turns into another kind, or into text.
pub const ROLE: Signal = Signal {
    name: "role",
    tier: Tier::Semantic,
    prior: (0.7, 4.0),
    read: |it| match (it.recorded.kind, it.candidate.kind) {
        (old, new) if !old.is_like(new) => Reading::against(1.0),
        (Kind::Button, Kind::Plain) => Reading::against(0.4),
        (Kind::Plain, Kind::Button) => Reading::against(0.1),
        _ if it.recorded.role != it.candidate.node.role() => Reading::against(0.1),
        _ => Reading::support(if it.recorded.role.is_empty() { 0.5 } else { 1.0 }),
    },
    subject: Subject::Other(|it| {
        let named = |role: &str| if role.is_empty() { "no role".to_owned() } else { role.to_owned() };
        super::super::comparison::then_and_now(&named(&it.recorded.role), &named(it.candidate.node.role()))
    }),
};

/// A renaming tends to keep the telling word: `#save-btn` becomes `.action-save`, or the title `Save`.
pub const HINT: Signal = Signal {
    name: "hint",
    tier: Tier::Structural,
    prior: (3.5, 1.0),
    read: |it| {
        let kept = it.wording(Facet::Hint).scaled(if it.recorded.unwritten { 1.0 } else { 0.5 });
        // A hint stands in for an identifier, so beside a whole one its loss says nothing.
        if it.has_unique_identifier() { Reading::support(kept.support) } else { kept }
    },
    subject: Subject::Other(|it| {
        format!(
            "words of its identifiers: {}",
            it.recorded.values(Facet::Hint).collect::<Vec<_>>().join(", ")
        )
    }),
};
