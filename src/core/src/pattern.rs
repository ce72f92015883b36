//! A regular expression as a config writes it.

use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    /// Whether `written` has the form `/source/flags`.
    pub fn has_slashes(written: &str) -> bool {
        between_slashes(written).is_some()
    }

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
