//! Matches the recorded neighbours one to one, and in order, with what stands around a candidate today.
//!
//! Three explanations compete: the candidate is the element, the candidate is one of its neighbours, and
//! the neighbours closed up. Each is worth the neighbours that it accounts for.

use std::ops::Range;

use crate::fingerprint::clue::rarity;
use crate::fingerprint::neighbourhood::{EDGE, Mark, Neighbourhood, REACH, Sequence, VARIES};
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::{Fingerprint, Kind};
use crate::snapshot::Node;

/// How many of today's things on each side may be matched. Some may be new.
const WINDOW: usize = 2 * REACH;

/// How a candidate fits among the recorded neighbours. Each figure is from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Alignment {
    /// The share of the neighbours that stand around it in their order, the near and rare ones counting most.
    pub company: f64,
    /// How few of them do, if it had any.
    pub estranged: f64,
    /// How surely it alone is left between the neighbours that the element stood between.
    pub in_place: f64,
    /// How much better it fits as one of the neighbours.
    pub displaced: f64,
    /// Whether the neighbours now meet, with nothing between them.
    pub closed_up: f64,
}

/// A recorded thing, and what it is worth to find it again.
type Weighed = (Mark, f64);

/// The most that a matching in order is worth. A thing that is farther away than it was counts less.
fn matched<'m>(old: impl Iterator<Item = &'m Weighed>, new: impl Iterator<Item = &'m Mark> + Clone) -> f64 {
    let mut best = [0.0_f64; WINDOW + 1];
    for (then, (mark, worth)) in old.enumerate() {
        let mut diagonal = 0.0;
        for (at, other) in new.clone().chain([&VARIES; WINDOW]).take(WINDOW).enumerate() {
            let nearness = (then + 1) as f64 / (then.max(at) + 1) as f64;
            let paired = if other == mark { diagonal + worth * nearness } else { 0.0 };
            diagonal = best[at + 1];
            best[at + 1] = paired.max(diagonal).max(best[at]);
        }
    }
    best[WINDOW]
}

/// If the nearest neighbour that is still there has as many things before it as it had, their number and its worth.
fn anchor<'m>(
    old: impl Iterator<Item = &'m Weighed>,
    new: impl Iterator<Item = &'m Mark> + Clone,
) -> Option<(usize, f64)> {
    let found = |(then, (mark, worth)): (usize, &Weighed)| {
        Some((then, new.clone().take(REACH).position(|it| it == mark)?, *worth))
    };
    let (then, now, worth) =
        old.enumerate().filter_map(found).min_by_key(|(then, now, _)| (then + now, then.abs_diff(*now)))?;
    (then == now).then_some((then, worth))
}

/// The recorded neighbourhood beside today's page.
pub(super) struct Aligner<'a> {
    today: Sequence<'a>,
    /// The recorded things, worth their rarity.
    recorded: Vec<Weighed>,
    /// The neighbours, worth less the farther they stood.
    by_nearness: Vec<Weighed>,
    own: usize,
    /// Version 1 recorded no wordless things, so the texts beside an icon or a field may have met all along.
    took_a_place: bool,
    is_field: bool,
}

impl<'a> Aligner<'a> {
    pub fn new(fingerprint: &Fingerprint, root: Node<'a>) -> Self {
        let (is_version_1, is_field) = (fingerprint.neighbours.is_empty(), fingerprint.kind.is_field());
        let (marks, own) = match is_version_1 {
            true => Neighbourhood::of_version_1(fingerprint).marks(),
            false => fingerprint.neighbours.marks(),
        };
        let today = fingerprint.sequence(root);
        let weigh = |mark: &Mark| {
            let holders = today.marks.iter().filter(|it| *it == mark).count();
            (*mark, f64::from(*mark != VARIES) * rarity(holders as u32))
        };
        let recorded: Vec<_> = marks.iter().map(weigh).collect();
        let nearer = |(at, (mark, worth)): (usize, &Weighed)| {
            (*mark, if at == own || *mark == EDGE { 0.0 } else { worth / at.abs_diff(own) as f64 })
        };
        let by_nearness = recorded.iter().enumerate().map(nearer).collect();
        let took_a_place = !is_version_1 || !(fingerprint.unwritten || is_field);
        Self { today, recorded, by_nearness, own, took_a_place, is_field }
    }

    /// The spans of this length that border on one of the element's two nearest neighbours.
    fn places(&self, length: usize) -> impl Iterator<Item = Range<usize>> {
        let marks = &self.today.marks;
        let is_at =
            move |recorded: usize, at: usize| self.recorded.get(recorded).is_some_and(|it| it.0 == marks[at]);
        let spans = (1..marks.len() - length).map(move |at| at..at + length);
        spans.filter(move |it| is_at(self.own.wrapping_sub(1), it.start - 1) || is_at(self.own + 1, it.end))
    }

