//! The smallest edits of a test's own link that make it find its element again.

mod captions;
mod compounds;
mod narrow;
mod parts;
#[cfg(test)]
mod tests;

use std::mem::discriminant;

use super::evaluate::Matches;
use super::hooks::is_writable;
use super::search::Search;
use super::syntax::css_string;
use crate::locator::parts::{Compound, Part, Requirement, TEST_ID};
use crate::locator::{Chain, Dialect, Link, StandIn, TextMatch};
use crate::snapshot::Snapshot;
use crate::verdict::NodeId;

/// Each costs a query in the browser.
const MOST_REVISIONS: usize = 2;

/// A link that no longer finds just its elements.
pub struct BrokenLink<'a> {
    /// The link.
    pub link: &'a Link,
    /// The filters and positions after it.
    pub refinements: &'a [Link],
    /// The ids and classes that the element and its ancestors had on green runs. None is another's new name.
    pub old_tokens: &'a [&'a str],
}

/// Edits of the broken link after which it finds exactly `nodes`, the smallest first.
pub fn revise(
    snapshot: &Snapshot,
    nodes: &[NodeId],
    within: Option<NodeId>,
    dialect: Dialect,
    broken: &BrokenLink,
) -> Vec<StandIn> {
    let Some(search) = Search::new(snapshot, nodes, within, dialect) else { return Vec::new() };
    let finds_them = |link: &Link, refinements: &[Link]| {
        let matches = Matches::of(&search, link).map(|all| refinements.iter().fold(all, Matches::refined));
        link.has_only_masks_of(broken.link) && matches.is_some_and(|it| it.may_be(&search.wanted))
    };
    let mut links = match broken.link {
        Link::Selector { selector } => compounds::revise(&search, selector, broken),
        Link::TestId { text: TextMatch::Literal { text, .. } } => {
            // The value may have moved to another attribute.
            let mut moved = compounds::revise(&search, &format!("[{TEST_ID}={}]", css_string(text)), broken);
            moved.retain(|link| {
                link.string().is_some_and(|css| css.contains(['[', '#', '.']) && !css.contains(TEST_ID))
            });
            [captions::revise(&search, broken.link), moved].concat()
        }
        other => captions::revise(&search, other),
    };
    links
        .extend(narrow::selector(&search, broken.link).into_iter().filter(|_| broken.refinements.is_empty()));
    links.dedup();
    let mut stand_ins: Vec<_> = (links.iter().filter(|link| finds_them(link, broken.refinements)))
        .take(MOST_REVISIONS)
        .cloned()
        .map(|link| StandIn { link, replaces: 1 })
        .collect();
    let for_the_filter = with_new_filter_text(&search, broken)
        .into_iter()
        .chain(with_new_has(&search, broken))
        .chain(with_new_has_not(&search, broken, &links));
    let mut for_the_filter = for_the_filter.filter(|link| finds_them(link, &broken.refinements[1..]));
    stand_ins.extend(for_the_filter.next().map(|link| StandIn { link, replaces: 2 }));
    stand_ins
}

/// A stand-in is one link, so a selector whose `hasText` needs another caption becomes one with `:has-text`.
fn with_new_filter_text(search: &Search, broken: &BrokenLink) -> Option<Link> {
    let (Link::Selector { selector }, [Link::HasText { text }, ..]) = (broken.link, broken.refinements)
    else {
        return None;
    };
    let caption = search.first().text();
    let is_caption = search.first().texts().len() == 1 && is_writable(&caption) && !text.matcher()(&caption);
    (is_caption && broken.link.compounds()?.last()?.is_css)
        .then(|| Link::selector(format!("{selector}:has-text({})", css_string(&caption))))
}

/// Likewise, a selector whose `has` needs another selector becomes one with `:has`.
fn with_new_has(search: &Search, broken: &BrokenLink) -> Vec<Link> {
    let (Link::Selector { selector }, [Link::Has { chain }, ..]) = (broken.link, broken.refinements) else {
        return Vec::new();
    };
    let Some((inner, texts)) = as_css(chain) else { return Vec::new() };
    let mut links = compounds::revise(search, &format!("{selector}:has({inner}{texts})"), broken);
    links.retain(|link| split_at_has(link, &texts).is_some_and(|(_, new)| new != inner));
    links
}

