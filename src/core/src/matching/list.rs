//! Finds a whole list from one of its members.

use std::collections::BTreeSet;

use crate::fingerprint::list::{ListShape, kin, like_siblings, markup_keys, member_key};
use crate::snapshot::Node;

/// Adds the like siblings of each element, and leaves all in document order.
fn add_like_siblings(group: &mut Vec<Node>) {
    // One search for each parent and class keeps a long flat list linear.
    let mut seen = BTreeSet::new();
    let firsts = group.iter().filter(|it| seen.insert((it.parent().map(Node::id), it.attribute("class"))));
    let siblings: Vec<_> = firsts.flat_map(|it| like_siblings(*it)).collect();
    group.extend(siblings);
    group.sort_by_key(|it| it.id());
    group.dedup();
}

/// Every element that repeats `member` as the recorded list repeated its first, however many that is.
///
/// `None` if the recorded list was a selection, and what it selected by is gone.
pub(crate) fn members<'a>(
    shape: &ListShape,
    member: Node<'a>,
    allowed: impl Fn(Node) -> bool,
) -> Option<Vec<Node<'a>>> {
    let is_marked = |node: Node| markup_keys(node).into_iter().any(|key| shape.marks.holds(key));
    if !shape.whole && !is_marked(member) {
        return None;
    }
    let is_recorded = |node: &Node| member_key(*node).is_some_and(|key| shape.texts.holds(key));
    // A copy has moved the position at which the other rows have their member.
    let first_copy = like_siblings(member).next().filter(|it| shape.solitary && it.id() < member.id());
    let groups = kin(first_copy.unwrap_or(member), shape.aligned).map(|mut group| {
        if shape.solitary {
            add_like_siblings(&mut group);
        }
        group.retain(|node| allowed(*node) && (shape.whole || is_marked(*node)));
        group
    });
    // The nearest container wins, unless a wider one brings in members that are known by their text.
    let known = |group: &Vec<Node>| {
        let mut keys: Vec<_> =
            group.iter().filter(|it| is_recorded(it)).filter_map(|it| member_key(*it)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.len()
    };
    let shares_class =
        |other: &Node| member.classes().next().is_some_and(|class| other.classes().any(|it| it == class));
    groups.reduce(|best, wider| {
        // Each member may have a wrapper of its own.
        let repeats_lone_member = best.len() == 1
            && wider.iter().all(|it| {
                shares_class(it)
                    || member.parent().is_some_and(|it| it.children().count() == 1) && known(&best) == 0
            });
        if known(&wider) > known(&best) || repeats_lone_member { wider } else { best }
    })
}
