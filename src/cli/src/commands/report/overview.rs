//! Gathers the log, the queue, the verdicts and the repairs into the one report that all outputs show.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display, Formatter};

use jiff::Timestamp;
use jiff::civil::Date;
use self_heal_core::locator::Link;
use self_heal_core::store::{CaseId, CaseState, EntryKey, EventKind, Mark, Project, StoreError};
use serde::Serialize;

use super::breakage::{self, Breakage, Locator, Progress, RunResult};
use super::budget::Check;
use super::history::{History, Replaced, Selection, Trail};
use super::questions::{OpenQuestion, open_questions};
use super::queued::Queued;
use super::status::Status;
use crate::repair::{self, Repair};
use crate::terminal::counted;

/// How many elements that need a test id a short output names.
pub const MOST_IN_NEED: usize = 5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub generated_at: Timestamp,
    /// The first and the last moment in the log.
    pub period: Option<(Timestamp, Timestamp)>,
    pub totals: Totals,
    pub checks: Vec<Check>,
    pub need_test_id: Vec<TestIdNeed>,
    /// What is missing or unreadable.
    pub notices: Vec<String>,
    #[serde(skip)]
    pub is_log_damaged: bool,
    pub days: BTreeMap<Date, BTreeMap<Status, usize>>,
    pub questions: Vec<OpenQuestion>,
    pub stale_checks: Vec<StaleCheck>,
    pub locators: Vec<Locator>,
    pub optional: Vec<OptionalLookUp>,
    pub replaced: Vec<Replaced>,
}

/// Locators by their most urgent breakage, and how much the log holds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    #[serde(flatten)]
    pub locators: BTreeMap<Status, usize>,
    pub runs: usize,
    pub test_runs: usize,
    pub hits: u64,
}

impl Totals {
    pub fn sentence(&self) -> String {
        let counts = self.locators.iter().filter(|(_, count)| **count > 0);
        let counts = Vec::from_iter(counts.map(|(status, count)| format!("{count} {}", status.label())));
        let counts = if counts.is_empty() { "none broke".into() } else { counts.join("; ") };
        format!("Locators in {} on record: {counts}.", counted(self.runs, "run"))
    }
}

/// An element whose locators keep breaking, and that has no test id.
#[derive(Serialize)]
pub struct TestIdNeed {
    pub element: String,
    pub page: String,
    pub place: String,
    pub breaks: usize,
}

impl Display for TestIdNeed {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {} ({}, {})", self.element, self.page, counted(self.breaks, "break"), self.place)
    }
}

/// An absence check whose locator can no longer find its element, so that it cannot fail.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct StaleCheck {
    pub place: String,
    pub locator: String,
    /// What would find the element today.
    pub selector: Option<String>,
}

/// A look-up that a passing test did without. It never heals.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct OptionalLookUp {
    pub locator: String,
    pub page: String,
    pub file: String,
    pub test: String,
}

impl OptionalLookUp {
    fn of(file: &str, key: EntryKey) -> Self {
        Self { locator: key.anchor.unwrap_or(key.locator), page: key.page, file: file.into(), test: key.test }
    }
}

impl Report {
    pub fn gather(project: &Project, selection: &Selection, now: Timestamp) -> Result<Self, StoreError> {
        let mut history = History::read(project, selection)?;
        let mut problems = std::mem::take(&mut history.problems);
        let is_log_damaged = !problems.is_empty();
        let mut queue = read_queue(project, selection, &mut history, &mut problems)?;
        let (marks, mut optional) = read_registry(project, selection, &mut problems)?;
        let repairs = repair::stored(project)?;
        problems.extend(repairs.problems);
        let repair_of = latest_by_case(&repairs.items);

        let days = history.days();
        let findings = std::mem::take(&mut history.trails).into_iter().map(|(id, trail)| {
            let marks = marks.get(&trail.latest.test_ref.file).map_or(&[][..], Vec::as_slice);
            Breakage::new(trail, queue.remove(&id), repair_of.get(&id).map(|it| Repair::clone(it)), marks)
        });
        let (missed, locators): (Vec<_>, Vec<_>) = breakage::by_locator(findings.collect())
            .into_iter()
            .partition(|it| it.lead().outcome == RunResult::Optional);
        optional.extend(missed.iter().flat_map(optional_in));
        optional.sort();
        optional.dedup();

        let mut notices: Vec<String> = problems.iter().map(ToString::to_string).collect();
        if history.period.is_none() {
            let folder = project.relative(&project.config.audit_log_path);
            let which = if selection.is_everything() { "" } else { " that fits the filters" };
            notices.push(format!("the history is missing: {folder} holds no test run{which}"));
        }
        Ok(Self {
            generated_at: now,
            period: history.period,
            totals: totals(&locators, &history),
            checks: Vec::new(),
            need_test_id: need_test_id(&locators, &project.config.test_id_attributes),
            notices,
            is_log_damaged,
            days,
            questions: open_questions(&locators, &repairs.items),
            stale_checks: stale_checks(&locators),
            locators,
            optional,
            replaced: history.replaced,
        })
    }
}

