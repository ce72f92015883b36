//! The ids, classes and attributes that a locator names, and the elements that may have them.

use crate::fingerprint::kind::unit;
use crate::fingerprint::perceived::tokens::{Token, is_test_attribute};
use crate::locator::parts::{Operator, Requirement};
use crate::policy::demands::{Demand, Place};
use crate::snapshot::generated::without_hash;
use crate::snapshot::{Node, Snapshot};
use crate::wording::{identifier_words, listed};

/// Attributes that hold a name for programs. Any other holds a value.
const NAMING_ATTRIBUTES: &str = "id class tag testid name for form formcontrolname ng-model slot part ref \
    aria-controls aria-labelledby aria-describedby aria-owns";
/// Tags that say how a text is rendered, which a test of an editor or a search may be all about.
const RENDERING_TAGS: &str = "s del strike ins mark strong em u sub sup code pre kbd blockquote ol";
/// Other tags that a selector names for what they show, and not as a step on its way.
const TELLING_TAGS: &str = "thead tfoot form textarea img svg canvas video progress";

/// One id, class or attribute in a selector.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Named {
    pub place: Place,
    /// Beside real attributes: `tag`, and `testid` for any test id.
    pub attribute: String,
    /// For an attribute that only has to be there, its name.
    pub text: String,
    pub operator: Operator,
}

impl Named {
    /// What a demand names. The element's own words and role are judged as such, and not as markup.
    pub fn all(demand: &Demand) -> Vec<Self> {
        let (attribute, operator, text) = match &demand.requirement {
            _ if demand.place == Place::Own && (demand.text().is_some() || demand.role().is_some()) => {
                return Vec::new();
            }
            Requirement::Id(id) => ("id", Operator::Equals, id),
            Requirement::Class(class) => ("class", Operator::Equals, class),
            Requirement::Tag(tag)
                if tag.contains('-') || listed(TELLING_TAGS, tag) || listed(RENDERING_TAGS, tag) =>
            {
                ("tag", Operator::Equals, tag)
            }
            Requirement::Attribute { name, operator: Operator::Exists, .. } => {
                (&**name, Operator::Exists, name)
            }
            Requirement::Attribute { name, operator, value } => (&**name, *operator, value),
            _ => return Vec::new(),
        };
        let named = |text: &str| Self {
            place: demand.place,
            attribute: attribute.to_lowercase(),
            text: text.into(),
            operator,
        };
        if attribute == "class" { text.split_whitespace().map(named).collect() } else { vec![named(text)] }
    }

    pub fn is_attribute_name(&self) -> bool {
        self.operator == Operator::Exists
    }

    /// Whether its attribute holds a name for programs.
    pub fn is_token(&self, snapshot: &Snapshot) -> bool {
        listed(NAMING_ATTRIBUTES, &self.attribute) || is_test_attribute(&self.attribute, snapshot)
    }

    /// Whether it is a value that the test expects, and not a token that may be renamed.
    pub fn is_value(&self, snapshot: &Snapshot) -> bool {
        (!self.is_token(snapshot) && !self.is_attribute_name())
            || (self.attribute == "tag" && listed(RENDERING_TAGS, &self.text))
    }

    /// Its words, without the hash that a build gives a class.
    pub fn words(&self) -> Vec<String> {
        words_of(Token { attribute: &self.attribute, text: &self.text })
    }

    pub fn is_about(&self, attribute: &str, snapshot: &Snapshot) -> bool {
        attribute == self.attribute || (self.attribute == "testid" && is_test_attribute(attribute, snapshot))
    }

    /// Whether `node` has it.
    pub fn is_on(&self, node: Node) -> bool {
        let fits = |value| self.operator.holds(value, &self.text);
        match self.attribute.as_str() {
            "tag" => node.tag() == self.text,
            "role" if node.role() == self.text => true,
            "class" => node.classes().any(fits),
            // A snapshot does not keep the values of a query.
            _ if self.text.contains("‹query›") => false,
            _ => node.attributes().any(|(name, value)| self.is_about(name, node.snapshot()) && fits(value)),
        }
    }
}

/// The words of a token, without the hash that a build gives a class.
pub(super) fn words_of(token: Token) -> Vec<String> {
    match token.attribute {
        _ if token.is_attribute_name() => {
            identifier_words(token.text.trim_start_matches("data-").trim_start_matches("aria-"))
        }
        "class" => identifier_words(&without_hash(token.text)),
        _ => identifier_words(token.text),
    }
}

impl Place {
    /// The elements that may meet a demand in this place for `node`, the likeliest first.
    pub fn bearers<'a>(self, node: Node<'a>) -> Vec<Node<'a>> {
        let outermost = unit(node);
        let inside = node.descendants().take(200);
        match self {
            Self::Own | Self::Absent => {
                let wrappers = node.lineage().take_while(|it| outermost.contains(*it));
                wrappers.chain(inside.take(3).filter(|it| unit(*it) == outermost)).collect()
            }
            Self::Above => node.ancestors().chain([node]).collect(),
            Self::Inside => inside.collect(),
            Self::Before { is_next } => {
                let mut earlier = Self::Around.bearers(node);
                earlier.retain(|it| it.id() < node.id());
                let is_displaced = |it: &Node| {
                    let is_between =
                        |other: &Node| other.id() > it.id() && !it.contains(*other) && !other.contains(node);
                    is_next && earlier.iter().any(|other| other.tag() == it.tag() && is_between(other))
                };
                earlier.iter().copied().filter(|it| !is_displaced(it)).collect()
            }
            Self::Around => {
                let near = outermost.ancestors().take(3).take_while(|it| it.descendants().len() <= 60).last();
                let siblings =
                    node.lineage().take(3).filter_map(Node::parent).flat_map(|it| it.children().take(60));
                let cousins =
                    near.into_iter().flat_map(Node::descendants).filter(|it| !is_in_other_row(*it, node));
                node.lineage().chain(inside).chain(siblings).chain(cousins).collect()
            }
        }
    }
}

/// Whether `other` is in a row or an item that does not hold `node`.
pub fn is_in_other_row(other: Node, node: Node) -> bool {
    let row = other.lineage().find(|it| matches!(it.role(), "row" | "listitem"));
    row.is_some_and(|row| !row.contains(node))
}
