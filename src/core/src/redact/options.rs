//! The `redact` option.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::pattern::Pattern;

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
    /// Whether text that is shaped like a key, a card or account number, or a recovery phrase is masked.
    pub secrets: bool,
}

impl Default for Redact {
    fn default() -> Self {
        Self { selectors: Vec::new(), patterns: Vec::new(), emails: true, secrets: true }
    }
}
