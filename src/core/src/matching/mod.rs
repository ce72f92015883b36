//! Weighs the evidence for each plausible element, and for "it is gone".

mod alignment;
mod comparison;
pub(crate) mod list;
pub(crate) mod resemblance;
mod search;
mod signals;
#[cfg(test)]
mod tests;
mod weights;

use std::cmp::Reverse;

use self::alignment::{Aligner, Alignment};
pub use self::comparison::Reading;
use self::comparison::{Comparison, classes_are_new};
use self::resemblance::{Resemblance, resemblances};
pub(crate) use self::search::Search;
use self::signals::Subject;
pub use self::signals::{SIGNALS, Signal};
pub use self::weights::Weights;
use crate::fingerprint::clue::Clue;
use crate::fingerprint::line_up::LineUp;
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::shortlist::shortlist;
use crate::fingerprint::{Facet, Kind};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::{Candidate, Evidence, NodeId, Score, Tier};
use crate::wording::mentions;

/// One reading for each of [`SIGNALS`].
pub type Readings = [Reading; SIGNALS.len()];

/// An element of the line-up with its evidence.
#[derive(Debug, Clone)]
pub(crate) struct Contender<'a> {
    index: usize,
    pub node: Node<'a>,
    pub unit: Node<'a>,
    /// The outermost element that serves the look-up as well: for a read, any with the same text.
    pub whole: Node<'a>,
    pub readings: Readings,
    /// The weighed evidence, in log-odds against "it is gone".
    pub lead: f64,
    pub resemblance: Option<Resemblance<'a>>,
    alignment: Alignment,
    kept_identifier: bool,
}

impl Contender<'_> {
    /// What the signal of this name saw.
    pub fn reading(&self, signal: &str) -> Reading {
        self.readings[SIGNALS.iter().position(|it| it.name == signal).expect("rules name real signals")]
    }

    /// Whether it has an id, a test id, an attribute, a link, a class, an icon or a picture that only the
    /// recorded element had.
    pub fn kept_identifier(&self) -> bool {
        self.kept_identifier
    }

    /// Whether the recorded neighbours are accounted for, and it alone is left where the element stood.
    pub fn stands_in_its_place(&self) -> bool {
        self.alignment.in_place > 0.0 && self.reading("bystander").against < 1.0
    }

    /// Whether the two are a control and its wrapper, or the same element.
    pub fn is_one_with(&self, other: &Self) -> bool {
        self.whole == other.whole
    }
}

/// The plausible elements of a page, best first.
pub(crate) struct Ranking<'a> {
    pub search: Search<'a>,
    weights: &'a Weights,
    line_up: LineUp<'a>,
    classes_are_new: bool,
    pub contenders: Vec<Contender<'a>>,
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

impl<'a> Ranking<'a> {
    /// Compares the `required` elements, and the most promising of those that are `allowed`.
    pub fn new(
        mut search: Search<'a>,
        snapshot: &'a Snapshot,
        weights: &'a Weights,
        allowed: impl Fn(Node) -> bool,
        required: &[NodeId],
    ) -> Self {
        let recorded = search.recorded;
        let wanted = search.wanted();
        let root = snapshot.nodes().next();
        let aligner = root.map(|root| Aligner::new(recorded, root));
        let occupant =
            aligner.as_ref().and_then(Aligner::occupant).filter(|it| it.tag() != "body" && allowed(*it));
        let required: Vec<_> = required.iter().copied().chain(occupant.map(Node::id)).collect();
        let mut line_up = LineUp::new(snapshot, &wanted, allowed, &required);
        line_up.complete(&wanted, recorded.row);
        search.row_keys = root.map(|root| recorded.row_keys(root)).unwrap_or_default();
        let resemblances = resemblances(recorded, &line_up, &search);
        let alignments = aligner.map(|it| it.align(&line_up.portraits)).unwrap_or_default();
        let classes_are_new = classes_are_new(recorded, &line_up);
        let mut ranking = Self { search, weights, line_up, classes_are_new, contenders: Vec::new() };
        let contender = |(index, (resemblance, alignment))| {
            let comparison = ranking.comparison(index, resemblance, alignment);
            let readings = std::array::from_fn(|signal| (SIGNALS[signal].read)(&comparison));
            let lead = weights.terms(&readings).sum::<f64>() - weights.gone;
            let candidate = &ranking.line_up.portraits[index];
            let (node, unit, whole) = (candidate.node, candidate.unit, ranking.search.whole_of(candidate));
            let kept_identifier = comparison.kept_identifier();
            Contender { index, node, unit, whole, readings, lead, resemblance, alignment, kept_identifier }
        };
        ranking.contenders = resemblances.into_iter().zip(alignments).enumerate().map(contender).collect();
        ranking.sort();
        ranking
    }

