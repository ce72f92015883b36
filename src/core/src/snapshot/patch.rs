//! Completes a patch: a snapshot in which single elements stand for unchanged subtrees of an earlier one.

use std::collections::BTreeMap;

use super::{Builder, Element, Node, Snapshot, SnapshotError};
use crate::verdict::{Bounds, NodeId};

struct Completion<'a> {
    builder: Builder,
    boxes: Vec<Bounds>,
    patch: &'a Snapshot,
    /// The root in the earlier snapshot that each placeholder of the patch stands for.
    copies: BTreeMap<u32, Node<'a>>,
}

impl<'a> Completion<'a> {
    fn add_from_patch(&mut self, node: Node<'a>) -> Result<(), SnapshotError> {
        let Some(&root) = self.copies.get(&node.id().0) else { return self.add(node, (0, 0)) };
        let [now, then] = [node, root].map(|it| it.bounds().unwrap_or_default());
        self.add(root, (now.x.saturating_sub(then.x), now.y.saturating_sub(then.y)))
    }

    fn add(&mut self, node: Node<'a>, moved: (i32, i32)) -> Result<(), SnapshotError> {
        let source = node.snapshot();
        let row = |it: Node| &source.rows[it.id().0 as usize];
        self.builder.open(&Element {
            tag: node.tag(),
            role: node.role(),
            name: node.name(),
            label: node.label(),
            flags: row(node).flags,
            attributes: node.attributes().collect(),
        })?;
        let shifted =
            |it: Bounds| Bounds { x: it.x.saturating_add(moved.0), y: it.y.saturating_add(moved.1), ..it };
        self.boxes.push(node.bounds().map(shifted).unwrap_or_default());
        let mut next_run = row(node).runs.start;
        for child in node.children() {
            self.add_runs(source, next_run, row(child).runs.start);
            match std::ptr::eq(source, self.patch) {
                true => self.add_from_patch(child)?,
                false => self.add(child, moved)?,
            }
            next_run = row(child).runs.end;
        }
        self.add_runs(source, next_run, row(node).runs.end);
        self.builder.close();
        Ok(())
    }

    fn add_runs(&mut self, source: &Snapshot, start: u32, end: u32) {
        for run in source.runs.get(start as usize..end as usize).unwrap_or_default() {
            self.builder.run(&source.strings[run.text as usize], run.follows_space);
        }
    }
}

impl Snapshot {
    /// The whole of which this is a patch. Each of `copies` is a placeholder and its root in `earlier`.
    /// A text that has left the page is not carried over, since nothing would show that it is private.
    pub(super) fn completed(&self, earlier: &Self, copies: &[[u32; 2]]) -> Result<Self, SnapshotError> {
        let copy = |&[placeholder, root]: &[u32; 2]| Some((placeholder, earlier.get(NodeId(root))?));
        let copies = copies.iter().map(copy).collect::<Option<_>>();
        let (copies, root) = copies.zip(self.get(NodeId(0))).ok_or(SnapshotError::Inconsistent("copies"))?;
        let mut whole = Completion { builder: Builder::default(), boxes: Vec::new(), patch: self, copies };
        whole.add_from_patch(root)?;
        for (&root, &(kind, title)) in &self.widgets {
            whole.builder.widget(NodeId(root), &self.symbols[kind as usize], &self.strings[title as usize]);
        }
        let page = super::Page { styled: earlier.page.styled.clone(), ..self.page.clone() };
        Ok(Self { boxes: whole.boxes, ..whole.builder.finish(page) })
    }
}
