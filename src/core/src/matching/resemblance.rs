//! Whether a candidate is better explained as a remembered look-alike than as the recorded element.

use super::Search;
use crate::fingerprint::clue::{Clue, rarity};
use crate::fingerprint::line_up::LineUp;
use crate::fingerprint::look_alike::LookAlike;
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::{Facet, Fingerprint};
use crate::wording::{overlap, terms};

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

/// How much of what set the two apart the candidate has: the rival's part, and ours.
fn lean(rival: &LookAlike, candidate: &Portrait, line_up: &LineUp, search: &Search) -> (f64, f64) {
    let counts =
        |clue: &Clue| !(search.text_is_expected && matches!(clue.facet, Facet::Caption | Facet::Text));
    let recorded = search.recorded.clues.0.iter().enumerate();
    let ours =
        recorded.filter(|(index, clue)| !rival.shared(*index) && counts(clue) && candidate.has(clue.key));
    let ours = ours.map(|(_, clue)| clue);
    // Re-sorted rows trade their positions, neighbours and numbered ids.
    let row_name =
        search.row_keys.first().copied().filter(|_| search.recorded.twins > 0 || search.may_change_text);
    if row_name.is_some_and(|name| ours.clone().any(|clue| clue == name))
        && !candidate.all(Facet::Row).any(|it| rival.marks.holds(it.key))
    {
        return (0.0, Facet::Row.trust());
    }
    let theirs = candidate.clues.iter().filter(|clue| rival.marks.holds(clue.key));
    let is_set_apart = search.shows_its_picture(candidate.node) || search.is_in_its_widget(candidate);
    let unsketched = Facet::Caption.trust() * f64::from(is_set_apart);
    (worth(theirs, line_up, search), worth(ours, line_up, search) + unsketched)
}

/// The terms of a caption that the green run did not see: it may be ours reworded, or a rival's.
fn new_caption(candidate: &Portrait, search: &Search) -> Option<Vec<String>> {
    let caption = candidate.all(Facet::Caption).next()?;
    let recorded = search.recorded;
    let is_known = recorded.bystanders.holds(caption.key)
        || recorded.all(Facet::Caption).any(|it| it.key == caption.key);
    (!is_known).then(|| terms(&caption.value))
}

/// For each element of the line-up, the rival that explains it best, if one explains it better than ours.
pub(super) fn resemblances<'f>(
    recorded: &'f Fingerprint,
    line_up: &LineUp,
    search: &Search,
) -> Vec<Option<Resemblance<'f>>> {
    let mut found: Vec<Option<Resemblance>> = vec![None; line_up.portraits.len()];
    let new_captions: Vec<_> = line_up.portraits.iter().map(|it| new_caption(it, search)).collect();
    for rival in &recorded.look_alikes {
        // A rival whose caption left the page may have been reworded into the candidate.
        let missing = rival.missing_caption(line_up).map(terms);
        let lean = |(candidate, new_caption): (&Portrait, &Option<Vec<String>>)| {
            let (theirs, ours) = lean(rival, candidate, line_up, search);
            let Some((new, missing)) = new_caption.as_ref().zip(missing.as_ref()) else {
                return (theirs, ours);
            };
            let (like_theirs, like_ours) =
                (overlap(new, missing), search.names.first().map_or(0.0, |old| overlap(new, old)));
            let claim =
                if like_theirs >= like_ours { 1.5 * Facet::Caption.trust() * like_theirs } else { 0.0 };
            (theirs + claim, ours)
        };
        let leans: Vec<_> = line_up.portraits.iter().zip(&new_captions).map(lean).collect();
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
