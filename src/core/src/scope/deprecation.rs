//! Anchors that heal only until a given day.

use jiff::Timestamp;
use jiff::civil::Date;

use super::{Scope, Session, SessionError};
use crate::store::{Entry, EntryKey};

pub(super) fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(Timestamp::now()).date()
}

impl Session {
    /// Lets an anchor heal until the given day, after which `registry prune` removes it.
    pub fn deprecate_anchor(&mut self, name: &str, until: Date) -> Result<(), SessionError> {
        self.deprecated.insert(name.into(), until);
        let project = self.project()?;
        let is_due = |entry: &Entry| entry.key.anchor.as_deref() == Some(name) && entry.until != Some(until);
        if project.config.mode.records() {
            for file in project.registry().read_all()?.items.iter().filter(|it| it.entries.iter().any(is_due))
            {
                project.registry().update(&file.file, |stored| {
                    stored.entries.iter_mut().filter(|it| is_due(it)).for_each(|it| it.until = Some(until));
                })?;
            }
        }
        Ok(())
    }
}

impl Scope {
    /// Applies [`Session::deprecate_anchor`] to a test that already runs.
    pub fn deprecate_anchor(&mut self, name: &str, until: Date) {
        self.deprecated.insert(name.into(), until);
    }

    pub(super) fn deprecation_of(&self, key: &EntryKey) -> Option<Date> {
        self.deprecated.get(key.anchor.as_ref()?).copied()
    }
}
