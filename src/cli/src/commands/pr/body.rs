//! The text of pull requests. Whatever came from a page, a test or a model is inline code on one line.

use std::collections::BTreeSet;

use regex::regex;
use self_heal_core::digest::digest;

use super::github::PullRequest;
use crate::markdown::quoted;
use crate::repair::Repair;
use crate::repair::app_change::AppChange;
use crate::repair::witness::Witness;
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
    if repairs.is_empty() {
        return "This changes no file. It lists proposals that wait for a person; close it once they are answered.".into();
    }
    let cost: f64 = repairs.iter().map(|repair| repair.cost_usd).sum();
    format!(
        "This repairs {}. The tests named below were run with the new locator in place and healing off. \
        Model cost: ${cost:.4}.\n\nClosing this pull request without merging rejects every repair in it. \
        To reject one, run `npx self-heal mark <case> --rejected`, then `npx self-heal pr`.",
        counted(repairs.len(), "locator")
    )
}

fn list(label: &str, items: Vec<String>) -> String {
    let more = items.len().checked_sub(MOST_PER_LIST + 1).map(|count| format!("and {} more", count + 1));
    let shown = items.iter().take(MOST_PER_LIST).map(|item| quoted(item)).chain(more);
    let lines: String = shown.map(|item| format!("\n  - {item}")).collect();
    if lines.is_empty() { lines } else { format!("\n- {label}:{lines}") }
}

/// A section for each question, under a heading that sets them apart from any repairs.
pub fn proposals(changes: &[AppChange], has_repairs: bool) -> impl Iterator<Item = String> {
    let heading = "## Proposals\n\nThese edits are not in this pull request, and merging it accepts none of them. \
        To answer, run the tests, `npx self-heal run` and `npx self-heal review` in your checkout.";
    let section = |change: &AppChange| {
        let briefing = change.briefing(String::new());
        let edit = |repair: &Repair| {
            let place = repair.place.as_ref().map(ToString::to_string).unwrap_or_default();
            format!("{place}: {} → {}", repair.old, repair.new.as_deref().unwrap_or_default())
        };
        let lists = [
            list("Also", briefing.other_questions),
            list("Edits", change.repairs.iter().map(edit).collect()),
            list("Proof", briefing.proof),
            list("Git", briefing.git.iter().flat_map(Witness::lines).collect()),
            list("Claude's opinion", Vec::from_iter(briefing.opinion)),
            list("Notes", briefing.notes),
        ];
        format!("### {}\n\n- Case: {}{}", quoted(&briefing.question), quoted(&briefing.id.0), lists.concat())
    };
    let is_any = !changes.is_empty();
    (is_any.then(|| heading.into()).into_iter())
        .chain(changes.iter().map(section))
        .chain((is_any && has_repairs).then(|| "## Repairs".into()))
}

pub fn section(repair: &Repair) -> String {
    let tests = repair.cases.iter().map(|case| format!("{} › {}", case.test_ref.file, case.test_ref.title));
    let lists = [
        list("Accepted by a person", Vec::from_iter(repair.question().map(str::to_owned))),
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
