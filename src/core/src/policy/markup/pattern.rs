//! Whether a token changed as others on the page did, which a rename does and a state does not.

use crate::fingerprint::perceived::tokens::{REACH, Token, neighbours, tokens};
use crate::fingerprint::{Facet, Fingerprint};
use crate::snapshot::Node;
use crate::wording::identifier_words;

/// Words that gave way to others at the start, at the end or in the middle of a token.
struct Edit<'w> {
    removed: &'w [String],
    added: &'w [String],
    is_at_start: bool,
    is_at_end: bool,
}

impl<'w> Edit<'w> {
    /// `None` if the two have neither a start nor an end in common.
    fn between(old: &'w [String], new: &'w [String]) -> Option<Self> {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[start..], &new[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        let (removed, added) = (&old[..old.len() - end], &new[..new.len() - end]);
        (start + end > 0).then_some(Self { removed, added, is_at_start: start == 0, is_at_end: end == 0 })
    }

    /// `words` with `to` in the place of `from`, if they have `from` where the edit was made, and more.
    fn replacing(&self, words: &[String], from: &[String], to: &[String]) -> Option<Vec<String>> {
        let last = words.len().checked_sub(from.len()).filter(|last| *last > 0)?;
        let places = if self.is_at_start {
            0..1
        } else if self.is_at_end {
            last..last + 1
        } else {
            1..last
        };
        let at = places.into_iter().find(|at| words[*at..].starts_with(from))?;
        Some([&words[..at], to, &words[at + from.len()..]].concat())
    }
}

/// Whether the recorded element, or one around it, had a token of these words.
fn was_there(recorded: &Fingerprint, words: &[String]) -> bool {
    let facets = [Facet::Id, Facet::TestId, Facet::Class, Facet::Ancestor, Facet::Home];
    let mut values = facets.into_iter().flat_map(|facet| recorded.values(facet));
    recorded.perceived.as_ref().is_some_and(|it| it.tokens.was_nearby(words))
        || values.any(|value| identifier_words(value.rsplit('=').next().unwrap_or(value)) == words)
}

/// Whether other elements' tokens changed just as `old` changed into `new` on `bearer`.
pub fn is_page_wide(recorded: &Fingerprint, bearer: Node, old: &[String], new: Token) -> bool {
    let new_words = identifier_words(new.text);
    let Some(edit) = Edit::between(old, &new_words) else { return false };
    let (mut witnesses, mut has_exception, mut has_stranger) = (Vec::new(), false, false);
    for other in neighbours(bearer, 2 * REACH) {
        for token in tokens(other).filter(|it| it.attribute == new.attribute && it.text != new.text) {
            let words = identifier_words(token.text);
            if was_there(recorded, &words) {
                has_exception |= edit.replacing(&words, edit.removed, edit.added).is_some();
            } else if edit
                .replacing(&words, edit.added, edit.removed)
                .is_some_and(|it| was_there(recorded, &it))
            {
                let is_fellow =
                    other.tag() == bearer.tag() && other.ancestors().count() == bearer.ancestors().count();
                has_stranger |= !is_fellow;
                witnesses.extend((!witnesses.contains(&token.text)).then_some(token.text));
            }
        }
    }
    // One fault can put all the lamps of a panel into another state, which names say last.
    (witnesses.len() > 1 || (witnesses.len() == 1 && !has_exception)) && (edit.is_at_start || has_stranger)
}
