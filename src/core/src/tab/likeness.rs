//! How much one tab looks like the recorded one. Each difference takes a share off the score.

use std::collections::BTreeSet;

use super::TabIdentity;
use super::identity::SECRET;
use crate::verdict::{Evidence, Score, Tier};

/// What one signal says.
struct Finding {
    /// The share of the score that is left: 1 when the tabs agree.
    keeps: f64,
    detail: String,
}

type Signal = fn(&TabIdentity, &TabIdentity) -> Option<Finding>;

const SIGNALS: [(&str, Tier, Signal); 7] = [
    ("path", Tier::Semantic, path),
    ("query", Tier::Semantic, query),
    ("site", Tier::Semantic, |was, now| compare(&was.site, &now.site, 0.6)),
    ("window name", Tier::Semantic, |was, now| compare(&was.window_name, &now.window_name, 0.85)),
    ("opener", Tier::Structural, opener),
    ("fragment", Tier::Structural, |was, now| compare(&was.fragment, &now.fragment, 0.88)),
    ("title", Tier::Text, title),
];

/// The score of `now` as the tab that `was` recorded, and the evidence, strongest first.
pub fn likeness(was: &TabIdentity, now: &TabIdentity) -> (Score, Vec<Evidence>) {
    let mut score = 1.0;
    let mut evidence = Vec::new();
    for (signal, tier, find) in SIGNALS {
        let Some(Finding { keeps, detail }) = find(was, now) else { continue };
        score *= keeps;
        let weight = if keeps < 1.0 { rounded(keeps - 1.0) } else { 1.0 };
        evidence.push(Evidence { tier, signal: signal.into(), detail, weight });
    }
    evidence.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
    (Score(rounded(score)), evidence)
}

/// The first parameter that both tabs have, with different values. A masked value may be any.
pub fn conflicting_parameter<'a>(was: &'a TabIdentity, now: &TabIdentity) -> Option<&'a str> {
    let conflicts = |(name, old): &(&String, &String)| {
        now.query.get(*name).is_some_and(|new| new != *old && new != SECRET && *old != SECRET)
    };
    was.query.iter().find(conflicts).map(|(name, _)| name.as_str())
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn compare(was: &str, now: &str, keeps_if_changed: f64) -> Option<Finding> {
    match (was, now) {
        ("", "") => None,
        _ if was == now => Some(Finding { keeps: 1.0, detail: format!("\"{was}\" is unchanged") }),
        _ => Some(Finding { keeps: keeps_if_changed, detail: format!("\"{was}\" is now \"{now}\"") }),
    }
}

/// Another path keeps at most half, by the share of segments in common.
fn path(was: &TabIdentity, now: &TabIdentity) -> Option<Finding> {
    let [old, new] =
        [was, now].map(|tab| tab.path.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
    let edits = strsim::generic_levenshtein(&old, &new);
    let longest = old.len().max(new.len()).max(1);
    compare(&was.path, &now.path, 0.5 * (1.0 - edits as f64 / longest as f64))
}

fn query(was: &TabIdentity, now: &TabIdentity) -> Option<Finding> {
    let [old, new] = [was, now].map(|tab| {
        tab.query.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&")
    });
    let only_gained = was.query.keys().all(|name| now.query.contains_key(name));
    let keeps = match conflicting_parameter(was, now) {
        Some(_) => 0.45,
        None if only_gained => 0.85,
        None => 0.7,
    };
    compare(&old, &new, keeps)
}

fn opener(was: &TabIdentity, now: &TabIdentity) -> Option<Finding> {
    // An opener may have moved on since. To gain or lose one says more.
    let keeps = if was.opener.is_some() == now.opener.is_some() { 0.92 } else { 0.7 };
    compare(was.opener.as_deref().unwrap_or_default(), now.opener.as_deref().unwrap_or_default(), keeps)
}

fn title(was: &TabIdentity, now: &TabIdentity) -> Option<Finding> {
    let words = |tab: &TabIdentity| -> BTreeSet<String> {
        tab.title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let (old, new) = (words(was), words(now));
    if old.is_empty() {
        return None;
    }
    // A title that is still to come, or that gained or lost the site's name, is a small change.
    let keeps = if old.is_subset(&new) || new.is_subset(&old) { 0.88 } else { 0.7 };
    compare(&was.title, &now.title, keeps)
}
