//! A link taken apart into what it asks of each element, with the place of each part in its selector.
//!
//! The `selectors` crate keeps no places and knows no runner's own syntax, so CSS is read from `cssparser`'s tokens.

mod css;
mod engines;
#[cfg(test)]
mod tests;
mod xpath;

use std::ops::Range;

use super::{Link, TextMatch};

/// How the element of one compound stands to that of the compound before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Combinator {
    /// Anywhere inside it.
    #[default]
    Descendant,
    /// Directly inside it.
    Child,
    /// Just after it.
    NextSibling,
    /// After it, in the same parent.
    LaterSibling,
}

/// How an attribute is compared with a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Exists,
    Equals,
    StartsWith,
    EndsWith,
    Contains,
    HasWord,
}

impl Operator {
    /// Whether an attribute's `actual` value compares so with a selector's `value`.
    pub fn holds(self, actual: &str, value: &str) -> bool {
        match self {
            Self::Exists => true,
            Self::Equals => actual == value,
            Self::StartsWith => actual.starts_with(value),
            Self::EndsWith => actual.ends_with(value),
            Self::Contains => actual.contains(value),
            Self::HasWord => actual.split_whitespace().any(|word| word == value),
        }
    }
}

/// Where a text is looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextSource {
    /// Anywhere in the element, as by `:has-text`.
    Content,
    /// In the innermost element that shows it, as by `getByText`.
    Innermost,
    /// In the accessible name.
    Name,
    /// In the label.
    Label,
    /// In this attribute, as by `getByTitle`.
    Attribute(&'static str),
}

/// One thing that a link asks of an element.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Requirement {
    Tag(String),
    Id(String),
    Class(String),
    Attribute {
        name: String,
        operator: Operator,
        value: String,
    },
    Role(String),
    Text(TextSource, TextMatch),
    /// Something inside it fits these.
    Has(Vec<Compound>),
    /// It does not fit these.
    Not(Vec<Compound>),
    /// Its place among its parent's children, from 1.
    NthChild(usize),
    /// Any other pseudo-class, option or predicate, by its name, such as `visible` or `checked`.
    Other(String),
}

/// How a value is spelled in a selector.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Quoting {
    /// As a CSS identifier.
    Identifier,
    /// Between these quotes, with backslash escapes.
    Escaped(char),
    /// Between these quotes, with no escapes.
    Verbatim(char),
    /// As it is, as after `text=`.
    #[default]
    Bare,
}

/// A requirement, and where it is written. The ranges are empty for a `getBy…` call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// What it asks.
    pub requirement: Requirement,
    /// All of it.
    pub span: Range<usize>,
    /// Its tag, id, class, value or text, with any quotes.
    pub value: Range<usize>,
    /// How that is spelled.
    pub quoting: Quoting,
}

/// What is asked of one element, such as `tr.order[data-id]`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Compound {
    /// How it stands to the one before.
    pub combinator: Combinator,
    /// Its requirements, in the order in which they are written.
    pub parts: Vec<Part>,
    /// Where it is written.
    pub span: Range<usize>,
    /// Whether it is CSS, so that a part can be added or taken out.
    pub is_css: bool,
}

impl Part {
    fn unplaced(requirement: Requirement) -> Self {
        Self { requirement, span: 0..0, value: 0..0, quoting: Quoting::Bare }
    }

    /// `new` as it must be written in the place of this part's value. `None` if it cannot stand there.
    pub fn spell(&self, new: &str) -> Option<String> {
        let mut spelled = String::new();
        match self.quoting {
            Quoting::Identifier => cssparser::serialize_identifier(new, &mut spelled).ok()?,
            Quoting::Escaped(quote) => {
                let escaped = new.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
                spelled = format!("{quote}{escaped}{quote}");
            }
            Quoting::Verbatim(quote) if !new.contains(quote) => spelled = format!("{quote}{new}{quote}"),
            Quoting::Bare if !new.contains(|c| "\"'`()[]>/\\".contains(c)) => spelled = new.into(),
            _ => return None,
        }
        Some(spelled)
    }
}

impl Link {
    /// The compounds of a selecting link, outermost first; the last is about the element itself.
    /// `None` for a filter, a list of selectors, and syntax that is not understood, such as an XPath axis.
    pub fn compounds(&self) -> Option<Vec<Compound>> {
        let by_text = |source, text: &TextMatch| Requirement::Text(source, text.clone());
        let requirements = match self {
            Self::Selector { selector } => return engines::compounds(selector),
            Self::Role { role, name, states } => (std::iter::once(Requirement::Role(role.clone())))
                .chain(name.iter().map(|name| by_text(TextSource::Name, name)))
                .chain(states.keys().cloned().map(Requirement::Other))
                .collect(),
            Self::Text { text } => vec![by_text(TextSource::Innermost, text)],
            Self::Label { text } => vec![by_text(TextSource::Label, text)],
            Self::Placeholder { text } => vec![by_text(TextSource::Attribute("placeholder"), text)],
            Self::AltText { text } => vec![by_text(TextSource::Attribute("alt"), text)],
            Self::Title { text } => vec![by_text(TextSource::Attribute("title"), text)],
            Self::TestId { text } => vec![by_text(TextSource::Attribute(TEST_ID), text)],
            _ => return None,
        };
        let parts = requirements.into_iter().map(Part::unplaced).collect();
        Some(vec![Compound { parts, ..Compound::default() }])
    }
}

/// The attribute that `getByTestId` reads unless a project sets another.
pub const TEST_ID: &str = "data-testid";