    fn comparison<'c>(
        &'c self,
        index: usize,
        resemblance: Option<Resemblance<'c>>,
        alignment: Alignment,
    ) -> Comparison<'c> {
        let Self { search, line_up, classes_are_new, .. } = self;
        let (recorded, candidate) = (search.recorded, &line_up.portraits[index]);
        Comparison {
            recorded,
            candidate,
            line_up,
            search,
            classes_are_new: *classes_are_new,
            resemblance,
            alignment,
        }
    }

    /// The most promising of the elements that are `allowed`.
    pub fn shortlist(search: &Search, snapshot: &Snapshot, allowed: impl Fn(Node) -> bool) -> Vec<NodeId> {
        let wanted = search.wanted();
        let nodes = snapshot.nodes().next().map(|root| shortlist(root, &wanted, allowed));
        nodes.into_iter().flatten().map(Node::id).collect()
    }

    pub fn portrait(&self, contender: &Contender) -> &Portrait<'a> {
        &self.line_up.portraits[contender.index]
    }

    /// Gives a control the lead of its bare wrappers, since a click beside it would miss it, and of its parts.
    pub fn prefer_controls(&mut self) {
        let is_bare = |it: &Contender| {
            let is_named = |signal: &&str| it.reading(signal).support >= 0.3;
            !["test-id", "id", "attribute", "class"].iter().any(is_named)
        };
        let wraps = |wrapper: &Contender, control: &Contender| {
            let says_the_same = || {
                self.portrait(wrapper)
                    .caption()
                    .is_some_and(|words| self.portrait(control).caption() == Some(words))
            };
            wrapper.node.contains(control.node) && (control.is_one_with(wrapper) || says_the_same())
        };
        let was_control = self.search.recorded.kind == Kind::Button;
        let is_part = |part: &Contender, control: &Contender| {
            was_control && control.node.contains(part.node) && control.is_one_with(part)
        };
        let heirs: Vec<_> = (self.contenders.iter().filter(|it| Kind::of(it.node) == Kind::Plain))
            .filter_map(|plain| {
                let control = self.contenders.iter().position(|it| {
                    Kind::of(it.node) == Kind::Button
                        && (is_part(plain, it) || is_bare(plain) && wraps(plain, it))
                })?;
                Some((plain.node, plain.lead, control))
            })
            .collect();
        for (_, lead, control) in &heirs {
            self.contenders[*control].lead = lead.max(self.contenders[*control].lead);
        }
        self.contenders.retain(|it| heirs.iter().all(|(plain, ..)| *plain != it.node));
        self.sort();
    }

    /// The best first, and of equals the innermost.
    fn sort(&mut self) {
        self.contenders.sort_by(|a, b| b.lead.total_cmp(&a.lead).then(b.node.id().cmp(&a.node.id())));
    }

    /// How many words of a token that the locator lost live on in one of the contender's, if most of them do.
    fn kinship(&self, contender: &Contender) -> usize {
        let is_new = |it: &&Clue| self.search.recorded.values(Facet::Ancestor).all(|old| old != it.value);
        let tokens = self.portrait(contender).clues.iter().filter(|it| it.is_token()).filter(is_new);
        let lost = self.search.stems.iter().filter(|(old, _)| self.search.selects_by(&old.value));
        let shared = lost.flat_map(|(_, stem)| {
            let count = |new: &Clue| stem.iter().filter(|word| mentions(&new.value, word)).count();
            tokens.clone().map(count).filter(|count| 2 * count > stem.len())
        });
        shared.max().unwrap_or_default()
    }

    /// Keeps only the best element of each control and its wrappers. Of the boxes around one text, that is
    /// the one whose name is most like the lost one, since a locator may look inside it.
    pub fn merge_wrappers(&mut self) {
        if let Some(best) = self.contenders.first().filter(|_| self.search.recorded.kind == Kind::Plain) {
            let boxes = (0..self.contenders.len()).filter(|at| self.contenders[*at].is_one_with(best));
            let heir =
                boxes.min_by_key(|at| Reverse(self.kinship(&self.contenders[*at]))).unwrap_or_default();
            self.contenders[heir].lead = best.lead;
            self.contenders[..=heir].rotate_right(1);
        }
        let mut wholes = Vec::new();
        self.contenders.retain(|it| {
            let is_new = !wholes.contains(&it.whole);
            wholes.push(it.whole);
            is_new
        });
    }

    /// The chance that `contender` is the element, against the other contenders and "it is gone".
    pub fn score(&self, contender: &Contender) -> Score {
        let others = self.contenders.iter().filter(|other| !other.is_one_with(contender));
        let odds_against: f64 =
            others.map(|other| other.lead).chain([0.0]).map(|lead| (lead - contender.lead).exp()).sum();
        Score(rounded(1.0 / (1.0 + odds_against)))
    }

    /// The highest tier whose evidence alone speaks for `winner` and puts it clearly ahead.
    pub fn tier(&self, winner: &Contender) -> Tier {
        let total = |tier: Tier, contender: &Contender| -> f64 {
            let terms = self.weights.terms(&contender.readings).zip(&SIGNALS);
            terms.filter(|(_, signal)| signal.tier == tier).map(|(term, _)| term).sum()
        };
        let margin = |tier: Tier| {
            let others = self.contenders.iter().filter(|other| !other.is_one_with(winner));
            total(tier, winner) - others.map(|other| total(tier, other)).fold(0.0, f64::max)
        };
        let tiers = [Tier::Semantic, Tier::Structural, Tier::Text, Tier::Visual];
        let widest = || tiers.into_iter().max_by(|a, b| margin(*a).total_cmp(&margin(*b)));
        tiers.into_iter().find(|tier| margin(*tier) >= 1.5).or_else(widest).unwrap_or(Tier::Failed)
    }

    /// A contender as logs and reports show it.
    pub fn candidate(&self, contender: &Contender) -> Candidate {
        let comparison = self.comparison(contender.index, contender.resemblance, contender.alignment);
        let telling =
            self.weights.terms(&contender.readings).zip(&SIGNALS).filter(|(term, _)| term.abs() >= 0.25);
        let mut evidence: Vec<_> = telling
            .map(|(term, signal)| Evidence {
                tier: signal.tier,
                signal: signal.name.into(),
                detail: match signal.subject {
                    Subject::Clues(facet) => comparison.detail(facet),
                    Subject::Other(detail) => detail(&comparison),
                },
                weight: (term * 100.0).round() / 100.0,
            })
            .collect();
        evidence.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        let (node, score) = (contender.node, self.score(contender));
        Candidate {
            node: node.id(),
            description: comparison.candidate.description(),
            score,
            bounds: node.bounds(),
            evidence,
        }
    }
}
