//! Carries a proven rename to the lines that have the same selector, in tests that have no recording.
//!
//! That includes absence checks whose element no green run saw. No fingerprint says what such a line used to find, so its edit is always a proposal.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;
use self_heal_core::digest::digest;
use self_heal_core::locator::Chain;
use self_heal_core::look_up::{LookUp, SourcePlace};
use self_heal_core::replay::{Sighting, Swap};
use self_heal_core::store::{
    Case, CaseId, CaseState, EntryKey, EventKind, RegistryFile, Rerun, Runner, StoreError, TestRef,
};
use self_heal_core::verdict::{Band, Reason, Ruling, Verdict};
use self_heal_core::wording::is_destructive;

use crate::failure::Failure;
use crate::repair::marks::Marks;
use crate::repair::plan::agree::spelled;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::{UNRECORDED_USE, group, is_unrecorded};
use crate::repair::record::Proof;
use crate::repair::replay::{Aim, Replayer, Runs, Seen, Target, TestResult, TestRun, distinct, key};
use crate::repair::write::recordings::mentions;
use crate::rewrite::Site;

/// A proven attempt, and the swap that tries its candidate at the other places.
struct Rename<'a, 's> {
    attempt: &'a Attempt<'s>,
    proof: &'a Proof,
    swap: Swap,
    /// Those places, each with one caller if it is in a helper.
    sites: Vec<Site<'s>>,
}

/// Whether the attempt's candidate may be tried where no judge sees it first.
fn may_spread(attempt: &Attempt, allow_destructive: bool) -> bool {
    let case = &attempt.group.cases[0];
    let is_risky = case.fingerprint.caption().is_some_and(is_destructive)
        || case.verdict.rulings.iter().any(|ruling| ruling.rule == "destructive");
    let runs_by_file = !matches!(case.rerun.runner, Runner::Script | Runner::Grok);
    let is_news = attempt.stage == Stage::Proven && !attempt.is_resumed && !is_unrecorded(case);
    is_news && runs_by_file && (allow_destructive || !is_risky)
}

impl Rename<'_, '_> {
    fn origin(&self) -> &Case {
        &self.attempt.group.cases[0]
    }

    /// The tests that may reach `site` and have not recorded the link, or that probe it, since a test can stop
    /// at a probe and queue nothing. The others queue a case when the link breaks. Each comes with whether it probes.
    fn targets(&self, replayer: &Replayer, site: &Site) -> Result<Vec<(Target, bool)>, StoreError> {
        let Replayer { project, sources, .. } = replayer;
        let files = site.entrances().into_iter().flat_map(|(file, title)| {
            let files = if title.is_some() { BTreeSet::from([file.into()]) } else { sources.importers(file) };
            files.into_iter().map(move |file| (file, title))
        });
        let mut targets = Vec::new();
        for (file, title) in files.filter(|(file, _)| sources.declares_tests(file)) {
            let is_of_the_test =
                |key: &&EntryKey| title.is_none_or(|title| key.test.rsplit(" › ").next() == Some(title));
            let recorded = project.registry().read(&file)?;
            let keys = Vec::from_iter(self.recordings(&recorded).filter(is_of_the_test));
            let probes = keys.iter().any(|key| key.passive);
            if !keys.is_empty() && !probes {
                continue;
            }
            let target = Target {
                with_its_file: title.is_none(),
                test: TestRef {
                    file,
                    title: title.unwrap_or_default().into(),
                    line: None,
                    ..self.origin().test_ref.clone()
                },
                rerun: Rerun { title_path: Vec::new(), ..self.origin().rerun.clone() },
            };
            targets.push((target, probes));
        }
        Ok(targets)
    }

