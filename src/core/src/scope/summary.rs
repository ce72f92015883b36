//! The few lines that end a test run.

use std::collections::BTreeMap;

use crate::look_up::SourcePlace;
use crate::printable::{abridged, one_line, printable};
use crate::store::{AuditEvent, EventKind};
use crate::verdict::Proposal;

const MAX_LINES: usize = 12;
const MAX_CHARS: usize = 160;

fn shown(text: &str) -> String {
    one_line(&printable(&abridged(text, MAX_CHARS)))
}

fn label(event: &AuditEvent) -> Option<&'static str> {
    match event.kind {
        EventKind::Healed if event.proposal.is_some() => Some("healed on trial"),
        EventKind::Healed if event.flag_for_review => Some("healed, flagged"),
        EventKind::Healed => Some("healed"),
        EventKind::WouldHeal => Some("would heal"),
        EventKind::Proposed => Some("proposed"),
        EventKind::Refused => Some("refused"),
        EventKind::Misdirected => Some("matched another element"),
        EventKind::RawMiss => Some("missed in the page"),
        EventKind::StaleCheck => Some("stale check"),
        EventKind::Dismissed => Some("dismissed"),
        EventKind::Optional => None,
    }
}

/// What became of the locator. Events that say the same follow from one change, and share a line.
fn change(event: &AuditEvent) -> String {
    let subject = event.anchor_name.as_ref().unwrap_or(&event.original_selector);
    let outcome = match (&event.resolved_selector, event.reason) {
        _ if let Some(Proposal { selector, question }) = &event.proposal => {
            format!(" → {}  {}", shown(selector), shown(question))
        }
        (_, Some(reason)) => format!(": {} ({reason})", shown(&event.explanation)),
        (Some(resolved), None) => format!(" → {}", shown(resolved)),
        (None, None) => String::new(),
    };
    format!("{}{outcome}", shown(subject))
}

fn place(event: &AuditEvent) -> SourcePlace {
    let in_the_file = || SourcePlace { file: event.test_ref.file.clone(), line: 0, column: 0 };
    SourcePlace { column: 0, ..event.written_at.clone().unwrap_or_else(in_the_file) }
}

/// `places` has one place for each time that it happened, in order.
fn line(change: &str, places: &[SourcePlace]) -> String {
    let count = match (places.len(), distinct(places)) {
        (1, _) => String::new(),
        (times, 1) => format!(" ({times} times)"),
        (_, places) => format!(" (in {places} places)"),
    };
    let first = if places[0].line == 0 { places[0].file.clone() } else { places[0].to_string() };
    format!("{}  {change}{count}", shown(&first))
}

fn distinct(places: &[SourcePlace]) -> usize {
    places.chunk_by(|a, b| a == b).count()
}

/// What healed, what was refused and why, and the next command. Empty if nothing happened.
pub fn summary(events: &[AuditEvent]) -> String {
    let mut groups: BTreeMap<&str, BTreeMap<String, Vec<SourcePlace>>> = BTreeMap::new();
    for (label, event) in events.iter().filter_map(|event| Some((label(event)?, event))) {
        groups.entry(label).or_default().entry(change(event)).or_default().push(place(event));
    }
    if groups.is_empty() {
        return String::new();
    }
    let (room, mut totals, mut text) = ((MAX_LINES / groups.len()).max(1), Vec::new(), String::new());
    for (label, changes) in groups {
        let mut changes = Vec::from_iter(changes);
        changes.iter_mut().for_each(|(_, places)| places.sort());
        changes.sort_by(|a, b| a.1[0].cmp(&b.1[0]));
        totals.push(format!("{} {label}", changes.iter().map(|(_, places)| distinct(places)).sum::<usize>()));
        for (change, places) in changes.iter().take(room) {
            text += &format!("  {label}  {}\n", line(change, places));
        }
        if changes.len() > room {
            text += &format!("  {label}  … and {} more\n", changes.len() - room);
        }
    }
    format!("self-heal: {}\n{text}{}", totals.join("; "), next_step(events))
}

fn next_step(events: &[AuditEvent]) -> &'static str {
    let mut queued = events.iter().filter(|event| event.queued_offline).peekable();
    if queued.peek().is_none() {
        "Next: `npx self-heal report` shows the details.\n"
    } else if queued.clone().any(|event| event.proposal.is_some()) {
        "Next: `npx self-heal run` proves the edits, and `npx self-heal review` asks which changes were meant.\n"
    } else if queued.all(|event| event.kind == EventKind::Refused) {
        "Next: `npx self-heal report` shows the evidence. If the page is right, `npx self-heal run` looks again.\n"
    } else {
        "Next: `npx self-heal run` repairs the tests; `npx self-heal report` shows the evidence.\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::look_up::LookUp;
    use crate::store::{CaseId, EntryKey};
    use crate::verdict::{Reason, Verdict};

    #[test]
    fn one_change_is_one_line_however_many_places_it_broke() {
        let verdict = Verdict::refused(Reason::AllTiersMissed, "gone", "it is gone");
        let at = |selector: &str, line| AuditEvent {
            original_selector: selector.into(),
            written_at: Some(SourcePlace { file: "a.js".into(), line, column: 3 }),
            ..AuditEvent::of_verdict(
                CaseId("1".into()),
                EventKind::Refused,
                &EntryKey::default(),
                &LookUp::default(),
                &verdict,
            )
        };
        let events = [at("#a", 10), at("#a", 9), at("#b", 2), at("#b", 2)];
        assert_eq!(
            Vec::from_iter(summary(&events).lines().take(3)),
            [
                "self-heal: 3 refused",
                "  refused  a.js:2  #b: it is gone (all_tiers_missed) (2 times)",
                "  refused  a.js:9  #a: it is gone (all_tiers_missed) (in 2 places)",
            ]
        );
    }
}
