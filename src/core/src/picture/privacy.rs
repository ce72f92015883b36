//! What a stored screenshot must not show.

use crate::snapshot::{Flags, Node, Snapshot, is_masked};
use crate::verdict::Bounds;

/// A snapshot does not know what these draw, so it could be anything that is masked elsewhere.
const OPAQUE_TAGS: [&str; 6] = ["iframe", "frame", "canvas", "embed", "object", "video"];
/// Glyphs reach a little past their box.
const MARGIN: i32 = 2;

fn shows_private_text(node: Node) -> bool {
    let is_field = match node.tag() {
        "input" => !matches!(
            node.attribute("type"),
            Some("button" | "submit" | "reset" | "checkbox" | "radio" | "image")
        ),
        tag => matches!(tag, "textarea" | "select"),
    };
    is_field
        || node.is(Flags::PRIVATE | Flags::EDITABLE)
        || OPAQUE_TAGS.contains(&node.tag())
        || node.own_texts().any(is_masked)
        || ["value", "alt"].into_iter().filter_map(|name| node.attribute(name)).any(is_masked)
}

/// The boxes of fields, of what `redact` names, and of the text that the redacted `snapshot` masks.
pub fn boxes_to_cover(snapshot: &Snapshot) -> impl Iterator<Item = Bounds> {
    (snapshot.nodes().filter(|&node| node.is_visible() && shows_private_text(node)))
        .filter_map(|node| node.lineage().find_map(Node::bounds))
        .map(|Bounds { x, y, width, height }| Bounds {
            x: x.saturating_sub(MARGIN),
            y: y.saturating_sub(MARGIN),
            width: width.saturating_add(2 * MARGIN),
            height: height.saturating_add(2 * MARGIN),
        })
}
