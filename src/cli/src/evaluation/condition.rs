//! The three conditions under which each labelled element is looked for.

use std::collections::HashSet;

use self_heal_core::digest::digest;
use self_heal_core::snapshot::Snapshot;
use serde::Serialize;

const REFERENCES: [&str; 11] = [
    "id",
    "class",
    "for",
    "form",
    "list",
    "headers",
    "aria-labelledby",
    "aria-describedby",
    "aria-controls",
    "aria-owns",
    "aria-activedescendant",
];

/// What was done to the later page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    /// Nothing.
    Released,
    /// Every id, class and test id was replaced by a hash.
    Renamed,
    /// The element was cut out, or the release removed it.
    Deleted,
}

impl Condition {
    pub const ALL: [Self; 3] = [Self::Released, Self::Renamed, Self::Deleted];

    pub fn name(self) -> &'static str {
        match self {
            Self::Released => "released",
            Self::Renamed => "renamed",
            Self::Deleted => "deleted",
        }
    }
}

/// Base 36, so that some hashes can be told from names and some cannot.
pub fn hashed(name: &str) -> String {
    let number = u64::from_str_radix(&digest(&[name], 12), 16).expect("a digest is hex");
    let digit = |place: u32| char::from_digit((number / 36_u64.pow(place) % 36) as u32, 36);
    ['x'].into_iter().chain((0..6).filter_map(digit)).collect()
}

/// `page` with its hooks renamed. Style sheets are taken to be in step, so the layout stays.
pub fn renamed(page: &Snapshot) -> Snapshot {
    let ids: HashSet<_> = page.nodes().filter_map(|node| node.attribute("id")).collect();
    let mut renamed = page.clone();
    renamed.change_attributes(|name, value| {
        if REFERENCES.contains(&name) || page.page().test_id_attributes.iter().any(|it| it == name) {
            return Some(value.split_whitespace().map(hashed).collect::<Vec<_>>().join(" "));
        }
        value.strip_prefix('#').filter(|id| ids.contains(id)).map(|id| format!("#{}", hashed(id)))
    });
    renamed
}
