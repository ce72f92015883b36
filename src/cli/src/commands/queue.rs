//! `self-heal queue`: lists the broken locators that wait for repair.

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitCode;

use jiff::Timestamp;
use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{Case, CaseId, CaseState, EventKind, TestRef};
use self_heal_core::verdict::{Band, Proposal, Reason, Score};
use serde::Serialize;

use crate::failure::Failure;
use crate::repair::{self, Repair, marks::Marks};
use crate::terminal::{counted, one_line, say, say_json, warn};
use crate::{here, since};

#[derive(clap::Args)]
pub struct Args {
    /// Only this npm package, by name or folder
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// Only this anchor
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// Only what broke since a date (2026-03-31) or within a span (7d)
    #[arg(long, value_name = "WHEN", value_parser = since::parse)]
    since: Option<Timestamp>,
    /// Only these bands: HIGH, MID, LOW, FAIL
    #[arg(long, value_delimiter = ',', value_parser = band)]
    band: Vec<Band>,
    /// Print the cases as a JSON array
    #[arg(long)]
    json: bool,
}

fn band(name: &str) -> Result<Band, &'static str> {
    serde_json::from_value(name.trim().to_uppercase().into())
        .map_err(|_| "allowed are HIGH, MID, LOW and FAIL")
}

/// Whether `wanted` is the name of a test's package, or a folder that holds the test.
pub fn is_in_package(wanted: &str, package: &str, test_file: &str) -> bool {
    package.eq_ignore_ascii_case(wanted) || Path::new(test_file).starts_with(wanted.trim_start_matches("./"))
}

impl Args {
    fn wants(&self, case: &Case) -> bool {
        self.package.as_ref().is_none_or(|wanted| is_in_package(wanted, &case.package, &case.test_ref.file))
            && (self.anchor.is_none() || self.anchor == case.key.anchor)
            && self.since.is_none_or(|since| case.last_seen >= since)
            && (self.band.is_empty() || self.band.contains(&case.verdict.band))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    case_id: CaseId,
    kind: EventKind,
    state: CaseState,
    band: Band,
    score: Score,
    reason: Option<Reason>,
    explanation: String,
    original_selector: String,
    resolved_selector: Option<String>,
    /// The edit that waits for a person, unless one has rejected it.
    proposal: Option<Proposal>,
    /// Whether a person has rejected the candidate.
    rejected: bool,
    /// The link that `run --write` or `review` put into the source.
    written: Option<String>,
    anchor_name: Option<String>,
    package: String,
    test_ref: TestRef,
    written_at: Option<SourcePlace>,
    first_seen: Timestamp,
    last_seen: Timestamp,
}

impl From<Case> for Row {
    fn from(case: Case) -> Self {
        let (resolved_selector, proposal) = (case.resolved_selector(), case.proposal());
        Self {
            case_id: case.id,
            kind: case.kind,
            state: case.state,
            band: case.verdict.band,
            score: case.verdict.score,
            reason: case.verdict.reason,
            explanation: case.verdict.explanation,
            original_selector: case.look_up.chain.to_string(),
            resolved_selector,
            proposal,
            rejected: false,
            written: None,
            anchor_name: case.key.anchor,
            package: case.package,
            test_ref: case.test_ref,
            written_at: case.written_at,
            first_seen: case.first_seen,
            last_seen: case.last_seen,
        }
    }
}

impl Row {
    fn print(&self) {
        let place = self.written_at.as_ref().map_or(self.test_ref.file.clone(), SourcePlace::to_string);
        let anchor = self.anchor_name.as_ref().map(|name| format!("anchor {name}  ")).unwrap_or_default();
        let outcome = match (&self.written, &self.proposal, &self.resolved_selector) {
            (Some(written), ..) => format!("rewritten as {written}"),
            (_, Some(Proposal { selector, question }), _) => format!("proposed: {selector}  {question}"),
            (.., Some(resolved)) if self.rejected => format!("rejected: {resolved}"),
            (.., Some(resolved)) => format!("→ {resolved}"),
            (.., None) => format!("refused: {}", self.explanation),
        };
        let since = self.first_seen.strftime("%F");
        say(format!("{}  {} {:.2}  {}  since {since}", self.case_id, self.band, self.score.0, self.state));
        say(one_line(&format!("  test  {place}  {}", self.test_ref.title)));
        say(one_line(&format!("  from  {anchor}{}", self.original_selector)));
        say(one_line(&format!("  {outcome}")) + "\n");
    }
}

/// The row of a case, with what `run` and people have made of it.
fn row(case: Case, repair: Option<&Repair>, marks: &mut Marks) -> Row {
    let repair = repair.filter(|_| case.state != CaseState::Open);
    let written = repair.filter(|it| it.written_at.is_some() && case.state == CaseState::Repaired);
    // A replay may have met a question that the test run did not.
    let met = repair.filter(|it| it.state == CaseState::Proposed && case.verdict.question.is_none());
    let met =
        met.and_then(|it| Some(Proposal { selector: it.new.clone()?, question: it.question()?.into() }));
    let rejected = case.stand_ins.first().is_some_and(|best| {
        marks.rejected(&case.test_ref.file, &case.key).is_ok_and(|links| links.contains(&best.link))
    });
    let row = Row::from(case);
    let proposal = met.or(row.proposal).filter(|_| !rejected && written.is_none());
    Row { written: written.and_then(|it| it.new.clone()), proposal, rejected, ..row }
}

fn next_step(rows: &[Row]) -> &'static str {
    let left = || rows.iter().filter(|row| row.written.is_none());
    let is_proposed = |row: &Row| row.state == CaseState::Proposed;
    match (left().any(is_proposed), left().any(|row| !is_proposed(row))) {
        (false, false) => "All are repaired in the source.",
        (false, true) => "Repair: npx self-heal run",
        (true, false) => "Decide: npx self-heal review",
        (true, true) => "Repair: npx self-heal run  Decide: npx self-heal review",
    }
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let project = here::project()?;
    let (mut repairs, mut marks) = (repair::stored(&project)?.items, Marks::of(&project));
    repairs.sort_by_key(|repair| repair.decided_at);
    let repair_of: HashMap<&CaseId, &Repair> = repairs
        .iter()
        .flat_map(|repair| repair.cases.iter().map(move |member| (&member.id, repair)))
        .collect();
    let (mut rows, mut total) = (Vec::new(), 0);
    for case in project.queue().each_case()? {
        total += usize::from(case.is_ok());
        match case {
            Ok(case) if args.wants(&case) => {
                let repair = repair_of.get(&case.id).copied();
                rows.push(row(case, repair, &mut marks));
            }
            Ok(_) => {}
            Err(problem) => warn(problem),
        }
    }
    rows.sort_by_cached_key(|row| (row.written_at.clone(), row.test_ref.clone()));
    if args.json {
        say_json(&rows);
    } else if total == 0 {
        say("The queue is empty.");
    } else if rows.is_empty() {
        say(format!("The queue has {}, and none fits these filters.", counted(total, "case")));
    } else {
        rows.iter().for_each(Row::print);
        say(format!("{} of {}. {}", rows.len(), counted(total, "case"), next_step(&rows)));
    }
    Ok(ExitCode::SUCCESS)
}
