//! Finds a recorded tab among the open ones. A verdict's `NodeId`s are indexes into those.

mod identity;
mod likeness;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::identity::{TabIdentity, TabSighting};
use self::likeness::{conflicting_parameter, likeness};
use crate::redact::Redactor;
use crate::verdict::{Band, Candidate, NodeId, Reason, Ruling, Thresholds, Tier, Verdict};

/// Scores closer than this do not separate two tabs.
const MARGIN: f64 = 0.05;
const MAX_CANDIDATES: usize = 5;

/// What a green run keeps of a tab.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct RecordedTab {
    /// The tab once its redirects were over.
    #[serde(flatten)]
    pub identity: TabIdentity,
    /// How many identical tabs stood before it.
    #[serde(skip_serializing_if = "is_zero")]
    pub twins_before: usize,
    /// Where it went afterwards. A slower run may first see it there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub later_paths: Vec<String>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl RecordedTab {
    /// Records the tab at `index` of `open`, which was then seen as in `later`, once for each page load.
    pub fn capture(
        open: &[TabSighting],
        index: usize,
        later: &[TabSighting],
        redactor: &Redactor,
    ) -> Option<Self> {
        let first = open.get(index)?;
        let redirects = later.iter().take_while(|seen| seen.history_length <= first.history_length).count();
        let (redirected, visited) = later.split_at(redirects);
        let identify = |sighting| TabIdentity::of(sighting, redactor);
        let identity = identify(redirected.last().unwrap_or(first));
        let mut later_paths: Vec<_> = visited.iter().map(|seen| identify(seen).path).collect();
        later_paths.retain(|path| *path != identity.path);
        later_paths.sort();
        later_paths.dedup();
        let twins_before = open[..index].iter().filter(|other| identify(other) == identity).count();
        Some(Self { identity, twins_before, later_paths })
    }

    /// Whether a green run that saw `now` can leave this recording as it is.
    pub fn still_stands_for(&self, now: &Self, thresholds: Thresholds) -> bool {
        let matches = likeness(&self.identity, &now.identity).0.0 >= thresholds.high;
        (matches || self.later_paths.contains(&now.identity.path)) && self.twins_before == now.twins_before
    }
}

/// A recorded tab, and the tabs that are open now.
#[derive(Debug, Clone, Copy)]
pub struct TabQuestion<'a> {
    /// What the green run kept.
    pub recorded: &'a RecordedTab,
    /// The open tabs, in order.
    pub open: &'a [TabIdentity],
    /// The tabs that this test uses under another name.
    pub taken: &'a [usize],
    /// The bands.
    pub thresholds: Thresholds,
}

