//! The failure budget and the gate on one run. Both count locators, so running more often costs nothing.

use jiff::{SignedDuration, Timestamp};
use self_heal_core::config::FailureBudget;
use self_heal_core::store::{CaseState, EventKind, Review};
use serde::Serialize;

use super::breakage::{AffectedTest, Breakage, Progress, RunResult};
use super::overview::Report;
use crate::terminal::counted;

const DAYS_IN_WEEK: u32 = 7;

#[derive(Serialize)]
pub struct Check {
    /// The key in `failureBudget`, or `gate`.
    pub name: &'static str,
    pub passed: bool,
    pub summary: String,
    /// The locators that made it fail.
    pub culprits: Vec<String>,
}

fn days_before(time: Timestamp, days: u32) -> Timestamp {
    time.checked_sub(SignedDuration::from_hours(24 * i64::from(days))).unwrap_or(Timestamp::MIN)
}

/// One line for each locator with a case that `counts`.
fn locators_where(report: &Report, counts: impl Fn(&Breakage, &AffectedTest) -> bool) -> Vec<String> {
    let lines = report.locators.iter().filter_map(|locator| {
        let (breakage, case) = locator.affected_tests().find(|(breakage, case)| counts(breakage, case))?;
        let place = case.written_at.as_ref().map_or_else(|| breakage.place(), ToString::to_string);
        Some(format!("{} ({place}, case {})", locator.name, case.case_id))
    });
    lines.collect()
}

fn at_most(name: &'static str, limit: u32, found: Vec<String>, summary: String) -> Check {
    let passed = found.len() <= limit as usize;
    Check { name, passed, summary, culprits: if passed { Vec::new() } else { found } }
}

pub fn check(report: &Report, budget: &FailureBudget) -> [Check; 3] {
    let week_start = days_before(report.generated_at, DAYS_IN_WEEK);
    let oldest_allowed = days_before(report.generated_at, budget.unrepaired_days);
    let caveat = match report.period {
        None => "; the history is missing, so only the queue was counted".into(),
        Some((first, _)) if first > week_start => {
            format!("; the history starts only on {}", first.strftime("%F"))
        }
        Some(_) => String::new(),
    };
    let weekly = |name, limit, noun, found: Vec<String>| {
        let summary = format!("{} in 7 days, of {limit} allowed{caveat}", counted(found.len(), noun));
        at_most(name, limit, found, summary)
    };
    let flagged = locators_where(report, |_, case| case.last_flagged >= Some(week_start));
    let proposed = locators_where(report, |breakage, _| {
        let repair = breakage.repair.as_ref();
        repair.is_some_and(|it| {
            it.model.is_some() && it.state == CaseState::Repaired && it.decided_at >= week_start
        })
    });
    // A case that has left the queue and has not been seen for a week went with its test.
    let overdue = locators_where(report, |breakage, case| {
        breakage.outcome.is_heal()
            && breakage.progress == Progress::Open
            && case.broken_since < oldest_allowed
            && (case.is_queued || case.last_seen >= week_start)
    });
    let age = counted(budget.unrepaired_days as usize, "day");
    let overdue_summary = format!("{} unrepaired for over {age}", counted(overdue.len(), "heal"));
    [
        weekly("flaggedPerWeek", budget.flagged_per_week, "flagged heal", flagged),
        weekly("modelProposedPerWeek", budget.model_proposed_per_week, "model-proposed repair", proposed),
        at_most("unrepairedDays", 0, overdue, overdue_summary),
    ]
}

/// Shards are runs of their own, so "one run" is the latest run of each test.
pub fn gate(report: &Report) -> Check {
    let unaccepted = locators_where(report, |breakage, case| {
        (breakage.outcome, breakage.event.kind) == (RunResult::Flagged, EventKind::Healed)
            && case.is_latest
            && case.review != Some(Review::Accepted)
    });
    let found = format!("{} that nobody has accepted", counted(unaccepted.len(), "flagged heal"));
    // A gate that saw nothing must not open.
    let (is_blind, summary) = match (report.period, report.is_log_damaged) {
        (None, _) => (true, "the history is missing, so there is no run to gate".into()),
        (_, true) => (true, format!("{found}, and part of the log cannot be read")),
        _ if unaccepted.is_empty() => (false, found),
        _ => (false, format!("{found}; review each, then: npx self-heal mark <case> --accepted")),
    };
    Check { name: "gate", passed: !is_blind && unaccepted.is_empty(), summary, culprits: unaccepted }
}
