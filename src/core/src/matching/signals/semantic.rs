//! Tier 1: what an element is called, by people and by programs.

use super::{Signal, Subject};
use crate::fingerprint::clue::Clue;
use crate::fingerprint::kind::operated;
use crate::fingerprint::{Facet, Kind};
use crate::matching::comparison::{Comparison, Reading, then_and_now};
use crate::verdict::Tier;
use crate::wording::{Change, is_number, mentions, overlap, terms};

/// A test id exists to name one element.
pub const TEST_ID: Signal = Signal::of_clues("test-id", Tier::Semantic, (5.0, 1.0), Facet::TestId, |it| {
    it.unless_its_row_moved(it.identifier(Facet::TestId))
});

/// Ids are nearly as good, but are renumbered and reused more often.
pub const ID: Signal = Signal::of_clues("id", Tier::Semantic, (3.5, 1.0), Facet::Id, |it| {
    it.unless_its_row_moved(it.identifier(Facet::Id))
});

/// `name`, `value` and `data-` attributes are what the application's own code goes by.
pub const ATTRIBUTE: Signal =
    Signal::of_clues("attribute", Tier::Semantic, (2.5, 1.5), Facet::Attribute, |it| {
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

/// A token tends to keep its words under a new spelling, namespace or attribute: `#btn-zoom-in` becomes
/// `.view-zoomIn`.
pub const RESPELLING: Signal = Signal {
    name: "respelling",
    tier: Tier::Semantic,
    prior: (3.0, 0.0),
    read: |it| Reading::support(f64::from(respelling(it).is_some())),
    subject: Subject::Other(|it| {
        respelling(it).map(|(old, new)| then_and_now(&old.value, &new.value)).unwrap_or_default()
    }),
};

/// A token that left the page, and the one that only the candidate has in its place.
fn respelling<'c>(it: &'c Comparison) -> Option<(&'c Clue<'c>, &'c Clue<'c>)> {
    let Comparison { recorded, line_up, .. } = it;
    let is_new = |new: &Clue| {
        line_up.holders(new.key) == 1
            && recorded.clues.0.iter().all(|old| old.key != new.key)
            && !recorded.bystanders.holds(new.key)
            && recorded.look_alikes.iter().all(|rival| !rival.marks.holds(new.key))
    };
    let mut lost = it.search.stems.iter().filter(|(old, _)| line_up.holders(old.key) == 0);
    lost.find_map(|(old, stem)| {
        let word = stem.iter().rfind(|word| !is_number(word))?;
        // One word is too common to be known behind a namespace.
        let is_its_heir = |new: Vec<String>| new == *stem || (stem.len() > 1 && new.ends_with(stem));
        let mut tokens = it.candidate.clues.iter().filter(|new| new.is_token() && mentions(&new.value, word));
        Some((*old, tokens.find(|new| is_new(new) && is_its_heir(new.stem()))?))
    })
}

/// A link is where it leads.
pub const LINK: Signal =
    Signal::of_clues("link", Tier::Semantic, (2.5, 1.0), Facet::Link, |it| it.wording(Facet::Link));

/// Caption, label and accessible name change together, so they count once.
pub const NAME: Signal =
    Signal::of_clues("name", Tier::Semantic, (5.5, 2.5), Facet::Caption, |it| match it.recorded.kind {
        Kind::Plain if it.search.may_change_text => Reading::NONE,
        _ => it.caption(),
    });

/// A name that is new to the page and says what ours said is likely to be ours, in other words.
/// It is less so with each rival whose name has left the page too.
pub const REWORDING: Signal =
    Signal::of_clues("rewording", Tier::Semantic, (2.0, 0.0), Facet::Caption, |it| {
        if is_put_into_words(it) {
            return Reading::support(1.0);
        }
        if !is_reworded(it) {
            return Reading::NONE;
        }
        let new = terms(it.candidate.caption().unwrap_or_default());
        let missing = it.recorded.look_alikes.iter().filter_map(|rival| rival.missing_caption(it.line_up));
        let rivals = missing.filter(|caption| overlap(&terms(caption), &new) > 0.0).count();
        Reading::support(1.0 / (1 + rivals) as f64)
    });

/// Whether an element without a name was given one that says what only its markup said.
fn is_put_into_words(it: &Comparison) -> bool {
    let Some(name) = it.candidate.all(Facet::Caption).next() else { return false };
    let says = |hint: &Clue| it.line_up.holders(hint.key) == 1 && mentions(&name.value, &hint.value);
    it.recorded.caption().is_none()
        && !it.recorded.bystanders.holds(name.key)
        && it.recorded.all(Facet::Hint).any(says)
}

fn is_reworded(it: &Comparison) -> bool {
    let (recorded, candidate) = (it.recorded, it.candidate);
    let Some(caption) = recorded.all(Facet::Caption).next() else { return false };
    let is_known = candidate.has(caption.key)
        || candidate.all(Facet::Caption).any(|new| recorded.bystanders.holds(new.key));
    let says_the_same =
        |new: &str| Change::between(&caption.value, &it.without_row_name(new)) <= Change::Reworded;
    !is_known
        && !it.search.text_is_expected
        && recorded.list.is_none()
        && it.line_up.holders(caption.key) < caption.holders
        && it.caption().support > 0.0
        && candidate.names().any(says_the_same)
}

/// A control rarely turns into another kind, or into text.
pub const ROLE: Signal = Signal {
    name: "role",
    tier: Tier::Semantic,
    prior: (0.7, 4.0),
    read: |it| match (it.recorded.kind, it.candidate.kind) {
        (old, new) if !old.is_like(new) => Reading::against(1.0),
        (Kind::Button, Kind::Plain) => Reading::against(0.2),
        (Kind::Plain, Kind::Button) if it.search.may_change_text => Reading::against(0.1),
        (Kind::Plain, Kind::Button) => Reading::NONE,
        _ if it.recorded.role != operated(it.candidate.node).role() => Reading::against(0.1),
        _ => Reading::support(if it.recorded.role.is_empty() { 0.5 } else { 1.0 }),
    },
    subject: Subject::Other(|it| {
        let named = |role: &str| if role.is_empty() { "no role".to_owned() } else { role.to_owned() };
        then_and_now(&named(&it.recorded.role), &named(operated(it.candidate.node).role()))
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
        let loss = match it.classes_are_new {
            _ if it.kept_identifier() => 0.0,
            true => 0.3,
            false => 1.0,
        };
        Reading { against: loss * kept.against, ..kept }
    },
    subject: Subject::Other(|it| {
        let hints = it.recorded.all(Facet::Hint);
        let (kept, lost): (Vec<_>, Vec<_>) = hints.partition(|hint| it.candidate.has(hint.key));
        let (verb, words) = if kept.is_empty() { ("no longer", lost) } else { ("still", kept) };
        let words: Vec<_> = words.iter().map(|hint| format!("\"{}\"", hint.value)).collect();
        format!("its markup {verb} says {}", words.join(", "))
    }),
};
