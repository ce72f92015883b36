//! The figures of an evaluation.

use std::collections::BTreeMap;

use self_heal_core::verdict::{Band, Candidate, NodeId, Ruling, Verdict};
use serde::Serialize;

use super::condition::Condition;
use super::trial::{Grade, Scored};

const BINS: usize = 10;

/// How many trials came out each way.
#[derive(Debug, Default, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub cases: usize,
    pub right: usize,
    pub wrong: usize,
    /// All that did not heal, with or without a proposal.
    pub refused: usize,
    pub proposed: usize,
    pub wrongly_proposed: usize,
    /// The right proposals with which the test goes on, if the step has its recorded effect.
    pub on_trial: usize,
}

impl Counts {
    fn add(&mut self, Scored { grade, verdict, .. }: &Scored) {
        let grade = *grade;
        self.on_trial += usize::from(grade == Grade::Proposed && verdict.band.heals());
        self.cases += 1;
        self.right += usize::from(grade == Grade::Right);
        self.wrong += usize::from(grade == Grade::Wrong);
        self.refused = self.cases - self.right - self.wrong;
        self.proposed += usize::from(grade == Grade::Proposed);
        self.wrongly_proposed += usize::from(grade == Grade::WronglyProposed);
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

impl Figures {
    fn add(&mut self, scored: &Scored) {
        self.all.add(scored);
        self.bands.entry(scored.verdict.band).or_default().add(scored);
        self.uis.entry(scored.trial.ui.clone()).or_default().add(scored);
    }
}

/// Anything but a right heal or a right refusal.
#[derive(Debug, Serialize)]
pub struct Miss {
    pub case: String,
    pub condition: Condition,
    #[serde(rename = "outcome")]
    pub grade: Grade,
    /// Whether the release broke its selector.
    pub broken: bool,
    pub band: Band,
    pub explanation: String,
    pub rulings: Vec<Ruling>,
    /// The best candidates, with their evidence.
    pub candidates: Vec<Candidate>,
    /// Which of the candidates is right.
    pub right: Option<NodeId>,
    /// The verdict on the labelled element, had it been picked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labelled: Option<Verdict>,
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
    /// Those of `released` whose selector finds nothing, or several elements.
    pub broken: Figures,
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
            broken: Figures::default(),
            calibration: [Bin::default(); BINS],
            median_fingerprint_bytes: sizes.get(sizes.len() / 2).copied().unwrap_or_default(),
            misses: Vec::new(),
        };
        scored.into_iter().for_each(|it| results.add(it));
        results.misses.sort_by_key(|miss| (miss.grade, miss.condition));
        results
    }

    fn add(&mut self, scored: Scored) {
        self.conditions.entry(scored.trial.condition).or_default().add(&scored);
        if scored.trial.broken.is_some() {
            self.broken.add(&scored);
        }
        let Scored { trial, grade, verdict, labelled } = scored;
        if let Some(best) = verdict.candidates.first() {
            let bin = &mut self.calibration[((best.score.0 * BINS as f64) as usize).min(BINS - 1)];
            bin.cases += 1;
            bin.right += usize::from(trial.is_right(best.node));
            bin.mean_score += (best.score.0 - bin.mean_score) / bin.cases as f64;
        }
        if grade != if trial.answers.is_empty() { Grade::Refused } else { Grade::Right } {
            self.misses.push(Miss {
                case: trial.name.clone(),
                condition: trial.condition,
                grade,
                broken: trial.broken.is_some(),
                band: verdict.band,
                explanation: verdict.explanation,
                rulings: verdict.rulings,
                right: verdict.candidates.iter().map(|it| it.node).find(|node| trial.is_right(*node)),
                candidates: verdict.candidates,
                labelled,
            });
        }
    }
}
