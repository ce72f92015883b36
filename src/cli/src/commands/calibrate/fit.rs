//! Fits weights to examples: a conditional logit model, held near a prior.
//!
//! Each example is a choice among the elements of a page and "it is gone". The fit makes the right
//! choices likely, so that a score is a probability and one scale serves every page.

use self_heal_core::matching::{Reading, SIGNALS, Weights};
use self_heal_core::policy::Weighed;
use self_heal_core::verdict::NodeId;

/// Two weights for each signal, and the one for "it is gone".
const WIDTH: usize = 2 * SIGNALS.len() + 1;
/// How far a weight is expected to be from its prior. Small, since the examples of one page are much alike.
const SPREAD: f64 = 0.4;
/// Candidates this far behind under the prior teach nothing.
const HOPELESS: f64 = -9.0;
/// Healing onto another element hides a bug, where a refusal only fails a test.
const COST_OF_A_WRONG_HEAL: f64 = 2.0;
const STEPS: i32 = 150;

type Vector = [f64; WIDTH];

fn vector(signals: &[Reading], against: f64, gone: f64) -> Vector {
    let mut sides = signals.iter().flat_map(|it| [it.support, against * it.against]);
    std::array::from_fn(|_| sides.next().unwrap_or(gone))
}

/// The readings that are not zero, as most are, with their indices.
type Features = Vec<(usize, f64)>;

fn dot(features: &Features, weights: &Vector) -> f64 {
    features.iter().map(|(at, feature)| feature * weights[*at]).sum()
}

struct Choice {
    features: Features,
    /// A control and its wrappers are one choice, by the best of them.
    unit: NodeId,
    is_right: bool,
}

/// A page's elements, and which of them could be right.
pub struct Example {
    choices: Vec<Choice>,
    gone_is_right: bool,
}

impl Example {
    /// `None` if no choice is right, as when the right element was not among the candidates.
    pub fn new(
        evidence: Vec<Weighed>,
        is_right: impl Fn(NodeId) -> bool,
        gone_is_right: bool,
    ) -> Option<Self> {
        let prior = Weights::prior();
        let prior = vector(&prior.signals, 1.0, prior.gone);
        let choice = |it: Weighed| Choice {
            features: vector(&it.readings, -1.0, -1.0)
                .into_iter()
                .enumerate()
                .filter(|(_, it)| *it != 0.0)
                .collect(),
            unit: it.unit,
            is_right: is_right(it.node),
        };
        let mut choices: Vec<_> = evidence
            .into_iter()
            .map(choice)
            .filter(|it| it.is_right || dot(&it.features, &prior) > HOPELESS)
            .collect();
        choices.sort_by_key(|it| it.unit);
        (gone_is_right || choices.iter().any(|it| it.is_right)).then_some(Self { choices, gone_is_right })
    }

    /// Adds the slope of its negative log-likelihood to `slope`.
    fn add_slope(&self, weights: &Vector, slope: &mut Vector) {
        let best_of_each = self.choices.chunk_by(|a, b| a.unit == b.unit).filter_map(|unit| {
            let has_right = unit.iter().any(|it| it.is_right);
            let leads = unit
                .iter()
                .filter(|it| it.is_right == has_right)
                .map(|it| (it, dot(&it.features, weights).exp()));
            leads.max_by(|a, b| a.1.total_cmp(&b.1))
        });
        let odds: Vec<_> = best_of_each.collect();
        let all = 1.0 + odds.iter().map(|(_, odds)| odds).sum::<f64>();
        let right = f64::from(self.gone_is_right)
            + odds.iter().filter(|(it, _)| it.is_right).map(|(_, odds)| odds).sum::<f64>();
        let importance = if self.gone_is_right { COST_OF_A_WRONG_HEAL } else { 1.0 };
        for (choice, odds) in odds {
            let surplus = importance * (odds / all - if choice.is_right { odds / right } else { 0.0 });
            if surplus.abs() > 1e-6 {
                choice.features.iter().for_each(|(at, feature)| slope[*at] += surplus * feature);
            }
        }
    }
}

/// The most probable weights, by a fixed number of Adam steps: the same examples give the same weights.
pub fn fit(examples: &[&Example], prior: &Weights) -> Weights {
    let start = vector(&prior.signals, 1.0, prior.gone);
    let (mut weights, mut momentum, mut scale) = (start, [0.0; WIDTH], [0.0; WIDTH]);
    for step in 1..=STEPS {
        let mut slope: Vector = std::array::from_fn(|at| (weights[at] - start[at]) / SPREAD.powi(2));
        examples.iter().for_each(|example| example.add_slope(&weights, &mut slope));
        let rate = 0.15 * f64::from(STEPS - step) / f64::from(STEPS);
        for at in 0..WIDTH {
            momentum[at] = 0.8 * momentum[at] + 0.2 * slope[at];
            scale[at] = 0.95 * scale[at] + 0.05 * slope[at] * slope[at];
            let steepness = (scale[at] / (1.0 - 0.95_f64.powi(step))).sqrt() + 1e-3;
            // Agreement never counts against a candidate, whatever one corpus suggests.
            weights[at] = (weights[at] - rate * momentum[at] / steepness).max(0.0);
        }
    }
    let rounded = |at: usize| rounded(weights[at]);
    let signals =
        std::array::from_fn(|at| Reading { support: rounded(2 * at), against: rounded(2 * at + 1) });
    Weights { gone: rounded(WIDTH - 1), signals }
}

/// `fitted`, a third of the way back to the priors. Labelled pages are large, and their elements seldom
/// move, so a fit to them alone trusts tags and places too much on a small page.
pub fn tempered(fitted: &Weights) -> Weights {
    let (prior, mix) = (Weights::prior(), |fitted: f64, prior: f64| rounded((2.0 * fitted + prior) / 3.0));
    let signals = std::array::from_fn(|at| Reading {
        support: mix(fitted.signals[at].support, prior.signals[at].support),
        against: mix(fitted.signals[at].against, prior.signals[at].against),
    });
    Weights { gone: mix(fitted.gone, prior.gone), signals }
}

fn rounded(weight: f64) -> f64 {
    (weight * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An element for which only the first signal speaks.
    fn example(is_right: bool) -> Example {
        let mut readings = [Reading::default(); SIGNALS.len()];
        readings[0].support = 1.0;
        let evidence = vec![Weighed { node: NodeId(1), unit: NodeId(1), readings }];
        Example::new(evidence, |_| is_right, !is_right).unwrap()
    }

    #[test]
    fn the_fitted_score_is_the_share_that_was_right_with_wrong_heals_counted_twice() {
        let examples: Vec<_> = (0..4000).map(|index| example(index % 4 == 0)).collect();
        let weights = fit(&examples.iter().collect::<Vec<_>>(), &Weights::prior());
        let score = 1.0 / (1.0 + (weights.gone - weights.signals[0].support).exp());
        assert!((score - 1.0 / 7.0).abs() < 0.02, "{score}");
        assert_eq!(weights.signals[1..], Weights::prior().signals[1..]);
    }
}
