//! The few lines that end a test run.

use std::collections::BTreeMap;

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

fn line(event: &AuditEvent) -> String {
    let subject = event.anchor_name.as_ref().unwrap_or(&event.original_selector);
    let outcome = match (&event.resolved_selector, event.reason) {
        _ if let Some(Proposal { selector, question }) = &event.proposal => {
            format!(" → {}  {}", shown(selector), shown(question))
        }
        (_, Some(reason)) => format!(": {} ({reason})", shown(&event.explanation)),
        (Some(resolved), None) => format!(" → {}", shown(resolved)),
        (None, None) => String::new(),
    };
    let place = event.written_at.as_ref().map_or_else(|| event.test_ref.file.clone(), ToString::to_string);
    format!("{}  {}{outcome}", shown(&place), shown(subject))
}

/// What healed, what was refused and why, and the next command. Empty if nothing happened.
pub fn summary(events: &[AuditEvent]) -> String {
    let mut groups: BTreeMap<&str, BTreeMap<String, usize>> = BTreeMap::new();
    for (label, event) in events.iter().filter_map(|event| Some((label(event)?, event))) {
        *groups.entry(label).or_default().entry(line(event)).or_default() += 1;
    }
    if groups.is_empty() {
        return String::new();
    }
    let totals: Vec<String> =
        groups.iter().map(|(label, lines)| format!("{} {label}", lines.len())).collect();
    let mut text = format!("self-heal: {}\n", totals.join("; "));
    let room = (MAX_LINES / groups.len()).max(1);
    for (label, lines) in &groups {
        for (line, &times) in lines.iter().take(room) {
            let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
            text += &format!("  {label}  {line}{times}\n");
        }
        if lines.len() > room {
            text += &format!("  {label}  … and {} more\n", lines.len() - room);
        }
    }
    text + next_step(events)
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
