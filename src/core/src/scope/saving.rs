//! Lays a passed test's recordings over the registry.

use super::addresses::covers;
use super::scrub::without_secrets;
use super::sites::Log;
use super::{Scope, Session};
use crate::store::{Entry, EntryKey, RegistryFile, Replacement, StoreError, Tally};

impl Session {
    pub(super) fn save_recordings(&mut self, scope: &Scope, tally: &mut Tally) -> Result<(), StoreError> {
        let Ok(known) = &scope.known else { return Ok(()) };
        // Most green runs change nothing, and so need no lock.
        if scope.changed_entries(known).next().is_none() {
            return Ok(());
        }
        scope.project.renew_gitignore()?;
        scope.project.registry().update_again(&scope.test.file, &mut self.latest_file, |stored| {
            for entry in scope.changed_entries(stored).collect::<Vec<_>>() {
                let replaced = stored.entry(&entry.key).and_then(|before| replacement(before, &entry));
                tally.replaced.extend(replaced.and_then(|it| without_secrets(it, &scope.redactor)));
                tally.recorded.push(entry.digest());
                if scope.patterns.contains(&entry.key.page) {
                    stored.entries.retain(|it| !scope.is_superseded(&it.key, &entry.key));
                }
                stored.put(entry);
            }
        })
    }
}

impl Scope {
    /// Whether `old` is `new` at an address with a name that this run has found to be generated.
    fn is_superseded(&self, old: &EntryKey, new: &EntryKey) -> bool {
        old.test == new.test
            && old.has_locator_of(new)
            && covers(&new.page, &old.page)
            && !self.has_visited(&old.page)
    }

    fn changed_entries<'a>(&'a self, stored: &'a RegistryFile) -> impl Iterator<Item = Entry> + 'a {
        let active = self.logs.iter().filter(|(key, _)| !key.passive);
        let active = active.filter_map(|(key, log)| self.entry_to_save(key, log, stored));
        (active.chain(self.passive_entries_to_save()))
            .map(|entry| Entry { hook: entry.key.test != self.test.title, ..entry })
            .filter_map(|entry| without_secrets(entry, &self.redactor))
            .filter(|entry| stored.entry(&entry.key) != Some(entry))
    }

    fn entry_to_save(&self, key: &EntryKey, log: &Log, stored: &RegistryFile) -> Option<Entry> {
        // What the locator found at another address says nothing about a miss at this one.
        let elsewhere = self.other_addresses.get(key).filter(|_| !log.has_miss());
        let base = stored.entry(key).or_else(|| stored.entry(elsewhere?));
        let blank = Entry { key: key.clone(), ..Entry::default() };
        let mut entry = log.laid_over(base.unwrap_or(&blank), &self.calls);
        entry.until = self.deprecation_of(key).or(entry.until);
        entry.found.iter_mut().for_each(|found| self.captures.complete(key, found));
        let is_the_same_page =
            self.unused_entry_for(key) == Some(&entry) && !self.patterns.contains(&key.page);
        let says_something = !entry.found.is_empty() || (!key.list && log.has_miss());
        (says_something && !is_the_same_page).then(|| Entry { key: key.clone(), ..entry })
    }
}

fn replacement(before: &Entry, after: &Entry) -> Option<Replacement> {
    let only_in = |entry: &Entry, other: &Entry| {
        let is_shared = |digest: &String| other.found.iter().any(|found| found.digest == *digest);
        Some(entry.found.iter().find(|found| !is_shared(&found.digest))?.description())
    };
    let (old, new) = (only_in(before, after)?, only_in(after, before)?);
    // A recording that only took a new digest or new classes has replaced nothing.
    (old != new).then(|| Replacement { key: after.key.clone(), before: old, after: new })
}
