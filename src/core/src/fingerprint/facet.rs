//! The kinds of clue.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a clue is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Facet {
    /// Its tag.
    Tag,
    /// The words on it, a field's label, or else its accessible name.
    Caption,
    /// Its other names: accessible name, title, placeholder.
    Alias,
    /// Its test id.
    TestId,
    /// Its id.
    Id,
    /// `name`, `value`, `for` and `data-` attributes.
    Attribute,
    /// Where it links to.
    Link,
    /// A word of its identifiers that no rival has, and that a renaming tends to keep.
    Hint,
    /// Its classes.
    Class,
    /// The classes, drawings and images inside it.
    Icon,
    /// The pieces of a text that has several.
    Text,
    /// The texts that identify its row or card.
    Row,
    /// The header of its column, or the term that it is the value of.
    Column,
    /// The heading above it.
    Section,
    /// The texts that share its smallest container. Only version 1 recorded them.
    Near,
    /// What comes just before it.
    Before,
    /// What comes just after it.
    After,
    /// The ids, names and `data-` attributes of its ancestors.
    Home,
    /// The classes and landmarks of its ancestors.
    Ancestor,
    /// Its position among its siblings, and theirs above.
    Place,
}

impl Facet {
    /// Whether people read its values, so that letter case and spacing do not matter.
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Caption | Self::Alias) || (Self::Text..=Self::After).contains(&self)
    }

    /// Whether it is about the element itself, and not about its surroundings.
    pub(crate) fn is_own(self) -> bool {
        self <= Self::Text
    }

    /// How well a rare clue tells two elements apart. It picks whom to compare, and scores nobody.
    pub(crate) fn trust(self) -> f64 {
        match self {
            Self::Row => 4.0,
            Self::Caption | Self::TestId => 3.0,
            Self::Id | Self::Column => 2.0,
            Self::Alias | Self::Attribute | Self::Link | Self::Icon | Self::Tag => 1.5,
            Self::Class | Self::Text | Self::Section | Self::Home | Self::Hint => 1.0,
            Self::Near | Self::Before | Self::After | Self::Ancestor | Self::Place => 0.6,
        }
    }
}