    /// The look-ups that have recorded an element through the old link.
    fn recordings<'r>(&self, file: &'r RegistryFile) -> impl Iterator<Item = &'r EntryKey> {
        let entries = file.entries.iter().filter(|entry| !entry.found.is_empty());
        entries.filter(|entry| mentions(&entry.key, &self.proof.replaced)).map(|entry| &entry.key)
    }

    /// Whether the old link broke in every test that has recorded it. If not, an absence check may be about that element.
    fn is_everywhere(&self, registry: &[RegistryFile], same_link: &[&Attempt]) -> bool {
        let alike = same_link.iter();
        let proofs = Vec::from_iter(alike.clone().filter_map(|it| it.proof.as_ref()));
        let with_a_case =
            alike.flat_map(|it| &it.group.cases).map(|case| (&case.test_ref.file, &case.key.test));
        let followers = proofs.iter().flat_map(|it| &it.followers).map(|test| (&test.file, &test.title));
        let broken: HashSet<_> = with_a_case.chain(followers).collect();
        !proofs.iter().any(|proof| proof.old_stays_in_use)
            && registry
                .iter()
                .all(|file| self.recordings(file).all(|key| broken.contains(&(&file.file, &key.test))))
    }

    /// Which of its sites a look-up went through.
    fn site_of(&self, seen: &Seen) -> Option<usize> {
        let at_the_place = |site: &Site| seen.swap == self.swap.id && Some(site.place()) == seen.place;
        let mut sites = self.sites.iter().enumerate().filter(|(_, site)| at_the_place(site));
        sites.find(|(_, site)| site.may_be_called_from(&seen.callers)).map(|(index, _)| index)
    }

    fn verdict(&self) -> Verdict {
        let (old, new) = (&self.proof.replaced, Chain::from(self.proof.stand_in.link.clone()));
        let question = self.attempt.change().map_or_else(
            || format!("Tests without a recording also use {old}, which is now {new}. Do they mean the same element?"),
            |change| change.question,
        );
        let detail = "the test has no recording, and passes with another test's repair of the same selector";
        Verdict {
            band: Band::Low,
            rulings: vec![Ruling { rule: UNRECORDED_USE.into(), limit: Band::Low, detail: detail.into() }],
            reason: Some(Reason::NeedsReview),
            explanation: detail.into(),
            question: Some(question),
            ..self.origin().verdict.clone()
        }
    }

    fn case(&self, replayer: &Replayer, test: &TestRef, place: &SourcePlace) -> Case {
        let (origin, chain) = (self.origin(), &self.proof.replaced);
        let line = format!("{place}:{}", place.column);
        Case {
            id: CaseId(digest(&[&test.file, &test.title, &test.project, &line, &chain.to_string()], 12)),
            kind: EventKind::Proposed,
            state: CaseState::Open,
            first_seen: Timestamp::now(),
            last_seen: Timestamp::now(),
            test_ref: test.clone(),
            package: replayer.project.package_of(&test.file),
            rerun: Rerun {
                title_path: test.title.split(" › ").map(str::to_owned).collect(),
                ..origin.rerun.clone()
            },
            key: EntryKey { test: test.title.clone(), ..origin.key.clone() },
            look_up: LookUp { chain: chain.clone(), ..origin.look_up.clone() },
            broken_link: 0,
            written_at: Some(place.clone()),
            also_written_at: Vec::new(),
            next_written_at: None,
            used_at: None,
            absence_checks: Vec::new(),
            verdict: self.verdict(),
            stand_ins: vec![self.proof.stand_in.clone()],
            has_effect: false,
            ..origin.clone()
        }
    }

    /// A case for each site that a passing test went through with the candidate, unless a test needs it as it is.
    fn cases(&self, replayer: &Replayer, runs: &Runs, with_absence_checks: bool) -> Vec<Case> {
        let sites = |run: &TestRun, is_it: fn(&Sighting) -> bool| -> BTreeSet<usize> {
            run.seen
                .iter()
                .filter(|seen| is_it(&seen.sighting))
                .filter_map(|seen| self.site_of(seen))
                .collect()
        };
        let needed: BTreeSet<usize> = runs
            .values()
            .flat_map(|run| sites(run, |it| matches!(it, Sighting::Works { differing: Some(_), .. })))
            .collect();
        let counts = |run: &&TestRun| {
            with_absence_checks
                || !sites(run, |it| matches!(it, Sighting::Swapped { passive: false, .. })).is_empty()
        };
        let cases_of = |run: &TestRun| {
            let swapped = sites(run, |it| matches!(it, Sighting::Swapped { .. }));
            let places = BTreeSet::from_iter(swapped.difference(&needed).map(|&at| self.sites[at].place()));
            Vec::from_iter(places.iter().map(|place| self.case(replayer, &run.test, place)))
        };
        runs.values()
            .filter(|run| run.result == TestResult::Passed)
            .filter(counts)
            .flat_map(cases_of)
            .collect()
    }

    /// The runs of the attempt's tests, as if its own swap had made the look-ups at its places.
    fn as_runs_of(&self, attempt: &Attempt, runs: &Runs) -> Runs {
        let (places, tests) =
            (attempt.group.places(), attempt.group.cases.iter().map(|it| key(&it.test_ref)));
        let mut own: Runs = tests.map(|test| (test.clone(), runs[&test].clone())).collect();
        for seen in own.values_mut().flat_map(|run| &mut run.seen) {
            if self.site_of(seen).is_some_and(|at| places.contains(&self.sites[at].place())) {
                seen.swap = attempt.id().clone();
            }
        }
        own
    }
}

