//! Heals a call that no green run has seen, from what other calls recorded for the same locator.
//!
//! Nothing is known of such a call itself: not the state that it waits for, not its effect, and not that it
//! is meant to find anything. So a borrowed recording heals less than an own one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::addresses::{Likeness, covers, is_on_the_way, joined};
use super::judging::Decision;
use super::{Miss, Scope, Use};
use crate::look_up::{Action, Reads, Route};
use crate::snapshot::Snapshot;
use crate::store::{Entry, EntryKey, Recorded, Registry, RegistryFile, Review, Step};
use crate::verdict::{Band, Outcome};

/// How many distinct recordings are tried for one miss.
const MAX_TRIED: usize = 8;

/// The recordings of all test files. Only their locators are read until one of them misses.
#[derive(Debug)]
pub(super) struct Lenders {
    registry: Registry,
    files: OnceLock<BTreeMap<String, Vec<PathBuf>>>,
    read: Mutex<BTreeMap<String, Arc<[RegistryFile]>>>,
}

impl Lenders {
    pub fn new(registry: Registry) -> Self {
        Self { registry, files: OnceLock::new(), read: Mutex::default() }
    }

    fn paths(&self, key: &EntryKey) -> &[PathBuf] {
        self.files.get_or_init(|| self.registry.paths_by_locator()).get(key.name()).map_or(&[], Vec::as_slice)
    }

    /// What each file holds on the locator of `key`. The tests of a file that cannot be read report that.
    fn files(&self, key: &EntryKey) -> Arc<[RegistryFile]> {
        let read_one = |path: &PathBuf| {
            let mut file = self.registry.read_at(path).ok()??;
            file.entries.retain(|entry| entry.key.name() == key.name());
            Some(file)
        };
        let mut read = self.read.lock().expect("no reader panics");
        let files = read.entry(key.name().into());
        Arc::clone(files.or_insert_with(|| self.paths(key).iter().filter_map(read_one).collect()))
    }
}

impl Use {
    /// Whether a miss makes the call fail. One that answers `null` or an empty list may be there for that.
    fn fails_on_a_miss(&self) -> bool {
        let look_up = &self.ask.look_up;
        let may_answer_none = look_up.action == Action::Read
            && !look_up.passes_through()
            && (look_up.list || !self.ask.acts_itself);
        !self.ask.passive && look_up.route != Route::Query && !may_answer_none
    }
}

impl Scope {
    /// Whether a use without a recording of its own may get one, should it miss.
    pub(super) fn may_borrow(&self, used: &Use) -> bool {
        let Ok(known) = &self.known else { return false };
        let own_path = self.project.registry().path_of(&self.test.file);
        used.fails_on_a_miss()
            && (known.entries.iter().any(|it| it.key.has_locator_of(&used.key))
                || self.lenders.paths(&used.key).iter().any(|path| *path != own_path))
            && !self.calls.may_be_caught(&used.ask.used_at)
    }

