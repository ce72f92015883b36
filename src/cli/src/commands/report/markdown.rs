//! The report in short, for a CI job's summary.

use super::finding::{Locator, Progress};
use super::overview::Report;
use crate::markdown::quoted;

/// With the cut on each cell, this keeps the summary far below GitHub's limit of 1 MiB.
const MOST_ROWS: usize = 50;

fn cell(text: &str) -> String {
    quoted(text).replace('|', "\\|")
}

fn row(locator: &Locator) -> String {
    let finding = locator.lead();
    let event = &finding.event;
    let repaired = if finding.progress == Progress::Repaired { ", repaired" } else { "" };
    format!(
        "| {:?}{repaired} | {} | {} | {} | {} |",
        finding.outcome,
        cell(&locator.name),
        cell(event.resolved_selector.as_ref().unwrap_or(&event.explanation)),
        cell(&finding.place()),
        cell(&event.case_id.0),
    )
}

pub fn render(report: &Report) -> String {
    let mut lines = vec!["## self-heal".into(), String::new(), report.totals.sentence(), String::new()];
    for check in &report.checks {
        let verdict = if check.passed { "Within budget" } else { "**Failed**" };
        lines.push(format!("- {verdict}: {}", check.summary.replace('<', "&lt;")));
        lines.extend(check.culprits.iter().take(MOST_ROWS).map(|it| format!("  - {}", quoted(it))));
    }
    lines.extend(report.notices.iter().take(MOST_ROWS).map(|it| format!("- **Note:** {}", quoted(it))));
    let current: Vec<&Locator> =
        report.locators.iter().filter(|it| it.lead().progress != Progress::Closed).collect();
    if !current.is_empty() {
        lines.push(
            "\n| Outcome | Locator | Healed to, or why not | Written at | Case |\n|---|---|---|---|---|"
                .into(),
        );
        lines.extend(current.iter().take(MOST_ROWS).map(|locator| row(locator)));
    }
    if current.len() > MOST_ROWS {
        lines.push(format!("\nThe HTML report has {} more.", current.len() - MOST_ROWS));
    }
    if !report.need_test_id.is_empty() {
        lines.push("\nThese most need a test id:\n".into());
        lines.extend(report.need_test_id.iter().map(|need| format!("- {}", quoted(&need.to_string()))));
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn no_text_leaves_its_cell() {
        assert_eq!(cell("a|b``c\n@team <b>"), "``` a\\|b``c @team <b> ```");
    }
}
