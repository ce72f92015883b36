//! What became of each name in a selector, judged by the form of the change.

use super::named::{Named, words_of};
use super::pattern::is_page_wide;
use crate::fingerprint::own::identifies;
use crate::fingerprint::perceived::tokens::{Token, is_test_attribute, tokens};
use crate::fingerprint::{Facet, Fingerprint};
use crate::locator::Chain;
use crate::locator::parts::Operator;
use crate::policy::Question;
use crate::policy::demands::{Demand, Place, branches};
use crate::snapshot::Node;
use crate::snapshot::generated::{is_made_up, is_state_class, without_hash};
use crate::wording::{identifier_words, is_number, standing};

/// What became of a name that the element no longer has. From the surest rename to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// It has a prefix, another spelling or another attribute, was made up anew, or changed with the whole page.
    Renamed,
    /// Some of its words changed.
    Altered,
    /// A name with other words took its place.
    Replaced,
    /// Nothing took its place.
    Went,
}

/// One name in a selector that does not hold for the candidate.
#[derive(Debug, Clone)]
pub struct Loss<'a> {
    pub named: Named,
    pub fate: Fate,
    /// The token that took its place, and the element that has it.
    pub successor: Option<(Node<'a>, Token<'a>)>,
}

impl Loss<'_> {
    /// The words of the token that took its place, or none.
    pub fn new_words(&self) -> Vec<String> {
        self.successor.map(|(_, token)| words_of(token)).unwrap_or_default()
    }
}

/// One name, one candidate, and what the green run knew of the recorded element's markup.
struct Inquiry<'i, 'a> {
    recorded: &'i Fingerprint,
    named: &'i Named,
    node: Node<'a>,
    old: Vec<String>,
}

