//! What a test's own link finds in a snapshot. A requirement that a snapshot cannot show counts as met.

use super::search::Search;
use super::step::{button_value, has_searchable_text};
use crate::locator::parts::{Combinator, Compound, Requirement, TEST_ID, TextSource};
use crate::locator::{Chain, Dialect, Link};
use crate::snapshot::{Flags, Node, Snapshot, is_kept};

/// The text of `node` that a requirement with this source reads.
pub fn text_of(node: Node, source: TextSource) -> String {
    match source {
        TextSource::Content | TextSource::Innermost => {
            button_value(node).map_or_else(|| node.text(), Into::into)
        }
        TextSource::Name => node.name().into(),
        TextSource::Label => node.label().into(),
        TextSource::Attribute(TEST_ID) => {
            node.attribute(TEST_ID).or(node.test_id().map(|(_, value)| value)).unwrap_or_default().into()
        }
        TextSource::Attribute(name) => node.attribute(name).unwrap_or_default().into(),
    }
}

/// Whether a snapshot has this attribute of every element that the compound can match.
fn is_shown(compound: &Compound, attribute: &str) -> bool {
    let (mut tag, mut kind) = ("", None);
    for part in &compound.parts {
        match &part.requirement {
            Requirement::Tag(name) => tag = name,
            Requirement::Attribute { name, value, .. } if name == "type" => kind = Some(value.as_str()),
            _ => {}
        }
    }
    is_kept(attribute, tag, kind)
}

/// Whether a snapshot shows exactly which elements fit.
fn is_evaluated(compounds: &[Compound]) -> bool {
    let mut parts = compounds.iter().flat_map(|compound| compound.parts.iter().map(move |it| (compound, it)));
    parts.all(|(compound, part)| match &part.requirement {
        Requirement::Has(inner) | Requirement::Not(inner) => inner.len() == 1 && is_evaluated(inner),
        Requirement::Other(name) => name == "visible",
        Requirement::Attribute { name, .. } => is_shown(compound, name),
        _ => true,
    })
}

/// Those of `nodes` that meet the requirement.
fn meeting<'a>(requirement: &Requirement, mut nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
    match requirement {
        Requirement::Tag(tag) => nodes.retain(|node| node.tag().eq_ignore_ascii_case(tag)),
        Requirement::Id(id) => nodes.retain(|node| node.attribute("id") == Some(id)),
        Requirement::Class(class) => nodes.retain(|node| node.classes().any(|own| own == class)),
        Requirement::Attribute { name, operator, value } => {
            let holds = |own| operator.holds(own, value);
            nodes.retain(|node| node.attribute(name).map_or_else(|| node.may_hide(name), holds));
        }
        Requirement::Role(role) => nodes.retain(|node| node.role() == role && !node.is(Flags::ARIA_HIDDEN)),
        Requirement::Text(source, wanted) => {
            let fits = wanted.matcher();
            let shows = |node: Node| fits(&text_of(node, *source));
            nodes.retain(|&node| {
                shows(node)
                    && (*source != TextSource::Innermost
                        || has_searchable_text(node) && !node.children().any(shows))
            });
        }
        Requirement::Has(inner) => nodes.retain(|node| {
            inner.last().is_none_or(|last| !fitting(last, node.descendants().collect()).is_empty())
        }),
        Requirement::Not(inner) if inner.len() == 1 && is_evaluated(inner) => {
            nodes.retain(|&node| fitting(&inner[0], vec![node]).is_empty());
        }
        Requirement::NthChild(place) => nodes.retain(|&node| {
            node.parent().is_some_and(|parent| parent.children().nth(place.wrapping_sub(1)) == Some(node))
        }),
        Requirement::Other(name) if name == "visible" => nodes.retain(|node| node.is_visible()),
        Requirement::Not(_) | Requirement::Other(_) => {}
    }
    nodes
}

/// Whether a snapshot shows nothing against `node` having what is required.
pub fn meets(node: Node, requirement: &Requirement) -> bool {
    !meeting(requirement, vec![node]).is_empty()
}

fn fitting<'a>(compound: &Compound, nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
    compound.parts.iter().fold(nodes, |nodes, part| meeting(&part.requirement, nodes))
}