    /// The decision on a miss, by the use's own recording or a borrowed one.
    pub(super) fn decide_miss(&self, used: &mut Use, miss: Miss, page: Arc<Snapshot>) -> Option<Decision> {
        if !used.may_borrow {
            return self.decide_on_its_page(used, miss, &page);
        }
        used.recalled = None;
        let files = self.lenders.files(&used.key);
        let others = files.iter().filter(|it| it.file != self.test.file);
        let files: Vec<&RegistryFile> = self.known.iter().map(|it| &**it).chain(others).collect();
        let offers = self.offers(used, &files);
        let is_cut_short = offers.len() > MAX_TRIED;
        let try_one = |(key, recorded): (&EntryKey, &Recorded)| {
            // Each call site has a case of its own, whichever recording it borrows.
            let recalled = Some((usize::MAX - used.step.site, recorded.clone()));
            let tried = Use { recalled, recalled_from: key.clone(), ..used.clone() };
            let decision = self.decide_on_its_page(&tried, miss.clone(), &page)?;
            Some((tried, decision))
        };
        let tries: Vec<_> = offers.into_iter().take(MAX_TRIED).filter_map(try_one).collect();
        let rank = |it: &Decision| (it.verdict.outcome(), it.verdict.band);
        let (best, mut decision) = tries.iter().rev().max_by_key(|(_, it)| rank(it))?.clone();

        let marks = files.iter().flat_map(|file| &file.marks).filter(|it| it.review == Review::Rejected);
        let is_rejected = (marks.filter(|it| it.key.name() == used.key.name()))
            .any(|mark| decision.stand_ins.iter().any(|it| mark.selectors.contains(&it.link)));
        if is_rejected || decision.verdict.outcome() == Outcome::Refuse {
            return None;
        }
        let verdicts = Vec::from_iter(tries.iter().map(|(_, it)| &it.verdict));
        let look_up = &used.ask.look_up;
        let names_its_state = look_up.reads == Reads::Text && !look_up.expected.is_empty();
        let doubt = if verdicts.iter().any(|it| it.band.heals() && it.chosen != decision.verdict.chosen) {
            Some("other tests found several of these elements with this locator")
        } else if look_up.is_check() && !names_its_state {
            let is_one_state = !is_cut_short && verdicts.iter().all(|it| it.band.heals());
            (!is_one_state)
                .then_some("other tests saw it in several states, and none is known for this check")
        } else {
            let needs_an_effect = used.can_have_effect() && decision.verdict.band < Band::High;
            needs_an_effect.then_some("it has changed, and no green run has shown what this step does")
        };
        if let Some(doubt) = doubt {
            decision.ask_if_meant("borrowed", doubt);
        }
        (used.recalled, used.recalled_from) = (best.recalled, best.recalled_from);
        Some(decision)
    }

    /// `None` if the recording is of another page.
    pub(super) fn decide_on_its_page(
        &self,
        used: &Use,
        miss: Miss,
        page: &Arc<Snapshot>,
    ) -> Option<Decision> {
        let likeness = Some(used.page_likeness(page)).filter(|it| *it != Likeness::Other)?;
        let mut decision = self.decide(used, miss, Arc::clone(page))?;
        if likeness == Likeness::Alike {
            decision.ask_if_meant("other-address", "the page has another address, and shows other texts");
        }
        Some(decision)
    }

    /// The distinct recordings that the use could stand for. None if any test passed without the element.
    fn offers<'f>(&self, used: &Use, files: &[&'f RegistryFile]) -> Vec<(&'f EntryKey, &'f Recorded)> {
        let (key, today) = (&used.key, super::deprecation::today());
        let entries = files.iter().flat_map(|file| &file.entries).filter(|it| it.key.has_locator_of(key));
        let mut entries: Vec<&Entry> = entries.filter(|it| it.until.is_none_or(|day| day >= today)).collect();
        if entries.iter().any(|it| covers(&it.key.page, &key.page)) {
            entries.retain(|it| covers(&it.key.page, &key.page));
        }
        entries
            .retain(|it| joined(&it.key.page, &key.page).is_some() || is_on_the_way(&it.key.page, &key.page));
        if entries.iter().any(|it| it.has_optional_site()) {
            return Vec::new();
        }
        // The same call in another test, as in a page object, says more than all that its locator ever found.
        let name = self.calls.name(&used.ask.used_at);
        let of_the_same_call = |entry: &&'f Entry| {
            let site = self.site_in(entry, used).filter(|&site| entry.call_at(site) == name)?;
            Some((&entry.key, &entry.found[entry.index_at(Step { site, ..used.step })?]))
        };
        let mut offers: Vec<_> = entries.iter().filter_map(of_the_same_call).collect();
        if offers.is_empty() {
            offers.extend(entries.iter().flat_map(|it| it.found.iter().map(|found| (&it.key, found))));
        }
        let mut distinct: Vec<(&EntryKey, &Recorded)> = Vec::new();
        for (key, recorded) in offers {
            if distinct.len() <= MAX_TRIED && !distinct.iter().any(|(_, it)| it.says_the_same(recorded)) {
                distinct.push((key, recorded));
            }
        }
        distinct
    }
}
