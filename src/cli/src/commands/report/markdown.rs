//! The report in short, for a CI job's summary.

use super::breakage::{Locator, Progress};
use super::overview::{MOST_IN_NEED, Report};
use super::status::Status;
use crate::markdown::quoted;

/// With the cut on each cell, this keeps the summary far below GitHub's limit of 1 MiB.
const MOST_ROWS: usize = 50;

fn cell(text: &str) -> String {
    quoted(text).replace('|', "\\|")
}

fn row(locator: &Locator) -> String {
    let breakage = locator.lead();
    let event = &breakage.event;
    let is_healed = matches!(breakage.status, Status::Healed | Status::Flagged | Status::Repaired);
    let advice = format!("{} {}", breakage.advice.headline, breakage.advice.next_step);
    format!(
        "| {} | {} | {} | {} | {} |",
        breakage.status.label(),
        cell(&locator.name),
        cell(breakage.new_selector().filter(|_| is_healed).unwrap_or(&advice)),
        cell(&breakage.place()),
        cell(&event.case_id.0),
    )
}

fn list(title: &str, items: impl ExactSizeIterator<Item = String>, shown: usize) -> Vec<String> {
    let heading = (items.len() > 0).then(|| format!("\n{title}:\n"));
    let rest =
        (items.len() > shown).then(|| format!("- and {} more in the HTML report", items.len() - shown));
    heading.into_iter().chain(items.take(shown).map(|it| format!("- {}", quoted(&it)))).chain(rest).collect()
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
            "\n| Status | Locator | Healed to, or why not | Written at | Case |\n|---|---|---|---|---|"
                .into(),
        );
        lines.extend(current.iter().take(MOST_ROWS).map(|locator| row(locator)));
    }
    if current.len() > MOST_ROWS {
        lines.push(format!("\nThe HTML report has {} more.", current.len() - MOST_ROWS));
    }
    let questions = report.questions.iter().map(|it| it.question.clone());
    lines.extend(list("Questions for `npx self-heal review`", questions, MOST_ROWS));
    let stale = report.stale_checks.iter().map(|it| format!("{} ({})", it.locator, it.place));
    lines.extend(list("These checks can no longer fail", stale, MOST_ROWS));
    lines.extend(list(
        "These most need a test id",
        report.need_test_id.iter().map(ToString::to_string),
        MOST_IN_NEED,
    ));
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
