//! Whether a candidate is better explained as a remembered look-alike than as the recorded element.

use super::Search;
use crate::fingerprint::clue::{Clue, rarity};
use crate::fingerprint::line_up::LineUp;
use crate::fingerprint::look_alike::LookAlike;
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::{Facet, Fingerprint};

/// The rival that a candidate is most like.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Resemblance<'f> {
    pub rival: &'f LookAlike,
    /// From 0 to 1: how clearly the candidate is that rival.
    pub degree: f64,
}

/// Each kind of clue counts once, by its rarest.
fn worth<'c>(clues: impl Iterator<Item = &'c Clue<'c>>, line_up: &LineUp, search: &Search) -> f64 {
    let mut best = [0.0_f64; Facet::Place as usize + 1];
    for clue in clues {
        let is_value = matches!(clue.facet, Facet::Caption | Facet::Text) && search.may_change_text;
        let holders = clue.holders.max(line_up.holders(clue.key));
        let worth = clue.facet.trust() * if is_value { rarity(holders) } else { 0.5 + 0.5 * rarity(holders) };
        best[clue.facet as usize] = best[clue.facet as usize].max(worth);
    }
    best.iter().sum()
}

/// How far the clues in which the two differed side with `rival`. Negative if they side with ours.
fn lean(
    recorded: &Fingerprint,
    rival: &LookAlike,
    candidate: &Portrait,
    line_up: &LineUp,
    search: &Search,
) -> (f64, f64) {
    let counts =
        |clue: &Clue| !(search.text_is_expected && matches!(clue.facet, Facet::Caption | Facet::Text));
    let ours = recorded
        .clues
        .0
        .iter()
        .enumerate()
        .filter(|(index, clue)| !rival.shared(*index) && counts(clue) && candidate.has(clue.key));
    let theirs = candidate.clues.iter().filter(|clue| rival.marks.holds(clue.key));
    (worth(theirs, line_up, search), worth(ours.map(|(_, clue)| clue), line_up, search))
}

/// For each element of the line-up, the rival that explains it best, if one explains it better than ours.
pub(super) fn resemblances<'f>(
    recorded: &'f Fingerprint,
    line_up: &LineUp,
    search: &Search,
) -> Vec<Option<Resemblance<'f>>> {
    let mut found: Vec<Option<Resemblance>> = vec![None; line_up.portraits.len()];
    for rival in &recorded.look_alikes {
        let leans: Vec<_> =
            line_up.portraits.iter().map(|it| lean(recorded, rival, it, line_up, search)).collect();
        let most = leans.iter().map(|(theirs, _)| *theirs).fold(0.0, f64::max);
        for ((theirs, ours), known) in leans.into_iter().zip(&mut found) {
            // A rival is one element: where another fits it better, this one is less likely to be it.
            let degree = ((theirs - ours) / (theirs + ours + 1.0) * 1.5).min(1.0) * theirs / most;
            if degree > known.map_or(0.0, |it| it.degree) {
                *known = Some(Resemblance { rival, degree });
            }
        }
    }
    found
}
