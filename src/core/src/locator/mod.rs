//! A locator as the test wrote it: a chain of links, independent of any runner.

mod masks;
pub mod parts;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Text that a locator selects by.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum TextMatch {
    /// A string: a substring in any letter case, or the whole text when `exact`.
    Literal {
        /// The string.
        text: String,
        /// Whether it must be the whole text, letter case included.
        exact: bool,
    },
    /// A JavaScript regular expression.
    Pattern {
        /// Its source, without slashes.
        source: String,
        /// Its flags.
        flags: String,
    },
}

/// One call in a locator's chain, named after Playwright's methods.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "each field is the argument of the method that its variant names")]
pub enum Link {
    /// CSS, XPath or a runner's own selector syntax.
    Selector { selector: String },
    /// `getByRole`. `states` holds its other options, such as `checked` or `level`.
    Role {
        role: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<TextMatch>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        states: BTreeMap<String, serde_json::Value>,
    },
    /// `getByText`.
    Text { text: TextMatch },
    /// `getByLabel`.
    Label { text: TextMatch },
    /// `getByPlaceholder`.
    Placeholder { text: TextMatch },
    /// `getByAltText`.
    AltText { text: TextMatch },
    /// `getByTitle`.
    Title { text: TextMatch },
    /// `getByTestId`.
    TestId { text: TextMatch },
    /// `filter({ hasText })`.
    HasText { text: TextMatch },
    /// `filter({ hasNotText })`.
    HasNotText { text: TextMatch },
    /// `filter({ has })`.
    Has { chain: Chain },
    /// `filter({ hasNot })`.
    HasNot { chain: Chain },
    /// `filter({ visible })`.
    Visible { visible: bool },
    /// `and`.
    And { chain: Chain },
    /// `or`.
    Or { chain: Chain },
    /// `nth`; `first` is 0 and `last` is -1.
    Nth { index: i32 },
    /// Steps into the frame that the links before it found.
    EnterFrame,
    /// The element handle on which the look-up is made. It is only ever a chain's first link.
    Handle,
}

impl Link {
    /// A link for a CSS or XPath string.
    pub fn selector(selector: impl Into<String>) -> Self {
        Self::Selector { selector: selector.into() }
    }

    /// The text that a `getBy…` call or a filter selects by.
    pub fn text(&self) -> Option<&TextMatch> {
        match self {
            Self::Role { name, .. } => name.as_ref(),
            Self::Text { text }
            | Self::Label { text }
            | Self::Placeholder { text }
            | Self::AltText { text }
            | Self::Title { text }
            | Self::TestId { text }
            | Self::HasText { text }
            | Self::HasNotText { text } => Some(text),
            _ => None,
        }
    }

    /// The link with `new` as the text that it selects by, if its kind takes one.
    pub fn with_text(&self, new: TextMatch) -> Self {
        let mut link = self.clone();
        match &mut link {
            Self::Role { name, .. } => *name = Some(new),
            Self::Text { text }
            | Self::Label { text }
            | Self::Placeholder { text }
            | Self::AltText { text }
            | Self::Title { text }
            | Self::TestId { text }
            | Self::HasText { text }
            | Self::HasNotText { text } => *text = new,
            _ => {}
        }
        link
    }

    /// Its selector, or its text unless that is a pattern.
    pub fn string(&self) -> Option<&str> {
        match (self, self.text()) {
            (Self::Selector { selector: string }, _) | (_, Some(TextMatch::Literal { text: string, .. })) => {
                Some(string)
            }
            _ => None,
        }
    }

    /// The link with `new` in the place of its [string](Self::string).
    pub fn with_string(&self, new: &str) -> Self {
        match (self, self.text()) {
            (Self::Selector { .. }, _) => Self::selector(new),
            (_, Some(&TextMatch::Literal { exact, .. })) => self.with_text(TextMatch::literal(new, exact)),
            _ => self.clone(),
        }
    }

    /// Whether the link finds new elements, where the others narrow those already found.
    pub fn selects(&self) -> bool {
        matches!(
            self,
            Self::Selector { .. }
                | Self::Role { .. }
                | Self::Text { .. }
                | Self::Label { .. }
                | Self::Placeholder { .. }
                | Self::AltText { .. }
                | Self::Title { .. }
                | Self::TestId { .. }
        )
    }
}

/// A whole locator, frames included.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Chain(pub Vec<Link>);

impl From<Link> for Chain {
    fn from(link: Link) -> Self {
        Self(vec![link])
    }
}

/// A link that could stand in for the broken one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StandIn {
    /// The new link.
    pub link: Link,
    /// How many links it replaces, from the broken one on. The rest of the chain stays.
    pub replaces: usize,
}

impl StandIn {
    /// `chain` with this in place of its link at `broken_link`.
    pub fn applied_to(&self, chain: &Chain, broken_link: usize) -> Chain {
        let (before, after) =
            (chain.0.iter().take(broken_link), chain.0.iter().skip(broken_link + self.replaces));
        Chain(before.chain([&self.link]).chain(after).cloned().collect())
    }
}

/// The selector syntax that a look-up's runner understands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Dialect {
    /// Every kind of link; CSS reaches into open shadow roots.
    #[default]
    Playwright,
    /// Selector strings only; `>>>` steps into a shadow root.
    Puppeteer,
    /// Standard CSS, as `querySelector` takes it.
    Dom,
}

