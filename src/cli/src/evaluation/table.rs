//! An evaluation as text.

use self_heal_core::verdict::Band;

use super::condition::Condition;
use super::results::{Bin, Counts, Miss, Results};
use super::trial::Outcome;
use crate::terminal::one_line;

const BAR: usize = 30;
const EVIDENCE_SHOWN: usize = 5;

fn share(count: usize, of: usize) -> String {
    format!("{count} ({:.1}%)", 100.0 * count as f64 / of.max(1) as f64)
}

fn row(title: &str, counts: Counts, of: usize) -> String {
    let [right, wrong, refused] = [counts.right, counts.wrong, counts.refused].map(|count| share(count, of));
    format!("{title:<10}{:>6}{right:>15}{wrong:>15}{refused:>15}", counts.cases)
}

fn miss(miss: &Miss) -> Vec<String> {
    let outcome = if miss.outcome == Outcome::Wrong { "WRONG" } else { "refused" };
    let heading =
        format!("{outcome} ({}, {}) {}: {}", miss.condition.name(), miss.band, miss.case, miss.explanation);
    let shown =
        miss.candidates.iter().enumerate().filter(|(rank, it)| *rank == 0 || Some(it.node) == miss.right);
    let candidates = shown.map(|(_, it)| {
        let evidence =
            it.evidence.iter().take(EVIDENCE_SHOWN).map(|it| format!("{} {:+.1}", it.signal, it.weight));
        let which = if Some(it.node) == miss.right { "right" } else { "other" };
        format!("{which} {:.2} {}: {}", it.score.0, it.description, evidence.collect::<Vec<_>>().join(", "))
    });
    [one_line(&heading)]
        .into_iter()
        .chain(candidates.map(|line| format!("    {}", one_line(&line))))
        .collect()
}

fn bar((index, bin): (usize, &Bin)) -> String {
    let length = (BAR * bin.right).checked_div(bin.cases).unwrap_or_default();
    let range = format!("{:.1}-{:.1}", index as f64 / 10.0, (index + 1) as f64 / 10.0);
    format!("{range}  {:·<BAR$}  {} of {}", "█".repeat(length), share(bin.right, bin.cases), bin.cases)
}

/// The misses, the calibration plot, and last the figures.
pub fn lines(results: &Results) -> Vec<String> {
    let mut lines: Vec<_> = results.misses.iter().flat_map(miss).collect();
    lines.extend((!lines.is_empty()).then(String::new));
    lines.push("Score    How often the best candidate was right, before the policy's rules".into());
    lines.extend(results.calibration.iter().enumerate().map(bar));
    lines.push(format!("\n{:<10}{:>6}{:>15}{:>15}{:>15}", "Condition", "Cases", "Right", "Wrong", "Refused"));
    for (condition, figures) in Condition::ALL.iter().filter_map(|it| Some((it, results.conditions.get(it)?)))
    {
        lines.push(row(condition.name(), figures.all, figures.all.cases));
        let bands = [Band::High, Band::Mid, Band::Low, Band::Fail].into_iter();
        let bands = bands.filter_map(|band| Some((band, *figures.bands.get(&band)?)));
        lines.extend(bands.map(|(band, counts)| row(&format!("  {band}"), counts, figures.all.cases)));
    }
    lines.push(format!("\nA fingerprint takes {} bytes at the median.", results.median_fingerprint_bytes));
    lines
}
