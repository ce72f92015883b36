//! The `propose_locators` tool. `schemas/tool-response.schema.json` is generated from these types.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::claude::Tool;

const MOST_CANDIDATES: usize = 5;
const LONGEST_SELECTOR: usize = 1_000;
const LONGEST_REMARK: usize = 400;

/// Selectors for the element that a broken locator used to find, or the reason why there are none.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposeLocators {
    /// Up to five selectors for the same element, the most stable first.
    #[schemars(length(max = MOST_CANDIDATES))]
    pub candidates: Vec<Candidate>,
    /// True exactly when there are no candidates.
    pub unable_to_match: bool,
    /// Required when unable to match.
    pub unable_reason: Option<UnableReason>,
    /// What a person should know, in at most 400 characters. Required when the reason is `other`.
    #[schemars(length(max = LONGEST_REMARK))]
    pub unable_reason_detail: Option<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Candidate {
    /// At most 1,000 characters.
    #[schemars(length(min = 1, max = LONGEST_SELECTOR))]
    pub selector: String,
    pub selector_type: SelectorType,
    /// What the element shares with the fingerprint, without repeats. `name` is the accessible name.
    #[schemars(length(min = 1), extend("uniqueItems" = true))]
    pub matched_attributes: Vec<Attribute>,
    /// Why this is the recorded element, in at most 400 characters.
    #[schemars(length(min = 1, max = LONGEST_REMARK))]
    pub rationale: String,
    /// What a reviewer should check, in at most 400 characters.
    #[schemars(length(max = LONGEST_REMARK))]
    pub risk_notes: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SelectorType {
    Css,
    Xpath,
    Role,
    Testid,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Attribute {
    TestId,
    DomId,
    AriaLabel,
    AriaRole,
    Name,
    DgWidgetType,
    DgViewerType,
    TagName,
    StableClasses,
    ParentChain,
    VisibleText,
    Placeholder,
    Title,
    BoundingBox,
    VisualHash,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnableReason {
    NoSemanticMatchInDom,
    AmbiguousCandidates,
    PageStateMismatch,
    InsufficientContext,
    Other,
}

impl std::fmt::Display for UnableReason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

fn require(holds: bool, rule: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| rule.into())
}

fn check_length(field: &str, text: Option<&String>, longest: usize) -> Result<(), String> {
    require(
        text.is_none_or(|text| text.chars().count() <= longest),
        &format!("{field} is over {longest} characters"),
    )
}

impl Tool for ProposeLocators {
    const NAME: &str = "propose_locators";
    const DESCRIPTION: &str =
        "Gives selectors for the recorded element on the current page, or says why there are none.";

    fn check(&self) -> Result<(), String> {
        require(self.candidates.len() <= MOST_CANDIDATES, "there are over five candidates")?;
        require(
            self.unable_to_match == self.candidates.is_empty(),
            "unable_to_match contradicts candidates",
        )?;
        require(!self.unable_to_match || self.unable_reason.is_some(), "unable_reason is missing")?;
        let is_explained =
            self.unable_reason != Some(UnableReason::Other) || self.unable_reason_detail.is_some();
        require(is_explained, "unable_reason_detail is missing")?;
        check_length("unable_reason_detail", self.unable_reason_detail.as_ref(), LONGEST_REMARK)?;
        self.candidates.iter().try_for_each(Candidate::check)
    }
}

impl Candidate {
    fn check(&self) -> Result<(), String> {
        require(
            !self.selector.is_empty() && !self.rationale.is_empty(),
            "a selector or a rationale is empty",
        )?;
        let distinct = self.matched_attributes.iter().collect::<BTreeSet<_>>().len();
        require(
            distinct > 0 && distinct == self.matched_attributes.len(),
            "matched_attributes is empty or repeats",
        )?;
        check_length("selector", Some(&self.selector), LONGEST_SELECTOR)?;
        check_length("rationale", Some(&self.rationale), LONGEST_REMARK)?;
        check_length("risk_notes", self.risk_notes.as_ref(), LONGEST_REMARK)
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn published_schemas_are_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schemas/tool-response.schema.json");
        let schema = serde_json::to_string_pretty(&schemars::schema_for!(ProposeLocators)).unwrap() + "\n";
        if env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(path, &schema).unwrap();
        }
        let published = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(published == schema, "{path} is stale: run `node scripts/schemas.mjs`");
    }

    #[test]
    fn the_worked_examples_are_valid_answers() {
        let system = crate::model_pick::system_prompt();
        let calls: Vec<&str> =
            system.lines().filter_map(|line| line.strip_prefix("<call>")?.strip_suffix("</call>")).collect();
        assert_eq!(calls.len(), 3);
        for call in calls {
            ProposeLocators::read(&serde_json::from_str(call).unwrap()).unwrap();
        }
    }

    #[test]
    fn each_rule_of_the_schema_is_enforced() {
        let good = json!({ "selector": "#a", "selector_type": "css", "matched_attributes": ["name"], "rationale": "b" });
        let with = |field: &str, value: Value| {
            let mut candidate = good.clone();
            candidate[field] = value;
            json!({ "candidates": [candidate], "unable_to_match": false })
        };
        assert!(ProposeLocators::read(&with("selector", json!("é".repeat(1000)))).is_ok());
        for bad in [
            with("selector", json!("")),
            with("selector", json!("a".repeat(1001))),
            with("selector_type", json!("script")),
            with("matched_attributes", json!([])),
            with("matched_attributes", json!(["name", "name"])),
            with("matched_attributes", json!(["colour"])),
            with("rationale", json!("a".repeat(401))),
            with("risk_notes", json!("a".repeat(401))),
            with("confidence", json!(0.99)),
            json!({ "candidates": vec![&good; 6], "unable_to_match": false }),
            json!({ "candidates": [good], "unable_to_match": true, "unable_reason": "ambiguous_candidates" }),
            json!({ "candidates": [], "unable_to_match": false }),
            json!({ "candidates": [], "unable_to_match": true }),
            json!({ "candidates": [], "unable_to_match": true, "unable_reason": "other" }),
        ] {
            assert!(ProposeLocators::read(&bad).is_err(), "{bad:.200}");
        }
    }
}
