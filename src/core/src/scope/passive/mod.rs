//! Ties each absence check and probe to an element, and notices when its locator can no longer find that.
//!
//! Such a call passes on a selector that matches nothing, so its element is taken from the page at another
//! look-up of the test, its *witness*. Later runs see there whether the locator is still alive.

mod polling;
mod stale;
mod tie;

use std::sync::Arc;

pub(super) use self::polling::Poll;
use super::{PageWish, Scope, Use, UseId};
use crate::digest::digest;
use crate::locator::{Chain, Link};
use crate::look_up::SourcePlace;
use crate::selector;
use crate::snapshot::{Node, Snapshot};
use crate::store::{Entry, EntryKey, Witness};
use crate::verdict::NodeId;

/// A long test is tied to its latest pages, so that memory stays bounded.
const MAX_PAGES: usize = 40;

/// The page at one look-up.
#[derive(Debug)]
pub(super) struct PageSeen {
    at: UseId,
    witness: String,
    locator: String,
    /// `None` where a quick look showed every watched locator to be alive.
    snapshot: Option<Arc<Snapshot>>,
    /// The element of the handle on which the look-up was made.
    handle: Option<NodeId>,
}

/// The absence checks and probes of one locator on one page.
#[derive(Debug)]
pub(super) struct Passive {
    at: UseId,
    used: Use,
    written_at: Vec<Option<SourcePlace>>,
    has_found: bool,
    /// The page just after the first of them.
    after: Option<Arc<Snapshot>>,
    /// Whether its element stayed on the page, under another selector, while it passed.
    lingered: bool,
}

/// Names a look-up as the witness of an absence check. Its address is left out, since that may vary.
pub fn witness_of(key: &EntryKey) -> String {
    let passive = if key.passive { "passive" } else { "" };
    digest(&[&key.locator, key.anchor.as_deref().unwrap_or_default(), passive], 8)
}

fn tie_of(entry: &Entry) -> Option<&Witness> {
    entry.found.first()?.witness.as_ref()
}

impl Scope {
    fn passive_entries(&self) -> impl Iterator<Item = &Entry> {
        self.passive_entries.values().flatten()
    }

    /// Whether the absence checks of this test need the page at this use.
    pub(super) fn page_wish(&self, used: &Use) -> Option<PageWish> {
        let records = self.project.config.mode.records() && self.known.is_ok();
        let passive = self.passives.get(&used.key);
        let is_untied = records && used.ask.passive && self.entry(&used.recalled_from).is_none();
        let has_unseen = records && self.passive_entries().any(|entry| entry.sites.is_empty());
        if has_unseen || (is_untied && passive.is_none()) {
            return Some(PageWish::Always).filter(|_| !used.ask.look_up.passes_through());
        }
        if is_untied && passive.is_some_and(|it| !it.has_found) {
            return Some(PageWish::IfFound);
        }
        if used.ask.passive {
            let tie = used.recalled.as_ref()?.1.witness.as_ref()?;
            let is_own_witness = tie.at == witness_of(&used.key);
            let is_witnessed = !is_own_witness && self.pages.iter().any(|page| page.witness == tie.at);
            let is_known =
                is_witnessed || passive.is_some_and(|it| it.has_found) || (tie.stays && !is_own_witness);
            let wish = tie.telltale.clone().map_or(PageWish::Always, |text| PageWish::IfShows { text });
            return Some(wish).filter(|_| !is_known);
        }
        let witness = witness_of(&used.key);
        let watched = self.passive_entries().filter(|entry| entry.key.locator != used.key.locator);
        let ties: Vec<_> = watched.filter_map(tie_of).filter(|tie| tie.at == witness).collect();
        let cues: Option<Vec<_>> = ties.iter().map(|tie| tie.cue.clone()).collect();
        (!ties.is_empty()).then(|| cues.map_or(PageWish::Always, |cues| PageWish::Unless { cues }))
    }

    /// Notes the page at an open use: the snapshot shown last or, without one, that its cues were all there.
    pub fn note_page(&mut self, id: UseId, with_snapshot: bool, handle: Option<NodeId>) {
        let snapshot = with_snapshot.then(|| self.snapshot());
        if let Some(key) = self.open.get(&id.0).map(|used| used.key.clone()) {
            self.keep_page(id, &key, snapshot).handle = handle;
        }
    }

    pub(super) fn keep_page(
        &mut self,
        at: UseId,
        key: &EntryKey,
        snapshot: Option<Arc<Snapshot>>,
    ) -> &mut PageSeen {
        // A passive call keeps the page from before its wait too: it may have seen its element go.
        self.pages.retain(|page| page.at != at || key.passive);
        if self.pages.len() >= MAX_PAGES {
            let is_awaited =
                |page: &PageSeen| self.passive_entries().filter_map(tie_of).any(|it| it.at == page.witness);
            let oldest = self.pages.iter().position(|page| !is_awaited(page)).unwrap_or(0);
            self.pages.remove(oldest);
        }
        self.pages.push_mut(PageSeen {
            at,
            witness: witness_of(key),
            locator: key.locator.clone(),
            snapshot,
            handle: None,
        })
    }

    pub(super) fn has_snapshot_at(&self, id: UseId) -> bool {
        self.pages.iter().any(|page| page.at == id && page.snapshot.is_some())
    }

    /// Notes that a locator has found something, so that its absence checks can fail.
    pub(super) fn note_alive(&mut self, at: UseId, key: &EntryKey) {
        let is_watched = |entry: &Entry| entry.key.locator == key.locator && entry.key.page == key.page;
        if self.passive_entries().any(is_watched) && self.pages.iter().all(|page| page.at != at) {
            self.keep_page(at, key, None);
        }
    }

    /// What the first `links` of a passive use's locator find on a page, or `None` if its snapshot cannot tell.
    fn finds<'p>(&self, used: &Use, links: usize, page: &'p PageSeen) -> Option<Vec<Node<'p>>> {
        let (snapshot, dialect) = (page.snapshot.as_deref()?, used.ask.look_up.dialect);
        let chain = Chain(self.redacted(used).chain.0.into_iter().take(links).collect());
        let [Link::Handle, inside @ ..] = chain.0.as_slice() else {
            return selector::matches(snapshot, &chain, dialect);
        };
        // Another locator's handle may be any element.
        let handle = snapshot.node(page.handle.filter(|_| page.witness == witness_of(&used.key))?);
        if inside.is_empty() {
            return Some(vec![handle]);
        }
        let mut found = selector::matches(snapshot, &Chain(inside.to_vec()), dialect)?;
        found.retain(|&node| node != handle && handle.contains(node));
        Some(found)
    }
}
