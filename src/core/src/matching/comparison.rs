//! One candidate beside the recorded element, and the ways in which signals compare their clues.

use serde::Serialize;

use super::Search;
use super::alignment::Alignment;
use super::resemblance::Resemblance;
use crate::fingerprint::clue::{Clue, rarity};
use crate::fingerprint::line_up::LineUp;
use crate::fingerprint::list::member_key;
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::row::{is_named_in, is_small_number};
use crate::fingerprint::{Facet, Fingerprint};
use crate::wording::{identifier_words, overlap, terms, words};

/// What one signal saw, each side from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Reading {
    /// How strongly it speaks for the candidate.
    pub support: f64,
    /// How strongly it speaks against.
    pub against: f64,
}

impl Reading {
    pub(super) const NONE: Self = Self { support: 0.0, against: 0.0 };

    pub(super) fn support(support: f64) -> Self {
        Self { support, against: 0.0 }
    }

    pub(super) fn against(against: f64) -> Self {
        Self { support: 0.0, against }
    }

    pub(super) fn scaled(self, factor: f64) -> Self {
        Self { support: self.support * factor, against: self.against * factor }
    }
}

pub(super) struct Comparison<'c> {
    pub recorded: &'c Fingerprint,
    pub candidate: &'c Portrait<'c>,
    pub line_up: &'c LineUp<'c>,
    pub search: &'c Search<'c>,
    pub classes_are_new: bool,
    pub alignment: Alignment,
    pub resemblance: Option<Resemblance<'c>>,
}

/// Whether none of its classes is left, nor any of its ancestors': the markup was renamed wholesale.
pub(super) fn classes_are_new(recorded: &Fingerprint, line_up: &LineUp) -> bool {
    let old: Vec<_> =
        [Facet::Class, Facet::Icon, Facet::Ancestor].into_iter().flat_map(|it| recorded.values(it)).collect();
    let keeps_one = |portrait: &Portrait| {
        portrait.node.lineage().take(8).any(|it| it.classes().any(|class| old.contains(&class)))
    };
    let had_company = recorded.all(Facet::Class).any(|class| class.holders > 1) || old.len() > 3;
    had_company && !line_up.portraits.iter().any(keeps_one)
}

pub(super) fn then_and_now(then: &str, now: &str) -> String {
    if then == now { format!("still {now}") } else { format!("was {then}, is {now}") }
}

