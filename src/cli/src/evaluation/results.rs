//! The figures of an evaluation.

use std::collections::BTreeMap;

use self_heal_core::verdict::{Band, Candidate, NodeId, Ruling};
use serde::Serialize;

use super::condition::Condition;
use super::trial::{Outcome, Scored};

const BINS: usize = 10;

/// How many trials came out each way.
#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Counts {
    pub cases: usize,
    pub right: usize,
    pub wrong: usize,
    pub refused: usize,
}

impl Counts {
    fn add(&mut self, outcome: Outcome) {
        self.cases += 1;
        *match outcome {
            Outcome::Right => &mut self.right,
            Outcome::Wrong => &mut self.wrong,
            Outcome::Refused => &mut self.refused,
        } += 1;
    }
}

/// The figures of one condition.
#[derive(Debug, Default, Serialize)]
pub struct Figures {
    #[serde(flatten)]
    pub all: Counts,
    pub bands: BTreeMap<Band, Counts>,
    pub uis: BTreeMap<String, Counts>,
}

/// A wrong heal, or the refusal of an element that is there.
#[derive(Debug, Serialize)]
pub struct Miss {
    pub case: String,
    pub condition: Condition,
    pub outcome: Outcome,
    pub band: Band,
    pub explanation: String,
    pub rulings: Vec<Ruling>,
    /// The best candidates, with their evidence.
    pub candidates: Vec<Candidate>,
    /// Which of the candidates is right.
    pub right: Option<NodeId>,
}

/// The best candidates whose scores fall into one tenth of the scale, before the policy's rules.
#[derive(Debug, Default, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bin {
    pub cases: usize,
    pub right: usize,
    pub mean_score: f64,
}

/// All that an evaluation found.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Results {
    /// Whether a browser laid the pages out.
    pub browser: bool,
    pub conditions: BTreeMap<Condition, Figures>,
    pub calibration: [Bin; BINS],
    /// The median size of a fingerprint as the registry stores it.
    pub median_fingerprint_bytes: usize,
    pub misses: Vec<Miss>,
}

fn stored_size(scored: &Scored) -> usize {
    serde_json::to_string(&scored.trial.fingerprint).expect("fingerprints have only string keys").len()
}

impl Results {
    pub fn of(scored: Vec<Scored>) -> Self {
        let mut sizes: Vec<_> =
            scored.iter().filter(|it| it.trial.condition == Condition::Deleted).map(stored_size).collect();
        sizes.sort_unstable();
        let mut results = Self {
            browser: scored.iter().all(|it| it.trial.page.has_boxes()),
            conditions: BTreeMap::new(),
            calibration: [Bin::default(); BINS],
            median_fingerprint_bytes: sizes.get(sizes.len() / 2).copied().unwrap_or_default(),
            misses: Vec::new(),
        };
        scored.into_iter().for_each(|it| results.add(it));
        results.misses.sort_by_key(|miss| (miss.outcome != Outcome::Wrong, miss.condition));
        results
    }

    fn add(&mut self, Scored { trial, outcome, verdict }: Scored) {
        let figures = self.conditions.entry(trial.condition).or_default();
        figures.all.add(outcome);
        figures.bands.entry(verdict.band).or_default().add(outcome);
        figures.uis.entry(trial.ui.clone()).or_default().add(outcome);
        if let Some(best) = verdict.candidates.first() {
            let bin = &mut self.calibration[((best.score.0 * BINS as f64) as usize).min(BINS - 1)];
            bin.cases += 1;
            bin.right += usize::from(trial.is_right(best.node));
            bin.mean_score += (best.score.0 - bin.mean_score) / bin.cases as f64;
        }
        if outcome == Outcome::Wrong || (outcome == Outcome::Refused && !trial.answers.is_empty()) {
            self.misses.push(Miss {
                case: trial.name.clone(),
                condition: trial.condition,
                outcome,
                band: verdict.band,
                explanation: verdict.explanation,
                rulings: verdict.rulings,
                right: verdict.candidates.iter().map(|it| it.node).find(|node| trial.is_right(*node)),
                candidates: verdict.candidates,
            });
        }
    }
}