/// What `hasNot` must name now is learnt from an element that it has to leave out.
fn with_new_has_not(search: &Search, broken: &BrokenLink, revised: &[Link]) -> Option<Link> {
    let ([Link::HasNot { chain }, ..], [own, ..]) = (broken.refinements, revised) else { return None };
    let unwanted = Matches::of(search, own)?.nodes.into_iter().find(|it| !search.wanted.contains(it))?;
    let other = Search::new(unwanted.snapshot(), &[unwanted.id()], None, search.dialect)?;
    let refinements = &[Link::Has { chain: chain.clone() }];
    let with_has =
        with_new_has(&other, &BrokenLink { link: own, refinements, ..*broken }).into_iter().next()?;
    let (outer, has) = with_has.string()?.split_at_checked(own.string()?.len())?;
    Some(Link::selector(format!("{outer}:not({has})"))).filter(|_| Some(outer) == own.string())
}

/// The selector before the `:has` or `:not(:has())` with which a link ends, and the one inside that, without its `texts`.
pub fn split_at_has<'l>(link: &'l Link, texts: &str) -> Option<(&'l str, &'l str)> {
    let (outer, has) = link.string()?.split_at(link.compounds()?.last()?.parts.last()?.span.start);
    let has = has.strip_prefix(":not(").and_then(|it| it.strip_suffix(')')).unwrap_or(has);
    Some((outer, has.strip_prefix(":has(")?.strip_suffix(')')?.strip_suffix(texts)?))
}

/// The selector of a chain that has one, and as CSS the `hasText` filters that are all else in it.
pub fn as_css(chain: &Chain) -> Option<(&str, String)> {
    let [Link::Selector { selector }, filters @ ..] = &chain.0[..] else { return None };
    let as_css = |filter: &Link| match filter {
        Link::HasText { text: TextMatch::Literal { text, .. } } => {
            Some(format!(":has-text({})", css_string(text)))
        }
        _ => None,
    };
    Some((selector, filters.iter().map(as_css).collect::<Option<_>>()?))
}

/// Whether `new` reads as an edit of `old`: the same `getBy…` method, or a selector that keeps the form or a part of it.
pub fn is_revision(old: &Link, new: &Link) -> bool {
    let (Link::Selector { .. }, Link::Selector { .. }) = (old, new) else {
        let is_moved_test_id = matches!((old, new), (Link::TestId { .. }, Link::Selector { .. }))
            && old.string().zip(new.string()).is_some_and(|(id, css)| css.contains(id));
        return discriminant(old) == discriminant(new) || is_moved_test_id;
    };
    let (Some(old), Some(new)) = (old.compounds(), new.compounds()) else { return false };
    let parts = |compounds: Vec<Compound>| Vec::from_iter(compounds.into_iter().flat_map(|it| it.parts));
    let (old, new) = (parts(old), parts(new));
    let is_alike = |(a, b): (&Part, &Part)| match (&a.requirement, &b.requirement) {
        (Requirement::Attribute { name, .. }, Requirement::Attribute { name: other, .. })
            if name == other =>
        {
            true
        }
        (Requirement::Attribute { .. }, _) | (Requirement::NthChild(_), _) => false,
        (a, b) => discriminant(a) == discriminant(b),
    };
    let keeps = |a: &Part| {
        new.iter().any(|b| {
            parts::value_of(&a.requirement).is_some_and(|it| parts::value_of(&b.requirement) == Some(it))
        })
    };
    let positions =
        |parts: &[Part]| parts.iter().filter(|it| matches!(it.requirement, Requirement::NthChild(_))).count();
    positions(&new) <= positions(&old)
        && (old.len() == new.len() && old.iter().zip(&new).all(is_alike) || old.iter().any(keeps))
}

/// `new`, with each value added that `old` names and that the element still has, such as a link's target.
/// `None` if it cannot take them.
pub fn keeping_values(snapshot: &Snapshot, node: NodeId, old: &Link, new: Link) -> Option<Link> {
    let Some(own) = old.compounds().and_then(|mut compounds| compounds.pop()).filter(|own| own.is_css) else {
        return Some(new);
    };
    let is_lost = |part: &&Part| {
        parts::names_a_value(&part.requirement)
            && super::evaluate::meets(snapshot.node(node), &part.requirement)
            && !new
                .compounds()
                .iter()
                .flatten()
                .flat_map(|it| &it.parts)
                .any(|it| it.requirement == part.requirement)
    };
    let lost: String =
        own.parts.iter().filter(is_lost).filter_map(|part| old.string()?.get(part.span.clone())).collect();
    match &new {
        _ if lost.is_empty() => Some(new),
        Link::Selector { selector } if !selector.contains("::-p-") => {
            Some(Link::selector(format!("{selector}{lost}")))
        }
        _ => None,
    }
}