/// The elements that stand so to any of `nodes`, in document order.
fn following<'a>(snapshot: &'a Snapshot, nodes: &[Node<'a>], combinator: Combinator) -> Vec<Node<'a>> {
    let index = |node: Node| node.id().0 as usize;
    let (mut is_start, mut is_reached) = (vec![false; snapshot.len()], vec![false; snapshot.len()]);
    nodes.iter().for_each(|&node| is_start[index(node)] = true);
    for parent in snapshot.nodes() {
        let mut before: Option<Node> = None;
        for child in parent.children() {
            let (from, carries_on) = match combinator {
                Combinator::Descendant => (Some(parent), true),
                Combinator::Child => (Some(parent), false),
                Combinator::NextSibling => (before, false),
                Combinator::LaterSibling => (before, true),
            };
            is_reached[index(child)] =
                from.is_some_and(|from| is_start[index(from)] || carries_on && is_reached[index(from)]);
            before = Some(child);
        }
    }
    snapshot.nodes().filter(|&node| is_reached[index(node)]).collect()
}

/// What a link finds.
pub struct Matches<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Whether a browser finds all of them, and not only some.
    pub is_exact: bool,
}

/// What a locator finds in a snapshot. `None` where a snapshot cannot tell, as for a frame or `:hover`.
pub fn matches<'a>(snapshot: &'a Snapshot, chain: &Chain, dialect: Dialect) -> Option<Vec<Node<'a>>> {
    let mut nodes = Matches::of_chain(snapshot, chain).filter(|matches| matches.is_exact)?.nodes;
    if dialect != Dialect::Playwright && !chain.to_string().contains(">>>") {
        nodes.retain(|node| node.shadow_host().is_none());
    }
    Some(nodes)
}

impl<'a> Matches<'a> {
    /// What a selecting link finds where the search looks. `None` if the link cannot be read.
    pub fn of(search: &Search<'a>, link: &Link) -> Option<Self> {
        let mut matches = Self::of_link(search.first().snapshot(), None, link)?;
        matches.nodes.retain(|&node| search.reaches(node));
        Some(matches)
    }

    fn of_link(snapshot: &'a Snapshot, mut outer: Option<Self>, link: &Link) -> Option<Self> {
        let compounds = link.compounds()?;
        let is_exact = is_evaluated(&compounds) && outer.as_ref().is_none_or(|outer| outer.is_exact);
        for compound in &compounds {
            let reached = match &outer {
                Some(outer) => following(snapshot, &outer.nodes, compound.combinator),
                None => snapshot.nodes().collect(),
            };
            outer = Some(Self { nodes: fitting(compound, reached), is_exact });
        }
        outer
    }

    fn of_chain(snapshot: &'a Snapshot, chain: &Chain) -> Option<Self> {
        let (first, rest) = chain.0.split_first()?;
        rest.iter().try_fold(Self::of_link(snapshot, None, first)?, |so_far, link| match link {
            Link::EnterFrame | Link::Or { .. } => None,
            _ if link.selects() => Self::of_link(snapshot, Some(so_far), link),
            _ => Some(so_far.refined(link)),
        })
    }

    /// What is left after a filter or a position.
    pub fn refined(mut self, refinement: &Link) -> Self {
        match refinement {
            Link::HasText { text } | Link::HasNotText { text } => {
                let (fits, is_wanted) = (text.matcher(), matches!(refinement, Link::HasText { .. }));
                self.nodes.retain(|node| fits(&node.text()) == is_wanted || node.text().ends_with("‹cut›"));
                self.is_exact &= !self.nodes.iter().any(|node| node.text().ends_with("‹cut›"));
            }
            Link::Has { chain } | Link::HasNot { chain } if !self.nodes.is_empty() => {
                // Only a lone compound finds the same from each element as from the document.
                let is_lone =
                    matches!(&chain.0[..], [only] if only.compounds().is_some_and(|all| all.len() == 1));
                match Self::of_chain(self.nodes[0].snapshot(), chain)
                    .filter(|inner| inner.is_exact && is_lone)
                {
                    Some(Self { nodes: inner, .. }) => self.nodes.retain(|&node| {
                        let next = inner.get(inner.partition_point(|it| it.id() <= node.id()));
                        next.is_some_and(|&it| node.contains(it)) == matches!(refinement, Link::Has { .. })
                    }),
                    None => self.is_exact = false,
                }
            }
            _ if self.nodes.is_empty() => {}
            Link::Visible { visible } => self.nodes.retain(|node| node.is_visible() == *visible),
            Link::Nth { index } if self.is_exact => {
                let from_start = if *index < 0 { self.nodes.len() as i64 } else { 0 } + i64::from(*index);
                let picked = usize::try_from(from_start).ok().and_then(|at| self.nodes.get(at));
                self.nodes = Vec::from_iter(picked.copied());
            }
            _ => self.is_exact = false,
        }
        self
    }

    /// Whether a browser may find just the wanted elements.
    pub fn may_be(&self, wanted: &[Node]) -> bool {
        if self.is_exact {
            self.nodes == wanted
        } else {
            wanted.iter().all(|&node| super::search::has(&self.nodes, node))
        }
    }
}
