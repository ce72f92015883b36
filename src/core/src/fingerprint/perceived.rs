//! What a user perceives of an element. A check heals only while this is as recorded.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::snapshot::Node;

/// The state in which a green run saw an element.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Perceived {
    /// Its accessible name.
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
}

impl Perceived {
    pub(crate) fn of(node: Node) -> Self {
        Self { name: node.name().to_owned() }
    }
}

impl super::Fingerprint {
    /// Only what identifies the element, as in version 1.
    pub(crate) fn without_perceived(&self) -> Self {
        Self { perceived: None, ..self.clone() }
    }
}
