//! Records a locator's containers from the snapshot of its element, since the step may already have changed them.

use super::{Glimpse, Hit, Scope, UseId};
use crate::look_up::SourcePlace;
use crate::selector;
use crate::snapshot::Node;
use crate::verdict::NodeId;

/// What tells this container from another that the same locator finds at another time.
fn line(containers: &[Node]) -> String {
    let first = containers[0];
    let classes: Vec<_> = first.classes().collect();
    let text: String =
        first.texts().take(8).flat_map(|(_, text)| text.chars()).filter(|c| c.is_alphabetic()).collect();
    format!(
        "{} {} {:?} {:?} {classes:?} {text}",
        containers.len(),
        first.tag(),
        first.attribute("id"),
        first.test_id()
    )
}

impl Scope {
    /// Records what a container's use finds around `element` in the snapshot shown last. Answers `false` if
    /// only the browser can tell what that is.
    pub fn record_container(&mut self, id: UseId, element: NodeId, written_at: Option<SourcePlace>) -> bool {
        let snapshot = self.snapshot();
        let Some(look_up) = self.open.get(&id.0).map(|used| self.redacted(used)) else { return false };
        let found = selector::matches(&snapshot, &look_up.chain, look_up.dialect).unwrap_or_default();
        if !found.iter().any(|container| container.contains(snapshot.node(element))) {
            return false;
        }
        let glimpse = Glimpse { element: String::new(), line: line(&found) };
        let hit = Hit {
            nodes: found.iter().map(|it| it.id()).collect(),
            visible: found[0].is_visible(),
            written_at,
        };
        !self.note_hit(id, glimpse) || self.record(id, hit)
    }
}
