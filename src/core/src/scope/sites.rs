//! What each call site of one locator found in this test, and how that joins the stored entry.

use std::collections::{BTreeMap, BTreeSet};

use super::UseId;
use super::calls::Calls;
use crate::effect::Effect;
use crate::look_up::SourcePlace;
use crate::store::{Entry, Recorded, Step};

/// A loop over more elements than this keeps its first ones, and a person's registry stays small.
const MAX_FOUND: usize = 50;
const MAX_EFFECTS: usize = 10;

/// What one visit says about its locator.
#[derive(Debug, Clone)]
pub(super) enum Seen {
    Found(Box<Recorded>),
    Nothing,
    /// It healed, its action failed, or we could not look.
    Unknown,
    /// It healed from the recording of another call, which does not become its own.
    Borrowed,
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
    /// The checks after which the next step was on the same locator.
    waits: BTreeSet<Step>,
    /// The site, the digest in this run and the recording of each distinct hit.
    hits: Vec<(usize, String, Recorded)>,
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
            let found = if let Seen::Found(found) = &seen { Some((**found).clone()) } else { None };
            self.latest = Some((place.clone(), element, found));
        }
        match self.sites.iter_mut().find(|(known, _)| known == place) {
            Some((_, visits)) => visits.push(seen),
            None => self.sites.push((place.clone(), vec![seen])),
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &Option<SourcePlace>> {
        self.sites.iter().map(|(place, _)| place)
    }

    /// Notes which recording stands for a digest. Where data varies, its own digest is an older one.
    pub fn note_hit(&mut self, site: usize, digest: &str, found: &Recorded) {
        if self.hit_of(Some(site), digest, &found.ids).is_none() {
            self.hits.push((site, digest.into(), found.clone()));
        }
    }

    /// The recording of an earlier hit with this digest, at `site` if one is given.
    pub fn hit_of(&self, site: Option<usize>, digest: &str, ids: &Option<String>) -> Option<&Recorded> {
        let mut hits = self.hits.iter().filter(|(at, ..)| site.is_none_or(|site| site == *at));
        let is_same =
            |seen: &str, found: &Recorded| seen == digest && (found.ids == *ids || found.digest != seen);
        hits.find(|(_, seen, found)| is_same(seen, found)).map(|(.., found)| found)
    }

    pub fn has_hit_at(&self, site: usize) -> bool {
        self.hits.iter().any(|(at, ..)| *at == site)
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

    pub fn note_wait(&mut self, step: Step) {
        self.waits.insert(step);
    }

    /// Whether a step followed whenever this call site found the element.
    fn only_waits(&self, site: usize) -> bool {
        let visits = self.sites[site].1.iter().enumerate();
        let mut hits = visits.filter(|(_, seen)| !matches!(seen, Seen::Nothing)).peekable();
        hits.peek().is_some() && hits.all(|(visit, _)| self.waits.contains(&Step { site, visit }))
    }

    pub fn found(&self) -> impl Iterator<Item = &Recorded> {
        self.sites.iter().flat_map(|(_, visits)| visits).filter_map(|seen| match seen {
            Seen::Found(found) => Some(&**found),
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
    pub fn laid_over(&self, stored: &Entry, calls: &Calls) -> Entry {
        let places: Vec<_> = self.places().collect();
        let continued = calls.sites_in(stored, &places);
        // Stored sites keep their order, so that a test that takes another branch changes nothing.
        let old =
            (0..stored.sites.len()).map(|old| (Some(old), continued.iter().position(|it| *it == Some(old))));
        let new = (0..places.len()).filter(|&site| continued[site].is_none()).map(|site| (None, Some(site)));
        let has_left = |old: usize| places.iter().any(|place| calls.has_left(stored.call_at(old), place));
        let mut entry =
            Entry { key: stored.key.clone(), hook: stored.hook, until: stored.until, ..Entry::default() };
        for (old, site) in old.chain(new).filter(|(old, site)| site.is_some() || !old.is_some_and(has_left)) {
            let name = site.map(|site| calls.name(places[site])).filter(|name| !name.is_empty());
            let stored_name = || old.map_or("", |old| stored.call_at(old)).to_owned();
            let has_waited = old.is_some_and(|old| stored.waits.contains(&old));
            if site.map_or(has_waited, |site| self.only_waits(site)) {
                entry.waits.push(entry.sites.len());
            }
            entry.calls.push(name.unwrap_or_else(stored_name));
            self.add_site(&mut entry, site, stored, old);
        }
        while entry.effects.pop_if(|effects| effects.is_empty()).is_some() {}
        while entry.calls.pop_if(|name| name.is_empty()).is_some() {}
        entry
    }

    /// Adds to `entry` what this run saw at `site`, laid over the site `old` of `stored`.
    fn add_site(&self, entry: &mut Entry, site: Option<usize>, stored: &Entry, old: Option<usize>) {
        let visits = site.map_or(&[][..], |site| &self.sites[site].1);
        // A retry loop misses a varying number of times before it hits.
        let first_hit = visits.iter().position(|seen| !matches!(seen, Seen::Nothing));
        let early_misses = first_hit.filter(|_| !stored.key.list).unwrap_or(0);
        let visits = &visits[early_misses..];
        // A visit without a recording is stored as a miss, which would make a call that always hit optional.
        let is_unrecorded = visits.iter().any(|seen| matches!(seen, Seen::Borrowed))
            || visits.iter().all(|seen| matches!(seen, Seen::Unknown));
        let visits = if is_unrecorded { &[] } else { visits };
        let stored_step = |visit| Some(Step { site: old?, visit });

        let index_at = |visit: usize| {
            let kept = || Some(&stored.found[stored.index_at(stored_step(visit)?)?]);
            let found =
                if let Some(Seen::Found(found)) = visits.get(visit) { Some(&**found) } else { kept() };
            index_in(&mut entry.found, found?)
        };
        let count = visits.len().max(old.map_or(0, |old| stored.sites[old].len()));
        let indexes = (0..count).map(index_at).collect();
        entry.sites.push(without_repeats_at_the_end(indexes));

        let effect_at = |visit: usize| {
            let seen = site.and_then(|site| self.effects.get(&Step { site, visit: visit + early_misses }));
            let seen = seen.filter(|_| matches!(visits.get(visit), Some(Seen::Found(_))));
            seen.or_else(|| stored.effect_at(stored_step(visit)?)).cloned()
        };
        let count = visits.len().max(old.and_then(|old| stored.effects.get(old)).map_or(0, Vec::len));
        let effects = without_repeats_at_the_end((0..count.min(MAX_EFFECTS)).map(effect_at).collect());
        entry.effects.push(if effects == [None] { Vec::new() } else { effects });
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
    let is_same = |known: &Recorded| {
        (&known.digest, &known.ids, &known.subject) == (&found.digest, &found.ids, &found.subject)
    };
    if let Some(index) = all.iter().position(is_same) {
        all[index].same_as = all[index].same_as.take().or_else(|| found.same_as.clone());
        return Some(index);
    }
    (all.len() < MAX_FOUND).then(|| {
        all.push(found.clone());
        all.len() - 1
    })
}