fn read_queue(
    project: &Project,
    selection: &Selection,
    history: &mut History,
    problems: &mut Vec<StoreError>,
) -> Result<HashMap<CaseId, Queued>, StoreError> {
    let mut queue = HashMap::new();
    for case in project.queue().each_case()? {
        let Ok(case) = case.map_err(|problem| problems.push(problem)) else { continue };
        let is_selected = selection.run.is_none()
            && Some(case.last_seen) >= selection.since
            && selection.has_package(&case.package, &case.test_ref.file);
        if is_selected {
            history.trails.entry(case.id.clone()).or_insert_with(|| Trail::unlogged(case.last_event()));
        }
        queue.insert(case.id.clone(), Queued::from(case));
    }
    Ok(queue)
}

type MarksByFile = HashMap<String, Vec<Mark>>;

fn read_registry(
    project: &Project,
    selection: &Selection,
    problems: &mut Vec<StoreError>,
) -> Result<(MarksByFile, Vec<OptionalLookUp>), StoreError> {
    let (mut marks, mut optional) = (MarksByFile::new(), Vec::new());
    for file in project.registry().each_file()? {
        let Ok(file) = file.map_err(|problem| problems.push(problem)) else { continue };
        marks.insert(file.file.clone(), file.marks);
        if selection.has_package(&project.package_of(&file.file), &file.file) {
            let entries = file.entries.into_iter().filter(|entry| entry.has_optional_site());
            optional.extend(entries.map(|entry| OptionalLookUp::of(&file.file, entry.key)));
        }
    }
    Ok((marks, optional))
}

fn optional_in(locator: &Locator) -> impl Iterator<Item = OptionalLookUp> {
    locator.affected_tests().filter(|(breakage, _)| breakage.progress == Progress::Open).map(|(_, case)| {
        OptionalLookUp {
            locator: locator.name.clone(),
            page: locator.page.clone(),
            file: case.test_ref.file.clone(),
            test: case.test_ref.title.clone(),
        }
    })
}

fn latest_by_case(repairs: &[Repair]) -> HashMap<&CaseId, &Repair> {
    let mut repairs: Vec<&Repair> = repairs.iter().filter(|it| it.state != CaseState::Open).collect();
    repairs.sort_by_key(|repair| repair.decided_at);
    repairs.into_iter().flat_map(|repair| repair.cases.iter().map(move |case| (&case.id, repair))).collect()
}

fn totals(locators: &[Locator], history: &History) -> Totals {
    let count = |status| locators.iter().filter(|it| it.lead().status == status).count();
    let locators = Status::ALL.map(|status| (status, count(status))).into();
    Totals { locators, runs: history.runs(), test_runs: history.test_runs, hits: history.hits }
}

/// Those that a run saw go stale, and those that a repair found in the source and left as they are.
fn stale_checks(locators: &[Locator]) -> Vec<StaleCheck> {
    let mut by_place = BTreeMap::new();
    for locator in locators {
        for breakage in locator.findings.iter().filter(|it| it.progress != Progress::Closed) {
            let (event, repair) = (&breakage.event, breakage.repair.as_ref());
            let is_stale =
                event.kind == EventKind::StaleCheck && repair.is_none_or(|it| it.written_at.is_none());
            let seen = breakage.cases.iter().filter(|_| is_stale).map(|case| {
                case.written_at.as_ref().map_or_else(|| case.test_ref.file.clone(), ToString::to_string)
            });
            let selector = repair.and_then(|it| it.new.clone()).or(breakage.new_selector().map(Into::into));
            for place in seen.chain(repair.iter().flat_map(|it| &it.stale_checks).map(ToString::to_string)) {
                let check = StaleCheck {
                    place: place.clone(),
                    locator: locator.name.clone(),
                    selector: selector.clone(),
                };
                by_place.entry((place, &locator.name)).or_insert(check);
            }
        }
    }
    by_place.into_values().collect()
}

/// Adds up over an element's locators, since each repair gives it a new one that may break in turn.
fn need_test_id(locators: &[Locator], attributes: &[String]) -> Vec<TestIdNeed> {
    let is_test_id = |it: &str| {
        it.contains("getByTestId(") || attributes.iter().any(|name| it.contains(&format!("[{name}=")))
    };
    let mut by_element = BTreeMap::<(&str, &str), TestIdNeed>::new();
    for locator in locators {
        for breakage in locator.findings.iter().filter(|breakage| breakage.outcome.is_heal()) {
            let stand_ins = breakage.queued.iter().flat_map(|it| &it.stand_ins).map(Link::to_string);
            let has_test_id =
                stand_ins.chain(breakage.event.resolved_selector.clone()).any(|it| is_test_id(&it));
            let Some(element) = breakage.event.candidate.as_ref().filter(|_| !has_test_id) else { continue };
            let new = || TestIdNeed {
                element: element.clone(),
                page: locator.page.clone(),
                place: breakage.place(),
                breaks: 0,
            };
            let breaks: usize = breakage.cases.iter().map(|case| case.runs).sum();
            by_element.entry((element, &locator.page)).or_insert_with(new).breaks += breaks;
        }
    }
    let mut needs: Vec<TestIdNeed> = by_element.into_values().collect();
    needs.sort_by_key(|need| Reverse(need.breaks));
    needs
}