impl Comparison<'_> {
    /// A clue is as rare as it was on the green run or is now, whichever is less.
    fn rarity(&self, clue: &Clue) -> f64 {
        // Everything in a row has its texts, which makes them no less telling of the row.
        let now = if clue.facet == Facet::Row { 1 } else { self.line_up.holders(clue.key) };
        // A record that two elements stood for may have become one.
        rarity(if clue.names_a_record() { now } else { clue.holders.max(now) })
    }

    /// Whether the candidate's row has the text that named the recorded element's, among twins.
    /// A widget, a dialog or a key of its own serves as a row does.
    pub fn is_in_its_row(&self) -> bool {
        self.recorded.twins > 0
            && self
                .search
                .row_keys
                .first()
                .is_some_and(|name| name.holders == 1 && self.candidate.has(name.key))
            || self.search.is_in_its_widget(self.candidate)
            || self.recorded.shares_record_key(self.candidate)
    }

    /// `Edit invoice.pdf` as `Edit`, if the recorded row was that of `invoice.pdf`.
    pub fn without_row_name(&self, name: &str) -> String {
        let is_added =
            |row: &&str| is_named_in(name, row) && !self.recorded.names().any(|old| old.contains(row));
        match self.recorded.values(Facet::Row).next().filter(is_added) {
            Some(row) => name.replacen(row, "", 1),
            None => name.to_owned(),
        }
    }

    /// Rows are re-sorted and renumbered, so where the right row now stands is nothing against it.
    pub fn unless_its_row_moved(&self, reading: Reading) -> Reading {
        if self.is_in_its_row() { Reading::support(reading.support) } else { reading }
    }

    /// Whether the candidate has an identifier that only the recorded element had.
    pub fn kept_identifier(&self) -> bool {
        self.recorded
            .clues
            .0
            .iter()
            .filter(|clue| clue.is_identifier() && clue.facet != Facet::Hint)
            .any(|clue| self.candidate.has(clue.key) && self.rarity(clue) == 1.0)
            || self.search.shows_its_picture(self.candidate.node)
    }

    /// How many had, and have, the name that the candidate shares with the recorded element.
    pub fn head_count(&self) -> Option<(u32, u32)> {
        let facet = if self.recorded.caption().is_some() { Facet::Caption } else { Facet::Icon };
        let name = self.recorded.all(facet).next().filter(|name| self.candidate.has(name.key))?;
        (!self.search.text_is_expected && self.recorded.list.is_none())
            .then(|| (name.holders, self.line_up.holders(name.key)))
    }

    /// The broken selector's own attribute has changed by definition, and so has what varies between runs.
    pub fn is_excused(&self, clue: &Clue) -> bool {
        let value = clue.value.split_once('=').map_or(&*clue.value, |(_, value)| value);
        !matches!(clue.facet, Facet::Row | Facet::Tag)
            && (self.search.selects_by(value) || self.recorded.varied.holds(clue.key))
    }

    /// Whether an identifier only repeats the caption, as `name="button-OK"` does.
    pub fn echoes_caption(&self, clue: &Clue) -> bool {
        let caption =
            self.recorded.all(Facet::Caption).next().filter(|caption| caption.holders <= clue.holders);
        clue.facet == Facet::Attribute
            && caption.is_some_and(|caption| {
                let caption = words(&caption.value).concat();
                !caption.is_empty() && identifier_words(&clue.value).concat().ends_with(&caption)
            })
    }

    /// The rarest clue that was kept leads; each further one adds less.
    pub fn tally(&self, facet: Facet, loss_counts: impl Fn(&Clue) -> f64) -> Reading {
        let (mut best, mut kept, mut lost, mut all) = (0.0_f64, 0.0, 0.0, 0.0);
        for clue in self.recorded.all(facet) {
            let worth = self.rarity(clue);
            all += worth;
            if self.candidate.has(clue.key) {
                best = best.max(if self.echoes_caption(clue) { worth / 2.0 } else { worth });
                kept += worth;
            } else if !self.is_excused(clue) {
                lost += worth * loss_counts(clue);
            }
        }
        if all == 0.0 {
            return Reading::NONE;
        }
        Reading { support: best * (0.6 + 0.4 * kept / all), against: lost / all }
    }

    /// For names in the markup. One that vanished from the page was renamed, which says little; one
    /// that other elements still have says that this is not their like.
    pub fn identifier(&self, facet: Facet) -> Reading {
        self.tally(facet, |clue| if self.line_up.holders(clue.key) > 0 { 1.0 } else { 0.15 })
    }

    /// For texts and the like, whose loss always counts.
    pub fn wording(&self, facet: Facet) -> Reading {
        self.tally(facet, |_| 1.0)
    }

    /// Compares captions, and aliases at a discount.
    pub fn caption(&self) -> Reading {
        let Some(caption) = self.recorded.all(Facet::Caption).next() else {
            let has_gained_words = self.candidate.is_written
                && !self.kept_identifier()
                && self.recorded.all(Facet::Text).next().is_none();
            return Reading::against(0.5 * f64::from(has_gained_words));
        };
        if self.search.text_is_expected {
            // Only that it has some text counts, and makes up for part of what the text would have said.
            return if self.candidate.is_written { Reading::support(0.4) } else { Reading::against(1.0) };
        }
        if let Some(list) = &self.recorded.list {
            let is_member = member_key(self.candidate.node).is_some_and(|key| list.texts.holds(key));
            return if is_member { Reading::support(1.0) } else { Reading::against(0.3) };
        }
        // A container's tooltip may repeat the text that was taken out of it.
        let is_read = self.search.may_change_text && !self.recorded.unwritten && self.candidate.is_written;
        let aliases = self.candidate.all(Facet::Alias).filter(|_| !is_read);
        let theirs = self.candidate.all(Facet::Caption).chain(aliases);
        let (mut likeness, mut support) = (0.0_f64, 0.0_f64);
        for new in theirs {
            let new_terms = std::cell::LazyCell::new(|| terms(&self.without_row_name(&new.value)));
            for (old, old_terms) in self
                .recorded
                .all(Facet::Caption)
                .chain(self.recorded.all(Facet::Alias))
                .zip(&self.search.names)
            {
                let same = if old.key == new.key { 1.0 } else { 0.8 * overlap(old_terms, &new_terms) };
                let same =
                    same * if old.facet == Facet::Caption && new.facet == Facet::Caption { 1.0 } else { 0.8 };
                likeness = likeness.max(same);
                support = support.max(same * rarity(old.holders.max(self.line_up.holders(new.key))));
            }
        }
        // A control that lost its words may still have them in its identifiers.
        let says = |term: &String| term.len() > 2 && self.candidate.mentions(term);
        if self.candidate.caption().is_none() && self.search.names[0].iter().all(says) {
            (likeness, support) = (0.5, 0.4 * self.rarity(caption));
        }
        // A page is full of small numbers, and they come and go.
        if self.search.may_change_text && is_small_number(&caption.value) {
            support *= 0.6;
        }
        // Tooltips, placeholders and figures change more freely than captions.
        let is_figure = self.search.may_change_text && caption.value.contains(char::is_numeric);
        let excuse = if self.is_excused(caption) || self.recorded.unwritten || is_figure { 0.3 } else { 1.0 };
        Reading { support, against: excuse * (1.0 - likeness / 0.8).max(0.0) }
    }

    /// What was recorded of a facet and what the candidate has, for the log.
    pub fn detail(&self, facet: Facet) -> String {
        let quoted = |values: &mut dyn Iterator<Item = &str>| {
            let values: Vec<_> = values.take(3).map(|value| format!("\"{value}\"")).collect();
            if values.is_empty() { "none".to_owned() } else { values.join(", ") }
        };
        let mut kept = self.recorded.all(facet).filter(|clue| self.candidate.has(clue.key)).peekable();
        match kept.peek() {
            Some(_) => format!("still {}", quoted(&mut kept.map(|clue| &*clue.value))),
            None => then_and_now(
                &quoted(&mut self.recorded.values(facet)),
                &quoted(&mut self.candidate.all(facet).map(|clue| &*clue.value)),
            ),
        }
    }
}
