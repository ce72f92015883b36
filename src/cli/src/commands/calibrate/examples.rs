//! Examples from labelled pages: each trial, and the harder ones that follow from it.

use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::locator::TextMatch;
use self_heal_core::look_up::{Action, LookUp};
use self_heal_core::policy::{self, Settings};

use super::fit::Example;
use crate::evaluation::condition::{Condition, hashed, renamed};
use crate::evaluation::trial::Trial;

/// The trial as if the element had gone by other words and another id before the release.
pub fn relabelled(trial: &Trial) -> Option<Trial> {
    let (page, node) = &trial.recorded;
    let element = page.node(*node);
    if trial.fingerprint.caption().is_none()
        || element.texts().len() > 2
        || trial.condition == Condition::Renamed
    {
        return None;
    }
    let hooks = [element.attribute("id"), element.test_id().map(|(_, value)| value)];
    let words = element.texts().map(|(_, text)| text).chain([element.name(), element.label()]);
    let changed: Vec<_> = words.chain(hooks.into_iter().flatten()).collect();
    let mut earlier = (**page).clone();
    // Without digits, the new words do not look generated.
    earlier.mask(|text| changed.contains(&text).then(|| hashed(text).replace(char::is_numeric, "a")));
    Some(Trial { fingerprint: Fingerprint::capture(&earlier, *node), ..trial.clone() })
}

pub fn examples(trial: &Trial, settings: &Settings) -> Vec<Example> {
    let mut variants = vec![trial.clone()];
    if trial.condition == Condition::Deleted {
        variants.push(Trial { page: renamed(&trial.page).into(), ..trial.clone() });
    }
    // An assertion on its text, which then must not count.
    if let Some(text) = trial.fingerprint.caption().filter(|_| trial.look_up.action == Action::Read) {
        let expected = vec![TextMatch::Literal { text: text.into(), exact: true }];
        variants.push(Trial { look_up: LookUp { expected, ..trial.look_up.clone() }, ..trial.clone() });
    }
    // Most labelled elements stayed where they were, which would teach the fit to go by boxes.
    let without_boxes = Settings { visual: false, ..settings.clone() };
    let relabelled = relabelled(trial);
    let questions = variants.iter().flat_map(|it| [(it, settings), (it, &without_boxes)]);
    let example = |(trial, settings): (&Trial, &Settings)| {
        let evidence = policy::evidence(&trial.question(settings));
        Example::new(evidence, |node| trial.is_right(node), trial.answers.is_empty())
    };
    questions.chain(relabelled.iter().map(|it| (it, settings))).filter_map(example).collect()
}
