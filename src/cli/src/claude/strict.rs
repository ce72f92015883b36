//! The subset of JSON Schema that strict tool use takes. Anything outside it is a 400.

use schemars::Schema;
use serde_json::{Map, Value, json};

const KEYWORDS: [&str; 10] = [
    "type",
    "description",
    "properties",
    "required",
    "additionalProperties",
    "items",
    "minItems",
    "enum",
    "const",
    "anyOf",
];

/// `schema`, which has no references, in the subset. The limits that are dropped are for `Tool::check`.
pub fn narrowed(schema: Schema) -> Value {
    let mut schema = schema.to_value();
    narrow(&mut schema);
    schema
}

fn narrow(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    if let Some(choices) = keywords.remove("oneOf") {
        keywords.insert("anyOf".into(), choices);
    }
    keywords.retain(|keyword, value| {
        KEYWORDS.contains(&keyword.as_str()) && !(keyword == "minItems" && value.as_u64() > Some(1))
    });
    if let Some(Value::Array(types)) = keywords.get("type").cloned() {
        let description = keywords.remove_entry("description");
        let choices = types.iter().map(|name| of_one_type(keywords, name)).collect();
        *keywords = description.into_iter().chain([("anyOf".into(), choices)]).collect();
    }
    if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
        properties.values_mut().for_each(narrow);
        // Some models skip an optional property that is listed before a required one. Null says "none".
        let names = properties.keys().cloned().collect();
        keywords.extend([("required".into(), names), ("additionalProperties".into(), false.into())]);
    }
    keywords.get_mut("items").into_iter().for_each(narrow);
    keywords.get_mut("anyOf").and_then(Value::as_array_mut).into_iter().flatten().for_each(narrow);
}

/// The API refuses an `enum` beside a list of types.
fn of_one_type(keywords: &Map<String, Value>, name: &Value) -> Value {
    if name == "null" {
        return json!({ "type": "null" });
    }
    let mut choice = Value::from(keywords.clone());
    choice["type"] = name.clone();
    if let Some(Value::Array(values)) = choice.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    choice
}

/// Gives the enum values in `input` the letter case of `schema`, which the API does not guarantee.
pub fn respell(input: &mut Value, schema: &Value) {
    schema["anyOf"].as_array().into_iter().flatten().for_each(|choice| respell(input, choice));
    match input {
        Value::String(text) => {
            let values = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
            if let Some(value) = values.filter_map(Value::as_str).find(|it| it.eq_ignore_ascii_case(text)) {
                *text = value.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| respell(item, &schema["items"])),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, field)| respell(field, &schema["properties"][name]));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use schemars::json_schema;

    use super::*;

    fn schema() -> Value {
        narrowed(json_schema!({
            "type": "object",
            "properties": {
                "colour": { "description": "If any", "type": ["string", "null"], "enum": ["darkRed", null] },
                "sizes": { "type": "array", "minItems": 2, "items": { "oneOf": [{ "const": "small" }] } },
                "format": { "type": "string", "maxLength": 9 },
            },
            "required": ["sizes"],
        }))
    }

    #[test]
    fn a_schema_is_brought_into_the_subset() {
        let colours = json!([{ "type": "string", "enum": ["darkRed"] }, { "type": "null" }]);
        let expected = json!({
            "type": "object",
            "properties": {
                "colour": { "description": "If any", "anyOf": colours },
                "format": { "type": "string" },
                "sizes": { "type": "array", "items": { "anyOf": [{ "const": "small" }] } },
            },
            "required": ["colour", "format", "sizes"],
            "additionalProperties": false,
        });
        assert_eq!(schema(), expected);
    }

    #[test]
    fn only_enum_values_are_respelt() {
        let mut input = json!({ "colour": "DarkRed", "sizes": ["Small", "Huge"], "format": "Small" });
        respell(&mut input, &schema());
        assert_eq!(input, json!({ "colour": "darkRed", "sizes": ["small", "Huge"], "format": "Small" }));
    }
}
