//! Lays a passed test's recordings over the registry.

use super::scrub::without_secrets;
use super::{Scope, Session};
use crate::store::{Entry, RegistryFile, Replacement, StoreError, Tally};

impl Session {
    pub(super) fn save_recordings(&mut self, scope: &Scope, tally: &mut Tally) -> Result<(), StoreError> {
        let Ok(known) = &scope.known else { return Ok(()) };
        // Most green runs change nothing, and so need no lock.
        if scope.changed_entries(known).next().is_none() {
            return Ok(());
        }
        self.registry = None;
        scope.project.registry().update(&scope.test.file, |stored| {
            for entry in scope.changed_entries(stored).collect::<Vec<_>>() {
                let replaced = stored.entry(&entry.key).and_then(|before| replacement(before, &entry));
                tally.replaced.extend(replaced.and_then(|it| without_secrets(it, &scope.redactor)));
                tally.recorded.push(entry.digest());
                stored.put(entry);
            }
        })
    }
}

impl Scope {
    fn changed_entries<'a>(&'a self, stored: &'a RegistryFile) -> impl Iterator<Item = Entry> + 'a {
        let passive =
            self.passive_entries_to_save().filter_map(|entry| without_secrets(entry, &self.redactor));
        let active = self.logs.iter().filter(|(key, _)| !key.passive).filter_map(|(key, log)| {
            let blank = Entry { key: key.clone(), ..Entry::default() };
            let mut entry = log.laid_over(stored.entry(key).unwrap_or(&blank));
            entry.until = self.deprecation_of(key).or(entry.until);
            let entry = without_secrets(entry, &self.redactor)?;
            let is_news = stored.entry(&entry.key) != Some(&entry);
            (is_news && (!entry.found.is_empty() || (!key.list && log.has_miss()))).then_some(entry)
        });
        active.chain(passive.filter(|entry| stored.entry(&entry.key) != Some(entry)))
    }
}

fn replacement(before: &Entry, after: &Entry) -> Option<Replacement> {
    let only_in = |entry: &Entry, other: &Entry| {
        let is_shared = |digest: &String| other.found.iter().any(|found| found.digest == *digest);
        Some(entry.found.iter().find(|found| !is_shared(&found.digest))?.description())
    };
    Some(Replacement {
        key: after.key.clone(),
        before: only_in(before, after)?,
        after: only_in(after, before)?,
    })
}
