//! Another page has other elements, however alike they look.

use rustc_hash::FxHashSet;

use super::{Finding, Trial};
use crate::fingerprint::page::{error_sign, main_heading, text_keys};
use crate::policy::Question;
use crate::verdict::Reason;
use crate::wording::Change;

/// Over this many minor versions, a platform has changed too much for a recording to say anything.
const MINOR_VERSIONS: u64 = 2;

fn major_and_minor(version: &str) -> Option<(u64, u64)> {
    let mut numbers = version.trim_start_matches('v').split(['.', '-']).map(|part| part.parse().ok());
    numbers.next()?.zip(numbers.next()?)
}

/// A recording from a much older platform is due for a green run.
pub fn platform_version(question: &Question, _: Option<&Trial>) -> Option<Finding> {
    let (then, now) =
        (&question.fingerprint.page.platform_version, &question.snapshot.page().platform_version);
    let (old, new) = major_and_minor(then).zip(major_and_minor(now))?;
    let detail = format!("the platform is at {now}, over two minor versions ahead of the recording's {then}");
    (new > (old.0, old.1.saturating_add(MINOR_VERSIONS)))
        .then(|| Finding::refuse("platform-version", detail).with_reason(Reason::PlatformVersionSkew))
}

/// An error page often keeps the site's header, with its links and search field.
pub fn error_page(question: &Question, _: Option<&Trial>) -> Option<Finding> {
    let sign = error_sign(question.snapshot).filter(|_| !question.fingerprint.page.is_error)?;
    Some(Finding::refuse("error-page", format!("the page is an error page: {sign}")))
}

/// The wrong language is a bug, and no wording can be compared across it.
pub fn other_language(question: &Question, _: Option<&Trial>) -> Option<Finding> {
    let language = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_lowercase();
    let (then, now) =
        (language(&question.fingerprint.page.language), language(&question.snapshot.page().language));
    (!then.is_empty() && !now.is_empty() && then != now).then(|| {
        Finding::refuse("other-language", format!("the page's language was \"{then}\" and is \"{now}\""))
    })
}

/// One address can show many pages: a wizard's steps, a sign-in form, another view.
pub fn other_page(question: &Question, trial: Option<&Trial>) -> Option<Finding> {
    let (recorded, snapshot) = (&question.fingerprint.page, question.snapshot);
    let refuse =
        |detail: String| Some(Finding::refuse("other-page", format!("this is another page: {detail}")));
    let view = &snapshot.page().view;
    if !recorded.view.is_empty() && !view.is_empty() && recorded.view != *view {
        return refuse(format!("the view was \"{}\" and is \"{view}\"", recorded.view));
    }
    let sample = recorded.texts.entries();
    let found: FxHashSet<_> =
        text_keys(snapshot).map(|(_, key)| key.short()).filter(|key| sample.contains(key)).collect();
    let heading = main_heading(snapshot).map(|it| it.text()).filter(|heading| {
        let is_there = || {
            snapshot
                .nodes()
                .take(1)
                .flat_map(|it| it.texts())
                .any(|(owner, text)| owner.is_visible() && text == recorded.heading)
        };
        !recorded.heading.is_empty()
            && Change::between(&recorded.heading, heading) > Change::Numbers
            && !is_there()
    });
    let has_same_company = trial.is_some_and(|it| {
        it.is_backed_by(&["nearby-text", "row"], 0.1) || it.contender.reading("neighbours").against < 0.5
    });
    let lost_its_heading = trial.is_some_and(|it| it.contender.reading("heading").against > 0.0);
    match heading {
        Some(heading) if 2 * found.len() <= sample.len() || (lost_its_heading && !has_same_company) => {
            refuse(format!("its heading was \"{}\" and is \"{heading}\"", recorded.heading))
        }
        _ if sample.len() >= 3
            && 5 * found.len() < sample.len()
            && !trial.is_some_and(|it| has_same_company || it.contender.reading("heading").support > 0.0) =>
        {
            refuse("hardly any of its texts are left".into())
        }
        _ => None,
    }
}