impl TabQuestion<'_> {
    /// How well the tab at `index` matches, if it needs no healing: it is on the recorded page, and no
    /// other tab is a better match.
    pub fn band_in_place(&self, index: usize) -> Option<Band> {
        let (was, now) = (&self.recorded.identity, self.open.get(index)?);
        let score = likeness(was, now).0.0;
        let is_beaten = self.decide().chosen.iter().any(|best| {
            self.open.get(best.0 as usize).is_some_and(|best| likeness(was, best).0.0 - score >= MARGIN)
        });
        let on_its_page = now.path == was.path || self.recorded.later_paths.contains(&now.path);
        let twins_before = self.open[..index].iter().filter(|other| *other == now).count();
        (on_its_page && !is_beaten && twins_before >= self.recorded.twins_before).then(|| self.band_of(score))
    }

    /// Which open tab is the recorded one, wherever it stands.
    pub fn decide(&self) -> Verdict {
        let candidates = self.ranked();
        let wanted = self.recorded.identity.description();
        let Some(best) = candidates.first().filter(|best| best.score.0 > 0.0) else {
            let explanation = format!("no open tab looks like {wanted}");
            let gone = Verdict::refused(Reason::AllTiersMissed, "", explanation);
            return Verdict { candidates, rulings: Vec::new(), ..gone };
        };
        let rulings = Vec::from_iter(self.objection(&self.open[best.node.0 as usize]));
        let by_score = self.band_of(best.score.0);
        let is_tied = self.recorded.twins_before > 0
            || candidates.get(1).is_some_and(|next| {
                best.score.0 - next.score.0 < MARGIN
                    && self.objection(&self.open[next.node.0 as usize]).is_none()
            });
        let (band, reason, explanation) = if let Some(ruling) = rulings.first() {
            let explanation =
                format!("{wanted} is not open; the closest, {}, {}", best.description, ruling.detail);
            (ruling.limit, Some(Reason::LowConfidence), explanation)
        } else if !by_score.heals() {
            (
                by_score,
                Some(Reason::LowConfidence),
                format!("{} differs too much from {wanted}", best.description),
            )
        } else if is_tied {
            (
                Band::Low,
                Some(Reason::AmbiguousCandidates),
                format!("nothing separates {wanted} from its twin"),
            )
        } else {
            (by_score, None, format!("{} is the recorded one{}", best.description, differences(best)))
        };
        Verdict {
            question: None,
            band,
            score: best.score,
            tier: if band.heals() { deciding_tier(best, candidates.get(1)) } else { Tier::Failed },
            chosen: Vec::from_iter(band.heals().then_some(best.node)),
            candidates,
            rulings,
            reason,
            explanation,
        }
    }

    fn band_of(&self, score: f64) -> Band {
        match score {
            _ if score >= self.thresholds.high => Band::High,
            _ if score >= self.thresholds.mid => Band::Mid,
            _ => Band::Low,
        }
    }

    /// Best first, and those that a rule bars after the others.
    fn ranked(&self) -> Vec<Candidate> {
        let free = self.open.iter().enumerate().filter(|(index, _)| !self.taken.contains(index));
        let mut ranked: Vec<_> = free
            .map(|(index, tab)| {
                let (score, evidence) = likeness(&self.recorded.identity, tab);
                let (node, description) = (NodeId(index as u32), tab.description());
                (
                    self.objection(tab).is_some(),
                    Candidate { node, description, score, bounds: None, evidence },
                )
            })
            .collect();
        ranked.sort_by(|(a_barred, a), (b_barred, b)| {
            a_barred.cmp(b_barred).then(b.score.0.total_cmp(&a.score.0))
        });
        ranked.into_iter().take(MAX_CANDIDATES).map(|(_, candidate)| candidate).collect()
    }

    /// Why `now` cannot stand in for the recorded tab, whatever the thresholds are.
    fn objection(&self, now: &TabIdentity) -> Option<Ruling> {
        let was = &self.recorded.identity;
        let (rule, detail) = if now.path != was.path {
            ("another-page", "is another page".into())
        } else if let Some(name) = conflicting_parameter(was, now) {
            ("another-query", format!("has another value for \"{name}\""))
        } else if now.opener.is_none() && was.opener.as_ref() == Some(&now.path) {
            ("its-opener", "is the tab that opened it".into())
        } else {
            return None;
        };
        Some(Ruling { rule: rule.into(), limit: Band::Low, detail })
    }
}

fn differences(candidate: &Candidate) -> String {
    let against = candidate.evidence.iter().filter(|evidence| evidence.weight < 0.0);
    match against.map(|evidence| evidence.signal.as_str()).collect::<Vec<_>>().as_slice() {
        [] => String::new(),
        signals => format!(", with another {}", signals.join(" and ")),
    }
}

/// The highest tier that speaks more against the runner-up than against the winner.
fn deciding_tier(best: &Candidate, next: Option<&Candidate>) -> Tier {
    let against = |candidate: &Candidate, tier: Tier| -> f64 {
        candidate.evidence.iter().filter(|found| found.tier == tier).map(|found| found.weight.min(0.0)).sum()
    };
    let separates = |tier: &Tier| next.is_none_or(|next| against(next, *tier) < against(best, *tier));
    [Tier::Semantic, Tier::Structural].into_iter().find(separates).unwrap_or(Tier::Text)
}