/// Whether the attempt is about `part`, which is one caller of the site `whole`, or edits it anyway.
fn covers(attempt: &Attempt, whole: &Site, part: &Site) -> bool {
    let place = whole.place();
    let swapped = attempt.proof.iter().flat_map(|proof| &proof.swapped).filter(|it| it.place == place);
    let changed = Vec::from_iter(swapped.map(|it| it.callers.as_slice()));
    match &attempt.proof {
        Some(proof) if !changed.is_empty() => !whole.spares(&proof.stand_in, &changed, part),
        _ => attempt.group.places().contains(&place),
    }
}

/// Runs the tests that have a renamed selector and no recording. Queues those that pass, and gives their attempts.
pub fn uses<'s>(
    replayer: &Replayer<'s>,
    attempts: &[Attempt<'s>],
    mut swaps: Vec<Swap>,
) -> Result<Vec<Attempt<'s>>, Failure> {
    let Replayer { project, sources, allow_destructive, .. } = *replayer;
    let mut by_link: BTreeMap<String, Vec<Rename>> = BTreeMap::new();
    for attempt in attempts.iter().filter(|attempt| may_spread(attempt, allow_destructive)) {
        let (Some(proof), Some(swap)) = (&attempt.proof, attempt.swap(allow_destructive)) else { continue };
        let swap =
            Swap { id: CaseId(format!("{}+", swap.id)), cases: Vec::new(), places: Vec::new(), ..swap };
        by_link.entry(swap.old.to_string()).or_default().push(Rename {
            attempt,
            proof,
            swap,
            sites: Vec::new(),
        });
    }
    let (mut renames, mut targets, mut registry) = (Vec::new(), Vec::new(), None);
    for mut alike in by_link.into_values() {
        // A selector that became two says nothing about its other uses.
        alike.dedup_by_key(|rename| spelled(&rename.proof.stand_in.link));
        let Ok([mut rename]) = <[Rename; 1]>::try_from(alike) else { continue };
        let same_link = attempts.iter().filter(|it| it.group.old() == rename.attempt.group.old());
        let (same_link, mut others) = (Vec::from_iter(same_link), Vec::new());
        for whole in sources.everywhere(&rename.swap.old) {
            let whole = whole.followed_by(rename.swap.following.first(), None);
            others.extend(
                whole
                    .by_caller()
                    .into_iter()
                    .filter(|site| !same_link.iter().any(|it| covers(it, &whole, site))),
            );
        }
        others.retain(|site| site.takes(&rename.proof.stand_in));
        if others.is_empty() {
            continue;
        } else if registry.is_none() {
            registry = Some(project.registry().read_all()?.items);
        }
        let with_absence_checks = rename.is_everywhere(registry.as_deref().unwrap_or_default(), &same_link);
        for site in others {
            let reaching = rename.targets(replayer, &site)?;
            if !reaching.is_empty() {
                let is_of_use = |probes| probes || with_absence_checks || !site.checks_absence();
                targets
                    .extend(reaching.into_iter().filter_map(|(it, probes)| is_of_use(probes).then_some(it)));
                rename.swap.places.push(site.place());
                rename.sites.push(site);
            }
        }
        renames.push((rename, with_absence_checks));
    }
    swaps.extend(renames.iter().map(|(rename, _)| rename.swap.clone()));
    let runs = replayer.replay(Aim::Spread, &swaps, &distinct(targets.into_iter()))?;

    let (mut found, mut marks) = (Vec::new(), Marks::of(project));
    for (rename, with_absence_checks) in &renames {
        for group in group(sources, rename.cases(replayer, &runs, *with_absence_checks)) {
            let mut attempt = Attempt::new(group, project, sources, &mut marks)?;
            if attempt.stage != Stage::Replay || attempt.candidates.is_empty() {
                continue;
            }
            attempt.group.cases.iter().try_for_each(|case| project.queue().put(case.clone()))?;
            attempt.assess(&rename.as_runs_of(&attempt, &runs), replayer);
            found.push(attempt);
        }
    }
    Ok(found)
}
