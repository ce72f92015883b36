//! One compound selector, as data that can be both matched and written.

use crate::snapshot::Node;

/// One thing that an element must have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark<'a> {
    Class(&'a str),
    Attribute(&'a str, &'a str),
    /// A whole piece of text directly inside it.
    Text(&'a str),
}

impl Mark<'_> {
    pub fn is_on(self, node: Node) -> bool {
        match self {
            Self::Class(class) => node.classes().any(|other| other == class),
            Self::Attribute(name, value) => node.attribute(name) == Some(value),
            Self::Text(text) => {
                (node.own_texts().any(|own| own == text) || button_value(node) == Some(text))
                    && has_searchable_text(node)
            }
        }
    }
}

/// The caption of `<input type=submit>`, which Playwright takes for its text.
pub fn button_value(node: Node<'_>) -> Option<&str> {
    let is_button = node.tag() == "input" && matches!(node.attribute("type"), Some("submit" | "button"));
    is_button.then(|| node.attribute("value")).flatten()
}

/// Playwright's text engines skip the document's head.
pub fn has_searchable_text(node: Node) -> bool {
    node.lineage().take(2).all(|node| node.tag() != "head")
}

/// A tag with marks, such as `tr.order:has([href="/oslo"])`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Step<'a> {
    pub tag: Option<&'a str>,
    pub marks: Vec<Mark<'a>>,
    /// A mark on one of its descendants.
    pub holds: Option<Mark<'a>>,
}

impl<'a> Step<'a> {
    /// Any element with this mark.
    pub fn marked(mark: Mark<'a>) -> Self {
        Self { marks: vec![mark], ..Self::default() }
    }

    /// Any element with the tag of `node`. Engines disagree on tags such as `foreignObject` and `o:p`.
    pub fn like(node: Node<'a>) -> Self {
        let is_plain = |tag: &&str| is_identifier(tag) && !tag.contains(char::is_uppercase);
        Self { tag: Some(node.tag()).filter(is_plain), ..Self::default() }
    }

    pub fn with(mut self, mark: Mark<'a>) -> Self {
        self.marks.push(mark);
        self
    }

    pub fn holding(self, mark: Mark<'a>) -> Self {
        Self { holds: Some(mark), ..self }
    }

    /// Whether the element itself fits, whatever it holds.
    pub fn fits(&self, node: Node) -> bool {
        self.tag.is_none_or(|tag| tag == node.tag()) && self.marks.iter().all(|mark| mark.is_on(node))
    }

    pub fn reads_text(&self) -> bool {
        self.marks.iter().chain(&self.holds).any(|mark| matches!(mark, Mark::Text(_)))
    }
}

/// Whether CSS takes `word` after `#` or `.` with no escapes.
pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}
