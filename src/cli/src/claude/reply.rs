//! Reads a message from the API.

use serde::Deserialize;
use serde_json::Value;

use super::cost::Usage;

/// Why a question has no answer, as a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NoAnswer {
    /// The reply was cut off, called no tool or broke the schema.
    #[error("{0}")]
    Unusable(String),
    /// The API was busy or out of reach.
    #[error("{0}")]
    Transient(String),
    /// The question waits for a key, for money or for its batch.
    #[error("{0}")]
    Deferred(String),
}

/// What came of one question.
#[derive(Debug, Clone)]
pub struct Reply<T> {
    pub answer: Result<T, NoAnswer>,
    /// What this run paid for it.
    pub cost_usd: f64,
}

impl<T> Reply<T> {
    pub(super) fn none(why: NoAnswer) -> Self {
        Self { answer: Err(why), cost_usd: 0.0 }
    }
}

/// The billed tokens, unless the message is too damaged to tell.
pub fn usage(message: &Value) -> Option<Usage> {
    Usage::deserialize(&message["usage"]).ok()
}

/// The input of the message's call to `tool`.
pub fn tool_input<'a>(message: &'a Value, tool: &str) -> Result<&'a Value, String> {
    match message["stop_reason"].as_str() {
        Some("max_tokens" | "model_context_window_exceeded" | "pause_turn") => {
            Err("Claude's reply was cut off".into())
        }
        Some("refusal") => Err("Claude declined to answer".into()),
        Some("schema_enforcement_failed") => Err("the API could not hold the reply to the schema".into()),
        _ => (message["content"].as_array().into_iter().flatten())
            .find(|block| block["type"] == "tool_use" && block["name"] == tool)
            .map(|call| &call["input"])
            .ok_or_else(|| format!("Claude replied without a tool call to {tool}")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn message(stop_reason: &str) -> Value {
        let call = json!({ "type": "tool_use", "name": "pick", "input": { "a": 1 } });
        json!({ "stop_reason": stop_reason, "content": [{ "type": "thinking" }, { "type": "text" }, call] })
    }

    #[test]
    fn the_call_is_found_among_other_blocks_under_a_new_stop_reason() {
        assert_eq!(tool_input(&message("not_yet_invented"), "pick"), Ok(&json!({ "a": 1 })));
    }

    #[test]
    fn a_call_in_an_unfinished_reply_is_not_used() {
        for reason in ["max_tokens", "model_context_window_exceeded", "refusal", "schema_enforcement_failed"]
        {
            assert!(tool_input(&message(reason), "pick").is_err(), "{reason}");
        }
    }

    #[test]
    fn another_tool_or_another_shape_is_no_answer() {
        assert!(tool_input(&message("tool_use"), "shell").is_err());
        assert!(tool_input(&json!([1]), "pick").is_err());
        assert!(usage(&json!({ "usage": { "input_tokens": -1 } })).is_none());
    }
}
