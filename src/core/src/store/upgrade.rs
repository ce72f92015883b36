//! Brings what version 1 stored into the form of version 2, as it is read.

use super::{Case, Entry};
use crate::look_up::{Reads, Route};

/// Version 1 said how an element was used only by the name of the runner's method.
pub(super) fn case(mut case: Case) -> Case {
    if case.schema_version > 1 {
        return case;
    }
    let look_up = &mut case.look_up;
    let method = look_up.method.to_lowercase();
    look_up.route = match method.as_str() {
        "container" => Route::Container,
        "frame" => Route::Frame,
        "queryselector" | "queryselectorall" | "getelementsbyclassname" => Route::Query,
        _ => Route::Locator,
    };
    look_up.reads = match () {
        () if look_up.route == Route::Query || method.contains("eval") => Reads::Anything,
        () if method.contains("text") || method.contains("html") => Reads::Text,
        () if method.contains("value") => Reads::Value,
        () => Reads::Presence,
    };
    case
}

/// Version 1 told a hook from a test only by the brackets around its name.
pub(super) fn looks_like_a_hook(title: &str) -> bool {
    title.starts_with('(') && title.ends_with(')')
}

pub(super) fn entry(entry: Entry, version: u32) -> serde_json::Result<Entry> {
    if version > 1 {
        return Ok(entry);
    }
    // Version 2 writes some clues more briefly. An entry must equal itself once it has been written.
    let as_written = serde_json::from_value(serde_json::to_value(&entry)?)?;
    Ok(Entry { hook: looks_like_a_hook(&entry.key.test), ..as_written })
}
