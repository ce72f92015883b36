//! How a use is filed in the registry. Keys are stored, so these rules are part of the format.

use super::Ask;
use crate::digest::digest;
use crate::locator::Chain;
use crate::redact::{Redactor, ids_in, page_key, without_ids};
use crate::store::{EntryKey, TestRef};

/// The text that a redacted chain is filed under.
pub fn locator_key(redacted: &Chain) -> String {
    without_ids(&redacted.to_string())
}

pub(super) fn entry_key(test: &TestRef, ask: &Ask, url: &str, redactor: &Redactor) -> EntryKey {
    let look_up = &ask.look_up;
    EntryKey {
        test: ask.filed_as.clone().unwrap_or_else(|| test.title.clone()),
        project: test.project.clone(),
        anchor: look_up.anchor_name.clone(),
        locator: match look_up.anchor_name {
            Some(_) => String::new(),
            None => locator_key(&redactor.chain(&look_up.chain)),
        },
        list: look_up.list && !ask.passive,
        passive: ask.passive,
        page: page_key(url, redactor),
    }
}

/// The generated ids that a locator names, which its key leaves out.
pub(super) fn ids_of(ask: &Ask, redactor: &Redactor) -> Vec<String> {
    match ask.look_up.anchor_name {
        Some(_) => Vec::new(),
        None => ids_in(&redactor.chain(&ask.look_up.chain).to_string()).map(str::to_owned).collect(),
    }
}

pub(super) fn ids_digest(ids: &[String]) -> Option<String> {
    (!ids.is_empty()).then(|| digest(&[&ids.join(" ")], 6))
}
