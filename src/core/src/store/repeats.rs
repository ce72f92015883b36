//! Writes a JSON value once, and `@` with its digest wherever it comes again.
//!
//! A digest names content and not a place, so it stays right however git moves the lines around it.

use std::collections::HashMap;

use serde_json::Value;

use crate::digest::digest;

const SIGN: char = '@';
/// A shorter value is cheaper to read than to look up.
const MIN_BYTES: usize = 24;

fn name_of(value: &Value) -> Option<String> {
    let text = value.to_string();
    (text.len() >= MIN_BYTES).then(|| format!("{SIGN}{}", digest(&[&text], 7)))
}

/// The values that have been written or read so far, by name.
#[derive(Debug, Default)]
pub(super) struct Repeats(HashMap<String, Value>);

impl Repeats {
    /// `value` with a name in place of each part that was packed before. A text that starts with `@` gets another.
    pub fn pack(&mut self, value: Value) -> Value {
        if let Some(name) = name_of(&value) {
            match self.0.get(&name) {
                Some(known) if *known == value => return name.into(),
                Some(_) => {}
                None => drop(self.0.insert(name, value.clone())),
            }
        }
        match value {
            Value::String(text) if text.starts_with(SIGN) => format!("{SIGN}{text}").into(),
            Value::Array(items) => items.into_iter().map(|item| self.pack(item)).collect(),
            Value::Object(fields) => fields.into_iter().map(|(name, it)| (name, self.pack(it))).collect(),
            other => other,
        }
    }

    /// `packed` as it was, or `None` if it names a value that has not been unpacked yet.
    pub fn unpack(&mut self, packed: &Value) -> Option<Value> {
        // Every part is visited, since others may name it even if its neighbour is missing.
        let value = match packed {
            Value::String(text) => match text.strip_prefix(SIGN) {
                Some(escaped) if escaped.starts_with(SIGN) => escaped.into(),
                Some(_) => return self.0.get(text).cloned(),
                None => packed.clone(),
            },
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.unpack(item)).collect();
                items.into_iter().collect::<Option<_>>()?
            }
            Value::Object(fields) => {
                let field = |(name, it): (&String, _)| Some((name.clone(), self.unpack(it)?));
                Vec::from_iter(fields.iter().map(field)).into_iter().collect::<Option<_>>()?
            }
            other => other.clone(),
        };
        if let Some(name) = name_of(&value) {
            self.0.entry(name).or_insert_with(|| value.clone());
        }
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    fn value() -> impl Strategy<Value = Value> {
        let text =
            prop::sample::select(vec!["@", "@@a", "@1234567", "a text that is long enough to be named"]);
        text.prop_map(Value::from).prop_recursive(3, 12, 3, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
                prop::collection::vec(("[@a]", inner), 0..3).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn any_values_come_back_and_none_is_written_twice(values in prop::collection::vec(value(), 1..5)) {
            let (mut writer, mut reader) = (Repeats::default(), Repeats::default());
            let packed: Vec<_> = values.iter().map(|it| writer.pack(it.clone())).collect();
            prop_assert!(Value::from(packed.clone()).to_string().matches("long enough").count() <= 1);
            prop_assert_eq!(packed.iter().map(|it| reader.unpack(it)).collect::<Option<Vec<_>>>(), Some(values));
        }
    }
}
