//! What each call site of one locator found in this test, and how that joins the stored entry.

use super::UseId;
use crate::look_up::SourcePlace;
use crate::store::{Entry, Recorded, Step};

/// A loop over more elements than this keeps its first ones, and a person's registry stays small.
const MAX_FOUND: usize = 50;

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
    /// The DOM node of the latest visit that found one, and its recording.
    latest: Option<(String, Recorded)>,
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
        if let (Seen::Found(found), Some(element)) = (&seen, element) {
            self.latest = Some((element, found.clone()));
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

    /// The recording of `element`, if the latest visit found that very node.
    pub fn latest_of(&self, element: &str) -> Option<&Recorded> {
        self.latest.as_ref().filter(|(known, _)| known == element).map(|(_, found)| found)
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
            let visits = &visits[first_hit.filter(|_| !stored.key.list).unwrap_or(0)..];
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
            while indexes.len() > 1 && indexes.last() == indexes.get(indexes.len() - 2) {
                indexes.pop();
            }
            entry.sites.push(indexes);
        }
        entry
    }
}

fn index_in(all: &mut Vec<Recorded>, found: &Recorded) -> Option<usize> {
    let is_same = |known: &Recorded| known.glance == found.glance && known.ids == found.ids;
    if let Some(index) = all.iter().position(is_same) {
        all[index].same_as = all[index].same_as.take().or_else(|| found.same_as.clone());
        return Some(index);
    }
    (all.len() < MAX_FOUND).then(|| {
        all.push(found.clone());
        all.len() - 1
    })
}
