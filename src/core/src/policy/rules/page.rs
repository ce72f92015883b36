//! Another page has other elements, however alike they look.

use rustc_hash::FxHashSet;

use super::{Objection, Pairing};
use crate::fingerprint::Facet;
use crate::fingerprint::clue::Clue;
use crate::fingerprint::page::{error_sign, main_heading, text_keys};
use crate::fingerprint::surroundings::is_heading;
use crate::policy::Question;
use crate::snapshot::Node;
use crate::verdict::Reason;
use crate::wording::Change;

/// Over this many minor versions, a platform has changed too much for a recording to say anything.
const MINOR_VERSIONS: u64 = 2;

fn major_and_minor(version: &str) -> Option<(u64, u64)> {
    let mut numbers = version.trim_start_matches('v').split(['.', '-']).map(|part| part.parse().ok());
    numbers.next()?.zip(numbers.next()?)
}

/// A recording from a much older platform is due for a green run.
pub fn platform_version(question: &Question, _: Option<&Pairing>) -> Option<Objection> {
    let (then, now) =
        (&question.fingerprint.page.platform_version, &question.snapshot.page().platform_version);
    let (old, new) = major_and_minor(then).zip(major_and_minor(now))?;
    let detail = format!("the platform is at {now}, over two minor versions ahead of the recording's {then}");
    (new > (old.0, old.1.saturating_add(MINOR_VERSIONS)))
        .then(|| Objection::refuse("platform-version", detail).with_reason(Reason::PlatformVersionSkew))
}

/// An error page often keeps the site's header, with its links and search field.
pub fn error_page(question: &Question, _: Option<&Pairing>) -> Option<Objection> {
    let sign = error_sign(question.snapshot).filter(|_| !question.fingerprint.page.is_error)?;
    Some(Objection::refuse("error-page", format!("the page is an error page: {sign}")))
}

/// The wrong language is a bug, and no wording can be compared across it.
pub fn other_language(question: &Question, _: Option<&Pairing>) -> Option<Objection> {
    let language = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_lowercase();
    let (then, now) =
        (language(&question.fingerprint.page.language), language(&question.snapshot.page().language));
    (!then.is_empty() && !now.is_empty() && then != now).then(|| {
        Objection::refuse("other-language", format!("the page's language was \"{then}\" and is \"{now}\""))
    })
}

/// One address can show many pages: a wizard's steps, a sign-in form, another view.
pub fn other_page(question: &Question, pairing: Option<&Pairing>) -> Option<Objection> {
    let (recorded, snapshot) = (&question.fingerprint.page, question.snapshot);
    let refuse =
        |detail: String| Some(Objection::refuse("other-page", format!("this is another page: {detail}")));
    let view = &snapshot.page().view;
    if !recorded.view.is_empty() && !view.is_empty() && recorded.view != *view {
        return refuse(format!("the view was \"{}\" and is \"{view}\"", recorded.view));
    }
    let sample = recorded.texts.entries();
    let found: FxHashSet<_> =
        text_keys(snapshot).map(|(_, key)| key.short()).filter(|key| sample.contains(key)).collect();
    let is_on_page = |wanted: &str| {
        let mut texts = snapshot.nodes().take(1).flat_map(Node::texts);
        texts.any(|(owner, text)| {
            text == wanted && owner.is_visible() && owner.lineage().take(3).any(is_heading)
        })
    };
    // A site's menus are the same on all its pages, and a known row is not another page's.
    let is_chrome = |node: Node| {
        node.role() != "button"
            && node.lineage().any(|it| matches!(it.role(), "navigation" | "banner" | "contentinfo"))
    };
    let is_known = |it: &Pairing| {
        is_chrome(it.contender.node)
            || (it.recorded().row.is_some_and(|row| row.is_record) && it.is_backed_by(&["row"], 0.1))
    };
    let is_known = pairing.is_some_and(is_known);
    let heading = Clue::new(Facet::Section, main_heading(snapshot).map(Node::text).unwrap_or_default()).value;
    let section = pairing
        .and_then(|it| it.recorded().values(Facet::Section).zip(it.candidate().all(Facet::Section)).next());
    let headings =
        [(&*recorded.heading, &*heading)].into_iter().chain(section.map(|(old, new)| (old, &*new.value)));
    let mut headings = headings.filter(|(old, new)| !old.is_empty() && !new.is_empty()).peekable();
    let has_headings = headings.peek().is_some();
    let has_same_company =
        pairing.is_some_and(|it| it.is_backed_by(&["nearby-text", "row", "neighbours"], 0.1));
    match headings.find(|(old, new)| Change::between(old, new) > Change::Numbers && !is_on_page(old)) {
        Some((old, new)) if 2 * found.len() <= sample.len() && !is_known => {
            refuse(format!("its heading was \"{old}\" and is \"{new}\""))
        }
        _ if !has_headings && !has_same_company && sample.len() >= 3 && 6 * found.len() < sample.len() => {
            Some(Objection::ask("other-page", "hardly any of the texts around it are left", false))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, Page, verdicts};

    #[test]
    fn nothing_heals_on_another_page() {
        const GREEN: &str = "<button it id=a>Search</button>";
        const LATER: &str = "<button>Search</button>";
        const HEALED: &str = "<button it>Search</button>";
        let at = |html, version: &str| Page::new(html).with("platformVersion", version.into());
        let step = |title, field, marks| {
            format!(
                "<h1>Checkout</h1><h2>{title}</h2><label>{field} <input></label><button {marks}>Next</button>"
            )
        };
        let cases = [
            Case::new("status 500", GREEN, Page::new(LATER).with("status", 500.into()))
                .fails_by("error-page"),
            Case::new("an error page with status 200", GREEN, format!("<h1>Page not found</h1>{LATER}"))
                .fails_by("error-page"),
            Case::new("another language", format!("<html lang=en>{GREEN}"), format!("<html lang=de>{LATER}"))
                .fails_by("other-language"),
            Case::new(
                "another region",
                format!("<html lang=en-US>{GREEN}"),
                format!("<html lang=en-GB>{HEALED}"),
            )
            .heals(),
            Case::new(
                "a wizard's next step",
                step("Shipping", "Street", "it id=a"),
                step("Payment", "Card", ""),
            )
            .fails_by("other-page"),
            Case::new(
                "another view",
                Page::new(GREEN).with("view", "TableView".into()),
                Page::new(LATER).with("view", "Browse".into()),
            )
            .fails_by("other-page"),
            Case::new("two minor versions ahead", at(GREEN, "1.25.3"), at(HEALED, "1.27.0")).heals(),
            Case::new("three minor versions ahead", at(GREEN, "1.25.3"), at(LATER, "1.28.0"))
                .fails_by("platform-version"),
            Case::new("a major version ahead", at(GREEN, "1.25.3"), at(LATER, "2.0.0"))
                .fails_by("platform-version"),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
