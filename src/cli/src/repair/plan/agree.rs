//! Gives one element one new selector, although each file has a style of its own.

use std::collections::HashMap;

use self_heal_core::locator::Link;

use super::attempt::{Attempt, Stage};

/// A link, whichever quotes it is written with.
pub fn spelled(link: &Link) -> String {
    link.to_string().replace(['\\', '\'', '"'], "")
}

/// The attempt's candidates that can be written where its link is, best first.
fn choices(attempt: &Attempt) -> Vec<String> {
    let writable =
        attempt.candidates.iter().filter(|it| attempt.group.site().is_some_and(|site| site.takes(it)));
    writable.map(|stand_in| spelled(&stand_in.link)).collect()
}

/// Of the choices that all lists have, the one that they rank best together.
fn common_choice(lists: &[Vec<String>]) -> Option<&String> {
    let rank =
        |choice| lists.iter().map(|list| list.iter().position(|it| it == choice)).sum::<Option<usize>>();
    lists
        .first()?
        .iter()
        .filter_map(|choice| Some((rank(choice)?, choice)))
        .min_by_key(|it| it.0)
        .map(|it| it.1)
}

/// Where the same link broke on the same element in several places, puts the same candidate first in all.
pub fn on_selectors(attempts: &mut [Attempt]) {
    let mut alike: HashMap<_, Vec<&mut Attempt>> = HashMap::new();
    for attempt in
        attempts.iter_mut().filter(|it| !matches!(it.stage, Stage::Ended(..)) && !choices(it).is_empty())
    {
        let subject = (attempt.group.old().map(spelled), attempt.group.cases[0].fingerprint.description());
        alike.entry(subject).or_default().push(attempt);
    }
    for attempts in alike.into_values() {
        // One that has been replayed keeps its candidate, and the others follow it.
        let limit = |attempt: &Attempt| if attempt.proof.is_some() { 1 } else { usize::MAX };
        let lists: Vec<Vec<String>> =
            attempts.iter().map(|it| choices(it).into_iter().take(limit(it)).collect()).collect();
        let Some(common) = common_choice(&lists) else { continue };
        for attempt in attempts.into_iter().filter(|attempt| attempt.proof.is_none()) {
            attempt.candidates.sort_by_key(|stand_in| spelled(&stand_in.link) != *common);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_choice_is_one_that_every_file_can_take_and_most_prefer() {
        let choice = |lists: &[&str]| {
            common_choice(&Vec::from_iter(lists.iter().map(|it| it.split(' ').map(String::from).collect())))
                .cloned()
        };
        assert_eq!(choice(&["id role", "role id", "role id"]).unwrap(), "role");
        assert_eq!(choice(&["role id", "role id", "id"]).unwrap(), "id");
        assert_eq!(choice(&["role", "id"]), None);
    }
}