    /// What stands where most of the neighbours are. It may have nothing else in common with the element.
    pub fn occupant(&self) -> Option<Node<'a>> {
        let places = self.places(1).map(|span| (self.company(&span), span.start));
        let (_, at) = places.filter(|(company, _)| *company > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let owner = self.today.owner(at);
        Some(owner.lineage().take(3).find(|it| Kind::of(*it) == Kind::Button).unwrap_or(owner))
    }

    /// The company and the enclosure of the likeliest place at which the neighbours meet.
    fn gap(&self) -> Option<(f64, f64)> {
        let (marks, own) = (&self.today.marks, self.recorded[self.own].0);
        // Beside something with its own words, it is a neighbour that went.
        let is_filled = |gap: &Range<usize>| {
            let was = |at: usize| self.recorded.get(at).is_some_and(|it| it.0 == own);
            (marks[gap.start - 1] == own && !was(self.own.wrapping_sub(1)))
                || (marks[gap.end] == own && !was(self.own + 1))
        };
        let gaps = self.places(0).filter(|gap| self.took_a_place && !is_filled(gap));
        let gaps = gaps.map(|gap| (self.enclosure(&gap), gap)).filter(|(enclosure, _)| *enclosure > 0.0);
        gaps.map(|(enclosure, gap)| (self.company(&gap), enclosure)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// What the others of `recorded` account for, if the one at `at` is what `span` holds.
    fn explained(&self, recorded: &[Weighed], at: usize, span: &Range<usize>) -> f64 {
        matched(recorded[..at].iter().rev(), self.today.marks[..span.start].iter().rev())
            + matched(recorded[at + 1..].iter(), self.today.marks[span.end..].iter())
    }

    fn company(&self, span: &Range<usize>) -> f64 {
        let all = self.by_nearness.iter().map(|(_, worth)| worth).sum::<f64>();
        self.explained(&self.by_nearness, self.own, span) / all.max(f64::EPSILON)
    }

    /// 1 if `span` lies between the element's two nearest neighbours, less if those are common or were replaced too.
    fn enclosure(&self, span: &Range<usize>) -> f64 {
        let before =
            anchor(self.recorded[..self.own].iter().rev(), self.today.marks[..span.start].iter().rev());
        let after = anchor(self.recorded[self.own + 1..].iter(), self.today.marks[span.end..].iter());
        before
            .zip(after)
            .map_or(0.0, |(before, after)| 1.5 * (before.1 + after.1) / (3 + before.0 + after.0) as f64)
    }

    fn displacement(&self, span: &Range<usize>) -> f64 {
        let explained = |at: usize| {
            let (mark, worth) = self.recorded[at];
            self.explained(&self.recorded, at, span)
                + worth * f64::from(self.today.marks[span.clone()].first() == Some(&mark))
        };
        let as_neighbour = (0..self.recorded.len()).filter(|at| *at != self.own).map(explained);
        (as_neighbour.fold(0.0, f64::max) - explained(self.own)).clamp(0.0, 1.0)
    }

    /// The alignment of each candidate.
    pub fn align(&self, candidates: &[Portrait]) -> Vec<Alignment> {
        let (gap, had_company) = (self.gap(), self.by_nearness.iter().any(|(_, worth)| *worth > 0.0));
        let fit = |span: &Range<usize>| {
            let company = self.company(span);
            // A cell or a wrapper that was emptied stands where its content stood.
            let can_be_placed = !span.is_empty() && (self.took_a_place || self.is_field);
            let in_place = if can_be_placed { self.enclosure(span) } else { 0.0 };
            let closed_up = gap.filter(|(around_gap, _)| *around_gap > company || in_place == 0.0);
            Alignment {
                company,
                estranged: f64::from(had_company) * (1.0 - 3.0 * company).max(0.0),
                in_place,
                displaced: if company > 0.0 { self.displacement(span) } else { 0.0 },
                closed_up: closed_up.map_or(0.0, |(_, enclosure)| enclosure),
            }
        };
        let fits: Vec<_> =
            candidates.iter().map(|it| self.today.span(it.unit)).map(|it| (fit(&it), it)).collect();
        // Rows repeat their neighbours, so several may be in place. The place goes to the one that fits it best.
        let share = |(fit, span): &(Alignment, Range<usize>)| {
            let mut others = fits.iter().filter(|(other, its)| other.in_place > 0.0 && its != span);
            let is_outdone = others.any(|(other, _)| other.company >= fit.company);
            let is_contested = is_outdone || fit.displaced > 0.0 || fit.closed_up > 0.0;
            Alignment { in_place: if is_contested { 0.0 } else { fit.in_place }, ..*fit }
        };
        fits.iter().map(share).collect()
    }
}
