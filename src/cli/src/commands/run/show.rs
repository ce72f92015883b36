//! The result of a run, for people and for `--json`.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{CaseId, CaseState, Project};
use serde::Serialize;

use crate::failure::Failure;
use crate::repair::app_change::{self, Briefing};
use crate::repair::record::Repair;
use crate::repair::write::deliver::source_changes;
use crate::rewrite::FileChange;
use crate::terminal::{counted, one_line, say, say_json};

/// What a run or a validation came to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub repairs: Vec<Repair>,
    /// How many cases ended in each state.
    pub states: BTreeMap<CaseState, usize>,
    pub diff: String,
    /// One for each change to the app that a person must accept.
    pub proposals: Vec<Briefing>,
    /// The edits of all proposals. It applies after `diff`.
    pub proposed_diff: String,
    /// Whether the diff was applied.
    pub written: bool,
    /// What this run spent on models.
    pub cost_usd: f64,
    /// The files as `diff` leaves them.
    #[serde(skip)]
    pub changes: Vec<FileChange>,
    /// Whether other commands can go on from it.
    #[serde(skip)]
    pub is_stored: bool,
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
            lines.extend(repair.question().map(|question| format!("question: {question}")));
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

fn describe_proposal(proposal: &Briefing) -> String {
    let edit = [("old", proposal.old.clone()), ("new", proposal.selector.clone())];
    let line = |(label, text): (&str, String)| {
        format!(
            "\n  {}{}",
            if label.is_empty() { "  ".into() } else { format!("{label}: ") },
            one_line(&text)
        )
    };
    let lines: String = edit.into_iter().chain(proposal.facts()).map(line).collect();
    let heading = heading(&proposal.id, proposal.places.first(), proposal.cases.len());
    format!("{}  {heading}\n  question: {}{lines}\n", CaseState::Proposed, one_line(&proposal.question))
}

fn diff_of(changes: &[FileChange]) -> String {
    changes.iter().filter(|change| change.before != change.after).map(FileChange::diff).collect()
}

impl Summary {
    /// Call it before any of the repairs is written.
    pub fn of(project: &Project, repairs: Vec<Repair>) -> Result<Self, Failure> {
        let mut states = BTreeMap::new();
        repairs
            .iter()
            .flat_map(|repair| &repair.cases)
            .for_each(|member| *states.entry(member.state).or_default() += 1);
        let read = |file: &str| fs::read_to_string(project.root.join(file));
        let in_state = |state| repairs.iter().filter(move |repair| repair.state == state);
        let repaired: Vec<&Repair> = in_state(CaseState::Repaired).collect();
        let changes = source_changes(&repaired, read)?;
        let after_diff: HashMap<_, _> = changes.iter().map(|change| (&change.file, &change.after)).collect();
        let further_diff = |proposed: Vec<&Repair>| {
            let shares_a_file = |repair: &&Repair| {
                proposed.iter().any(|it| it.digests.keys().any(|file| repair.digests.contains_key(file)))
            };
            let both: Vec<&Repair> =
                repaired.iter().copied().filter(shares_a_file).chain(proposed.clone()).collect();
            let mut further = source_changes(&both, read)?;
            further.retain(|change| proposed.iter().any(|it| it.digests.contains_key(&change.file)));
            for change in &mut further {
                after_diff.get(&change.file).iter().for_each(|text| change.before.clone_from(text));
            }
            Ok::<_, Failure>(diff_of(&further))
        };
        let mut proposals = Vec::new();
        for change in app_change::group(in_state(CaseState::Proposed)) {
            proposals.push(change.briefing(further_diff(change.repairs.iter().collect())?));
        }
        Ok(Self {
            states,
            diff: diff_of(&changes),
            proposals,
            proposed_diff: further_diff(in_state(CaseState::Proposed).collect())?,
            written: false,
            cost_usd: 0.0,
            changes,
            is_stored: true,
            repairs,
        })
    }

    pub fn print(&self, json: bool) {
        if json {
            return say_json(self);
        }
        if self.repairs.is_empty() {
            return say("No case is waiting for a repair.");
        }
        self.repairs.iter().filter(|repair| repair.state != CaseState::Proposed).map(describe).for_each(say);
        if !self.diff.is_empty() {
            say(self.diff.replace("\r\n", "\n").replace('\u{feff}', ""));
        }
        self.proposals.iter().map(describe_proposal).for_each(say);
        let states: Vec<String> =
            self.states.iter().map(|(state, cases)| format!("{cases} {state}")).collect();
        let cost = if self.cost_usd > 0.0 { format!(" Spent ${:.4}.", self.cost_usd) } else { String::new() };
        let next = match (self.diff.is_empty(), self.written) {
            (true, _) => "",
            (false, true) => " The diff is applied.",
            (false, false) => " No file was changed; `npx self-heal run --write` applies the diff.",
        };
        say(format!("{}: {}.{cost}{next}", counted(self.states.values().sum(), "case"), states.join(", ")));
        if !self.proposals.is_empty() {
            let first = if self.is_stored { "" } else { "`npx self-heal run`, then " };
            say(format!(
                "{} for you: {first}`npx self-heal review`.",
                counted(self.proposals.len(), "question")
            ));
        }
    }
}
