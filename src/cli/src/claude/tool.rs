//! The one tool that a question offers: a Rust type, whose schema both guides and checks the answer.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::strict;

fn input_schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    strict::narrowed(settings.into_generator().into_root_schema_for::<T>())
}

/// The input of a tool call.
pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const DESCRIPTION: &str;

    /// Checks what the type alone does not.
    fn check(&self) -> Result<(), String>;

    /// Reads and checks the input of a call.
    fn read(input: &Value) -> Result<Self, String> {
        let mut input = input.clone();
        strict::respell(&mut input, &input_schema::<Self>());
        let call = Self::deserialize(input).map_err(|error| error.to_string())?;
        call.check().map(|()| call)
    }

    /// The tool as the Messages API takes it.
    fn definition() -> Value {
        let schema = input_schema::<Self>();
        json!({ "name": Self::NAME, "description": Self::DESCRIPTION, "strict": true, "input_schema": schema })
    }
}
