//! The locators that are never recorded or healed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::locator::{Chain, Link, TextMatch};
use crate::look_up::LookUp;
use crate::pattern::Pattern;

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
            name == self.written.trim() || self.pattern.as_ref().is_some_and(|it| it.regex().is_match(name))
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
        let pattern =
            Pattern::has_slashes(&written).then(|| Pattern::try_from(written.clone())).transpose()?;
        Ok(Self { written, pattern })
    }
}

impl From<Ignore> for String {
    fn from(ignore: Ignore) -> Self {
        ignore.written
    }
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
