//! GitHub's workflow commands, which put a note on the line where a selector is written.

use std::collections::HashSet;

use self_heal_core::store::{Project, Review, repository_of};

use super::finding::{Outcome, Progress};
use super::overview::Report;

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
    let sightings = report.locators.iter().flat_map(|it| it.sightings().map(move |found| (&it.name, found)));
    let lines = sightings.filter_map(|(name, (finding, case))| {
        let (level, title) = match finding.outcome {
            _ if !case.is_latest || finding.progress == Progress::Closed => return None,
            Outcome::Refused => ("error", "not healed"),
            Outcome::Flagged if case.review != Some(Review::Accepted) => ("warning", "healed, to review"),
            Outcome::Flagged | Outcome::Healed => ("notice", "healed"),
            Outcome::Dismissed | Outcome::Optional => return None,
        };
        let (file, line) = match &case.written_at {
            Some(place) => (&place.file, place.line),
            None => (&case.test_ref.file, case.test_ref.line.unwrap_or(1)),
        };
        let new = finding.event.resolved_selector.as_ref().map(|it| format!(" → {it}")).unwrap_or_default();
        let text = message(&format!("{name}{new}\n{}\nCase {}", finding.event.explanation, case.case_id));
        let (path, title) = (property(&format!("{folder}{file}")), property(&format!("self-heal: {title}")));
        seen.insert((file, line, name))
            .then(|| format!("::{level} file={path},line={line},title={title}::{text}"))
    });
    lines.take(MOST).collect()
}