/// Writes `text` as a single-quoted JavaScript string.
fn quoted(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    format!("'{}'", json[1..json.len() - 1].replace("\\\"", "\"").replace('\'', "\\'"))
}

impl TextMatch {
    /// A match by a string.
    pub fn literal(text: impl Into<String>, exact: bool) -> Self {
        Self::Literal { text: text.into(), exact }
    }

    /// Whether it is a string that must be the whole text.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Literal { exact: true, .. })
    }

    /// Tells whether a text with its white space collapsed fits, as a runner would judge.
    /// Nothing fits a pattern that JavaScript would refuse.
    pub fn matcher(&self) -> Box<dyn Fn(&str) -> bool> {
        match self {
            Self::Literal { text, exact } => {
                let wanted = Vec::from_iter(text.split_whitespace()).join(" ");
                if *exact {
                    return Box::new(move |text| text == wanted);
                }
                let part = wanted.to_lowercase();
                Box::new(move |text| text.to_lowercase().contains(&part))
            }
            Self::Pattern { source, flags } => {
                let regex = regress::Regex::with_flags(source, flags.as_str());
                Box::new(move |text| regex.as_ref().is_ok_and(|regex| regex.find(text).is_some()))
            }
        }
    }
}

impl Display for TextMatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal { text, .. } => f.write_str(&quoted(text)),
            Self::Pattern { source, flags } => write!(f, "/{source}/{flags}"),
        }
    }
}

/// The link as a Playwright call. Registry keys are made of this text, so it is a stored format.
impl Display for Link {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut by_text = |method: &str, text: &TextMatch| {
            write!(f, "{method}({text}{})", if text.is_exact() { ", { exact: true }" } else { "" })
        };
        match self {
            Self::Text { text } => by_text("getByText", text),
            Self::Label { text } => by_text("getByLabel", text),
            Self::Placeholder { text } => by_text("getByPlaceholder", text),
            Self::AltText { text } => by_text("getByAltText", text),
            Self::Title { text } => by_text("getByTitle", text),
            Self::TestId { text } => write!(f, "getByTestId({text})"),
            Self::Selector { selector } => write!(f, "locator({})", quoted(selector)),
            Self::Role { role, name, states } => {
                let options: Vec<String> = (name.iter().map(|name| format!("name: {name}")))
                    .chain(name.iter().filter(|name| name.is_exact()).map(|_| "exact: true".into()))
                    .chain(states.iter().map(|(state, value)| format!("{state}: {value}")))
                    .collect();
                match options.as_slice() {
                    [] => write!(f, "getByRole({})", quoted(role)),
                    _ => write!(f, "getByRole({}, {{ {} }})", quoted(role), options.join(", ")),
                }
            }
            Self::HasText { text } => write!(f, "filter({{ hasText: {text} }})"),
            Self::HasNotText { text } => write!(f, "filter({{ hasNotText: {text} }})"),
            Self::Has { chain } => write!(f, "filter({{ has: {} }})", chain.calls()),
            Self::HasNot { chain } => write!(f, "filter({{ hasNot: {} }})", chain.calls()),
            Self::Visible { visible } => write!(f, "filter({{ visible: {visible} }})"),
            Self::And { chain } => write!(f, "and({})", chain.calls()),
            Self::Or { chain } => write!(f, "or({})", chain.calls()),
            Self::Nth { index: 0 } => f.write_str("first()"),
            Self::Nth { index: -1 } => f.write_str("last()"),
            Self::Nth { index } => write!(f, "nth({index})"),
            Self::EnterFrame => f.write_str("contentFrame()"),
            Self::Handle => f.write_str("handle"),
        }
    }
}

impl Chain {
    /// The chain as Playwright calls, joined by dots.
    pub fn calls(&self) -> String {
        self.0.iter().map(Link::to_string).collect::<Vec<_>>().join(".")
    }
}

/// A lone selector as itself, and anything else as Playwright calls.
impl Display for Chain {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.as_slice() {
            [Link::Selector { selector }] => f.write_str(selector),
            _ => f.write_str(&self.calls()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_selector_reads_as_itself() {
        assert_eq!(Chain::from(Link::selector("[name='a']")).to_string(), "[name='a']");
    }

    #[test]
    fn a_pattern_means_what_it_means_in_javascript() {
        let fits = |source: &str, flags: &str, text| {
            TextMatch::Pattern { source: source.into(), flags: flags.into() }.matcher()(text)
        };
        assert!(fits("^save(?! as)", "gi", "Save all"));
        assert!(!fits("^save(?! as)", "i", "Save as"));
        assert!(fits(r"(\w)\1 {", "", "aa {"));
        assert!(!fits(r"\d", "", "٣"));
        assert!(!fits("(", "", "("));
    }

    #[test]
    fn a_chain_reads_as_calls_with_its_text_escaped() {
        let name = Some(TextMatch::Literal { text: "it's \"\\\"\n".into(), exact: true });
        let chain = Chain(vec![
            Link::selector("#pay"),
            Link::EnterFrame,
            Link::Role { role: "button".into(), name, states: BTreeMap::new() },
            Link::Nth { index: 0 },
        ]);
        assert_eq!(
            chain.to_string(),
            r#"locator('#pay').contentFrame().getByRole('button', { name: 'it\'s "\\"\n', exact: true }).first()"#
        );
    }
}
