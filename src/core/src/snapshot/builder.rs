//! Makes a snapshot without a browser, one element at a time.

use rustc_hash::FxHashMap;

use super::{Flags, MAX_DEPTH, MAX_ELEMENTS, Page, Row, Run, Snapshot, SnapshotError};
use crate::verdict::NodeId;

/// An element for [`Builder::open`]. The fields are those that [`super::Node`] gives back.
#[derive(Debug, Clone, Default)]
#[expect(missing_docs, reason = "each field is described at its accessor")]
pub struct Element<'a> {
    pub tag: &'a str,
    pub role: &'a str,
    pub name: &'a str,
    pub label: &'a str,
    pub flags: Flags,
    pub attributes: Vec<(&'a str, &'a str)>,
}

#[derive(Default)]
struct StringTable {
    numbers: FxHashMap<String, u32>,
    strings: Vec<String>,
}

impl StringTable {
    fn add(&mut self, text: &str) -> u32 {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        let number = self.strings.len() as u32;
        self.numbers.insert(text.to_owned(), number);
        self.strings.push(text.to_owned());
        number
    }
}

/// Takes the elements and texts below one root element, in document order.
#[derive(Default)]
pub struct Builder {
    snapshot: Snapshot,
    symbols: StringTable,
    strings: StringTable,
    open: Vec<u32>,
    space_is_due: bool,
}

impl Builder {
    /// Starts an element inside the one that is open.
    pub fn open(&mut self, element: &Element) -> Result<NodeId, SnapshotError> {
        let Self { snapshot, symbols, strings, open, .. } = self;
        if snapshot.len() >= MAX_ELEMENTS {
            return Err(SnapshotError::TooLarge);
        }
        if open.len() >= MAX_DEPTH {
            return Err(SnapshotError::TooDeep);
        }
        let (index, run) = (snapshot.len() as u32, snapshot.runs.len() as u32);
        let first_attribute = snapshot.attributes.len() as u32;
        let attributes = element.attributes.iter();
        snapshot.attributes.extend(attributes.map(|(name, value)| (symbols.add(name), strings.add(value))));
        snapshot.rows.push(Row {
            parent: open.last().copied(),
            end: index + 1,
            tag: symbols.add(element.tag),
            role: symbols.add(element.role),
            name: strings.add(element.name),
            label: strings.add(element.label),
            flags: element.flags,
            attributes: first_attribute..snapshot.attributes.len() as u32,
            runs: run..run,
        });
        open.push(index);
        Ok(NodeId(index))
    }

    /// Adds a text node, white space and all, to the open element.
    pub fn text(&mut self, raw: &str) {
        if self.open.is_empty() || raw.is_empty() {
            return;
        }
        let text = raw.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            self.run(&text, self.space_is_due || raw.starts_with(char::is_whitespace));
        }
        self.space_is_due = raw.ends_with(char::is_whitespace);
    }

    /// Adds a text whose white space is already collapsed.
    pub(super) fn run(&mut self, text: &str, follows_space: bool) {
        if let Some(&owner) = self.open.last() {
            self.snapshot.runs.push(Run { owner, text: self.strings.add(text), follows_space });
        }
    }

    pub(super) fn widget(&mut self, root: NodeId, kind: &str, title: &str) {
        self.snapshot.widgets.insert(root.0, (self.symbols.add(kind), self.strings.add(title)));
    }

    /// Ends the open element.
    pub fn close(&mut self) {
        let (end, end_run) = (self.snapshot.len() as u32, self.snapshot.runs.len() as u32);
        if let Some(index) = self.open.pop() {
            let row = &mut self.snapshot.rows[index as usize];
            (row.end, row.runs.end) = (end, end_run);
        }
    }

    /// Ends every open element.
    pub fn finish(mut self, page: Page) -> Snapshot {
        while !self.open.is_empty() {
            self.close();
        }
        Snapshot { page, symbols: self.symbols.strings, strings: self.strings.strings, ..self.snapshot }
    }
}
