//! The result of a run, for people and for `--json`.

use std::collections::BTreeMap;

use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{CaseId, CaseState};
use serde::Serialize;

use crate::repair::record::Repair;
use crate::terminal::{counted, one_line, say, say_json};

/// What a run or a validation came to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'r> {
    pub repairs: &'r [Repair],
    /// How many cases ended in each state.
    states: BTreeMap<CaseState, usize>,
    pub diff: String,
    /// Whether the diff was applied.
    pub written: bool,
    /// What this run spent on models.
    pub cost_usd: f64,
}

/// Names a group of cases.
pub fn heading(id: &CaseId, place: Option<&SourcePlace>, cases: usize) -> String {
    let place = place.map_or_else(String::new, |place| format!("  {place}"));
    let others = if cases > 1 { format!("  ({cases} cases)") } else { String::new() };
    format!("{id}{place}{others}")
}

fn describe(repair: &Repair) -> String {
    let proposer = repair.model.as_deref().unwrap_or("the resolver");
    let mut lines = vec![format!("old: {}", repair.old)];
    match (&repair.new, repair.state) {
        (Some(new), CaseState::Repaired) => {
            lines.push(format!("new: {new} (from {proposer})"));
            lines.extend(repair.evidence.iter().map(|evidence| format!("  - {evidence}")));
        }
        (suggestion, _) => {
            lines.push(format!("why: {}", repair.detail));
            lines.extend(suggestion.iter().map(|new| format!("suggestion: {new} (from {proposer})")));
        }
    }
    let apart = repair.cases.iter().filter(|member| member.state != repair.state);
    lines.extend(
        apart.map(|member| format!("{}: {} in \"{}\"", member.state, member.id, member.test_ref.title)),
    );
    lines.extend(repair.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(
        repair.stale_checks.iter().map(|place| {
            format!("check: {place} keeps the old selector; on this page it can no longer fail")
        }),
    );
    // A line break in a selector or a model's words must not pass for a line of ours.
    let lines: String = lines.iter().map(|line| format!("\n  {}", one_line(line))).collect();
    format!("{}  {}{lines}\n", repair.state, heading(&repair.id, repair.place.as_ref(), repair.cases.len()))
}

impl<'r> Summary<'r> {
    pub fn of(repairs: &'r [Repair], diff: String) -> Self {
        let mut states = BTreeMap::new();
        repairs
            .iter()
            .flat_map(|repair| &repair.cases)
            .for_each(|member| *states.entry(member.state).or_default() += 1);
        Self { repairs, states, diff, written: false, cost_usd: 0.0 }
    }

    pub fn print(&self, json: bool) {
        if json {
            return say_json(self);
        }
        if self.repairs.is_empty() {
            return say("No case is waiting for a repair.");
        }
        self.repairs.iter().map(describe).for_each(say);
        if !self.diff.is_empty() {
            say(self.diff.replace("\r\n", "\n").replace('\u{feff}', ""));
        }
        let states: Vec<String> =
            self.states.iter().map(|(state, cases)| format!("{cases} {state}")).collect();
        let cost = if self.cost_usd > 0.0 { format!(" Spent ${:.4}.", self.cost_usd) } else { String::new() };
        let next = match (self.diff.is_empty(), self.written) {
            (true, _) => "",
            (false, true) => " The diff is applied.",
            (false, false) => " No file was changed; `npx self-heal run --write` applies the diff.",
        };
        say(format!("{}: {}.{cost}{next}", counted(self.states.values().sum(), "case"), states.join(", ")));
    }
}
