//! The part of a snapshot that a selector searches, and what a step finds there.

use super::step::{Mark, Step};
use super::{Basis, Written};
use crate::locator::{Dialect, Link};
use crate::snapshot::{Flags, Node, Snapshot};
use crate::verdict::NodeId;

/// Each shadow root on the way costs Puppeteer a selector of its own.
const MAX_SHADOW_DEPTH: usize = 16;

/// A request for a selector.
pub struct Search<'a> {
    /// The elements to match, in document order; never empty.
    pub wanted: Vec<Node<'a>>,
    pub within: Option<Node<'a>>,
    pub dialect: Dialect,
    /// What the selector's last part can match, in document order.
    pub reachable: Vec<Node<'a>>,
    /// Puppeteer's way into the shadow roots that hold the wanted elements, such as `my-card >>> `.
    entry: String,
    /// The shadow host of each element of the snapshot.
    hosts: Vec<Option<NodeId>>,
}

fn shadow_hosts(snapshot: &Snapshot) -> Vec<Option<NodeId>> {
    let mut hosts: Vec<Option<NodeId>> = Vec::with_capacity(snapshot.len());
    for node in snapshot.nodes() {
        let parent = node.parent().map(Node::id);
        hosts.push(if node.is(Flags::SHADOW_CHILD) {
            parent
        } else {
            parent.and_then(|id| hosts[id.0 as usize])
        });
    }
    hosts
}

impl<'a> Search<'a> {
    /// `None` if no selector of this dialect can reach all of `ids`, which must be sorted.
    pub fn new(
        snapshot: &'a Snapshot,
        ids: &[NodeId],
        within: Option<NodeId>,
        dialect: Dialect,
    ) -> Option<Self> {
        let wanted: Vec<Node> = ids.iter().map(|&id| snapshot.get(id)).collect::<Option<_>>()?;
        let within = match within {
            Some(id) => Some(snapshot.get(id)?),
            None => None,
        };
        let reachable =
            within.map_or_else(|| snapshot.nodes().collect(), |node| node.descendants().collect());
        let hosts = shadow_hosts(snapshot);
        let mut search = Self { wanted, within, dialect, reachable, entry: String::new(), hosts };
        if ids.is_empty() || !search.wanted.iter().all(|&node| search.reaches(node)) {
            return None;
        }
        if dialect != Dialect::Playwright {
            search.keep_to_the_wanted_trees()?;
        }
        Some(search)
    }

    /// Standard CSS stays in one tree: the document, or one shadow root.
    fn keep_to_the_wanted_trees(&mut self) -> Option<()> {
        let mut trees: Vec<_> = self.wanted.iter().map(|&node| self.host(node)).collect();
        trees.sort_unstable();
        trees.dedup();
        if trees != [self.within.and_then(|node| self.host(node))] {
            let hosts: Vec<NodeId> = trees.iter().copied().collect::<Option<_>>()?;
            self.entry = self.entry_into(&hosts)?;
        }
        let hosts = &self.hosts;
        self.reachable.retain(|node| trees.binary_search(&hosts[node.id().0 as usize]).is_ok());
        Some(())
    }

    fn entry_into(&self, hosts: &[NodeId]) -> Option<String> {
        let depth = self.first().lineage().filter(|node| node.is(Flags::SHADOW_CHILD)).count();
        if self.dialect != Dialect::Puppeteer || depth > MAX_SHADOW_DEPTH {
            return None;
        }
        let (snapshot, within) = (self.first().snapshot(), self.within.map(Node::id));
        let host = if within.as_slice() == hosts {
            ":scope".to_owned()
        } else {
            match super::write(snapshot, hosts, within, self.dialect).into_iter().next()? {
                Link::Selector { selector } => selector,
                _ => return None,
            }
        };
        // `>>>` also searches the shadow roots inside this one, and `>>>>` does not.
        let is_nested = |host: &NodeId| {
            self.hosts[host.0 as usize].is_some_and(|outer| hosts.binary_search(&outer).is_ok())
        };
        let combinator = if self.hosts.iter().flatten().any(is_nested) { ">>>>" } else { ">>>" };
        Some(format!("{} {combinator} ", self.below_the_start(host)))
    }

    /// From an element, Puppeteer's own engine applies a leading `.a` or `:scope` to that very element.
    fn below_the_start(&self, selector: String) -> String {
        match selector.strip_prefix(":scope > ") {
            Some(rest) => format!("> {rest}"),
            None if self.within.is_some() && selector.starts_with(['#', '.', '[']) => format!("*{selector}"),
            None => selector,
        }
    }

