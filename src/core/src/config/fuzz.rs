//! Seeded random configs: each is taken, or refused with the key that is wrong.

use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::locator::Link;
use crate::look_up::LookUp;

const PATTERN_TEXT: &str = r"([/\\(){}\[\]+*?|.#gi]|\\d|a|é|9){0,8}";

fn any_value() -> impl Strategy<Value = Value> {
    let keys = "high|mid|selectors|patterns|emails|haiku|id|command|timeoutMs|unrepairedDays|overlay|close";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-2.0..2.0).prop_map(|number: f64| json!((number * 100.0).round() / 100.0)),
        PATTERN_TEXT.prop_map(Value::from),
    ];
    leaf.prop_recursive(2, 8, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map(keys, inner, 0..3).prop_map(|map| json!(map)),
        ]
    })
}

fn any_key() -> impl Strategy<Value = String> {
    let defaults = json!(Config::default());
    prop::sample::select(defaults.as_object().unwrap().keys().cloned().collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_value_is_taken_or_refused_by_its_key(key in any_key(), value in any_value()) {
        match Config::default().with_overrides(&json!({ &key: value }), Path::new("/")) {
            Ok(config) => {
                // Options are laid over one another as JSON, so what was taken must read back.
                let again = config.clone().with_overrides(&json!({}), Path::new("/")).unwrap();
                prop_assert_eq!(json!(again), json!(config));
            }
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.contains(&format!("`{key}")), "{message}");
                prop_assert!(!["struct ", "u32", "u64", "f32", "f64"].iter().any(|it| message.contains(it)), "{message}");
            }
        }
    }

    #[test]
    fn an_entry_of_ignore_covers_the_selector_that_it_spells(selector in PATTERN_TEXT) {
        if let Ok(ignore) = Ignore::try_from(selector.clone()) {
            let look_up = LookUp { chain: Link::selector(selector).into(), ..LookUp::default() };
            prop_assert!(ignore.covers(&look_up));
        }
    }
}
