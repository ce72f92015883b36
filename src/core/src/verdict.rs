//! The outcome of matching and the policy gate, as logs, reports and errors show it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An element's position in its snapshot, in document order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct NodeId(pub u32);

/// Calibrated confidence, from 0 to 1, that a candidate is the recorded element.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
pub struct Score(pub f64);

/// How far a match can be trusted, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Band {
    /// Nothing was found, or a rule refused.
    Fail,
    /// A candidate is too uncertain to use.
    Low,
    /// Heals, and is flagged for review.
    Mid,
    /// Heals.
    High,
}

impl Band {
    /// Whether a match in this band is used.
    pub fn heals(self) -> bool {
        self >= Self::Mid
    }
}

impl std::fmt::Display for Band {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// The lowest scores of the bands that heal.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    /// From this score a match is `HIGH`.
    pub high: f64,
    /// From this score a match is `MID`.
    pub mid: f64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { high: 0.80, mid: 0.55 }
    }
}

/// A tier of evidence, in falling trust.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Tier {
    /// Test id, stable id, `name`, role with name, label, link target, widget type.
    #[serde(rename = "tier1")]
    Semantic,
    /// Tag, stable classes, ancestors, and the row, card, form or dialog.
    #[serde(rename = "tier2")]
    Structural,
    /// Own and nearby text.
    #[serde(rename = "tier3")]
    Text,
    /// Box and picture.
    #[serde(rename = "tier4")]
    Visual,
    /// No tier singled out an element.
    #[serde(rename = "failed")]
    Failed,
}

/// Why a look-up was not healed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The locator was never seen on this page in a green run.
    NoFingerprint,
    /// The element is gone, or a rule barred the candidate.
    AllTiersMissed,
    /// Nothing separates the best candidates.
    AmbiguousCandidates,
    /// The best candidate scored too low.
    LowConfidence,
    /// The test used up its heal budget.
    BudgetExhausted,
    /// The platform is over two minor versions ahead of the recording.
    PlatformVersionSkew,
    /// The test's registry file cannot be read.
    RegistryCorrupt,
    /// A destructive control changed its name, row or dialog.
    UnhealableDestructive,
    /// Credentials heal only through an explicit anchor.
    UnhealableAuth,
    /// It is very likely the same element, and a person must say whether its change was meant.
    NeedsReview,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// One thing that speaks for or against a candidate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// The tier that it belongs to.
    pub tier: Tier,
    /// The kind of evidence, such as `name` or `row`.
    pub signal: String,
    /// What was compared, for a person to read.
    pub detail: String,
    /// Positive for the candidate, negative against it.
    pub weight: f64,
}

/// A box on the page, in CSS pixels from the document's top left corner.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Bounds {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// An element that might be the recorded one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Candidate {
    /// Its place in the snapshot.
    pub node: NodeId,
    /// A few words that tell a person which element it is, such as `button "Pay now"`.
    pub description: String,
    /// Confidence that it is the recorded element.
    pub score: Score,
    /// Its box, when the snapshot has boxes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    /// What speaks for and against it, strongest first.
    pub evidence: Vec<Evidence>,
}

/// A policy rule that flagged or refused a match.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ruling {
    /// The rule's name, such as `meaning-changed`.
    pub rule: String,
    /// The best band that the rule allows.
    pub limit: Band,
    /// What the rule saw, for a person to read.
    pub detail: String,
}

/// Whether the test may go on, and whether its edit may be written without a person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// The test fails, and there is no edit.
    Refuse,
    /// The test fails, and the edit waits for a person.
    Propose,
    /// The test goes on if the step has its recorded effect, and the edit waits for a person.
    Trial,
    /// The test goes on, and the edit is written once it is proven.
    Heal,
}

/// An edit that waits for a person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Proposal {
    /// The whole locator, as it would read.
    pub selector: String,
    /// What changed, such as `The button "Reply" is now "Comment". Was that meant?`
    pub question: String,
}

/// The decision on one missed look-up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The band after the policy gate.
    pub band: Band,
    /// The best candidate's score.
    pub score: Score,
    /// The highest tier that singles out the winner.
    pub tier: Tier,
    /// The elements to use: one, or a whole list. Empty for a refusal.
    pub chosen: Vec<NodeId>,
    /// The best few candidates, best first.
    pub candidates: Vec<Candidate>,
    /// The rules that demoted the match. One with the limit `FAIL` means that the policy refused.
    pub rulings: Vec<Ruling>,
    /// Why the band does not heal.
    pub reason: Option<Reason>,
    /// The decision in one sentence, without a full stop.
    pub explanation: String,
    /// What a person must answer before the edit is written. With a band that heals, the heal is on trial.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
}

impl Verdict {
    /// What follows from it for the test and for its source.
    pub fn outcome(&self) -> Outcome {
        match (self.band.heals(), &self.question) {
            (true, None) => Outcome::Heal,
            (true, Some(_)) => Outcome::Trial,
            (false, Some(_)) => Outcome::Propose,
            (false, None) => Outcome::Refuse,
        }
    }

    /// Whether the locator still finds the element, and now others too.
    pub fn narrows(&self) -> bool {
        self.rulings.iter().any(|ruling| ruling.rule == "several-matches")
    }

    /// Whether a step must have its recorded effect. The test's own selector vouches for an element that it still finds.
    pub fn needs_its_effect(&self) -> bool {
        let is_only_narrowed = self.band == Band::Mid && self.narrows() && self.rulings.len() == 1;
        self.band < Band::High && !is_only_narrowed
    }

    /// The best candidate, if only its score held it back and it is still worth a person's look.
    /// A replay shows up a wrong guess for a step. Nothing does for a check, so that needs even odds.
    pub fn guess(&self, is_check: bool) -> Option<&Candidate> {
        let least = if is_check { 0.5 } else { 0.25 };
        self.candidates.first().filter(|it| self.reason == Some(Reason::LowConfidence) && it.score.0 >= least)
    }

    /// Turns a heal into a proposal. A heal on trial keeps its own question.
    pub fn propose(&mut self, rule: &str, detail: &str, question: &str) {
        if self.band.heals() {
            self.rulings.push(Ruling { rule: rule.into(), limit: Band::Low, detail: detail.into() });
            (self.band, self.reason, self.explanation) =
                (Band::Low, Some(Reason::NeedsReview), detail.into());
            self.question.get_or_insert_with(|| question.into());
        }
    }

    /// Turns a heal or a proposal into a refusal.
    pub fn refuse(&mut self, rule: &str, detail: &str) {
        if self.outcome() != Outcome::Refuse {
            self.rulings.push(Ruling { rule: rule.into(), limit: Band::Fail, detail: detail.into() });
            (self.band, self.reason) = (Band::Fail, Some(Reason::AllTiersMissed));
            (self.explanation, self.question, self.chosen) = (detail.into(), None, Vec::new());
        }
    }

    /// A refusal by a rule that needs no look at the page.
    pub fn refused(reason: Reason, rule: &str, explanation: impl Into<String>) -> Self {
        let explanation = explanation.into();
        Self {
            band: Band::Fail,
            score: Score(0.0),
            tier: Tier::Failed,
            chosen: Vec::new(),
            candidates: Vec::new(),
            rulings: vec![Ruling { rule: rule.into(), limit: Band::Fail, detail: explanation.clone() }],
            reason: Some(reason),
            explanation,
            question: None,
        }
    }

    /// Whether a policy rule refused, as opposed to the matcher finding nothing, too little or a tie.
    pub fn refused_by_policy(&self) -> bool {
        self.rulings.iter().any(|ruling| ruling.limit == Band::Fail)
    }
}
