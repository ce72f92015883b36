//! Carries a proven rename to the lines that have the same selector, in tests that have no recording.
//!
//! No fingerprint says what such a line used to find, so its edit is always a proposal.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;
use self_heal_core::digest::digest;
use self_heal_core::locator::Chain;
use self_heal_core::look_up::{LookUp, SourcePlace};
use self_heal_core::replay::{Sighting, Swap};
use self_heal_core::store::{
    Case, CaseId, CaseState, EntryKey, EventKind, Rerun, Runner, StoreError, TestRef,
};
use self_heal_core::verdict::{Band, Reason, Ruling, Verdict};
use self_heal_core::wording::is_destructive;

use crate::failure::Failure;
use crate::repair::marks::Marks;
use crate::repair::plan::agree::spelled;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::{UNRECORDED_USE, group, is_unrecorded};
use crate::repair::record::Proof;
use crate::repair::replay::{Aim, Replayer, Runs, Target, TestResult, TestRun, distinct};
use crate::repair::write::recordings::mentions;
use crate::rewrite::Site;

/// A proven attempt, and the swap that tries its candidate at the other places.
struct Rename<'a, 's> {
    attempt: &'a Attempt<'s>,
    proof: &'a Proof,
    swap: Swap,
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

    /// The tests that may reach `site` and have not recorded the link. The others queue a case when it breaks.
    fn targets(&self, replayer: &Replayer, site: &Site) -> Result<Vec<Target>, StoreError> {
        let Replayer { project, sources, .. } = replayer;
        let (own_file, title) = (site.place().file, site.test_title());
        let files = if title.is_some() { BTreeSet::from([own_file]) } else { sources.importers(&own_file) };
        let mut targets = Vec::new();
        for file in files.into_iter().filter(|file| sources.declares_tests(file)) {
            let is_of_the_test =
                |key: &EntryKey| title.is_none_or(|title| key.test.rsplit(" › ").next() == Some(title));
            let entries = project.registry().read(&file)?.entries;
            if entries
                .iter()
                .any(|entry| is_of_the_test(&entry.key) && mentions(&entry.key, &self.proof.replaced))
            {
                continue;
            }
            targets.push(Target {
                with_its_file: title.is_none() || sources.has_serial_group(&file),
                test: TestRef {
                    file,
                    title: title.unwrap_or_default().into(),
                    line: None,
                    ..self.origin().test_ref.clone()
                },
                rerun: Rerun { title_path: Vec::new(), ..self.origin().rerun.clone() },
            });
        }
        Ok(targets)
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
            used_at: None,
            absence_checks: Vec::new(),
            verdict: self.verdict(),
            stand_ins: vec![self.proof.stand_in.clone()],
            has_effect: false,
            ..origin.clone()
        }
    }

    /// A case for each place that a passing test went through with the candidate, unless a test needs it as it is.
    fn cases(&self, replayer: &Replayer, runs: &Runs) -> Vec<Case> {
        let places = |run: &TestRun, is_it: fn(&Sighting) -> bool| -> BTreeSet<SourcePlace> {
            let seen = run.seen.iter().filter(|seen| seen.swap == self.swap.id && is_it(&seen.sighting));
            seen.filter_map(|seen| seen.place.clone()).collect()
        };
        let needed: BTreeSet<SourcePlace> = runs
            .values()
            .flat_map(|run| places(run, |it| matches!(it, Sighting::Works { differing: Some(_), .. })))
            .collect();
        // An absence check passes with any selector, so it follows only a use that found something.
        let found_it = |run: &&TestRun| {
            !places(run, |it| matches!(it, Sighting::Swapped { passive: false, .. })).is_empty()
        };
        let cases_of = |run: &TestRun| {
            let swapped = places(run, |it| matches!(it, Sighting::Swapped { .. }));
            Vec::from_iter(swapped.difference(&needed).map(|place| self.case(replayer, &run.test, place)))
        };
        runs.values()
            .filter(|run| run.result == TestResult::Passed)
            .filter(found_it)
            .flat_map(cases_of)
            .collect()
    }
}

/// Runs the tests that have a renamed selector and no recording. Queues those that pass, and gives their attempts.
pub fn uses<'s>(
    replayer: &Replayer<'s>,
    attempts: &[Attempt<'s>],
    mut swaps: Vec<Swap>,
) -> Result<Vec<Attempt<'s>>, Failure> {
    let Replayer { project, sources, allow_destructive } = *replayer;
    let proofs = attempts.iter().filter_map(|attempt| attempt.proof.as_ref());
    let known: HashSet<SourcePlace> = (attempts.iter().flat_map(|attempt| attempt.group.places()))
        .chain(proofs.flat_map(|proof| &proof.swapped).map(|it| it.place.clone()))
        .collect();
    let mut by_link: BTreeMap<String, Vec<Rename>> = BTreeMap::new();
    for attempt in attempts.iter().filter(|attempt| may_spread(attempt, allow_destructive)) {
        let (Some(proof), Some(swap)) = (&attempt.proof, attempt.swap(allow_destructive)) else { continue };
        let swap =
            Swap { id: CaseId(format!("{}+", swap.id)), cases: Vec::new(), places: Vec::new(), ..swap };
        by_link.entry(swap.old.to_string()).or_default().push(Rename { attempt, proof, swap });
    }
    let (mut renames, mut targets) = (Vec::new(), Vec::new());
    for mut alike in by_link.into_values() {
        // A selector that became two says nothing about its other uses.
        alike.dedup_by_key(|rename| spelled(&rename.proof.stand_in.link));
        let Ok([mut rename]) = <[Rename; 1]>::try_from(alike) else { continue };
        for site in sources.everywhere(&rename.swap.old) {
            if !known.contains(&site.place()) && site.takes(&rename.proof.stand_in) {
                let reaching = rename.targets(replayer, &site)?;
                rename.swap.places.extend((!reaching.is_empty()).then(|| site.place()));
                targets.extend(reaching.into_iter().filter(|_| !site.checks_absence()));
            }
        }
        renames.push(rename);
    }
    if targets.is_empty() {
        return Ok(Vec::new());
    }
    swaps.extend(renames.iter().map(|rename| rename.swap.clone()));
    let runs = replayer.replay(Aim::Spread, &swaps, &distinct(targets.into_iter()))?;

    let (mut found, mut marks) = (Vec::new(), Marks::of(project));
    for rename in &renames {
        for group in group(sources, rename.cases(replayer, &runs)) {
            let mut attempt = Attempt::new(group, project, sources, &mut marks)?;
            if attempt.stage != Stage::Replay || attempt.candidates.is_empty() {
                continue;
            }
            attempt.group.cases.iter().try_for_each(|case| project.queue().put(case.clone()))?;
            attempt.assess(&as_its_own(&attempt, &rename.swap.id, &runs));
            found.push(attempt);
        }
    }
    Ok(found)
}

/// The runs of the attempt's tests, as if its own swap had made the look-ups at its places.
fn as_its_own(attempt: &Attempt, swap: &CaseId, runs: &Runs) -> Runs {
    let places = attempt.group.places();
    let is_its_test = |run: &TestRun| attempt.group.cases.iter().any(|case| case.test_ref == run.test);
    let mut own: Runs = runs
        .iter()
        .filter(|(_, run)| is_its_test(run))
        .map(|(key, run)| (key.clone(), run.clone()))
        .collect();
    for seen in own.values_mut().flat_map(|run| &mut run.seen) {
        if seen.swap == *swap && seen.place.as_ref().is_some_and(|place| places.contains(place)) {
            seen.swap = attempt.id().clone();
        }
    }
    own
}
