//! Turns the chosen elements into stand-ins for a chain's broken link.

use super::Miss;
use crate::locator::{Link, StandIn};
use crate::look_up::LookUp;
use crate::selector;
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;

/// Whether the link stops matching when the element's own text changes.
fn selects_by_own_text(link: &Link, element: Node) -> bool {
    let is_named_by_text = || element.name() == element.text();
    match link {
        Link::Text { .. } => true,
        Link::Role { name: Some(_), .. } => is_named_by_text(),
        Link::Selector { selector } if selector.contains("aria(") => is_named_by_text(),
        Link::Selector { selector } => selector.contains("text(") || selector.contains("text="),
        _ => false,
    }
}

fn looks_at_text(look_up: &LookUp) -> bool {
    let method = look_up.method.to_lowercase();
    let reads_text = ["text", "html", "eval"].iter().any(|part| method.contains(part));
    !look_up.action.acts() && (reads_text || !look_up.expected.is_empty())
}

/// The stand-ins, best first. Filters and positions after the link stay where they can: for an
/// assertion or a read they are part of what the test checks.
pub(super) fn write(snapshot: &Snapshot, chosen: &[NodeId], look_up: &LookUp, miss: &Miss) -> Vec<StandIn> {
    let Some(&first) = chosen.first() else { return Vec::new() };
    let tail = look_up.chain.0.get(miss.broken_link..).unwrap_or_default();
    let selecting = tail.iter().rposition(Link::selects).map_or(0, |index| index + 1);
    let refinements = &tail[selecting..];

    let of_kin = || selector::write_for_kin(snapshot, first, miss.within, look_up.dialect);
    let mut unique = match chosen {
        // A selector for this one item would hide a wrong count later.
        [_] if look_up.list && refinements.is_empty() => of_kin(),
        _ => selector::write(snapshot, chosen, miss.within, look_up.dialect),
    };
    let by_text = |link: &Link| selects_by_own_text(link, snapshot.node(first));
    if looks_at_text(look_up) && !tail[..selecting].last().is_some_and(by_text) {
        // The text is what the test checks, or waits to see change.
        unique.sort_by_key(by_text);
    }
    let kin = if refinements.is_empty() { Vec::new() } else { of_kin() };
    let counts_position = refinements.iter().any(|link| matches!(link, Link::Nth { .. }));
    // `first()` of a selector for one element would hold wherever that element has moved.
    let keeps_meaning = look_up.action.acts() || !counts_position || kin.is_empty();

    let standing_for = |links: &[Link], replaces: usize| {
        links.iter().map(|link| StandIn { link: link.clone(), replaces }).collect::<Vec<_>>()
    };
    let mut stand_ins = standing_for(&kin, selecting);
    if keeps_meaning {
        stand_ins.extend(standing_for(&unique, selecting));
    }
    if look_up.action.acts() && !refinements.is_empty() {
        stand_ins.extend(standing_for(&unique, tail.len()));
    }
    stand_ins
}
