//! The heals that need no second wait: those in use in this test, those with which a test of this process has
//! passed, and in a replay those that any of its tests has waited for.

use std::path::PathBuf;

use super::{Scope, Use};
use crate::config::Mode;
use crate::digest::digest;
use crate::locator::{Link, StandIn};
use crate::store::EntryKey;

/// A stand-in with which a test has passed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ProvenHeal {
    subject: (Option<String>, String, String),
    stand_in: String,
}

impl ProvenHeal {
    pub fn new(key: &EntryKey, stand_in: &StandIn) -> Self {
        let subject = (key.anchor.clone(), key.locator.clone(), key.page.clone());
        Self { subject, stand_in: stand_in.link.to_string() }
    }

    fn is_of(&self, key: &EntryKey) -> bool {
        let (anchor, locator, page) = &self.subject;
        (anchor, locator, page) == (&key.anchor, &key.locator, &key.page)
    }
}

/// A stand-in that the running test has gone on with.
#[derive(Debug)]
pub(super) struct HealInUse {
    page: String,
    /// The chain as far as its broken link.
    links: Vec<Link>,
    stand_in: Link,
}

impl Use {
    fn links_through(&self, link: usize) -> &[Link] {
        self.ask.look_up.chain.0.get(..=link).unwrap_or_default()
    }
}

impl Scope {
    /// Whether the use's own link has healed before, so that the page is looked at before its call.
    pub(super) fn has_healed(&self, used: &Use) -> bool {
        let own_link = used.ask.look_up.chain.0.iter().rposition(Link::selects).unwrap_or(0);
        self.proven.iter().any(|it| it.is_of(&used.key))
            || self.heals_in_use(used, own_link).next().is_some()
            || self.replay_mark(used, own_link, None).is_some_and(|mark| mark.exists())
    }

    pub(super) fn is_proven(&self, used: &Use, broken_link: usize, stand_in: &StandIn) -> bool {
        self.proven.contains(&ProvenHeal::new(&used.key, stand_in))
            || self.heals_in_use(used, broken_link).any(|it| it.stand_in == stand_in.link)
            || self.replay_mark(used, broken_link, Some(stand_in)).is_some_and(|mark| mark.exists())
    }

    /// Notes that the test goes on with the best stand-in of the use's decision.
    pub(super) fn note_heal(&mut self, used: &Use) {
        let Some(decision) = used.decision.as_ref().filter(|_| self.project.config.mode != Mode::Capture)
        else {
            return;
        };
        let (broken_link, Some(stand_in)) = (decision.miss.broken_link, decision.stand_ins.first()) else {
            return;
        };
        for mark in
            [None, Some(stand_in)].into_iter().filter_map(|it| self.replay_mark(used, broken_link, it))
        {
            // A mark that is lost only costs another test its wait.
            std::fs::write(mark, "").ok();
        }
        let (page, links) = (used.key.page.clone(), used.links_through(broken_link).to_vec());
        self.heals_in_use.push(HealInUse { page, links, stand_in: stand_in.link.clone() });
    }

    fn heals_in_use(&self, used: &Use, broken_link: usize) -> impl Iterator<Item = &HealInUse> {
        (self.heals_in_use.iter())
            .filter(move |it| it.page == used.key.page && it.links == used.links_through(broken_link))
    }

    /// A runner starts a new process after each failed test, so a replay keeps its heals as empty files.
    fn replay_mark(&self, used: &Use, broken_link: usize, stand_in: Option<&StandIn>) -> Option<PathBuf> {
        let folder = &self.replay.as_ref()?.notes;
        let old = used.links_through(broken_link).last()?.to_string();
        let new = stand_in.map(|it| it.link.to_string()).unwrap_or_default();
        Some(folder.join(format!("{}.waited-out", digest(&[&old, &new], 32))))
    }
}
