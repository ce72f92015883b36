//! What a hit leaves behind: a recording, new only when no known one still fits.

use super::judging::Decision;
use super::{Glimpse, Hit, KnownEntry, Miss, Scope, Use, UseId, keys};
use crate::digest::digest;
use crate::fingerprint::Fingerprint;
use crate::look_up::SourcePlace;
use crate::policy;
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

impl Use {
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
            used.decision = None;
            let log = scope.logs.get(&used.key);
            // A counter that changes while one call site reads it again and again is still one recording.
            let watched = log.filter(|_| !used.ask.look_up.action.acts() && used.claims_its_element());
            let ids = keys::ids_digest(&keys::ids_of(&used.ask, &scope.redactor));
            let earlier = log.into_iter().flat_map(|log| log.found()).filter(|found| found.ids == ids);
            let found = (watched.and_then(|log| log.latest_of(&used.ask.used_at, &glimpse.element)))
                .or_else(|| scope.stored(used).chain(earlier).find(|found| found.digest == line));
            used.found = found.cloned().map(|found| scope.related(used, found, &glimpse.element));
            used.glimpse = Some(Glimpse { line, ..glimpse });
            let is_wanted = scope.project.config.mode.records() || used.recalled.is_some();
            used.found.is_none() && is_wanted && scope.known.is_ok()
        })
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
            let still_matches = |stored: &&Recorded| {
                (stored.fingerprint())
                    .is_some_and(|it| policy::still_matches(it, &snapshot, nodes, &scope.settings))
            };
            // Trying every recording of a long loop would cost a match for each.
            let kept = scope.stored(used).take(3).find(still_matches).cloned();
            used.decision = if kept.is_none() { scope.misdirection(used, nodes, written_at) } else { None };
            let found = kept.unwrap_or_else(|| scope.capture(used, &snapshot, nodes, glimpse.line));
            used.found = Some(scope.related(used, found, &glimpse.element));
        });
        true
    }

    /// The entry's recordings, the one of this step first.
    fn stored<'a>(&'a self, used: &'a Use) -> impl Iterator<Item = &'a Recorded> {
        let entry = self.entry(&used.key);
        let recalled = used.recalled.as_ref();
        let others = entry.into_iter().flat_map(|entry| entry.found.iter().enumerate());
        let others = others.filter(move |(index, _)| Some(*index) != recalled.map(|(at, _)| *at));
        recalled.map(|(_, found)| found).into_iter().chain(others.map(|(_, found)| found))
    }

    fn capture(&self, used: &Use, snapshot: &Snapshot, nodes: &[NodeId], digest: String) -> Recorded {
        let fingerprint =
            match used.ask.look_up.list || (used.ask.look_up.passes_through() && nodes.len() > 1) {
                true => Fingerprint::capture_list(snapshot, nodes),
                false => Fingerprint::capture(snapshot, nodes[0]),
            };
        let ids = keys::ids_digest(&keys::ids_of(&used.ask, &self.redactor));
        Recorded { ids, ..Recorded::of(digest, Subject::Fingerprint(Box::new(fingerprint))) }
    }

    /// Links a recording to the one through which the test first reached the same DOM node.
    fn related(&self, used: &Use, mut found: Recorded, element: &str) -> Recorded {
        if let Some(first) = self.identities.get(element).filter(|_| used.claims_its_element())
            && first.name != own_name(&used.key, &found)
        {
            found.same_as = Some(first.name.clone());
        }
        found
    }

    pub(super) fn note_reached(&mut self, used: &Use, element: &str) {
        let stored = used.recalled.as_ref().map(|(_, stored)| stored);
        if let Some(recorded) = used.found.as_ref().or(stored).filter(|_| used.claims_its_element()) {
            let name = identity_of(&used.key, recorded);
            let is_stored = stored.is_some_and(|stored| identity_of(&used.key, stored) == name);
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
