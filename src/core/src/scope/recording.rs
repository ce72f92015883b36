//! What a hit leaves behind: a recording, new only when no known one still fits.

use super::addresses::{Likeness, covers};
use super::judging::Decision;
use super::learning::{Revisit, renewed};
use super::sites::Log;
use super::{Glimpse, Hit, KnownEntry, Miss, Scope, Use, UseId, keys};
use crate::digest::digest;
use crate::fingerprint::Fingerprint;
use crate::locator::Link;
use crate::look_up::{LookUp, Route, SourcePlace};
use crate::policy;
use crate::selector;
use crate::snapshot::Snapshot;
use crate::store::{EntryKey, Recorded, Subject};
use crate::verdict::NodeId;

/// Which recorded element a DOM node stands for. Locators that reach one element share it.
#[derive(Debug, Clone)]
pub(super) struct Identity {
    pub name: String,
    /// Whether an earlier green run gave the name. Only then can it bar a candidate.
    pub is_stored: bool,
}

fn own_name(key: &EntryKey, recorded: &Recorded) -> String {
    digest(&[&key.locator, key.anchor.as_deref().unwrap_or_default(), &key.page, &recorded.digest], 8)
}

/// Names the element of a recording, alike for every locator through which its test reached it.
pub fn identity_of(key: &EntryKey, recorded: &Recorded) -> String {
    recorded.same_as.clone().unwrap_or_else(|| own_name(key, recorded))
}

fn is_of_version_1(recorded: &Recorded) -> bool {
    recorded.fingerprint().is_some_and(|it| it.perceived.is_none())
}

/// Whether the elements are in the state that the recording describes.
fn is_as_recorded(recorded: &Recorded, snapshot: &Snapshot, nodes: &[NodeId]) -> bool {
    recorded.fingerprint().is_some_and(|it| !it.clone().learn(snapshot, nodes))
}

/// A runner that marks its element names only the one that it took, so the snapshot is asked too.
fn is_first_of_several(look_up: &LookUp, snapshot: &Snapshot, nodes: &[NodeId]) -> bool {
    nodes.len() > 1
        || selector::matches(snapshot, &look_up.chain, look_up.dialect)
            .is_some_and(|all| all.len() > 1 && all[0].id() == nodes[0])
}

impl Use {
    /// Whether its call would take the first of several matches, and says no position of its own.
    pub(super) fn takes_first(&self) -> bool {
        let look_up = &self.ask.look_up;
        self.ask.takes_first
            && !look_up.list
            && !look_up.passes_through()
            && !matches!(look_up.chain.0.last(), Some(Link::Nth { .. }))
    }

    /// Whether it is a check for which the adapter takes a snapshot when asked.
    fn has_its_own_state(&self) -> bool {
        self.ask.look_up.is_check() && self.ask.look_up.route == Route::Locator
    }

    /// The key under which what it found is saved, if it is the same as before.
    fn saved_as(&self) -> &EntryKey {
        let is_moved = covers(&self.key.page, &self.recalled_from.page);
        if is_moved || self.own().is_none() { &self.key } else { &self.recalled_from }
    }

    /// Lists and containers are passed through, not used.
    pub(super) fn claims_its_element(&self) -> bool {
        !self.ask.look_up.passes_through() && !self.ask.look_up.list
    }
}

impl Scope {
    /// The entries with recordings that are filed under `title`, or those of every test in the file.
    pub fn known_entries(&self, title: Option<&str>) -> Vec<KnownEntry> {
        (self.known.iter().flat_map(|known| &known.entries))
            .filter(|it| !it.key.passive && it.key.project == self.test.project && !it.found.is_empty())
            .filter(|it| title.is_none_or(|title| it.key.test == title))
            .map(|it| KnownEntry {
                key: it.key.clone(),
                digests: it.found.iter().map(|found| found.digest.clone()).collect(),
            })
            .collect()
    }

    /// The use that was opened last.
    pub fn latest_use(&self) -> UseId {
        UseId(self.next_use)
    }

    /// Drops what the uses after `latest` found. A step that failed has proven none of its elements,
    /// even if the test catches the failure and passes.
    pub fn disown_after(&mut self, latest: UseId) {
        self.logs.values_mut().for_each(|log| log.disown_after(latest));
    }

