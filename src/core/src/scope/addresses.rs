//! Knows a page again when its address has a generated name in it, or changes by a redirect.

use super::{Scope, Use};
use crate::fingerprint::clue::Clue;
use crate::fingerprint::page::{main_heading, text_keys};
use crate::fingerprint::{Facet, Fingerprint};
use crate::snapshot::{Node, Snapshot};
use crate::store::{Entry, EntryKey};

/// Stands for any one segment of an address.
const ANY: &str = ":id";

/// Both pages with a placeholder for the segment in which they differ, if that is one at most.
pub(super) fn joined(one: &str, other: &str) -> Option<String> {
    let (one, other): (Vec<_>, Vec<_>) = (one.split('/').collect(), other.split('/').collect());
    let pairs = || one.iter().zip(&other);
    let is_name = |segment: &str| !segment.is_empty() && !segment.ends_with(['#', ':']);
    let is_alike = one.len() == other.len()
        && pairs().all(|(a, b)| a == b || (is_name(a) && is_name(b)))
        && pairs().filter(|(a, b)| a != b && **a != ANY && **b != ANY).count() <= 1;
    is_alike.then(|| pairs().map(|(a, b)| if a == b { *a } else { ANY }).collect::<Vec<_>>().join("/"))
}

/// Whether `page` is `pattern`, whatever stands in its placeholders.
pub(super) fn covers(pattern: &str, page: &str) -> bool {
    joined(pattern, page).is_some_and(|it| it == pattern)
}

/// Whether one address goes on from the other, as most do that an app redirects to.
pub(super) fn is_on_the_way(one: &str, other: &str) -> bool {
    let continues = |long: &str, short: &str| {
        long.strip_prefix(short.trim_end_matches('/')).is_some_and(|rest| rest.starts_with(['/', '#']))
    };
    continues(one, other) || continues(other, one)
}

/// How much a page is like the one on which a recording was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Same,
    /// It may be that page after a redesign, or another one.
    Alike,
    Other,
}

/// Judges by the recorded heading, and the share of the texts around the element that the page still shows.
fn likeness_by_texts(recorded: &Fingerprint, snapshot: &Snapshot) -> Likeness {
    let heading = Clue::new(Facet::Section, main_heading(snapshot).map(Node::text).unwrap_or_default());
    let shown: Vec<_> = text_keys(snapshot).map(|(_, key)| key.short()).collect();
    let (page, sample) = (&recorded.page, recorded.page.texts.entries());
    let kept = sample.iter().filter(|text| shown.contains(text)).count();
    match () {
        () if !page.heading.is_empty() && page.heading != heading.value => Likeness::Other,
        () if 3 * kept >= 2 * sample.len() => Likeness::Same,
        () if 3 * kept >= sample.len() => Likeness::Alike,
        () => Likeness::Other,
    }
}

impl Use {
    /// Judges by the address of its recording or, where that is another, by what the page shows.
    pub(super) fn page_likeness(&self, snapshot: &Snapshot) -> Likeness {
        if covers(&self.recalled_from.page, &self.key.page) && !self.is_redirected {
            return Likeness::Same;
        }
        let fingerprint = self.recalled.as_ref().and_then(|(_, recorded)| recorded.fingerprint());
        fingerprint.map_or(Likeness::Other, |it| likeness_by_texts(it, snapshot))
    }
}

impl Scope {
    /// What this test has recorded under the title of `key`.
    fn entries_beside<'a>(&'a self, key: &EntryKey) -> impl Iterator<Item = &'a Entry> {
        let entries = self.known.iter().flat_map(|known| known.entries_of(&key.test));
        entries.filter(|it| it.key.project == key.project)
    }

    /// The page to file a use under. An address that is new to the test gets a placeholder for the one
    /// segment in which it differs from that at which green runs used the locator.
    pub(super) fn steady_page(&mut self, key: &EntryKey) -> String {
        let pages = || self.entries_beside(key).map(|it| &it.key.page);
        if self.entry(key).is_some() || pages().any(|page| *page == key.page) {
            return key.page.clone();
        }
        if let Some(pattern) = pages().chain(&self.patterns).find(|pattern| covers(pattern, &key.page)) {
            return pattern.clone();
        }
        let earlier = self.entries_beside(key).filter(|it| it.key.has_locator_of(key));
        let pattern = (earlier.filter(|it| !self.has_visited(&it.key.page)))
            .find_map(|it| joined(&it.key.page, &key.page));
        self.patterns.extend(pattern.clone());
        pattern.unwrap_or_else(|| key.page.clone())
    }

    pub(super) fn has_visited(&self, page: &str) -> bool {
        self.logs.keys().chain(self.passives.keys()).any(|key| key.page == page)
    }

    fn has_used(&self, key: &EntryKey) -> bool {
        self.logs.contains_key(key) || self.passives.contains_key(key)
    }

    /// The entry from another address that stood in for `key`, if the test never used it at that address.
    /// An address that changes now before a call and now after it then leaves one entry.
    pub(super) fn unused_entry_for(&self, key: &EntryKey) -> Option<&Entry> {
        self.entry(self.other_addresses.get(key).filter(|it| !self.has_used(it))?)
    }

    /// The entry that this test has for the same locator at an address that may be of the same page.
    pub(super) fn entry_at_another_address(&self, key: &EntryKey) -> Option<&Entry> {
        let is_new = self.entries_beside(key).all(|it| it.key.page != key.page);
        let unused = (self.entries_beside(key).map(|it| &it.key))
            .filter(|it| it.has_locator_of(key) && !self.has_used(it));
        let may_be_renamed = |page: &str| joined(page, &key.page).is_some() && !self.has_visited(page);
        let is_near = |page: &str| is_new || is_on_the_way(page, &key.page) || may_be_renamed(page);
        let nearest = unused.filter(|it| is_near(&it.page)).min_by_key(|it| !covers(&key.page, &it.page))?;
        self.entry(nearest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_joined_if_one_name_in_them_differs() {
        for (one, other, pattern) in [
            ("/boards/calm-elk/cards", "/boards/bold-owl/cards", Some("/boards/:id/cards")),
            ("/:id/#/calm", "/ada/#/bold", Some("/:id/#/:id")),
            ("/boards/calm", "/lists/bold", None),
            ("/boards", "/boards/calm", None),
            ("/", "/boards", None),
            ("about:", "data:", None),
        ] {
            assert_eq!(joined(one, other).as_deref(), pattern);
        }
        assert!(covers("/boards/:id", "/boards/calm") && !covers("/boards/calm", "/boards/:id"));
        assert!(
            is_on_the_way("/lab#/tree", "/lab") && is_on_the_way("/", "/a") && !is_on_the_way("/a", "/ab")
        );
    }
}
