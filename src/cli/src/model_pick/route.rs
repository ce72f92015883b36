//! Which cases go to a model, and to which one.

use self_heal_core::look_up::Purpose;
use self_heal_core::store::Case;
use self_heal_core::verdict::{Reason, Tier};

use super::prompt::Facts;
use crate::claude::Family;

/// The values of `--model`.
#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ModelChoice {
    /// Haiku for small changes; Sonnet for structural ones and for retries
    Auto,
    Haiku,
    Sonnet,
    Opus,
}

impl ModelChoice {
    pub fn family(self) -> Option<Family> {
        match self {
            Self::Auto => None,
            Self::Haiku => Some(Family::Haiku),
            Self::Sonnet => Some(Family::Sonnet),
            Self::Opus => Some(Family::Opus),
        }
    }
}

/// Whether the resolver found nothing, too little or a tie. A rule's refusal is never second-guessed.
pub fn is_worth_asking(case: &Case) -> bool {
    let Case { verdict, look_up, .. } = case;
    matches!(
        verdict.reason,
        Some(Reason::AllTiersMissed | Reason::LowConfidence | Reason::AmbiguousCandidates)
    ) && !verdict.refused_by_policy()
        && look_up.purpose != Purpose::Auth
}

/// A change is small when this is the first try, and the best candidate still sits where the element did.
pub fn is_small_change(facts: &Facts) -> bool {
    let evidence = facts.candidates.iter().take(1).flat_map(|best| &best.evidence);
    let structure: f64 = evidence.filter(|it| it.tier == Tier::Structural).map(|it| it.weight).sum();
    facts.tried.is_empty() && structure > 0.0
}