    /// Notes what the use's own selector found. Answers whether [`Scope::record`] is needed.
    pub fn note_hit(&mut self, id: UseId, glimpse: Glimpse) -> bool {
        self.with_use(id, |scope, used| {
            let line = digest(&[&scope.redactor.text(&glimpse.line)], 10);
            used.recalled.take_if(|_| used.may_borrow);
            used.decision = None;
            let log = scope.logs.get(&used.key);
            // A counter that changes while one call site reads it again and again is still one recording.
            let watched = log.filter(|_| !used.ask.look_up.action.acts() && used.claims_its_element());
            let ids = keys::ids_digest(&keys::ids_of(&used.ask, &scope.redactor));
            let own = used.own().filter(|own| own.digest == line);
            let is_due = own.is_some_and(|own| scope.is_due(used, own));
            // The digest does not tell all states apart, so a check takes no other call's recording unseen.
            let site = Some(used.step.site).filter(|_| used.has_its_own_state());
            let earlier = || log?.hit_of(site, &line, &ids);
            let stored = || scope.stored(used).find(|it| it.digest == line).filter(|_| site.is_none());
            let watched = watched.and_then(|log| log.latest_of(&used.ask.used_at, &glimpse.element));
            let found = watched.or(own).or_else(earlier).or_else(stored);
            let needs_snapshot = watched.is_none() && (is_due || found.is_none());
            used.found = found.cloned().map(|found| scope.related(used, found, &glimpse.element));
            used.glimpse = Some(Glimpse { line, ..glimpse });
            let is_wanted = scope.project.config.mode.records() || used.recalled.is_some();
            needs_snapshot && is_wanted && scope.known.is_ok()
        })
    }

    /// Whether a green run should look at an element again, though its digest is known.
    fn is_due(&self, used: &Use, own: &Recorded) -> bool {
        (own.provisional || is_of_version_1(own) || used.recalled_from != used.key)
            && self.project.config.mode.records()
    }

    /// Takes the recording from the snapshot. Answers `false` if the snapshot is out of date.
    pub fn record(&mut self, id: UseId, hit: Hit) -> bool {
        let (snapshot, nodes, visible) = (self.snapshot(), &hit.nodes[..], hit.visible);
        let written_at = self.relative(hit.written_at);
        if nodes.first().and_then(|&node| snapshot.get(node)).is_none_or(|it| it.is_visible() != visible) {
            return false;
        }
        self.with_use(id, |scope, used| {
            let Some(glimpse) = used.glimpse.clone() else { return };
            scope.keep_page(id, &used.key, Some(snapshot.clone()));
            let is_moved = covers(&used.key.page, &used.recalled_from.page);
            let own =
                used.own().filter(|_| is_moved || used.page_likeness(&snapshot) == Likeness::Same).cloned();
            let still_matches = (own.as_ref().and_then(Recorded::fingerprint))
                .is_some_and(|it| policy::still_matches(it, &snapshot, nodes, &scope.settings));
            let may_be_misdirected = own.is_some() && !still_matches;
            used.decision = may_be_misdirected.then(|| scope.misdirection(used, nodes, written_at)).flatten();
            // Each pass of a loop may find another element, and one of them is no later state of another.
            let own = own.filter(|it| used.decision.is_none() && !scope.is_taken_in_this_run(used, it));
            let found = match own.filter(|it| !is_of_version_1(it)) {
                Some(own)
                    if own.digest == glimpse.line
                        && !own.provisional
                        && is_as_recorded(&own, &snapshot, nodes) =>
                {
                    own
                }
                Some(own) => {
                    let fresh = scope.capture(used, &snapshot, nodes, glimpse.line);
                    let is_moved = is_moved && used.key != used.recalled_from;
                    renewed(&own, fresh, &Revisit { snapshot: &snapshot, nodes, still_matches, is_moved })
                }
                None => scope.first_recording(used, &snapshot, nodes, glimpse.line),
            };
            used.found = Some(scope.related(used, found, &glimpse.element));
        });
        true
    }

