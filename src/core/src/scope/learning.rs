//! What a recording learns from other moments of its test, and from later green runs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::View;
use crate::fingerprint::perceived::Aspect;
use crate::fingerprint::{Facet, Fingerprint};
use crate::snapshot::Snapshot;
use crate::store::{EntryKey, Recorded, Subject};
use crate::verdict::NodeId;

/// With how many captures before it a new one is compared.
const MOMENTS: usize = 8;

/// Whether the element's ids, classes or attributes are others.
fn is_restyled(old: &Fingerprint, new: &Fingerprint) -> bool {
    let facets = [Facet::TestId, Facet::Id, Facet::Attribute, Facet::Class];
    facets.into_iter().any(|it| BTreeSet::from_iter(old.values(it)) != BTreeSet::from_iter(new.values(it)))
}

fn own_state(fingerprint: &Fingerprint) -> [Option<&str>; 5] {
    [Aspect::Text, Aspect::Name, Aspect::States, Aspect::Picture, Aspect::Link]
        .map(|aspect| Some(fingerprint.perceived.as_ref()?.recorded(aspect)))
}

/// A use for which an earlier green run kept a recording, as this run sees it.
pub(super) struct Revisit<'a> {
    pub snapshot: &'a Snapshot,
    pub nodes: &'a [NodeId],
    /// Whether the matcher knows the element by that recording.
    pub still_matches: bool,
    /// Whether this run has found a generated name in the page's address.
    pub is_moved: bool,
}

/// What to keep when a green run has captured `fresh` at the use for which an earlier one kept `stored`.
pub(super) fn renewed(stored: &Recorded, mut fresh: Recorded, revisit: &Revisit) -> Recorded {
    let (Some(old), Subject::Fingerprint(new)) = (stored.fingerprint(), &mut fresh.subject) else {
        return fresh;
    };
    let (Some(before), Some(now)) = (&old.perceived, &mut new.perceived) else { return fresh };
    let has_stayed = stored.digest == fresh.digest;
    if has_stayed && !revisit.is_moved {
        // What changed once and then stayed was a release, not data.
        now.tokens.inherit(&before.tokens);
        return Recorded { former: stored.former.clone(), ..fresh };
    }
    let has_come_back = stored.former.as_ref() == Some(&fresh.digest);
    let mut next = old.merged_with(new);
    let is_outdated = (is_restyled(old, new) && old.varied.is_empty() && !has_come_back)
        || (!revisit.still_matches && stored.former.is_none());
    if next == *old && is_outdated {
        next.clone_from(new);
        (next.perceived, next.varied) = (old.perceived.clone(), old.varied.clone());
    }
    if next.perceived != old.perceived {
        next.inherit(old);
    }
    next.learn(revisit.snapshot, revisit.nodes);
    // A digest that has changed before changes with the data, and is not worth a write.
    if next == *old && stored.former.is_some() {
        return stored.clone();
    }
    let has_new_gaps = own_state(&next) != own_state(old) || next.varied != old.varied;
    Recorded {
        provisional: if has_new_gaps && !has_stayed { !has_come_back } else { stored.provisional },
        former: if has_stayed { stored.former.clone() } else { Some(stored.digest.clone()) },
        subject: Subject::Fingerprint(Box::new(next)),
        ..fresh
    }
}

/// One fingerprint that this run took.
#[derive(Debug)]
struct Capture {
    key: EntryKey,
    document: String,
    taken: Fingerprint,
    /// The same, with the tokens that came or went at other moments.
    noted: Fingerprint,
    moment: Option<(Arc<Snapshot>, NodeId)>,
}

/// The fingerprints that this run took. Each learns which of its tokens are states from the others' snapshots
/// of its document. In another frame or tab, or after a reload, no element has stayed.
#[derive(Debug, Default)]
pub(super) struct Captures(Vec<Capture>);

impl Captures {
    pub fn add(&mut self, key: &EntryKey, taken: &Fingerprint, view: &View, node: NodeId) {
        let (snapshot, document) = (&view.snapshot, view.document());
        let is_comparable = |it: &&mut Capture| it.document == document && it.key.page == key.page;
        let mut noted = taken.clone();
        for earlier in self.0.iter_mut().rev().take(MOMENTS).filter(is_comparable) {
            let Some((then, its_node)) = earlier.moment.as_ref().filter(|it| !Arc::ptr_eq(&it.0, snapshot))
            else {
                continue;
            };
            noted.note_passing(snapshot.node(node), then);
            earlier.noted.note_passing(then.node(*its_node), snapshot);
        }
        if let Some(oldest) = self.0.iter_mut().rev().nth(MOMENTS - 1) {
            oldest.moment = None;
        }
        let moment = Some((Arc::clone(snapshot), node));
        self.0.push(Capture {
            key: key.clone(),
            document: document.into(),
            taken: taken.clone(),
            noted,
            moment,
        });
    }

    /// Gives a recording of this run all that it has learnt since it was taken.
    pub fn complete(&self, key: &EntryKey, recorded: &mut Recorded) {
        let Subject::Fingerprint(fingerprint) = &mut recorded.subject else { return };
        if let Some(capture) = self.0.iter().find(|it| it.key == *key && it.taken == **fingerprint) {
            **fingerprint = capture.noted.clone();
        }
    }
}
