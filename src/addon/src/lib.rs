//! The Node binding. It only converts values; `js/native.ts` gives their types.
//!
//! Every function catches panics, since one that reached Node would abort the user's test run.

mod interruptions;
mod scope;
mod session;
mod stages;
mod vouching;
mod wait;

use napi::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn failure(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

fn from_js<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(failure)
}

fn to_js(value: impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(failure)
}
