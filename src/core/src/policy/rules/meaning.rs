//! The candidate must still show something, and the same icon where that is all that it shows.

use super::perceived::has_other_icon_class;
use super::{Objection, Pairing};
use crate::fingerprint::Facet;
use crate::look_up::{Action, Reads};
use crate::wording::{Change, identifier_words, is_destructive, words};

/// Whether the test goes on to judge the element's text, so that a changed one fails there.
pub(super) fn checks_value(pairing: &Pairing) -> bool {
    let look_up = pairing.look_up();
    !look_up.passes_through()
        && (look_up.action == Action::Read || (look_up.is_check() && look_up.reads == Reads::Text))
}

/// A grey box of the same size and classes stands where the element will be.
pub fn placeholder(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let says_wait = |text: &str| {
        identifier_words(text)
            .iter()
            .any(|word| matches!(word.as_str(), "skeleton" | "shimmer" | "loading" | "spinner"))
    };
    let was_so = recorded.clues.0.iter().any(|clue| clue.facet.is_own() && says_wait(&clue.value));
    let says_so = || {
        candidate.node.classes().any(|class| says_wait(class) || class == "placeholder")
            || candidate.caption().is_some_and(|caption| words(caption).len() <= 3 && says_wait(caption))
            || candidate.node.lineage().any(|it| it.attribute("aria-busy") == Some("true"))
    };
    let shows_nothing = candidate.caption().is_none() && candidate.all(Facet::Icon).next().is_none();
    let has_nothing_to_read = pairing.ranking.search.may_change_text && !candidate.is_written;
    let is_blank = (shows_nothing || has_nothing_to_read) && !candidate.kind.is_field();
    let is_waiting = (!was_so && says_so()) || (!recorded.unwritten && is_blank && recorded.list.is_none());
    is_waiting.then(|| {
        Objection::refuse(
            "placeholder",
            format!("the best candidate for {} is blank or still loading", recorded.description()),
        )
    })
}

/// The smallest change between any old name and any new one. Written words outrank tooltips.
pub(super) fn change(pairing: &Pairing) -> Option<Change> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let direct = Change::between(recorded.caption()?, candidate.caption()?);
    if direct == Change::None || (!recorded.unwritten && candidate.is_written) {
        return Some(direct);
    }
    let closest =
        recorded.names().flat_map(|old| candidate.names().map(move |new| Change::between(old, new))).min()?;
    // Two fields can borrow the same text from beside them.
    let keeps_a_caption = recorded
        .all(Facet::Caption)
        .any(|old| candidate.names().any(|new| Change::between(&old.value, new) == closest))
        || candidate
            .caption()
            .is_some_and(|new| recorded.names().any(|old| Change::between(old, new) == closest));
    Some(match direct {
        Change::Reversed => direct,
        _ if keeps_a_caption => closest,
        _ => closest.max(Change::Reworded),
    })
}

/// Without words, the icon is the meaning: a bin in the place of a pencil is another button.
pub fn icon(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let is_icon_only = recorded.caption().is_none() && !recorded.kind.is_field() && recorded.list.is_none();
    let telling =
        || recorded.all(Facet::Icon).filter(|clue| clue.holders <= recorded.twins.saturating_add(1) as u32);
    let new_icons = || {
        candidate
            .all(Facet::Icon)
            .filter(|new| new.is_steady() && recorded.all(Facet::Icon).all(|old| old.key != new.key))
    };
    // Icons that are made in different ways, as a font's and a drawing, cannot be compared.
    let family = |icon: &str| icon.split(['-', ' ']).next().map(str::to_owned);
    let is_comparable = recorded
        .all(Facet::Icon)
        .any(|old| candidate.has(old.key) || new_icons().any(|new| family(&old.value) == family(&new.value)));
    let is_replaced = telling().next().is_some()
        && !telling().any(|clue| candidate.has(clue.key))
        && new_icons().any(|new| is_comparable || is_destructive(&new.value));
    let is_redrawn = pairing.contender.reading("picture").against > 0.5
        || (is_icon_only && pairing.contender.node.descendants().len() > 0 && has_other_icon_class(pairing));
    if !is_icon_only || !(is_replaced || is_redrawn) {
        return None;
    }
    let detail =
        format!("{} has no words, and the best candidate shows another icon", recorded.description());
    let is_named =
        pairing.is_backed_by(&["test-id", "id", "attribute", "link", "class", "hint", "picture"], 0.5);
    Some(match is_named {
        false => Objection::refuse("icon-changed", detail),
        true if pairing.is_version_1() && !pairing.usage().is_check() => {
            Objection::flag("icon-changed", detail)
        }
        true => {
            let change = format!("the {} shows another icon or picture", recorded.description());
            Objection::ask("icon-changed", &change, !pairing.usage().is_check())
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn a_placeholder_or_another_icon_is_not_the_element() {
        let button = |marks, caption| {
            format!("<button {marks} data-testid=main class=btn>{caption}</button><a href=/help>Help</a>")
        };
        let value = |marks, value| {
            format!("<h1>Order</h1><p>Result: <span {marks}>{value}</span></p><p>Thank you</p>")
        };
        let tools = |marks, first, second| {
            format!(
                "<button {marks}><i class='{first}'></i></button><button><i class='{second}'></i></button>"
            )
        };
        let cases = [
            Case::new("a skeleton", button("it", "Save"), "<div data-testid=main class=btn></div>")
                .fails_by("placeholder"),
            Case::new("only a tooltip is left to read", value("it id=it", "Paid"), value("title=Paid", ""))
                .reading()
                .fails(),
            Case::new("still loading", value("it id=it", "$42.00"), value("", "Loading…")).reading().fails(),
            Case::new(
                "an icon from another set",
                tools("it", "fa fa-print", "fa fa-share"),
                tools("it", "bi bi-print", "bi bi-share"),
            )
            .heals(),
            Case::new(
                "another icon",
                tools("it", "fa fa-pen", "fa fa-share"),
                tools("", "fa fa-ban", "fa fa-share"),
            )
            .fails(),
            Case::new(
                "another icon on the same button",
                tools("it data-testid=edit", "fa fa-pen", "fa fa-share"),
                tools("it data-testid=edit", "fa fa-sliders", "fa fa-share"),
            )
            .tried_by("icon-changed"),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
