//! The plausible elements of a page side by side, which is where a clue's rarity is counted.

use rustc_hash::FxHashMap;

use super::clue::Clue;
use super::facet::Facet;
use super::key::Key;
use super::portrait::Portrait;
use super::row::{self, RowShape};
use super::shortlist::{Wanted, shortlist};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;

/// The elements that might be taken for a wanted one, in document order.
#[derive(Debug, Default)]
pub(crate) struct LineUp<'a> {
    pub portraits: Vec<Portrait<'a>>,
    holders: FxHashMap<Key, (u32, Option<NodeId>)>,
}

impl<'a> LineUp<'a> {
    /// The shortlist among the `allowed` elements, and the `required` ones whatever they look like.
    pub fn new(
        snapshot: &'a Snapshot,
        wanted: &Wanted,
        allowed: impl Fn(Node) -> bool,
        required: &[NodeId],
    ) -> Self {
        let Some(root) = snapshot.nodes().next() else { return Self::default() };
        let mut nodes = shortlist(root, wanted, allowed);
        nodes.extend(required.iter().filter_map(|id| snapshot.get(*id)));
        nodes.sort_unstable_by_key(|node| node.id());
        nodes.dedup();
        let mut portraits: Vec<_> = nodes.into_iter().map(Portrait::of).collect();
        let looks: Vec<_> = portraits.iter().map(|it| (it.likeness(), it.node, it.unit)).collect();
        for (portrait, (likeness, node, unit)) in portraits.iter_mut().zip(&looks) {
            let twins = looks.iter().filter(|(other_likeness, other, other_unit)| {
                let is_apart = !unit.contains(*other_unit) && !other_unit.contains(*unit);
                other_likeness == likeness && is_apart && other.is_visible() == node.is_visible()
            });
            portrait.twins = twins.map(|(_, _, unit)| *unit).collect();
            portrait.twins.dedup();
        }
        Self { portraits, holders: FxHashMap::default() }
    }

    /// Gives each element the texts of its row and the hints that it mentions, then counts who has each clue.
    pub fn complete(&mut self, wanted: &Wanted, shape: Option<RowShape>) {
        let tag = wanted.clues.iter().find(|clue| clue.facet == Facet::Tag).map(|clue| &*clue.value);
        for portrait in &mut self.portraits {
            let Portrait { node, unit, kind, .. } = *portrait;
            if let Some(shape) = shape {
                let row = row::around(node, unit, &portrait.twins, shape);
                let texts = row::texts(row, unit, shape).chain(row::labels(row));
                portrait.clues.extend(texts.map(|text| Clue::new(Facet::Row, text)));
                let name = wanted.clues.iter().find(|it| it.facet == Facet::Row);
                let name = name.filter(|name| portrait.names().any(|own| row::is_named_in(own, &name.value)));
                portrait.clues.extend(name.map(|name| name.clone().into_owned()));
            }
            let hints =
                wanted.clues.iter().filter(|it| it.facet == Facet::Hint && portrait.mentions(&it.value));
            portrait.clues.extend(hints.map(|hint| hint.clone().into_owned()).collect::<Vec<_>>());
            // A field shares its caption with its label, and its row with every cell: they are no rivals.
            let is_rival = |clue: &&Clue| {
                if clue.facet.is_own() { kind.is_like(wanted.kind) } else { Some(node.tag()) == tag }
            };
            for clue in portrait.clues.iter().filter(is_rival) {
                let (count, last) = self.holders.entry(clue.key).or_default();
                let is_nested = last.is_some_and(|last| {
                    let last = node.snapshot().node(last);
                    last == unit || (clue.facet != Facet::Tag && last.contains(node))
                });
                *count += u32::from(!is_nested);
                *last = Some(unit.id());
            }
        }
    }

    /// How many of the elements have a clue. Wrappers count as one.
    pub fn holders(&self, key: Key) -> u32 {
        self.holders.get(&key).map_or(0, |(count, _)| *count)
    }
}