    pub fn first(&self) -> Node<'a> {
        self.wanted[0]
    }

    pub fn is_list(&self) -> bool {
        self.wanted.len() > 1
    }

    pub fn reaches(&self, node: Node) -> bool {
        has(&self.reachable, node)
    }

    pub fn is_in_shadow_root(&self) -> bool {
        !self.entry.is_empty()
    }

    fn host(&self, node: Node) -> Option<NodeId> {
        self.hosts[node.id().0 as usize]
    }

    /// The parent as the dialect's combinators see it: only Playwright's cross a shadow boundary.
    pub fn parent(&self, node: Node<'a>) -> Option<Node<'a>> {
        node.parent().filter(|_| self.dialect == Dialect::Playwright || !node.is(Flags::SHADOW_CHILD))
    }

    /// The reachable ancestors that all the wanted elements share, nearest first.
    pub fn containers(&self) -> impl Iterator<Item = Node<'a>> {
        let last = self.wanted[self.wanted.len() - 1];
        std::iter::successors(self.parent(self.first()), |&node| self.parent(node))
            .filter(move |&node| node.contains(last) && self.reaches(node))
    }

    /// Whether the dialect can select `node` by text. Puppeteer needs XPath, which knows neither
    /// shadow roots nor SVG's tags.
    pub fn can_read_text(&self, node: Node) -> bool {
        match self.dialect {
            Dialect::Playwright => true,
            Dialect::Puppeteer => self.host(node).is_none() && node.lineage().all(|node| node.tag() != "svg"),
            Dialect::Dom => false,
        }
    }

    /// What the step matches among the reachable elements.
    pub fn matches(&self, step: &Step) -> Vec<Node<'a>> {
        self.filter(self.reachable.iter().copied(), step)
    }

    /// What the step matches left of a combinator, where standard CSS also sees `within` and above.
    pub fn matches_as_container(&self, step: &Step) -> Vec<Node<'a>> {
        let above = self.within.filter(|_| self.dialect != Dialect::Playwright && !self.is_in_shadow_root());
        let mut outer: Vec<Node> = std::iter::successors(above, |&node| self.parent(node)).collect();
        outer.reverse();
        self.filter(outer.into_iter().chain(self.reachable.iter().copied()), step)
    }

    fn filter(&self, nodes: impl Iterator<Item = Node<'a>>, step: &Step) -> Vec<Node<'a>> {
        let holders = step.holds.map(|mark| self.holders(mark));
        let holds = |node: Node| holders.as_ref().is_none_or(|holders| holders[node.id().0 as usize]);
        nodes.filter(|&node| holds(node) && step.fits(node)).collect()
    }

    /// For each element, whether a descendant has the mark.
    fn holders(&self, mark: Mark) -> Vec<bool> {
        let mut holders = vec![false; self.hosts.len()];
        for node in self.first().snapshot().nodes().rev() {
            if let Some(parent) = self.parent(node)
                && (holders[node.id().0 as usize] || mark.is_on(node))
            {
                holders[parent.id().0 as usize] = true;
            }
        }
        holders
    }

    /// A selector for the reachable elements, completed with the way to them.
    pub fn written(&self, basis: Basis, selector: &str, matches: Vec<Node<'a>>) -> Written<'a> {
        let selector = match self.dialect {
            Dialect::Puppeteer if selector.contains(" ::-p-") => self.below_the_start(selector.to_owned()),
            _ => format!("{}{selector}", self.entry),
        };
        Written { basis, link: Link::selector(selector), matches }
    }
}

/// Whether `node` is among `nodes`, which are in document order.
pub fn has(nodes: &[Node], node: Node) -> bool {
    nodes.binary_search_by_key(&node.id(), |other| other.id()).is_ok()
}

/// Those of `nodes` that lie below any of `containers`; both are in document order.
pub fn below<'a>(containers: &[Node<'a>], nodes: &[Node<'a>]) -> Vec<Node<'a>> {
    let mut found = Vec::new();
    let mut rest = nodes;
    for container in containers {
        rest = &rest[rest.partition_point(|node| node.id() <= container.id())..];
        let (inside, after) = rest.split_at(rest.partition_point(|&node| container.contains(node)));
        found.extend_from_slice(inside);
        rest = after;
    }
    found
}
