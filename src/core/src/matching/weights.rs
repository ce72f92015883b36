//! How much each signal counts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Reading, Readings, SIGNALS};

const LARGEST: f64 = 100.0;
const PRIOR_GONE: f64 = 4.5;

/// What `self-heal calibrate` printed for the corpora that `docs/accuracy.md` names.
static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
    let named = serde_json::from_str(include_str!("weights.json")).expect("the shipped weights are JSON");
    Weights::prior().with(&named).expect("the shipped weights name signals")
});

/// The matcher's weights, in log-odds. What the config leaves out keeps its shipped value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "NamedWeights", into = "NamedWeights")]
pub struct Weights {
    /// The total that a candidate needs to be as likely as "it is gone".
    pub gone: f64,
    /// For each of [`SIGNALS`], what a full reading adds and what it takes away.
    pub signals: Readings,
}

/// Weights by the names of their signals.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct NamedWeights {
    /// The total that a candidate needs to be as likely as "it is gone". Higher refuses more.
    #[serde(skip_serializing_if = "Option::is_none")]
    gone: Option<f64>,
    /// What each signal adds when it agrees.
    #[serde(rename = "for")]
    support: BTreeMap<String, f64>,
    /// What each signal takes away when it disagrees.
    against: BTreeMap<String, f64>,
}

impl Weights {
    /// The weights before any calibration.
    pub fn prior() -> Self {
        let signals = SIGNALS.map(|signal| Reading { support: signal.prior.0, against: signal.prior.1 });
        Self { gone: PRIOR_GONE, signals }
    }

    /// What each signal adds to a candidate's total.
    pub fn terms(&self, readings: &Readings) -> impl Iterator<Item = f64> {
        (self.signals.iter().zip(readings))
            .map(|(weight, it)| weight.support * it.support - weight.against * it.against)
    }

    fn with(mut self, named: &NamedWeights) -> Result<Self, String> {
        let checked = |name: &str, weight: f64| match (0.0..=LARGEST).contains(&weight) {
            true => Ok(weight),
            false => Err(format!("the weight of {name:?} is {weight}; allowed is 0 to {LARGEST}")),
        };
        let index = |name: &str| {
            let allowed = || SIGNALS.map(|signal| signal.name).join(", ");
            let index = SIGNALS.iter().position(|signal| signal.name == name);
            index.ok_or_else(|| format!("{name:?} is no signal; allowed are {}", allowed()))
        };
        self.gone = checked("gone", named.gone.unwrap_or(self.gone))?;
        for (name, weight) in &named.support {
            self.signals[index(name)?].support = checked(name, *weight)?;
        }
        for (name, weight) in &named.against {
            self.signals[index(name)?].against = checked(name, *weight)?;
        }
        Ok(self)
    }
}

impl Default for Weights {
    fn default() -> Self {
        SHIPPED.clone()
    }
}

impl TryFrom<NamedWeights> for Weights {
    type Error = String;

    fn try_from(named: NamedWeights) -> Result<Self, String> {
        Self::default().with(&named)
    }
}

impl From<Weights> for NamedWeights {
    fn from(weights: Weights) -> Self {
        let side = |pick: fn(&Reading) -> f64| {
            SIGNALS
                .iter()
                .zip(&weights.signals)
                .map(|(signal, it)| (signal.name.to_owned(), pick(it)))
                .collect()
        };
        Self { gone: Some(weights.gone), support: side(|it| it.support), against: side(|it| it.against) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_config_changes_only_the_weights_that_it_names() {
        let weights: Weights = serde_json::from_str(r#"{ "for": { "test-id": 9 } }"#).unwrap();
        let mut expected = Weights::default();
        expected.signals[0].support = 9.0;
        assert_eq!(weights, expected);
    }

    #[test]
    fn a_wrong_weight_says_what_is_allowed() {
        let error = |json| serde_json::from_str::<Weights>(json).unwrap_err().to_string();
        assert!(error(r#"{ "for": { "testid": 1 } }"#).contains("allowed are test-id, id,"));
        assert!(error(r#"{ "gone": -1 }"#).contains("allowed is 0 to 100"));
    }
}
