//! A registry file as it is stored: grouped by test, with all that a locator's recordings repeat written once.

use std::collections::BTreeMap;
use std::ops::Not;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::repeats::Repeats;
use super::{Entry, EntryKey, Mark, RegistryFile, SCHEMA_VERSION, upgrade};
use crate::digest::digest;

type Sites = Vec<Vec<Option<usize>>>;

/// The fingerprints and verdicts of one test file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredFile {
    /// The version of this format.
    schema_version: u32,
    /// The test file, from the project's root.
    file: String,
    /// Sorted by title.
    tests: Option<Vec<StoredTest>>,
    /// Entries that are spelled out in full, as all of version 1 are.
    entries: Option<Vec<Entry>>,
    /// Sorted by case.
    #[serde(default)]
    marks: Vec<Mark>,
}

/// The entries of one test, and what they have in common.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct StoredTest {
    test: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    project: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    hook: bool,
    /// The page of each entry that names none.
    page: String,
    #[serde(skip_serializing)]
    entries: Vec<StoredEntry>,
}

/// An `Entry`, without what its test says.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct StoredEntry {
    /// A digest of its test's title, which is not read. If two tests had equal lines, git could take the one
    /// for the other in a merge, and so move a recording to the wrong test.
    #[serde(default)]
    of: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    anchor: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    locator: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    list: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    page: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    passive: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<Date>,
    /// `[[0]]` if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sites: Option<Sites>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    calls: Vec<String>,
    /// As in an `Entry`. Any part may be `@` and the digest of a value that this locator has elsewhere in the file.
    found: Value,
    /// As in an `Entry`, and shortened like `found`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    effects: Option<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waits: Vec<usize>,
}

/// What the recordings of each locator repeat. Locators share nothing, so that one's change leaves the others' lines alone.
#[derive(Debug, Default)]
pub(super) struct Shared(BTreeMap<String, Repeats>);

impl Shared {
    fn of(&mut self, name: &str) -> &mut Repeats {
        self.0.entry(name.into()).or_default()
    }
}

impl StoredEntry {
    fn of(entry: &Entry, test: &StoredTest, shared: &mut Shared) -> Self {
        let (key, repeats) = (entry.key.clone(), shared.of(entry.key.name()));
        Self {
            of: digest(&[&test.test, &test.project], 3),
            anchor: key.anchor,
            locator: key.locator,
            list: key.list,
            page: Some(key.page).filter(|page| *page != test.page),
            passive: key.passive,
            until: entry.until,
            sites: Some(entry.sites.clone()).filter(|sites| *sites != [[Some(0)]]),
            calls: entry.calls.clone(),
            found: repeats.pack(serde_json::json!(entry.found)),
            effects: entry.effects.is_empty().not().then(|| repeats.pack(serde_json::json!(entry.effects))),
            waits: entry.waits.clone(),
        }
    }

    /// `None` if it names a value that `shared` does not have.
    fn whole(&self, test: &StoredTest, shared: &mut Shared) -> Option<serde_json::Result<Entry>> {
        let key = EntryKey {
            test: test.test.clone(),
            project: test.project.clone(),
            anchor: self.anchor.clone(),
            locator: self.locator.clone(),
            list: self.list,
            page: self.page.as_ref().unwrap_or(&test.page).clone(),
            passive: self.passive,
        };
        let repeats = shared.of(key.name());
        let found = repeats.unpack(&self.found);
        let effects = self.effects.as_ref().map_or(Some(Value::Array(Vec::new())), |it| repeats.unpack(it));
        let (found, effects) = found.zip(effects)?;
        let read = || {
            Ok(Entry {
                key,
                hook: test.hook,
                until: self.until,
                sites: self.sites.clone().unwrap_or_else(|| vec![vec![Some(0)]]),
                calls: self.calls.clone(),
                found: serde_json::from_value(found)?,
                effects: serde_json::from_value(effects)?,
                waits: self.waits.clone(),
            })
        };
        Some(read())
    }
}

impl StoredFile {
    /// The file with every entry spelled out. A merge in git can put a value after its name, or take it away:
    /// an entry that has lost a part is left out, and the next green run records it again.
    pub fn unpacked(&self, shared: &mut Shared) -> serde_json::Result<RegistryFile> {
        if self.tests.is_none() && self.entries.is_none() {
            return Err(serde::de::Error::missing_field("tests"));
        }
        let whole = self.entries.iter().flatten().map(|it| upgrade::entry(it.clone(), self.schema_version));
        let mut entries = whole.collect::<serde_json::Result<Vec<_>>>()?;
        let mut waiting: Vec<_> = self
            .tests
            .iter()
            .flatten()
            .flat_map(|test| test.entries.iter().map(move |it| (test, it)))
            .collect();
        for _ in 0..3 {
            for (test, stored) in std::mem::take(&mut waiting) {
                match stored.whole(test, shared) {
                    Some(entry) => entries.push(entry?),
                    None => waiting.push((test, stored)),
                }
            }
        }
        let mut file = RegistryFile {
            schema_version: self.schema_version,
            file: self.file.clone(),
            entries,
            marks: self.marks.clone(),
        };
        file.sort();
        Ok(file)
    }
}

impl TryFrom<StoredFile> for RegistryFile {
    type Error = serde_json::Error;

    fn try_from(stored: StoredFile) -> serde_json::Result<Self> {
        stored.unpacked(&mut Shared::default())
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("registry types have only string keys")
}

/// A JSON array with `separator` between its items, and each on a line of its own.
fn array(items: impl Iterator<Item = String>, indent: &str, separator: &str) -> String {
    let items: Vec<_> = items.map(|item| format!("\n{indent}  {item}")).collect();
    if items.is_empty() { "[]".into() } else { format!("[{}\n{indent}]", items.join(separator)) }
}

impl RegistryFile {
    /// The stored text: one line for each entry, so that a diff shows which locators changed.
    pub fn to_text(&self) -> String {
        let mut shared = Shared::default();
        let heading = |it: &Entry| (it.key.test.clone(), it.key.project.clone(), it.hook);
        let tests = self.entries.chunk_by(|a, b| heading(a) == heading(b)).map(|entries| {
            let (test, project, hook) = heading(&entries[0]);
            let pages = || entries.iter().map(|it| &it.key.page);
            let commonest = pages().max_by_key(|page| pages().filter(|it| it == page).count());
            let page = commonest.cloned().unwrap_or_default();
            let test = StoredTest { test, project, hook, page, entries: Vec::new() };
            let lines = entries.iter().map(|entry| json(&StoredEntry::of(entry, &test, &mut shared)));
            // Git merges changes to two lines only if another stands between them.
            format!("{},\"entries\":{}}}", json(&test).trim_end_matches('}'), array(lines, "    ", ",\n"))
        });
        let (tests, marks) = (array(tests, "  ", ","), array(self.marks.iter().map(json), "  ", ","));
        let file = json(&self.file);
        format!(
            "{{\n  \"schemaVersion\": {SCHEMA_VERSION},\n  \"file\": {file},\n  \"tests\": {tests},\n  \"marks\": {marks}\n}}\n"
        )
    }
}
