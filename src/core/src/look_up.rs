//! What a test asks of a locator.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::locator::{Chain, Dialect, TextMatch};

/// What the test does with the element.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Clicks, taps, checks or presses a key: the element must be enabled.
    #[default]
    Click,
    /// Fills, selects an option or sets files: the element must take input.
    Type,
    /// Hovers, focuses or scrolls to it.
    Hover,
    /// Reads its text, value or attributes.
    Read,
    /// Asserts on it or waits for it.
    Assert,
}

impl Action {
    /// Whether the test acts on the element, and does not only look at it.
    pub fn acts(self) -> bool {
        matches!(self, Self::Click | Self::Type | Self::Hover)
    }
}

/// What is at stake, as the test declares it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// Nothing special.
    #[default]
    Normal,
    /// The action cannot be undone.
    Destructive,
    /// The element takes or submits credentials.
    Auth,
}

/// How the test gets to the element.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Route {
    /// It is what the locator as a whole finds.
    #[default]
    Locator,
    /// It is a container that the locator passes through.
    Container,
    /// It is a frame that the locator enters.
    Frame,
    /// Code in the page queries it. What that code then does with it is unknown.
    Query,
}

/// What of the element a check compares or returns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Reads {
    /// Only that it is there, or how many there are.
    #[default]
    Presence,
    /// Its text or markup.
    Text,
    /// The value of a field.
    Value,
    /// An attribute, a property, a class or a style.
    Attribute,
    /// Whether it is checked, enabled, editable or focused.
    State,
    /// The test's own code gets the element.
    Anything,
}

/// One use of a locator.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct LookUp {
    /// The locator. Empty for an anchor without a selector.
    pub chain: Chain,
    /// The syntax of its selectors.
    pub dialect: Dialect,
    /// The runner's method or matcher, such as `fill`, `selectOption` or `toHaveText`. Only people and models read it.
    pub method: String,
    /// The kind of use.
    pub action: Action,
    /// How the test gets to the element.
    pub route: Route,
    /// For a container or a frame: what the test does with the element inside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leads_to: Option<Action>,
    /// For a check of presence: whether on green runs the next step was on the same locator.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub precedes_step: bool,
    /// What a check compares or returns.
    pub reads: Reads,
    /// What is at stake.
    pub purpose: Purpose,
    /// The explicit anchor's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor_name: Option<String>,
    /// Whether the use works only on a visible element.
    pub needs_visible: bool,
    /// Whether the test wants every match, as `all` and `toHaveCount` do.
    pub list: bool,
    /// Text or values that an assertion expects: no reason to pick an element. Never stored.
    #[serde(skip_serializing)]
    pub expected: Vec<TextMatch>,
}

impl LookUp {
    /// Whether the test only looks at the element, or at the one inside a container or frame.
    pub fn is_check(&self) -> bool {
        !self.leads_to.unwrap_or(self.action).acts()
    }

    /// Whether the locator only passes through the element.
    pub fn passes_through(&self) -> bool {
        matches!(self.route, Route::Container | Route::Frame)
    }

    /// Whether the test may click the element.
    pub fn may_click(&self) -> bool {
        self.action == Action::Click || self.route == Route::Query
    }

    /// Whether the test may act on the element.
    pub fn may_act(&self) -> bool {
        self.action.acts() || self.route == Route::Query
    }
}

/// A place in a source file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct SourcePlace {
    /// The path from the project's root, with forward slashes.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column of the called method's name, from 1, in UTF-16 units as stack traces count.
    pub column: u32,
}

impl std::fmt::Display for SourcePlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
