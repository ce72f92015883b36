//! Words in ids and classes that say how something stands. These lists only ever add doubt.

use super::lexicon::listed;
use super::opposite::{has_opposite_word, is_negation};

const GOOD: &str = "success successful succeeded ok okay good passed pass valid done complete completed finished \
    ready paid approved accepted confirmed verified saved sent delivered synced online healthy available \
    connected positive green erfolg erfolgreich fertig succes reussi exito sucesso successo gelukt";
const BAD: &str = "error err errors failed fail failure danger bad ko invalid broken problem rejected declined denied \
    refused cancelled canceled aborted expired overdue unpaid offline unhealthy unavailable disconnected lost missing \
    timeout stalled stuck blocked negative critical red fehler fehlgeschlagen erreur echec fallo erro \
    errore fout mislukt";
const UNSETTLED: &str = "pending queued waiting running loading saving sending syncing processing uploading \
    busy retrying draft unread warning warn degraded stale yellow amber orange";
/// Words that make a name another thing's when they come before it.
const QUALIFIERS: &str = "partly partial half almost old former previous prev next last other sub pre post ex \
    empty fake dummy skeleton placeholder default fallback inactive off un min max";

#[derive(PartialEq)]
enum Standing {
    Good,
    Bad,
    Unsettled,
}

fn standing(word: &str) -> Option<Standing> {
    let lists = [(GOOD, Standing::Good), (BAD, Standing::Bad), (UNSETTLED, Standing::Unsettled)];
    lists.into_iter().find(|(list, _)| listed(list, word)).map(|(_, standing)| standing)
}

/// Whether a word says how something turned out, or that it has not yet.
pub fn says_outcome(word: &str) -> bool {
    standing(word).is_some()
}

/// Whether a word says that something went wrong.
pub fn says_failure(word: &str) -> bool {
    standing(word) == Some(Standing::Bad)
}

/// Whether a name that said one outcome now says another, as `sync-success` and `sync-queued` do.
pub fn has_other_outcome(old: &[String], new: &[String]) -> bool {
    let before: Vec<_> = old.iter().filter_map(|word| standing(word)).collect();
    !before.is_empty() && new.iter().filter_map(|word| standing(word)).any(|it| !before.contains(&it))
}

/// Whether two words say the same outcome, as `error` and `invalid` do.
pub fn is_same_outcome(one: &str, other: &str) -> bool {
    says_outcome(one) && standing(one) == standing(other)
}

/// Whether a word of a name gave way to its opposite, or the name gained or lost a negation.
pub fn has_turned(old: &[String], new: &[String]) -> bool {
    let negates = |words: &[String]| words.iter().any(|word| is_negation(word));
    has_other_outcome(old, new)
        || negates(old) != negates(new)
        || has_opposite_word(&old.join(" "), &new.join(" "))
}

/// Whether a text gained a negation or a word of failure.
pub fn has_worsened(old: &[String], new: &[String]) -> bool {
    new.iter().any(|word| !old.contains(word) && (is_negation(word) || says_failure(word)))
}

/// Whether a word that a name gained may say something about the element, and is no mere namespace.
pub fn may_qualify(word: &str) -> bool {
    let is_participle =
        word.len() > 4 && word.ends_with("ed") && !listed("shared embed speed advanced", word);
    standing(word).is_some() || is_negation(word) || listed(QUALIFIERS, word) || is_participle
}
