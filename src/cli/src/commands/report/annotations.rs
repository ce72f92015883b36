//! GitHub's workflow commands, which put a note on the line where a selector is written.

use std::collections::HashSet;

use self_heal_core::store::{Project, repository_of};

use super::overview::Report;
use super::status::Status;

/// GitHub shows ten of each level for a step, and fifty for a job.
const MOST: usize = 50;

/// GitHub wants paths from the top of the repository, and ours start at the project's root.
pub fn folder_in_repository(project: &Project) -> String {
    let top = repository_of(&project.root).unwrap_or(&project.root);
    let below = project.root.strip_prefix(top).into_iter().flatten();
    below.map(|part| format!("{}/", part.to_string_lossy())).collect()
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}

/// One for each source line that broke in its test's latest run, the most urgent first.
pub fn lines(report: &Report, folder: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let affected =
        report.locators.iter().flat_map(|it| it.affected_tests().map(move |found| (&it.name, found)));
    let lines = affected.filter_map(|(name, (breakage, case))| {
        let level = match breakage.status {
            _ if !case.is_latest => return None,
            Status::Closed | Status::Dismissed => return None,
            Status::Healed | Status::Repaired => "notice",
            Status::Flagged | Status::StaleCheck => "warning",
            Status::Proposed if !case.failed => "warning",
            _ => "error",
        };
        let (title, advice) = (breakage.status.label(), &breakage.advice);
        let (file, line) = match &case.written_at {
            Some(place) => (&place.file, place.line),
            None => (&case.test_ref.file, case.test_ref.line.unwrap_or(1)),
        };
        let new = breakage.new_selector().map(|it| format!(" → {it}")).unwrap_or_default();
        let text = message(&format!(
            "{name}{new}\n{}\n{}\nCase {}",
            advice.headline, advice.next_step, case.case_id
        ));
        let (path, title) = (property(&format!("{folder}{file}")), property(&format!("self-heal: {title}")));
        seen.insert((file, line, name))
            .then(|| format!("::{level} file={path},line={line},title={title}::{text}"))
    });
    lines.take(MOST).collect()
}
