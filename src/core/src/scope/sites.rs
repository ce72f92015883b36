//! What each call site of one locator found in this test, and how that joins the stored entry.

use std::collections::BTreeMap;

use super::UseId;
use crate::effect::Effect;
use crate::look_up::SourcePlace;
use crate::store::{Entry, Recorded, Step};

/// A loop over more elements than this keeps its first ones, and a person's registry stays small.
const MAX_FOUND: usize = 50;
const MAX_EFFECTS: usize = 10;

/// What one visit says about its locator.
#[derive(Debug, Clone)]
pub(super) enum Seen {
    Found(Recorded),
    Nothing,
    /// It healed, its action failed, or we could not look.
    Unknown,
}

/// The uses of one locator on one page.
#[derive(Debug, Default)]
pub(super) struct Log {
    sites: Vec<(Option<SourcePlace>, Vec<Seen>)>,
    /// The step that each use was.
    steps: Vec<(UseId, Step)>,
    /// The call site and DOM node of the latest visit that reached one, and its recording.
    latest: Option<(Option<SourcePlace>, String, Option<Recorded>)>,
    effects: BTreeMap<Step, Effect>,
}

impl Log {
    pub fn next_step(&self, place: &Option<SourcePlace>) -> Step {
        match self.sites.iter().position(|(known, _)| known == place) {
            Some(site) => Step { site, visit: self.sites[site].1.len() },
            None => Step { site: self.sites.len(), visit: 0 },
        }
    }

    pub fn add(&mut self, id: UseId, place: &Option<SourcePlace>, seen: Seen, element: Option<String>) {
        self.steps.push((id, self.next_step(place)));
        if let Some(element) = element {
            let found = if let Seen::Found(found) = &seen { Some(found.clone()) } else { None };
            self.latest = Some((place.clone(), element, found));
        }
        match self.sites.iter_mut().find(|(known, _)| known == place) {
            Some((_, visits)) => visits.push(seen),
            None => self.sites.push((place.clone(), vec![seen])),
        }
    }

    /// Corrects what an earlier visit saw.
    pub fn revise(&mut self, step: Step, seen: Seen) {
        if let Some(visit) = self.sites.get_mut(step.site).and_then(|(_, visits)| visits.get_mut(step.visit))
        {
            *visit = seen;
        }
    }

    /// Forgets what the uses after `latest` found. They still count as steps.
    pub fn disown_after(&mut self, latest: UseId) {
        for (_, step) in self.steps.iter().filter(|(id, _)| id.0 > latest.0) {
            let seen = &mut self.sites[step.site].1[step.visit];
            if matches!(seen, Seen::Found(_)) {
                *seen = Seen::Unknown;
            }
        }
    }

    /// Whether the latest visit was from this call site, and reached this very node.
    pub fn was_at(&self, place: &Option<SourcePlace>, element: &str) -> bool {
        self.latest.as_ref().is_some_and(|(site, known, _)| site == place && known == element)
    }

    /// The recording of that visit.
    pub fn latest_of(&self, place: &Option<SourcePlace>, element: &str) -> Option<&Recorded> {
        self.latest.as_ref().filter(|_| self.was_at(place, element))?.2.as_ref()
    }

    pub fn set_effect(&mut self, step: Step, effect: Effect) {
        self.effects.insert(step, effect);
    }

    pub fn found(&self) -> impl Iterator<Item = &Recorded> {
        self.sites.iter().flat_map(|(_, visits)| visits).filter_map(|seen| match seen {
            Seen::Found(found) => Some(found),
            _ => None,
        })
    }

    pub fn has_miss(&self) -> bool {
        self.sites.iter().flat_map(|(_, visits)| visits).any(|seen| matches!(seen, Seen::Nothing))
    }

    /// Whether the call at `place` missed every time.
    pub fn never_hit(&self, place: &Option<SourcePlace>) -> bool {
        let mut visits = self.sites.iter().filter(|(known, _)| known == place).flat_map(|(_, it)| it);
        visits.all(|seen| matches!(seen, Seen::Nothing))
    }

    /// `stored` with what a passing test found laid over it. A step that found nothing keeps its recording.
    pub fn laid_over(&self, stored: &Entry) -> Entry {
        let mut entry = Entry { key: stored.key.clone(), until: stored.until, ..Entry::default() };
        for site in 0..self.sites.len().max(stored.sites.len()) {
            let visits = self.sites.get(site).map_or(&[][..], |(_, visits)| visits);
            // A retry loop misses a varying number of times before it hits.
            let first_hit = visits.iter().position(|seen| !matches!(seen, Seen::Nothing));
            let early_misses = first_hit.filter(|_| !stored.key.list).unwrap_or(0);
            let visits = &visits[early_misses..];
            entry.effects.push(self.effects_of(site, early_misses, visits, stored));
            let stored_visits = stored.sites.get(site).map_or(0, Vec::len);
            let mut indexes: Vec<Option<usize>> = Vec::new();
            for visit in 0..visits.len().max(stored_visits) {
                let kept = stored.index_at(Step { site, visit }).map(|index| &stored.found[index]);
                let found = match visits.get(visit) {
                    Some(Seen::Found(found)) => Some(found),
                    Some(Seen::Nothing) if stored_visits == 0 => None,
                    _ => kept,
                };
                indexes.push(found.and_then(|found| index_in(&mut entry.found, found)));
            }
            entry.sites.push(without_repeats_at_the_end(indexes));
        }
        while entry.effects.last().is_some_and(Vec::is_empty) {
            entry.effects.pop();
        }
        entry
    }

    fn effects_of(
        &self,
        site: usize,
        early_misses: usize,
        visits: &[Seen],
        stored: &Entry,
    ) -> Vec<Option<Effect>> {
        let count = visits.len().max(stored.effects.get(site).map_or(0, Vec::len)).min(MAX_EFFECTS);
        let effect_at = |visit: usize| {
            let seen = self.effects.get(&Step { site, visit: visit + early_misses });
            let seen = seen.filter(|_| matches!(visits.get(visit), Some(Seen::Found(_))));
            seen.or(stored.effect_at(Step { site, visit })).cloned()
        };
        let effects = without_repeats_at_the_end((0..count).map(effect_at).collect());
        if effects == [None] { Vec::new() } else { effects }
    }
}

/// The last visit stands for all later ones.
fn without_repeats_at_the_end<T: PartialEq>(mut visits: Vec<T>) -> Vec<T> {
    while visits.len() > 1 && visits.last() == visits.get(visits.len() - 2) {
        visits.pop();
    }
    visits
}

fn index_in(all: &mut Vec<Recorded>, found: &Recorded) -> Option<usize> {
    let is_same = |known: &Recorded| known.digest == found.digest && known.ids == found.ids;
    if let Some(index) = all.iter().position(is_same) {
        all[index].same_as = all[index].same_as.take().or_else(|| found.same_as.clone());
        return Some(index);
    }
    (all.len() < MAX_FOUND).then(|| {
        all.push(found.clone());
        all.len() - 1
    })
}
