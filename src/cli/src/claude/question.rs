//! A request to the Messages API, with its identity and its cost before it is sent.

use std::marker::PhantomData;

use self_heal_core::config::Config;
use self_heal_core::digest::digest;
use serde::Serialize;
use serde_json::{Value, json};

use super::cost::{Price, Usage};
use super::tool::Tool;

/// Markup and JSON take more tokens than prose, which has about four bytes to a token.
pub const BYTES_PER_TOKEN: usize = 3;
/// Covers the instructions that the API adds to a request with tools.
const ADDED_TOKENS: usize = 1_000;

/// The three sizes of model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Haiku,
    Sonnet,
    Opus,
}

/// A model as the config names and prices it.
#[derive(Debug, Clone)]
pub struct Model {
    pub family: Family,
    pub id: String,
    pub price: Price,
}

impl Model {
    pub fn configured(family: Family, config: &Config) -> Self {
        let model = match family {
            Family::Haiku => &config.models.haiku,
            Family::Sonnet => &config.models.sonnet,
            Family::Opus => &config.models.opus,
        };
        let price = Price { input: model.input_usd_per_million, output: model.output_usd_per_million };
        Self { family, id: model.id.clone(), price }
    }

    /// The most that a reply may take. Thinking counts, so it is far above the size of an answer.
    fn max_tokens(&self) -> u64 {
        match self.family {
            Family::Haiku => 4_096,
            Family::Sonnet => 8_192,
            Family::Opus => 16_000,
        }
    }
}

/// One prompt, to be answered by a call to `T`.
pub struct Question<T> {
    pub model: Model,
    pub(super) body: Value,
    /// The same for the same request. It names the cached answer and the request in a batch.
    pub(super) key: String,
    bytes: usize,
    answer: PhantomData<T>,
}

impl<T: Tool> Question<T> {
    pub fn new(model: Model, system: &str, prompt: &str) -> Self {
        // The current models refuse a forced `tool_choice`, `thinking` budgets and sampling settings.
        let mut body = json!({
            "model": model.id,
            "max_tokens": model.max_tokens(),
            "tools": [T::definition()],
            "tool_choice": { "type": "auto", "disable_parallel_tool_use": true },
            "system": [{ "type": "text", "text": system, "cache_control": { "type": "ephemeral" } }],
            "messages": [{ "role": "user", "content": prompt }],
        });
        // Older Haiku models, which the config may name, refuse this setting.
        if model.family != Family::Haiku {
            body["output_config"] = json!({ "effort": "medium" });
        }
        let text = body.to_string();
        Self { model, body, key: digest(&[&text], 40), bytes: text.len(), answer: PhantomData }
    }

    /// The user's message.
    pub fn prompt(&self) -> &str {
        self.body["messages"][0]["content"].as_str().unwrap_or_default()
    }

    /// An estimate of the whole request's size.
    pub fn input_tokens(&self) -> usize {
        self.bytes.div_ceil(BYTES_PER_TOKEN)
    }

    /// The cost with no cached prefix and a reply of an eighth of its limit.
    pub fn estimated_cost(&self, price: Price) -> f64 {
        let (input_tokens, output_tokens) = (self.input_tokens() as u64, self.model.max_tokens() / 8);
        price.of(Usage { input_tokens, output_tokens, ..Usage::default() })
    }

    /// The cost if every byte were a token written to the cache, and the reply used its whole limit.
    pub fn max_cost(&self, price: Price) -> f64 {
        price.of(Usage {
            cache_creation_input_tokens: Some((self.bytes + ADDED_TOKENS) as u64),
            output_tokens: self.model.max_tokens(),
            ..Usage::default()
        })
    }
}

/// `value` as JSON on one line, in which no text can close the prompt's tags or open new ones.
pub fn as_data(value: &(impl Serialize + ?Sized)) -> String {
    let json = serde_json::to_string(value).expect("prompts have only string keys");
    json.replace('<', "\\u003c").replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}