impl<'a> Inquiry<'_, 'a> {
    /// Whether the green run saw this token there too, so that it cannot be the lost one's new name.
    fn was_there(&self, token: Token) -> bool {
        let facets = [
            Facet::Id,
            Facet::TestId,
            Facet::Class,
            Facet::Attribute,
            Facet::Icon,
            Facet::Ancestor,
            Facet::Home,
        ];
        let is_it = |facet: Facet, value: &str| match (value.split_once('='), facet) {
            (Some((name, value)), _) => {
                name == token.attribute && (value == token.text || token.is_attribute_name())
            }
            (None, Facet::Id) => token.attribute == "id" && value == token.text,
            (None, Facet::TestId) => {
                value == token.text
                    && self.named.text != value
                    && is_test_attribute(token.attribute, self.node.snapshot())
            }
            (None, _) => token.attribute == "class" && value == token.text,
        };
        facets.into_iter().any(|facet| self.recorded.values(facet).any(|value| is_it(facet, value)))
    }

    /// Whether a token is the new name of another class that the element had.
    fn continues_another(&self, token: Token) -> bool {
        let mut others = self.recorded.values(Facet::Class).filter(|it| *it != self.named.text);
        token.attribute == "class" && others.any(|old| words_of(token).ends_with(&identifier_words(old)))
    }

    /// Whether `new` is the lost name, perhaps in another spelling or behind a namespace.
    fn is_respelling(&self, new: &[String]) -> bool {
        let old = &self.old;
        let starts = (0..new.len()).filter(|at| new[*at..].starts_with(old) && !old.is_empty());
        let mut added = starts.filter_map(|at| {
            let after = &new[at + old.len()..];
            (after.is_empty() || matches!(self.named.operator, Operator::StartsWith | Operator::Contains))
                .then(|| &new[..at])
        });
        let qualifies = |word: &String| standing::may_qualify(word) || is_state_class(word);
        // Before a number, any word or digit makes another number of it.
        let may_have_prefix =
            !(old.iter().all(|word| is_number(word)) && self.named.is_value(self.node.snapshot()));
        let is_same = old.concat() == new.concat() && (may_have_prefix || old == new);
        (is_same && !old.is_empty()) || (may_have_prefix && added.any(|words| !words.iter().any(qualifies)))
    }

    /// Whether what the selector names can have moved to another attribute. A browser acts on `type` and
    /// `download`, and on no copy of them. A full bar has its `aria-valuenow` in `aria-valuemax` too.
    fn can_have_moved_to(&self, bearer: Node, token: Token) -> bool {
        let (named, snapshot) = (self.named, self.node.snapshot());
        let is_native = !named.attribute.contains('-') && !named.is_token(snapshot);
        // Only of these attributes would a green run have said that they had the number before.
        let is_news = identifies(token.attribute) || !self.is_numeric_value();
        token.attribute == named.attribute || (!is_native && !bearer.may_hide(&named.attribute) && is_news)
    }

    fn is_numeric_value(&self) -> bool {
        self.named.is_value(self.node.snapshot()) && self.old.iter().any(|word| is_number(word))
    }

    fn is_rename(&self, bearer: Node, token: Token, has_rival: bool) -> bool {
        let (new, snapshot) = (words_of(token), self.node.snapshot());
        let is_same_attribute = self.named.is_about(token.attribute, snapshot)
            || (self.named.is_attribute_name() && token.is_attribute_name());
        if !self.can_have_moved_to(bearer, token)
            || (self.is_numeric_value() && token.text != self.named.text)
        {
            return false;
        }
        if self.was_there(token) {
            // An id that only repeated a class says nothing new by going.
            return !has_rival
                && self.named.attribute != "class"
                && !self.named.is_value(snapshot)
                && new == self.old;
        }
        let changed = || new.iter().filter(|word| !self.old.contains(word));
        // Every name on the second step of a form may end in 2.
        let is_renumbered = self.old.last().is_some_and(|it| is_number(it) && !new.contains(it));
        let is_pattern = || {
            !standing::has_turned(&self.old, &new)
                && !is_renumbered
                && !changed().any(|word| standing::says_outcome(word))
                && is_page_wide(self.recorded, bearer, &self.old, token)
        };
        let is_made_up_anew = || {
            let count = tokens(self.node).filter(|it| is_made_up(it.text)).count();
            let before = self.recorded.perceived.as_ref().map_or(0, |it| it.tokens.made_up);
            is_made_up(token.text) && count > before && !has_rival
        };
        let has_gained_a_hash = || {
            !self.named.is_value(snapshot) && self.is_respelling(&identifier_words(&without_hash(token.text)))
        };
        // Other joints can make a hash look like a word.
        let is_rejoined = || {
            !self.named.is_value(snapshot)
                && identifier_words(token.text) == identifier_words(&self.named.text)
        };
        // With another name in its own attribute, a copy of the old one elsewhere proves nothing.
        ((is_same_attribute || !has_rival)
            && (self.is_respelling(&new) || has_gained_a_hash() || is_rejoined()))
            || (is_same_attribute && !self.named.is_value(snapshot) && (is_pattern() || is_made_up_anew()))
    }

    fn loss(&self, bearers: &[Node<'a>]) -> Loss<'a> {
        let (named, snapshot) = (self.named, self.node.snapshot());
        let loss = |fate, successor| Loss { named: named.clone(), fate, successor };
        let all = || bearers.iter().flat_map(|&bearer| tokens(bearer).map(move |token| (bearer, token)));
        let is_like = |token: Token| match named.is_attribute_name() {
            true => token.is_attribute_name() && token.attribute.starts_with("data-"),
            false => named.is_about(token.attribute, snapshot) && !token.is_attribute_name(),
        };
        let newcomers: Vec<_> =
            all().filter(|(_, it)| is_like(*it) && !self.was_there(*it) && !is_made_up(it.text)).collect();
        // In letters, so that `commit-btn` is closer to `commit-button` than to `btn`.
        let shared = |token: Token| {
            let new = words_of(token);
            self.old.iter().filter(|it| new.contains(it)).map(String::len).sum::<usize>()
        };
        let is_own = named.place == Place::Own;
        let has_rival = |bearer: Node| {
            newcomers
                .iter()
                .any(|(it, token)| *it == bearer && (named.attribute != "class" || shared(*token) > 0))
        };
        if let Some(found) = all().find(|(bearer, token)| self.is_rename(*bearer, *token, has_rival(*bearer)))
        {
            return loss(Fate::Renamed, Some(found));
        }
        if is_made_up(&named.text) && !named.is_value(snapshot) {
            return loss(Fate::Renamed, None);
        }
        let turned = |token: Token| standing::has_turned(&self.old, &words_of(token));
        // A name may have moved to another attribute as it changed.
        let is_by_chance =
            |bearer, token: Token| token.text == named.text && !self.can_have_moved_to(bearer, token);
        let moved = all().filter(|(bearer, it)| {
            !self.was_there(*it) && !is_made_up(it.text) && !is_by_chance(*bearer, *it)
        });
        let kin = newcomers.iter().copied().chain(moved.filter(|(_, it)| !it.is_attribute_name()));
        let closest =
            kin.filter(|(_, it)| shared(*it) > 0).min_by_key(|(_, it)| std::cmp::Reverse(shared(*it)));
        // Another library may say the outcome in another attribute.
        let other_outcome = all()
            .find(|(_, it)| !self.was_there(*it) && standing::has_other_outcome(&self.old, &words_of(*it)));
        let opposite =
            newcomers.iter().copied().find(|(_, it)| turned(*it)).or(other_outcome.filter(|_| is_own));
        // Classes of state are not recorded, so none is known to be new.
        let is_next = |(_, it): &(Node, Token)| {
            (is_own || named.is_value(snapshot))
                && (it.attribute != "class" || !is_state_class(it.text))
                && !self.continues_another(*it)
        };
        match (closest, opposite.or(newcomers.iter().copied().find(is_next))) {
            (Some(found), _) => loss(Fate::Altered, Some(found)),
            (None, Some(found)) => loss(Fate::Replaced, Some(found)),
            (None, None) => loss(Fate::Went, None),
        }
    }
}

fn loss_of<'a>(recorded: &Fingerprint, named: &Named, node: Node<'a>) -> Option<Loss<'a>> {
    let bearers = named.place.bearers(node);
    if named.place == Place::Absent || bearers.iter().any(|it| named.is_on(*it)) {
        return None;
    }
    let mut loss = Inquiry { recorded, named, node, old: named.words() }.loss(&bearers);
    // Links and texts are no tokens, so their successors are looked up here.
    let now = bearers
        .iter()
        .find_map(|&it| Some((it, it.attributes().find(|(name, _)| *name == named.attribute)?)));
    if let Some((bearer, (attribute, text))) = now
        && named.is_value(node.snapshot())
        && loss.successor.is_none_or(|(_, it)| it.attribute != attribute && bearer == node)
    {
        (loss.fate, loss.successor) = (Fate::Replaced, Some((bearer, Token { attribute, text })));
    }
    Some(loss)
}

/// Each name in the locator that does not hold for `node`, in the branch that it comes closest to.
pub fn losses<'a>(question: &Question, node: Node<'a>) -> Vec<Loss<'a>> {
    let (recorded, links) = (question.fingerprint, question.look_up.chain.0.iter());
    let chain = Chain(links.skip(question.within.map_or(0, |it| it.links)).cloned().collect());
    let of_branch = |branch: Vec<Demand>| {
        branch.iter().flat_map(Named::all).filter_map(|it| loss_of(recorded, &it, node)).collect()
    };
    // A branch that lost no name failed by something else, and was not the one that matched.
    let distance = |losses: &Vec<Loss>| (losses.is_empty(), losses.iter().map(|it| it.fate).max());
    branches(&chain).into_iter().map(of_branch).min_by_key(distance).unwrap_or_default()
}
