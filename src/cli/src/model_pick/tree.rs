//! Prunes a page to the part that bears on one element, the most relevant first, until the budget is spent.

use std::collections::{BTreeMap, HashSet};

use self_heal_core::fingerprint::Facet;
use self_heal_core::redact::Redactor;
use self_heal_core::snapshot::Node;
use self_heal_core::verdict::NodeId;

use super::line;
use super::prompt::{Facts, request_bytes};

const SIMILAR_NAME: f64 = 0.7;
/// How many of the likeliest elements get their surroundings before any other gets its line.
const FAVOURITES: usize = 12;
/// Keeps one long list from crowding out the rest.
const MOST_CHILDREN: usize = 16;
const DEEPEST_INDENT: usize = 24;
const UNSEEN: [&str; 6] = ["head", "script", "style", "template", "noscript", "defs"];

struct Tree<'a> {
    redactor: &'a Redactor,
    /// For each element, how many of its ancestors get a line. `None` if it is never shown.
    depths: Vec<Option<usize>>,
    lines: BTreeMap<NodeId, String>,
    opened: HashSet<(NodeId, usize)>,
    room: usize,
}

/// The tree's lines, which take at most `room` bytes of the request.
pub fn render(facts: &Facts, redactor: &Redactor, room: usize) -> String {
    let mut depths: Vec<Option<usize>> = Vec::with_capacity(facts.snapshot.len());
    for node in facts.snapshot.nodes() {
        let below = |parent: Node| {
            let depth = depths[parent.id().0 as usize].filter(|_| !line::holds_typed_text(parent))?;
            Some(depth + usize::from(line::says_something(parent)))
        };
        depths.push(node.parent().map_or(Some(0), below).filter(|_| !UNSEEN.contains(&node.tag())));
    }
    let mut tree = Tree { redactor, depths, lines: BTreeMap::new(), opened: HashSet::new(), room };
    tree.fill(facts);
    tree.lines.into_values().collect()
}

/// The resolver's candidates, then similar names, the best first; and the others of its role or widget.
fn anchors<'a>(facts: &Facts<'a>, shown: impl Iterator<Item = Node<'a>>) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
    let fingerprint = facts.fingerprint;
    let names = fingerprint.values(Facet::Caption).chain(fingerprint.values(Facet::Alias));
    let names: Vec<String> = names.map(str::to_lowercase).collect();
    let similarity = |node: Node| {
        let name = Some(node.name()).filter(|name| !name.is_empty()).or_else(|| node.own_texts().next());
        let name = name.filter(|name| name.len() <= 200).unwrap_or_default().to_lowercase();
        names.iter().map(|known| strsim::normalized_levenshtein(known, &name)).fold(0.0, f64::max)
    };
    let is_same_kind = |node: Node| match fingerprint.role() {
        "" => fingerprint.values(Facet::Tag).any(|tag| tag == node.tag()),
        role => role == node.role(),
    };
    let is_same_widget = |node: Node| node.widget().is_some_and(|it| Some(it.kind) == fingerprint.widget());
    let mut scored: Vec<(f64, Node)> = (shown.map(|node| (similarity(node), node)))
        .filter(|&(similarity, node)| {
            similarity >= SIMILAR_NAME || is_same_kind(node) || is_same_widget(node)
        })
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let candidates = facts.candidates.iter().filter_map(|candidate| facts.snapshot.get(candidate.node));
    let mut favourites: Vec<Node> = candidates.chain(scored.into_iter().map(|(_, node)| node)).collect();
    let others = favourites.split_off(FAVOURITES.min(favourites.len()));
    (favourites, others)
}

impl Tree<'_> {
    /// Depth gives way before breadth. `None` means that the budget ran out.
    fn fill(&mut self, facts: &Facts) -> Option<()> {
        let is_usable = |node: &Node| node.is_visible() || !facts.look_up.needs_visible;
        let shown = facts.snapshot.nodes().filter(|node| self.depth(*node).is_some()).filter(is_usable);
        let shown: Vec<Node> = shown.collect();
        let (favourites, others) = anchors(facts, shown.iter().copied());
        // These tell which page this is, and what state it is in.
        let signs = shown.iter().filter(|node| matches!(node.role(), "heading" | "alert" | "dialog"));
        favourites.iter().chain(signs.take(FAVOURITES)).try_for_each(|node| self.add(*node))?;
        favourites.iter().try_for_each(|node| self.add_around(*node, 1))?;
        favourites.iter().try_for_each(|node| self.add_around(*node, 2))?;
        others.iter().try_for_each(|node| self.add(*node))?;
        others.iter().try_for_each(|node| self.add_around(*node, 1))?;
        others.iter().try_for_each(|node| self.add_around(*node, 2))
    }

    fn depth(&self, node: Node) -> Option<usize> {
        self.depths[node.id().0 as usize]
    }

    /// Adds the element, and the ancestors that lead to it.
    fn add(&mut self, node: Node) -> Option<()> {
        for step in node.lineage().filter(|step| *step == node || line::says_something(*step)) {
            let Some(depth) = self.depth(step).filter(|_| !self.lines.contains_key(&step.id())) else {
                break;
            };
            let line =
                format!("{}{}\n", " ".repeat(depth.min(DEEPEST_INDENT)), line::of(step, self.redactor));
            self.room = self.room.checked_sub(request_bytes(&line))?;
            self.lines.insert(step.id(), line);
        }
        Some(())
    }

    /// Adds what is within `levels` below the element, and below its ancestor that far up.
    fn add_around(&mut self, node: Node, levels: usize) -> Option<()> {
        self.add_below(node, levels)?;
        node.ancestors().take(levels).last().map_or(Some(()), |top| self.add_below(top, levels))
    }

    fn add_below(&mut self, node: Node, levels: usize) -> Option<()> {
        if levels == 0 || !self.opened.insert((node.id(), levels)) {
            return Some(());
        }
        node.children().take(MOST_CHILDREN).try_for_each(|child| {
            let is_plain_wrapper = !line::says_something(child);
            if !is_plain_wrapper {
                self.add(child)?;
            }
            self.add_below(child, levels - usize::from(!is_plain_wrapper))
        })
    }
}
