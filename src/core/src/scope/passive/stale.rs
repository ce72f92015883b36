//! Notices that an absence check or a probe passes only because its locator is stale.

use super::{PageSeen, Passive, witness_of};
use crate::config::StaleChecks;
use crate::locator::{Chain, Link};
use crate::look_up::{Action, SourcePlace};
use crate::scope::judging::Decision;
use crate::scope::{Miss, Scope, UseId};
use crate::store::{EntryKey, EventKind};
use crate::verdict::{Outcome, Verdict};

impl Scope {
    /// Ends an absence check or a probe that did not fail. If its locator has gone stale, gives a locator
    /// for the element that it should have watched.
    pub fn close_passive(
        &mut self,
        id: UseId,
        written_at: Vec<Option<SourcePlace>>,
        has_found: bool,
    ) -> Option<Chain> {
        let used = self.open.remove(&id.0)?;
        let key = used.key.clone();
        let after = self.pages.iter().rfind(|page| page.at == id).and_then(|page| page.snapshot.clone());
        let written_at = written_at.into_iter().map(|place| self.relative(place)).collect();
        let first = Passive { at: id, used, written_at, has_found, after, lingered: false };
        self.passives.entry(key.clone()).or_insert(first).has_found |= has_found;
        self.latest_passive = Some(key.clone());
        let passive = &self.passives[&key];
        let stays = passive.used.recalled.as_ref()?.1.witness.as_ref()?.stays;
        // Where green runs saw the element stay, a probe that finds it is no sign of a bug.
        let decision = self
            .staleness(passive)
            .filter(|_| !stays || passive.used.ask.look_up.action == Action::Assert)?;
        Some(
            self.unmasked(&passive.used, decision.stand_ins.first()?.clone())
                .applied_to(&passive.used.ask.look_up.chain, decision.miss.broken_link),
        )
    }

    /// Notes that the element of the latest stale check did not go. Gives the test's failure, if it is one now.
    pub fn note_lingering(&mut self) -> Option<String> {
        self.passives.get_mut(self.latest_passive.as_ref()?)?.lingered = true;
        let why = self.lingering().filter(|_| self.is_strict_about_absence())?;
        Some(self.failure.get_or_insert(why).clone())
    }

    /// A test that healed nothing passes without us, so a stale check must not fail it unless the config asks.
    pub fn is_strict_about_absence(&self) -> bool {
        self.project.config.stale_checks == StaleChecks::Fail
            || self.incidents.iter().any(|it| it.event.kind == EventKind::Healed)
    }

    /// Why nothing may heal any more: a check has passed that should have failed.
    pub(in crate::scope) fn lingering(&self) -> Option<String> {
        self.passives.values().filter(|it| it.lingered).find_map(|passive| {
            let element = self.staleness(passive)?.verdict.candidates.first()?.description.clone();
            let place = passive.used.ask.used_at.as_ref().map(|it| format!(" at {it}")).unwrap_or_default();
            let locator = &passive.used.key.locator;
            Some(format!(
                "the check of {locator}{place} passed only because its locator is stale: {element} was there"
            ))
        })
    }

    /// Each `count()` that found its elements on green runs and now misses them, with the verdict on those.
    pub(in crate::scope) fn stale_counts(&self) -> impl Iterator<Item = (&EntryKey, Verdict)> {
        let has_counted = |it: &&Passive| {
            let tie = it.used.recalled.as_ref().and_then(|(_, recorded)| recorded.witness.as_ref());
            it.used.ask.look_up.list && tie.is_some_and(|tie| tie.found)
        };
        self.passives
            .values()
            .filter(has_counted)
            .filter_map(|it| Some((&it.used.key, self.staleness(it)?.verdict)))
    }

    /// The decision on the recorded element, if it is on a page of this run where the locator finds nothing.
    fn stale_on(&self, passive: &Passive, page: &PageSeen) -> Option<Decision> {
        let snapshot = page.snapshot.as_ref()?;
        let (used, chain) = (&passive.used, &passive.used.ask.look_up.chain.0);
        let is_empty = |links| self.finds(used, links, page).map(|found| found.is_empty());
        let failing = (0..chain.len()).find(|&link| is_empty(link + 1) != Some(false))?;
        is_empty(failing + 1)?;
        let broken_link = chain[..=failing].iter().rposition(Link::selects)?;
        let around = self.finds(used, broken_link, page).filter(|found| broken_link > 0 && found.len() == 1);
        let miss = Miss {
            broken_link,
            written_at: passive.written_at.get(broken_link).cloned().flatten(),
            narrowed: broken_link < failing,
            within: around.map(|found| found[0].id()),
            ..Miss::default()
        };
        let decision = self.decide_on_its_page(used, miss, snapshot)?;
        let shows = decision.verdict.chosen.first().is_some_and(|&node| snapshot.node(node).is_visible());
        (decision.verdict.outcome() != Outcome::Refuse && shows).then_some(decision)
    }

    /// The decision to queue, if the locator is stale by all that this run has seen.
    fn staleness(&self, passive: &Passive) -> Option<Decision> {
        let tie = passive.used.recalled.as_ref()?.1.witness.as_ref()?;
        let own = witness_of(&passive.used.key);
        let is_evidence = |page: &&PageSeen| page.witness == tie.at || (page.witness == own && !tie.stays);
        let mut pages = self.pages.iter().filter(is_evidence);
        let may_find = |page: &PageSeen| {
            self.finds(&passive.used, usize::MAX, page).is_none_or(|found| !found.is_empty())
        };
        if passive.has_found || pages.clone().any(may_find) {
            return None;
        }
        pages.find_map(|page| self.stale_on(passive, page))
    }

    /// Logs and queues each stale locator that no other case of this test repairs.
    pub(in crate::scope) fn note_stale_checks(&mut self) {
        let stale: Vec<_> =
            (self.passives.values()).filter_map(|it| Some((it.used.clone(), self.staleness(it)?))).collect();
        for (mut used, decision) in stale {
            let broken = &self.redacted(&used).chain.0[..=decision.miss.broken_link];
            let cases = self.incidents.iter().filter_map(|it| it.case.as_ref()).map(|(case, _)| case);
            if cases.into_iter().any(|case| case.look_up.chain.0.get(..=case.broken_link) == Some(broken)) {
                continue;
            }
            let verdict = decision.verdict.clone();
            used.decision = Some(decision);
            let incident = self.incident(used, EventKind::StaleCheck, &verdict);
            self.incidents.push(incident);
        }
    }
}
