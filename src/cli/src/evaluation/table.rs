//! An evaluation as text.

use self_heal_core::verdict::Band;

use super::condition::Condition;
use super::results::{Bin, Counts, Miss, Results};
use super::trial::Grade;
use crate::terminal::one_line;

const BAR: usize = 30;
const EVIDENCE_SHOWN: usize = 5;

fn share(count: usize, of: usize) -> String {
    format!("{count} ({:.1}%)", 100.0 * count as f64 / of.max(1) as f64)
}

fn row(title: &str, counts: Counts, of: usize) -> String {
    let Counts { cases, right, wrong, refused, proposed, wrongly_proposed, on_trial } = counts;
    let shares = [right, wrong, refused, proposed, on_trial, wrongly_proposed].map(|count| share(count, of));
    columns(title, &cases.to_string(), shares)
}

fn columns(title: &str, cases: &str, shares: [impl std::fmt::Display; 6]) -> String {
    format!("{title:<10}{cases:>6}{}", shares.map(|it| format!("{it:>15}")).concat())
}

fn miss(miss: &Miss) -> Vec<String> {
    let outcome = match miss.grade {
        Grade::Wrong => "WRONG",
        Grade::WronglyProposed => "wrongly proposed",
        Grade::Proposed => "proposed",
        Grade::Refused | Grade::Right => "refused",
    };
    let condition = if miss.broken { "broken" } else { miss.condition.name() };
    let heading = format!("{outcome} ({condition}, {}) {}: {}", miss.band, miss.case, miss.explanation);
    let best = miss.candidates.first().map(|it| (it, Some(it.node) == miss.right));
    let labelled = miss.labelled.iter().filter_map(|it| it.candidates.first());
    let labelled = labelled.filter(|_| best.is_none_or(|(_, is_right)| !is_right)).map(|it| (it, true));
    let candidates = best.into_iter().chain(labelled).map(|(it, is_right)| {
        let evidence =
            it.evidence.iter().take(EVIDENCE_SHOWN).map(|it| format!("{} {:+.1}", it.signal, it.weight));
        let which = if is_right { "right" } else { "other" };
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
    lines.push(String::new());
    lines.push(columns(
        "Condition",
        "Cases",
        ["Right", "Wrong", "Not healed", "Right proposal", "(on trial)", "Wrong proposal"],
    ));
    let conditions = Condition::ALL.iter().filter_map(|it| Some((it.name(), results.conditions.get(it)?)));
    for (title, figures) in conditions.chain([("broken", &results.broken)]).filter(|(_, it)| it.all.cases > 0)
    {
        lines.push(row(title, figures.all, figures.all.cases));
        let bands = [Band::High, Band::Mid, Band::Low, Band::Fail].into_iter();
        let bands = bands.filter_map(|band| Some((band, *figures.bands.get(&band)?)));
        lines.extend(bands.map(|(band, counts)| row(&format!("  {band}"), counts, figures.all.cases)));
    }
    lines.push(format!("\nA fingerprint takes {} bytes at the median.", results.median_fingerprint_bytes));
    lines
}