    /// Whether an earlier visit of the use's call site has found the element of `stored` already.
    fn is_taken_in_this_run(&self, used: &Use, stored: &Recorded) -> bool {
        let entry = self.entry(&used.recalled_from);
        let visits = entry.and_then(|entry| entry.sites.get(self.site_in(entry, used)?));
        let is_beyond = visits.is_some_and(|visits| used.step.visit >= visits.len());
        is_beyond
            && used.glimpse.as_ref().is_some_and(|it| it.line != stored.digest)
            && self.logs.get(&used.key).is_some_and(|log| log.has_hit_at(used.step.site))
    }

    /// For a use without a recording: that of another call site which saw just the same, or a new one.
    fn first_recording(
        &mut self,
        used: &Use,
        snapshot: &Snapshot,
        nodes: &[NodeId],
        digest: String,
    ) -> Recorded {
        let fresh = self.capture(used, snapshot, nodes, digest);
        let earlier = self.logs.get(&used.key).into_iter().flat_map(Log::found).chain(self.stored(used));
        let same = earlier
            .filter(|it| (&it.digest, &it.ids) == (&fresh.digest, &fresh.ids))
            .find(|it| it.former.is_none() && is_as_recorded(it, snapshot, nodes));
        if let Some(same) = same {
            return same.clone();
        }
        if let Some((fingerprint, view)) = fresh.fingerprint().zip(self.view.as_ref()) {
            self.captures.add(&used.key, fingerprint, view, nodes[0]);
        }
        fresh
    }

    /// The recordings of the use's entry.
    fn stored(&self, used: &Use) -> impl Iterator<Item = &Recorded> + use<'_> {
        self.entry(&used.key).into_iter().flat_map(|entry| &entry.found)
    }

    fn capture(&self, used: &Use, snapshot: &Snapshot, nodes: &[NodeId], digest: String) -> Recorded {
        let mut fingerprint =
            match used.ask.look_up.list || (used.ask.look_up.passes_through() && nodes.len() > 1) {
                true => Fingerprint::capture_list(snapshot, nodes),
                false => Fingerprint::capture(snapshot, nodes[0]),
            };
        fingerprint.leads = used.takes_first() && is_first_of_several(&used.ask.look_up, snapshot, nodes);
        let ids = keys::ids_digest(&keys::ids_of(&used.ask, &self.redactor));
        Recorded { ids, ..Recorded::of(digest, Subject::Fingerprint(Box::new(fingerprint))) }
    }

    /// Links a recording to the one through which the test first reached the same DOM node.
    fn related(&self, used: &Use, mut found: Recorded, element: &str) -> Recorded {
        if let Some(first) = self.identities.get(element).filter(|_| used.claims_its_element())
            && first.name != own_name(used.saved_as(), &found)
        {
            found.same_as = Some(first.name.clone());
        }
        found
    }

    pub(super) fn note_reached(&mut self, used: &Use, element: &str) {
        let stored = used.recalled.as_ref().map(|(_, stored)| stored);
        if let Some(recorded) = used.found.as_ref().or(stored).filter(|_| used.claims_its_element()) {
            let key = if used.found.is_some() { used.saved_as() } else { &used.recalled_from };
            let name = identity_of(key, recorded);
            let is_stored = stored.is_some_and(|stored| identity_of(&used.recalled_from, stored) == name);
            self.identities.entry(element.into()).or_insert(Identity { name, is_stored });
        }
    }

    /// The decision to queue if the test fails: the recorded element is there, and the selector found another.
    fn misdirection(
        &self,
        used: &Use,
        found: &[NodeId],
        written_at: Option<SourcePlace>,
    ) -> Option<Decision> {
        let chain = &used.ask.look_up.chain.0;
        let broken_link = chain.iter().rposition(|link| link.selects())?;
        if !used.claims_its_element() || used.recalled.is_none() {
            return None;
        }
        let decision =
            self.decide(used, Miss { broken_link, written_at, ..Miss::default() }, self.snapshot())?;
        let snapshot = &decision.snapshot;
        let (recorded, found) = (snapshot.get(*decision.verdict.chosen.first()?)?, snapshot.get(found[0])?);
        (!recorded.contains(found) && !found.contains(recorded)).then_some(decision)
    }
}
