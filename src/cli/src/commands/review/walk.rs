//! The review in a terminal: one change at a time, and one key for each answer.

use console::{Key, Style, Term};
use self_heal_core::store::Project;

use super::Answer;
use super::card::{Card, print, styled};
use crate::failure::Failure;
use crate::interrupt;
use crate::repair::Repair;
use crate::repair::app_change::AppChange;

/// Waits for the first letter of one of the `choices`.
fn choose(choices: &[&str]) -> Result<char, Failure> {
    let shown =
        choices.iter().map(|word| format!("[{}]{}", styled(&word[..1], Style::new().bold()), &word[1..]));
    print(Vec::from_iter(shown).join("  "));
    loop {
        let key = Term::stdout().read_key_raw();
        interrupt::check()?;
        match key.map_err(Failure::at("the terminal"))? {
            Key::CtrlC => return Err(Failure::Interrupted),
            Key::Escape | Key::Char('\u{4}') => return Ok('q'),
            Key::Char(key) if choices.iter().any(|word| word.starts_with(key.to_ascii_lowercase())) => {
                return Ok(key.to_ascii_lowercase());
            }
            _ => {}
        }
    }
}

/// Carries out an answer, and says whether that worked. If not, the person can still skip or quit.
fn give(answer: Answer, change: &mut AppChange, project: &Project) -> bool {
    let result = answer.give(change, project);
    match &result {
        Ok(line) => print(format!("{}\n", styled(line, Style::new().green()))),
        Err(failure) => {
            print(format!("{}\n", styled(&format!("{failure}. {}", failure.next_step()), Style::new().red())))
        }
    }
    result.is_ok()
}

/// Asks about each change, and carries out each answer at once. Says whether any verdict stands at the end.
pub fn walk(project: &Project, mut changes: Vec<AppChange>, known: &[Repair]) -> Result<bool, Failure> {
    let (mut index, mut answered) = (0, Vec::new());
    while index < changes.len() {
        let card = Card::of(project, &changes[index], known);
        card.show(index, changes.len());
        let choices = [
            Some("accept"),
            Some("reject"),
            Some("skip"),
            card.has_more_edits().then_some("diff"),
            answered.last().map(|_| "undo"),
            Some("quit"),
        ];
        let choices = Vec::from_iter(choices.into_iter().flatten());
        index = loop {
            match (choose(&choices)?, answered.last()) {
                (key @ ('a' | 'r'), _) => {
                    if give(
                        if key == 'a' { Answer::Accept } else { Answer::Reject },
                        &mut changes[index],
                        project,
                    ) {
                        answered.push(index);
                        break index + 1;
                    }
                }
                ('u', Some(&last)) => {
                    if give(Answer::Undo, &mut changes[last], project) {
                        answered.pop();
                        break last;
                    }
                }
                ('d', _) => card.show_edits(usize::MAX),
                ('s', _) => {
                    print("Skipped.\n");
                    break index + 1;
                }
                _ => break changes.len(),
            }
        };
    }
    Ok(!answered.is_empty())
}
