//! One document at one moment, as the page collector saw it.

mod builder;
mod format;
pub mod generated;
mod html;
mod node;
mod patch;
mod styled;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{BitOr, BitOrAssign, Range};

use serde::{Deserialize, Serialize};

pub use self::builder::{Builder, Element};
pub use self::format::SnapshotError;
pub use self::generated::looks_generated;
pub(crate) use self::html::attributes::is_kept;
pub use self::node::{Node, Widget};
use crate::verdict::{Bounds, NodeId};

/// The most elements in a snapshot.
pub const MAX_ELEMENTS: usize = 250_000;
/// The deepest nesting in a snapshot.
pub const MAX_DEPTH: usize = 1_000;
/// The length in bytes from which [`Node::text`] stops adding pieces.
pub const MAX_TEXT: usize = 500;

/// Whether part of `text` was masked, dropped or cut, so that no selector can be made of it.
pub fn is_masked(text: &str) -> bool {
    text.split_once('‹').is_some_and(|(_, rest)| rest.contains('›'))
}

/// Facts about the page as a whole. What is unknown is empty or zero.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Page {
    /// The document's title.
    pub title: String,
    /// The root element's `lang`.
    pub language: String,
    /// The HTTP status of the document.
    pub status: u16,
    /// The version of the platform (Datagrok) that drew the page.
    pub platform_version: String,
    /// The type of the platform's current view.
    pub view: String,
    /// The document's width.
    pub width: i32,
    /// The document's height.
    pub height: i32,
    /// The part of the document that is on screen.
    pub viewport: Bounds,
    /// The attributes that hold test ids.
    pub test_id_attributes: Vec<String>,
    /// A hash of each class, id and attribute value that its style sheets name.
    pub styled: Vec<u32>,
}

/// An element's state. The bits are those of `js/page/collector/state.ts`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags(u16);

impl Flags {
    /// It has a box with an area, and CSS does not hide it.
    pub const VISIBLE: Self = Self(1);
    /// It is disabled, natively or by `aria-disabled`.
    pub const DISABLED: Self = Self(2);
    /// It takes input: a field that is not read-only, a select, or a `contenteditable` host.
    pub const EDITABLE: Self = Self(4);
    /// It takes a password or a one-time code.
    pub const SECRET: Self = Self(8);
    /// It is inside an element that `redact` names.
    pub const PRIVATE: Self = Self(16);
    /// It is a direct child of its parent's shadow root.
    pub const SHADOW_CHILD: Self = Self(32);
    /// It is checked, or a selected option.
    pub const CHECKED: Self = Self(64);
    /// It is outside the accessibility tree, so `getByRole` skips it.
    pub const ARIA_HIDDEN: Self = Self(128);
    /// It has the focus.
    pub const FOCUSED: Self = Self(256);
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// One element. Tag and role index `symbols`; name and label index `strings`.
#[derive(Debug, Clone, PartialEq)]
struct Row {
    parent: Option<u32>,
    /// One past its last descendant.
    end: u32,
    tag: u32,
    role: u32,
    name: u32,
    label: u32,
    flags: Flags,
    attributes: Range<u32>,
    runs: Range<u32>,
}

/// A piece of text between two tags.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Run {
    owner: u32,
    text: u32,
    follows_space: bool,
}

/// A document with its open shadow roots, in document order; a host's shadow children come first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Snapshot {
    page: Page,
    /// Tags, roles, attribute names and widget types: never masked.
    symbols: Vec<String>,
    strings: Vec<String>,
    rows: Vec<Row>,
    /// One for each row, or none at all.
    boxes: Vec<Bounds>,
    attributes: Vec<(u32, u32)>,
    runs: Vec<Run>,
    /// Type and title, by root.
    widgets: BTreeMap<u32, (u32, u32)>,
    pictures: BTreeMap<u32, String>,
}

impl Snapshot {
    /// Facts about the page as a whole.
    pub fn page(&self) -> &Page {
        &self.page
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a browser laid the page out. Saved HTML has no boxes.
    pub fn has_boxes(&self) -> bool {
        !self.boxes.is_empty()
    }

    /// The element with this id, if there is one.
    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        ((id.0 as usize) < self.len()).then(|| Node::new(self, id.0))
    }

    /// The element with this id.
    ///
    /// # Panics
    /// If the id is not from this snapshot.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.get(id).expect("the node id comes from this snapshot")
    }

    /// Every element, in document order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator + Clone {
        (0..self.len() as u32).map(|index| Node::new(self, index))
    }

    /// Rewrites every text, name and attribute value for which `mask` gives a replacement.
    pub fn mask(&mut self, mask: impl Fn(&str) -> Option<String>) {
        for text in self.strings.iter_mut().chain([&mut self.page.title]).filter(|text| !text.is_empty()) {
            if let Some(masked) = mask(text) {
                *text = masked;
            }
        }
    }

    /// Gives each attribute the value that `change` makes of its name and value, if it makes one.
    pub fn change_attributes(&mut self, change: impl Fn(&str, &str) -> Option<String>) {
        for (name, value) in &mut self.attributes {
            if let Some(changed) = change(&self.symbols[*name as usize], &self.strings[*value as usize]) {
                *value = self.strings.len() as u32;
                self.strings.push(changed);
            }
        }
    }

    /// What a person can read inside the elements that `redact` names, sorted and without repeats.
    pub fn private_texts(&self) -> Vec<String> {
        const READABLE: [&str; 7] = ["title", "alt", "placeholder", "aria-label", "value", "href", "src"];
        let texts: BTreeSet<&str> = (self.nodes().filter(|node| node.is(Flags::PRIVATE)))
            .flat_map(|node| {
                let attributes = READABLE.iter().filter_map(move |name| node.attribute(name));
                node.own_texts().chain(attributes)
            })
            .filter(|text| text.chars().any(char::is_alphanumeric))
            .collect();
        texts.into_iter().map(str::to_owned).collect()
    }

    /// Gives an element the perceptual hash of its picture: hex digits, compared bit by bit.
    pub fn set_picture(&mut self, node: NodeId, hash: String) {
        self.pictures.insert(node.0, hash);
    }
}
