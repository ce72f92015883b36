//! The options that hold selectors and regular expressions.

use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::locator::{Chain, Link, TextMatch};
use crate::look_up::LookUp;

/// A regular expression, bare or as `/source/flags`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    written: String,
    regex: Regex,
}

fn between_slashes(written: &str) -> Option<(&str, &str)> {
    let (source, flags) = written.strip_prefix('/')?.rsplit_once('/')?;
    // An XPath such as `//div` has slashes too.
    (!source.is_empty() && !source.starts_with('/') && flags.chars().all(|flag| "gimsu".contains(flag)))
        .then_some((source, flags))
}

impl Pattern {
    /// The compiled expression.
    pub fn regex(&self) -> &Regex {
        &self.regex
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let (source, flags) = between_slashes(&written).unwrap_or((&written, ""));
        let regex = RegexBuilder::new(source)
            .case_insensitive(flags.contains('i'))
            .multi_line(flags.contains('m'))
            .dot_matches_new_line(flags.contains('s'))
            .build()
            .map_err(|error| format!("allowed is a regular expression without look-around; {error}"))?;
        Ok(Self { written, regex })
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.written
    }
}

/// One entry of `ignore`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Ignore {
    written: String,
    pattern: Option<Pattern>,
}

impl Ignore {
    /// Whether the entry names the look-up's anchor, its whole locator or one link of it.
    pub fn covers(&self, look_up: &LookUp) -> bool {
        let is_named = |name: &str| {
            name == self.written.trim() || self.pattern.as_ref().is_some_and(|it| it.regex.is_match(name))
        };
        look_up.anchor_name.as_deref().is_some_and(is_named)
            || is_named(&look_up.chain.to_string())
            || look_up.chain.0.iter().any(|link| match link {
                Link::TestId { text: TextMatch::Literal { text, .. } } if is_named(text) => true,
                _ => is_named(&Chain::from(link.clone()).to_string()),
            })
    }
}

impl TryFrom<String> for Ignore {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let pattern = between_slashes(&written).map(|_| Pattern::try_from(written.clone())).transpose()?;
        Ok(Self { written, pattern })
    }
}

impl From<Ignore> for String {
    fn from(ignore: Ignore) -> Self {
        ignore.written
    }
}

/// What to mask. A plain list of selectors and `/patterns/` is accepted too.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Redact {
    /// CSS selectors of elements whose text is masked.
    pub selectors: Vec<String>,
    /// Regular expressions whose matches are masked.
    pub patterns: Vec<Pattern>,
    /// Whether e-mail addresses are masked.
    pub emails: bool,
}

impl Default for Redact {
    fn default() -> Self {
        Self { selectors: Vec::new(), patterns: Vec::new(), emails: true }
    }
}

/// Whether an entry of a plain `redact` list is a pattern: it has slashes, or syntax that CSS lacks.
pub(super) fn reads_as_pattern(entry: &str) -> bool {
    between_slashes(entry).is_some()
        || ["{", "\\d", "\\w", "\\s", "\\S", "]+"].iter().any(|it| entry.contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignore_covers_selectors_links_anchors_and_patterns() {
        let chain = Chain(vec![Link::selector("#cookies"), Link::selector("//a/i")]);
        let look_up = LookUp { chain, anchor_name: Some("consent".into()), ..LookUp::default() };
        let covers = |entry: &str| Ignore::try_from(entry.to_owned()).unwrap().covers(&look_up);
        for entry in ["#cookies", " #cookies ", "//a/i", "consent", "/COOK/i"] {
            assert!(covers(entry), "{entry}");
        }
        for entry in ["#cookie", "/COOK/", "//a"] {
            assert!(!covers(entry), "{entry}");
        }
    }
}
