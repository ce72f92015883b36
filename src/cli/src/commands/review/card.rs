//! One change on the screen: its question, the facts that bear on it, and its edit.

use std::io::{self, Write};

use console::{Style, StyledObject};
use self_heal_core::store::Project;
use similar::{ChangeTag, TextDiff};

use crate::repair::Repair;
use crate::repair::app_change::{AppChange, Briefing};
use crate::repair::write::patched::{self, Direction};
use crate::rewrite::FileChange;
use crate::terminal::{counted, one_line, printable};

/// With more, the question would scroll off a small terminal.
const MOST_EDITS: usize = 3;

/// Text in a style of ours, and with none of its own.
pub fn styled(text: &str, style: Style) -> StyledObject<String> {
    style.apply_to(one_line(&printable(text)))
}

/// Prints a line whose parts are [`styled`].
pub fn print(line: impl std::fmt::Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Adjacent lines that an edit changes.
struct Hunk {
    place: String,
    lines: Vec<(ChangeTag, String)>,
}

fn hunks(change: &FileChange) -> Vec<Hunk> {
    let diff = TextDiff::from_lines(&change.before, &change.after);
    let hunk = |operations: &Vec<similar::DiffOp>| Hunk {
        place: format!("{}:{}", change.file, operations[0].old_range().start + 1),
        lines: (operations.iter().flat_map(|operation| diff.iter_changes(operation)))
            .map(|line| (line.tag(), line.value().trim_start_matches('\u{feff}').trim().to_owned()))
            .collect(),
    };
    diff.grouped_ops(0).iter().map(hunk).collect()
}

pub struct Card {
    pub briefing: Briefing,
    hunks: Vec<Hunk>,
}

impl Card {
    /// The edit is shown as it would be made now. `known` holds every stored repair.
    pub fn of(project: &Project, change: &AppChange, known: &[Repair]) -> Self {
        let changes = patched::changes(&project.root, &change.repairs, Direction::Make, known);
        let files = changes.as_deref().unwrap_or_default();
        let mut briefing = change.briefing(files.iter().map(FileChange::diff).collect());
        briefing
            .notes
            .extend(changes.as_ref().err().map(|failure| format!("{failure}. {}", failure.next_step())));
        Self { briefing, hunks: files.iter().flat_map(hunks).collect() }
    }

    pub fn show(&self, index: usize, count: usize) {
        let Briefing { id, question, cases, .. } = &self.briefing;
        let heading = format!("Proposal {} of {count}  {id}  {}", index + 1, counted(cases.len(), "case"));
        print(styled(&heading, Style::new().dim()));
        print(format!("{}\n", styled(question, Style::new().bold())));
        for (label, fact) in self.briefing.facts() {
            print(format!(
                "  {} {}",
                styled(&format!("{label:<7}"), Style::new().cyan()),
                styled(&fact, Style::new())
            ));
        }
        self.show_edits(MOST_EDITS);
    }

    pub fn has_more_edits(&self) -> bool {
        self.hunks.len() > MOST_EDITS
    }

    pub fn show_edits(&self, most: usize) {
        print("");
        for Hunk { place, lines } in self.hunks.iter().take(most) {
            print(format!("  {}", styled(place, Style::new().dim())));
            for (tag, line) in lines {
                let style = if *tag == ChangeTag::Delete { Style::new().red() } else { Style::new().green() };
                print(format!("  {}", styled(&format!("{tag} {line}"), style)));
            }
        }
        if self.hunks.len() > most {
            print(format!("  … and {}", counted(self.hunks.len() - most, "more place")));
        }
        print("");
    }
}
