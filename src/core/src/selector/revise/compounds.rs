//! Lays a selector's compounds over its element and the elements around it, and changes what does not fit.

use super::BrokenLink;
use super::parts::{DROPPED, Fitting, SAME_KIND, Splice, is_expectation};
use crate::locator::Link;
use crate::locator::parts::{Combinator, Compound, Part, Requirement};
use crate::selector::evaluate::meets;
use crate::selector::search::Search;
use crate::snapshot::Node;

/// These limits bound the work, whatever the size of the page and the selector.
const MOST_DRAFTS: usize = 8;
const MOST_RELATIVES: usize = 24;

/// Changes so far, from the selector's end backwards.
#[derive(Clone)]
struct Draft<'a> {
    splices: Vec<Splice>,
    /// The element of the leftmost compound that has one.
    node: Node<'a>,
    /// How that compound stands to the one before it.
    combinator: Combinator,
}

impl Draft<'_> {
    fn size(&self) -> u32 {
        self.splices.iter().map(|splice| splice.size).sum()
    }

    fn with(&self, splice: Splice) -> Self {
        Self { splices: self.splices.iter().cloned().chain([splice]).collect(), ..*self }
    }

    fn applied_to(&self, selector: &str) -> String {
        let mut splices = Vec::from_iter(&self.splices);
        splices.sort_by_key(|splice| std::cmp::Reverse(splice.range.start));
        let mut selector = selector.to_owned();
        splices.iter().for_each(|splice| selector.replace_range(splice.range.clone(), &splice.text));
        selector
    }
}

fn smallest(mut drafts: Vec<Draft>) -> Vec<Draft> {
    drafts.sort_by_key(Draft::size);
    drafts.truncate(MOST_DRAFTS);
    drafts
}

struct Reviser<'a> {
    selector: &'a str,
    old_tokens: &'a [&'a str],
}

impl<'a> Reviser<'a> {
    /// The ways to go on from `draft` so that the compound fits `node`.
    fn fit(&self, draft: &Draft<'a>, compound: &Compound, node: Node<'a>) -> Vec<Draft<'a>> {
        let fitting = Fitting { selector: self.selector, compound, node, old_tokens: self.old_tokens };
        let mut drafts = vec![Draft { node, combinator: compound.combinator, ..draft.clone() }];
        for part in compound.parts.iter().filter(|part| !meets(node, &part.requirement)) {
            let mend = |draft: &Draft<'a>| match &part.requirement {
                Requirement::Has(inner) if inner.len() == 1 => (node.descendants().take(MOST_RELATIVES))
                    .flat_map(|inside| self.fit_relative(draft, &inner[0], inside))
                    .map(|inner| Draft { splices: inner.splices, ..*draft })
                    .collect(),
                _ => Vec::from_iter(fitting.replacements(part).into_iter().map(|splice| draft.with(splice))),
            };
            drafts = smallest(drafts.iter().flat_map(mend).collect());
        }
        drafts.retain(|draft| self.is_left_standing(draft, compound));
        drafts
    }

    fn is_left_standing(&self, draft: &Draft, compound: &Compound) -> bool {
        let is_dropped =
            |part: &Part| draft.splices.iter().any(|it| it.range == part.span && it.text.is_empty());
        compound.parts.is_empty() || !compound.parts.iter().all(is_dropped)
    }

    /// Only the element itself is known to be the recorded one, so another must keep a name or get a new one.
    fn fit_relative(&self, draft: &Draft<'a>, compound: &Compound, node: Node<'a>) -> Vec<Draft<'a>> {
        let is_tag = |part: &Part| matches!(part.requirement, Requirement::Tag(_));
        let keeps_a_name = compound.parts.iter().any(|part| !is_tag(part) && meets(node, &part.requirement));
        let mut drafts = self.fit(draft, compound, node);
        drafts.retain(|new| {
            let is_rename = |splice: &Splice| {
                splice.size < DROPPED
                    && !compound.parts.iter().any(|part| is_tag(part) && part.span == splice.range)
            };
            keeps_a_name || new.splices[draft.splices.len()..].iter().all(is_rename)
        });
        drafts
    }

    /// The ways to go on from `draft` with `compound`, which is written just before `next`.
    fn extend(&self, draft: &Draft<'a>, compound: &Compound, next: &Compound) -> Vec<Draft<'a>> {
        let node = draft.node;
        let mut relatives: Vec<Node> = match draft.combinator {
            Combinator::Descendant | Combinator::Child => node.ancestors().collect(),
            _ => node.parent().iter().flat_map(|it| it.children()).take_while(|&it| it != node).collect(),
        };
        relatives.sort_by_key(|relative| std::cmp::Reverse(relative.id()));
        let joint = compound.span.end..next.span.start;
        let mut drafts = Vec::new();
        for (distance, &relative) in relatives.iter().take(MOST_RELATIVES).enumerate() {
            let start = match (draft.combinator, distance) {
                (Combinator::Descendant | Combinator::LaterSibling, _) | (_, 0) => draft.clone(),
                // A wrapper has come between them.
                (Combinator::Child, _) if next.combinator == Combinator::Child => {
                    let text = if next.is_css { " " } else { "//" }.into();
                    draft.with(Splice { size: SAME_KIND, range: joint.clone(), text })
                }
                _ => break,
            };
            drafts.extend(self.fit_relative(&start, compound, relative));
        }
        let is_only_a_way_there = !compound.parts.iter().any(|part| is_expectation(&part.requirement));
        if compound.is_css && next.is_css && is_only_a_way_there {
            let dropped =
                Splice { size: DROPPED, range: compound.span.start..next.span.start, text: String::new() };
            drafts.push(Draft { combinator: compound.combinator, ..draft.with(dropped) });
        }
        drafts
    }
}

/// Edits of a selector after which it fits the first wanted element, the smallest first.
pub fn revise(search: &Search, selector: &str, broken: &BrokenLink) -> Vec<Link> {
    let compounds = Link::selector(selector).compounds().unwrap_or_default();
    let Some(own) = compounds.last() else { return Vec::new() };
    let reviser = Reviser { selector, old_tokens: broken.old_tokens };
    let start = Draft { splices: Vec::new(), node: search.first(), combinator: own.combinator };
    let mut drafts = reviser.fit(&start, own, search.first());
    for pair in compounds.windows(2).rev() {
        drafts =
            smallest(drafts.iter().flat_map(|draft| reviser.extend(draft, &pair[0], &pair[1])).collect());
    }
    let mut links = Vec::from_iter(drafts.iter().map(|draft| Link::selector(draft.applied_to(selector))));
    // A lone `button` is the only one by chance, unless a filter or a position picks it.
    let is_tag = |part: &Part| matches!(part.requirement, Requirement::Tag(_));
    let is_bare =
        |link: &Link| link.compounds().is_none_or(|all| all.len() == 1 && all[0].parts.iter().all(is_tag));
    links.retain(|link| !is_bare(link) || is_bare(broken.link) || !broken.refinements.is_empty());
    links
}
