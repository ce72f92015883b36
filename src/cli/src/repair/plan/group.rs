//! Groups cases by the place where their broken link is written.

use std::collections::BTreeMap;

use self_heal_core::locator::{Link, StandIn};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::policy::keeping_expectations;
use self_heal_core::store::{Case, CaseId};

use crate::rewrite::{Obstacle, Site, Sources};

/// Each candidate costs a query in the browser, and the later ones are rarely better.
const MOST_CANDIDATES: usize = 8;

/// Cases that one edit repairs.
pub struct Group<'s> {
    /// By id. Never empty.
    pub cases: Vec<Case>,
    /// The calls in which the link is written, or why they cannot be found.
    pub sites: Result<Vec<Site<'s>>, Obstacle>,
}

/// The test's own title, without those of its groups.
pub fn own_title(case: &Case) -> &str {
    case.rerun.title_path.last().unwrap_or(&case.test_ref.title)
}

/// Whether the look-up was made in set-up that several tests share.
pub fn is_of_a_hook(case: &Case) -> bool {
    case.key.test != case.test_ref.title
}

/// The rule in the verdict of a case that no test run queued: its test has the same selector, and no recording.
pub const UNRECORDED_USE: &str = "unrecorded-use";

/// Whether the case has only another test's fingerprint, by which no candidate can be judged.
pub fn is_unrecorded(case: &Case) -> bool {
    case.verdict.rulings.iter().any(|ruling| ruling.rule == UNRECORDED_USE)
}

/// Where the case's link is written, as exactly as the run could tell.
pub fn place_of(case: &Case) -> SourcePlace {
    let somewhere_in_the_test = || SourcePlace { file: case.test_ref.file.clone(), line: 0, column: 0 };
    case.written_at.clone().unwrap_or_else(somewhere_in_the_test)
}

fn broken_link(case: &Case) -> Option<&Link> {
    case.look_up.chain.0.get(case.broken_link)
}

/// The links after the broken one.
pub fn following(case: &Case) -> &[Link] {
    case.look_up.chain.0.get(case.broken_link + 1..).unwrap_or_default()
}

fn sites_of<'s>(sources: &'s Sources, case: &Case) -> Result<Vec<Site<'s>>, Obstacle> {
    let place = place_of(case);
    let link = broken_link(case).ok_or_else(|| Obstacle::NoSelector { place: place.to_string() })?;
    let (sites, next) = (sources.locate(&place, link, own_title(case))?, following(case).first());
    Ok(sites.into_iter().map(|site| site.followed_by(next, case.next_written_at.as_ref())).collect())
}

impl Group<'_> {
    pub fn id(&self) -> &CaseId {
        &self.cases[0].id
    }

    pub fn site(&self) -> Option<&Site<'_>> {
        self.sites.as_ref().ok()?.first()
    }

    /// The broken link as the source has it, with nothing masked.
    pub fn old(&self) -> Option<&Link> {
        self.site().map(|site| &site.link).or(broken_link(&self.cases[0]))
    }

    pub fn place(&self) -> Option<SourcePlace> {
        self.site().map(Site::place).or_else(|| self.cases[0].written_at.clone())
    }

    /// Every place at which the link is known to be written, then or now.
    pub fn places(&self) -> Vec<SourcePlace> {
        let then = self.cases.iter().flat_map(|case| {
            let absence_checks = case.absence_checks.iter().filter_map(|check| check.written_at.as_ref());
            case.written_at.iter().chain(&case.also_written_at).chain(absence_checks).cloned()
        });
        let mut places: Vec<_> = then.chain(self.sites.iter().flatten().map(Site::place)).collect();
        places.sort();
        places.dedup();
        places
    }

    /// What the resolver proposed for any of the cases, most stable first.
    pub fn stand_ins(&self) -> Vec<StandIn> {
        let mut distinct = Vec::new();
        for stand_in in self.cases.iter().flat_map(|case| &case.stand_ins) {
            if distinct.len() < MOST_CANDIDATES && !distinct.contains(stand_in) {
                distinct.push(stand_in.clone());
            }
        }
        distinct
    }

    /// The stand-ins that lose nothing that a test checks, in the order that suits the suite's style.
    pub fn candidates(&self, stand_ins: Vec<StandIn>) -> Vec<StandIn> {
        let keep = |stand_in, case: &Case| keeping_expectations(&case.look_up, case.broken_link, &stand_in);
        let kept: Vec<_> =
            stand_ins.into_iter().filter_map(|it| self.cases.iter().try_fold(it, keep)).collect();
        self.site().map(|site| site.in_style(&kept)).unwrap_or(kept)
    }

    /// Whether one new link could serve both groups.
    fn agrees_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.stand_ins(), other.stand_ins());
        (ours.is_empty() && theirs.is_empty()) || ours.iter().any(|stand_in| theirs.contains(stand_in))
    }
}

/// One group for each call; calls that read one constant and healed alike make one together.
pub fn group(sources: &Sources, cases: Vec<Case>) -> Vec<Group<'_>> {
    let mut by_call: BTreeMap<_, Group> = BTreeMap::new();
    for case in cases {
        let sites = sites_of(sources, &case);
        let place = sites.iter().flatten().next().map_or_else(|| place_of(&case), Site::place);
        let link = broken_link(&case).map_or_else(|| case.id.to_string(), Link::to_string);
        // Each caller of a helper can get an edit of its own, of the string or the filter that it passes.
        let has_callers = sites.iter().flatten().any(Site::has_several_callers);
        let best = case.stand_ins.first().filter(|best| has_callers || best.replaces > 1);
        by_call
            .entry((place, link, best.map(|best| best.link.to_string())))
            .or_insert(Group { cases: Vec::new(), sites })
            .cases
            .push(case);
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut by_origin: BTreeMap<_, usize> = BTreeMap::new();
    for group in by_call.into_values() {
        let origin = group.site().map(|site| (site.origin(), site.link.to_string()));
        let first = origin.map_or(groups.len(), |origin| *by_origin.entry(origin).or_insert(groups.len()));
        match groups
            .get_mut(first)
            .filter(|known| known.place() != group.place() && known.agrees_with(&group))
        {
            Some(Group { cases, sites: Ok(sites) }) => {
                cases.extend(group.cases);
                sites.extend(group.sites.into_iter().flatten());
            }
            _ => groups.push(group),
        }
    }
    groups.iter_mut().for_each(|group| group.cases.sort_by(|a, b| a.id.cmp(&b.id)));
    groups
}
