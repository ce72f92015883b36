//! The one tool that a question offers: a Rust type, whose schema both guides and checks the answer.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Keywords that strict tool use refuses. `Tool::check` enforces the limits among them.
const OUTSIDE_THE_STRICT_SUBSET: [&str; 9] =
    ["$schema", "title", "default", "format", "minimum", "minLength", "maxLength", "maxItems", "uniqueItems"];

/// The input of a tool call.
pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const DESCRIPTION: &str;

    /// Checks what the type alone does not.
    fn check(&self) -> Result<(), String>;

    /// Reads and checks the input of a call.
    fn read(input: &Value) -> Result<Self, String> {
        let call = Self::deserialize(input).map_err(|error| error.to_string())?;
        call.check().map(|()| call)
    }

    /// The tool as the Messages API takes it.
    fn definition() -> Value {
        let to_strict = RecursiveTransform(|schema: &mut Schema| {
            for keyword in OUTSIDE_THE_STRICT_SUBSET {
                schema.remove(keyword);
            }
        });
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let schema = settings.with_transform(to_strict).into_generator().into_root_schema_for::<Self>();
        json!({ "name": Self::NAME, "description": Self::DESCRIPTION, "strict": true, "input_schema": schema })
    }
}
