//! The elements that a recorded one could be mistaken for, and what set it apart from them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clue::{Clue, rarity};
use super::facet::Facet;
use super::key::{Key, Sketch};
use super::line_up::LineUp;
use super::portrait::{Portrait, describe};
use crate::snapshot::generated::steadied;

const MAX_LOOK_ALIKES: usize = 4;
const MAX_MARKS: usize = 6;
const MAX_BYSTANDERS: usize = 24;

/// A close rival, stored as `description ¦ the clues that it shared, as bits ¦ a sketch of its own`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct LookAlike {
    pub description: String,
    shared: u64,
    /// Its rarest clues that the recorded element did not have.
    pub marks: Sketch,
}

impl LookAlike {
    /// The words on it.
    pub fn caption(&self) -> Option<&str> {
        self.description.split_once('"')?.1.strip_suffix('"')
    }

    /// The words on it, if no element of the line-up has them now.
    pub fn missing_caption(&self, line_up: &LineUp) -> Option<&str> {
        let key = Key::of(Facet::Caption, self.caption()?);
        self.caption().filter(|_| !line_up.portraits.iter().any(|it| it.has(key)))
    }

    /// Whether it too had the recorded clue at `index`.
    pub fn shared(&self, index: usize) -> bool {
        index >= 64 || self.shared >> index & 1 == 1
    }
}

impl From<LookAlike> for String {
    fn from(it: LookAlike) -> Self {
        format!("{} ¦ {:x} ¦ {}", it.description, it.shared, it.marks.0)
    }
}

impl TryFrom<String> for LookAlike {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        let read = || {
            let (rest, marks) = line.rsplit_once(" ¦ ")?;
            let (description, shared) = rest.rsplit_once(" ¦ ")?;
            // Masking a secret can overwrite the bits. Sharing everything only makes it a closer rival.
            let shared = u64::from_str_radix(shared, 16).unwrap_or(u64::MAX);
            Some(Self { description: description.into(), shared, marks: Sketch(marks.into()) })
        };
        read().ok_or_else(|| format!("{line:?} does not describe a look-alike"))
    }
}

/// Whether a clue names one element, so that its holder can be known again by it alone.
pub(crate) fn is_identity(clue: &Clue) -> bool {
    matches!(
        clue.facet,
        Facet::Caption | Facet::TestId | Facet::Id | Facet::Link | Facet::Icon | Facet::Class
    )
}

fn steady_description(rival: &Portrait) -> String {
    match rival.caption().and_then(steadied) {
        Some(caption) => describe(
            rival.node.role(),
            &[Clue::new(Facet::Tag, rival.node.tag()), Clue::new(Facet::Caption, caption)],
        ),
        None => rival.description(),
    }
}

/// The closest of `others`, and a sketch of the names that all of them went by.
pub(super) fn remember(
    target: &Portrait,
    recorded: &[Clue],
    others: &[&Portrait],
    line_up: &LineUp,
) -> (Vec<LookAlike>, Sketch) {
    let closeness = |other: &Portrait| {
        let shared = recorded.iter().filter(|clue| other.has(clue.key));
        let worth = |clue: &Clue| {
            clue.facet.trust() * (0.3 + rarity(clue.holders)) * if clue.facet.is_own() { 2.0 } else { 1.0 }
        };
        let sum = shared.map(worth).sum::<f64>() + 6.0 * f64::from(other.likeness() == target.likeness());
        let is_next_door =
            other.node.tag() == target.node.tag() && other.unit.parent() == target.unit.parent();
        let steps = f64::from(other.node.id().0.abs_diff(target.node.id().0));
        sum + 2.0 * f64::from(other.kind == target.kind) + f64::from(is_next_door) + 4.0 / (4.0 + steps)
    };
    let mut ranked: Vec<_> = others.iter().map(|other| (closeness(other), *other)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_mark = |clue: &&Clue| !target.has(clue.key) && clue.is_steady() && !clue.is_passing();
    let mut units = Vec::new();
    // A label is never mistaken for its field, nor a field for its label.
    let closest = ranked.iter().filter(|(_, other)| other.kind.is_like(target.kind)).filter(|(_, other)| {
        let is_new = !units.contains(&other.unit);
        units.push(other.unit);
        is_new
    });
    let look_alikes = closest.take(MAX_LOOK_ALIKES).map(|(_, other)| {
        let worth = |clue: &Clue| clue.facet.trust() * rarity(line_up.holders(clue.key));
        let mut marks: Vec<_> = other.clues.iter().filter(is_mark).collect();
        marks.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        // Three of a kind at most, so that one kind of change cannot wipe them all.
        let is_early = |at: &usize| marks[..*at].iter().filter(|it| it.facet == marks[*at].facet).count() < 3;
        let bits = recorded.iter().take(64).enumerate();
        LookAlike {
            description: steady_description(other),
            shared: bits.map(|(index, clue)| u64::from(other.has(clue.key)) << index).sum(),
            marks: Sketch::of((0..marks.len()).filter(is_early).map(|at| marks[at].key), MAX_MARKS),
        }
    });
    let names = |is_caption: bool| {
        ranked.iter().flat_map(move |(_, other)| {
            let is_name = move |clue: &&Clue| {
                is_identity(clue)
                    && (clue.facet == Facet::Caption) == is_caption
                    && (is_caption || line_up.holders(clue.key) == 1)
            };
            let wanted = if is_caption || other.caption().is_none() { 1 } else { 0 };
            other.clues.iter().filter(is_name).filter(is_mark).take(wanted).map(|clue| clue.key)
        })
    };
    (look_alikes.collect(), Sketch::of(names(true).chain(names(false)), MAX_BYSTANDERS))
}
