//! A test's absence checks and probes, which a repair must rewrite together with the locator that broke.

use super::{Ask, Scope};
use crate::locator::Link;
use crate::look_up::SourcePlace;
use crate::store::{AbsenceCheck, Case};

/// An absence check or a probe.
#[derive(Debug)]
pub(super) struct Absence {
    page: String,
    links: Vec<Link>,
    written_at: Vec<Option<SourcePlace>>,
    used_at: Option<SourcePlace>,
}

impl Scope {
    /// Notes an absence check or a probe, with the call that made each link. Gives the page's key.
    pub fn note_absence(&mut self, ask: Ask, written_at: Vec<Option<SourcePlace>>, url: &str) -> String {
        let page = self.key_of(&ask, url).page;
        let (links, used_at) = (self.redactor.chain(&ask.look_up.chain).0, self.relative(ask.used_at));
        if !self.absences.iter().any(|it| it.used_at == used_at && it.page == page && it.links == links) {
            let written_at = written_at.into_iter().map(|place| self.relative(place)).collect();
            self.absences.push(Absence { page: page.clone(), links, written_at, used_at });
        }
        page
    }

    pub(super) fn absence_checks_of(&self, case: &Case) -> Vec<AbsenceCheck> {
        let Some(broken) = case.look_up.chain.0.get(..=case.broken_link) else { return Vec::new() };
        (self.absences.iter().filter(|it| it.page == case.key.page && it.links.starts_with(broken)))
            .map(|absence| AbsenceCheck {
                written_at: absence.written_at.get(case.broken_link).cloned().flatten(),
                used_at: absence.used_at.clone(),
            })
            .collect()
    }
}
