//! The text of pull requests. Whatever came from a page, a test or a model is inline code on one line.

use std::collections::BTreeSet;

use regex::regex;
use self_heal_core::digest::digest;

use super::github::PullRequest;
use crate::markdown::quoted;
use crate::repair::Repair;
use crate::terminal::counted;

/// GitHub takes 65,536 characters; the rest is room for the closing lines.
const MOST_BYTES: usize = 64_000;
const MOST_IDS: usize = 5_000;
const MOST_PER_LIST: usize = 8;

/// A short name for something that a pull request proposes.
pub fn id(parts: &[&str]) -> String {
    digest(parts, 10)
}

/// The ids in the body's hidden line. Through them any clone learns what a closed pull request held.
pub fn ids_in(pull: &PullRequest) -> impl Iterator<Item = &str> {
    let marker =
        regex!(r"(?m)^<!-- self-heal:([0-9a-f ]*)-->").captures(pull.body.as_deref().unwrap_or_default());
    marker.and_then(|marker| marker.get(1)).into_iter().flat_map(|ids| ids.as_str().split_whitespace())
}

/// The hidden line, the introduction, and as many sections as fit.
pub fn assemble(ids: &[String], introduction: &str, sections: &[String]) -> String {
    let mut body =
        format!("<!-- self-heal: {} -->\n{introduction}\n", ids[..ids.len().min(MOST_IDS)].join(" "));
    for (index, section) in sections.iter().enumerate() {
        if body.len() + section.len() > MOST_BYTES {
            return format!("{body}\nAnd {} more: see the diff.", sections.len() - index);
        }
        body += &format!("\n{section}\n");
    }
    body.trim_end().into()
}

pub fn introduction(repairs: &[&Repair]) -> String {
    let cost: f64 = repairs.iter().map(|repair| repair.cost_usd).sum();
    format!(
        "This repairs {}. The tests named below passed with the new locator in place and healing off. \
        Model cost: ${cost:.4}.\n\nClosing this pull request without merging rejects every repair in it. \
        To reject one, run `npx self-heal mark <case> --rejected`, then `npx self-heal pr`.",
        counted(repairs.len(), "locator")
    )
}

pub fn section(repair: &Repair) -> String {
    let list = |label: &str, items: Vec<String>| {
        let more = items.len().checked_sub(MOST_PER_LIST + 1).map(|count| format!("and {} more", count + 1));
        let shown = items.iter().take(MOST_PER_LIST).map(|item| quoted(item)).chain(more);
        let lines: String = shown.map(|item| format!("\n  - {item}")).collect();
        if lines.is_empty() { lines } else { format!("\n- {label}:{lines}") }
    };
    let tests = repair.cases.iter().map(|case| format!("{} › {}", case.test_ref.file, case.test_ref.title));
    let lists = [
        list("Evidence", repair.evidence.clone()),
        list("Tests", tests.collect::<BTreeSet<_>>().into_iter().collect()),
        list("Notes", repair.notes.clone()),
        list(
            "Absence checks that can no longer fail",
            repair.stale_checks.iter().map(|it| it.to_string()).collect(),
        ),
    ];
    format!(
        "### {}\n\n- Old: {}\n- New: {}\n- Proposed by: {}\n- Cost: ${:.4}\n- Case: {}{}",
        quoted(&repair.place.as_ref().map_or_else(|| repair.old.clone(), ToString::to_string)),
        quoted(&repair.old),
        quoted(repair.new.as_deref().unwrap_or_default()),
        repair.model.as_deref().map_or("the resolver".into(), quoted),
        repair.cost_usd,
        quoted(&repair.id.0),
        lists.concat(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_body_is_cut_and_still_names_every_repair() {
        let ids: Vec<String> = (0..1_000).map(|n| id(&[&n.to_string()])).collect();
        let body = assemble(&ids, "Repairs.", &vec!["é".repeat(500); 1_000]);
        assert!(body.len() < 65_536 && body.ends_with("more: see the diff."));
        assert!(ids.iter().all(|id| body.contains(id)));
    }
}
