//! Takes secrets out of what was captured before the test typed them, such as a code read from an inbox.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::redact::Redactor;

/// Fields that name the test or hold our own words. A password such as "login" must not rename a file.
const OUR_OWN: &[&str] = &[
    "dialect",
    "band",
    "limit",
    "tier",
    "tierUsed",
    "reason",
    "method",
    "testRef",
    "test",
    "project",
    "package",
    "rerun",
    "file",
    "id",
    "caseId",
    "eventId",
    "runId",
    "timestamp",
    "firstSeen",
    "lastSeen",
    "until",
    "glance",
    "former",
    "calls",
    "sameAs",
    "ids",
    "kind",
    "state",
    "action",
    "purpose",
    "rule",
];

fn scrub(value: &mut Value, redactor: &Redactor) {
    match value {
        Value::String(text) => *text = redactor.without_secrets(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(|item| scrub(item, redactor)),
        Value::Object(fields) => (fields.iter_mut().filter(|(name, _)| !OUR_OWN.contains(&name.as_str())))
            .for_each(|(_, field)| scrub(field, redactor)),
        _ => {}
    }
}

/// `stored` without the secrets that `redactor` knows. `None` if it makes no sense without them.
pub(super) fn without_secrets<T: Serialize + DeserializeOwned>(stored: T, redactor: &Redactor) -> Option<T> {
    if !redactor.knows_secrets() {
        return Some(stored);
    }
    let mut value = serde_json::to_value(stored).ok()?;
    scrub(&mut value, redactor);
    serde_json::from_value(value).ok()
}
