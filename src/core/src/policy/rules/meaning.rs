//! The candidate must still say what the recorded element said.

use super::{Objection, Pairing};
use crate::fingerprint::{Facet, Kind};
use crate::look_up::{Action, Reads};
use crate::snapshot::generated::steadied;
use crate::wording::{Change, identifier_words, is_destructive, mentions, words};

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

/// Whether a field's label changed to what its markup always called it, as `name=email` to Email.
fn takes_its_own_name(pairing: &Pairing, old: &str, new: &str) -> bool {
    let recorded = pairing.recorded();
    let identifiers = [Facet::Id, Facet::TestId, Facet::Attribute, Facet::Class, Facet::Ancestor]
        .map(|facet| recorded.values(facet));
    let is_its_own =
        |word: &String| word.len() > 3 && identifiers.iter().cloned().flatten().any(|it| mentions(it, word));
    let old = words(old);
    recorded.kind.is_field() && words(new).iter().filter(|word| !old.contains(word)).all(is_its_own)
}

/// With no recorded effect to go by, a fingerprint of version 1 takes only known rewordings.
pub fn wording(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate, look_up) = (pairing.recorded(), pairing.candidate(), pairing.look_up());
    let (old, new) = (recorded.caption().unwrap_or_default(), candidate.caption().unwrap_or_default());
    let detail = format!("\"{old}\" became \"{new}\"");
    let refuse = || Some(Objection::refuse("meaning-changed", format!("its meaning changed: {detail}")));
    let flag = |rule| Some(Objection::flag(rule, &detail));
    let is_value =
        !recorded.kind.is_field() && checks_value(pairing) && pairing.ranking.search.may_change_text;
    let is_region =
        recorded.kind == Kind::Plain && recorded.all(Facet::Text).nth(1).is_some() && !look_up.action.acts();
    let has_same_identifier = pairing.is_backed_by(&["test-id", "id", "link", "icon", "class", "hint"], 0.7)
        || (pairing.is_backed_by(&["attribute"], 0.7)
            && recorded.all(Facet::Attribute).any(|it| it.is_identifier() && candidate.has(it.key)));
    let begins_the_same = recorded.all(Facet::Text).take(1).any(|first| candidate.has(first.key));
    match change(pairing) {
        _ if recorded.list.is_some() || !pairing.is_version_1() => None,
        None if old.is_empty()
            && look_up.action == Action::Click
            && is_destructive(new)
            && !pairing.is_backed_by(&["icon", "class", "hint"], 0.1) =>
        {
            refuse()
        }
        None if old.is_empty() => None,
        None => Some(Objection::flag("reworded", format!("it no longer says \"{old}\""))),
        Some(Change::None) => None,
        Some(_) if is_value => flag("value-changed"),
        Some(Change::Reworded) => flag("reworded"),
        Some(_) if recorded.kind == Kind::Plain && steadied(new).is_some_and(|steady| steady == old) => {
            flag("value-changed")
        }
        Some(Change::Numbers) if !look_up.action.acts() && recorded.kind == Kind::Plain => {
            flag("value-changed")
        }
        // A region is known by how it begins; the rest is its content.
        Some(_) if is_region && begins_the_same => flag("value-changed"),
        // So is a link around a whole record.
        Some(Change::Numbers) if begins_the_same && pairing.is_backed_by(&["link"], 0.9) => {
            flag("value-changed")
        }
        // Tooltips and placeholders are rewritten freely, and so are the words on a link to the same place.
        Some(Change::Replaced)
            if (recorded.unwritten && recorded.kind.is_field() && has_same_identifier)
                || pairing.is_backed_by(&["link"], 0.9) =>
        {
            flag("reworded")
        }
        Some(Change::Replaced)
            if takes_its_own_name(pairing, old, new) && words(new).len() >= words(old).len() =>
        {
            flag("reworded")
        }
        Some(_) => refuse(),
    }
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
    let is_redrawn = pairing.contender.reading("picture").against > 0.5;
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
    fn wording_may_change_and_meaning_may_not() {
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
            Case::of_version_1("words added", button("it", "Save"), button("it", "Save changes"))
                .flagged_by("reworded"),
            Case::of_version_1(
                "a synonym, and no id",
                "<button it>Sign in</button>",
                "<button it>Log in</button>",
            )
            .by("text=Sign in")
            .flagged_by("reworded"),
            Case::of_version_1("a counter", button("it", "Cart (2)"), button("it", "Cart (3)"))
                .heals_without_a_flag(),
            Case::of_version_1("Save to Delete", button("it", "Save"), button("", "Delete"))
                .fails_by("meaning-changed"),
            Case::of_version_1(
                "Enable to Disable",
                button("it", "Enable alerts"),
                button("", "Disable alerts"),
            )
            .fails_by("meaning-changed"),
            Case::of_version_1("10 to 100", button("it", "Show 10"), button("", "Show 100"))
                .fails_by("meaning-changed"),
            Case::of_version_1("a translation", button("it", "Save"), button("", "Speichern"))
                .fails_by("meaning-changed"),
            Case::of_version_1(
                "another label",
                "<label>Min price <input it name=p></label>",
                "<label>Max price <input name=p></label>",
            )
            .filling()
            .fails(),
            Case::of_version_1(
                "another placeholder",
                "<input it name=q placeholder=Search>",
                "<input it name=q placeholder='Type here'>",
            )
            .filling()
            .flagged_by("reworded"),
            Case::of_version_1(
                "another field for numbers",
                "<input it type=number title='Refresh interval'>",
                "<label>Page size <input type=number></label>",
            )
            .filling()
            .fails(),
            Case::of_version_1(
                "a time on it",
                "<div it id=it>09:00 Flax inspection</div>",
                "<div it id=b>09:00 Flax inspection</div>",
            )
            .heals(),
            Case::of_version_1(
                "a link around a record, with its date in another form",
                "<a it id=it href=/mail/barley><b>Barley has shipped</b> <i>3/10/24</i></a>",
                "<a it href=/mail/barley><b>Barley has shipped</b> <i>2024-03-10</i></a>",
            )
            .flagged_by("value-changed"),
            Case::of_version_1(
                "only the tooltip of its container repeats it",
                "<div title=Paid><b>Order</b><p it>Paid</p></div>",
                "<div title=Paid><b>Order</b></div>",
            )
            .reading()
            .fails(),
            Case::of_version_1(
                "a total that changed",
                value("it id=it", "$42.00"),
                value("it id=sum", "$17.50"),
            )
            .reading()
            .flagged_by("value-changed"),
            Case::of_version_1(
                "a status that changed",
                value("it id=it", "Paid"),
                value("it id=sum", "Refused"),
            )
            .asserting_text("Paid")
            .flagged_by("value-changed"),
            Case::of_version_1(
                "a message that changed, only awaited",
                value("it id=it", "Paid"),
                value("id=sum", "Refused"),
            )
            .asserting_visible()
            .fails(),
            Case::of_version_1("a skeleton", button("it", "Save"), "<div data-testid=main class=btn></div>")
                .fails_by("placeholder"),
            Case::of_version_1(
                "only a tooltip is left to read",
                value("it id=it", "Paid"),
                value("title=Paid", ""),
            )
            .reading()
            .fails(),
            Case::of_version_1("still loading", value("it id=it", "$42.00"), value("", "Loading…"))
                .reading()
                .fails(),
            Case::of_version_1(
                "an icon from another set",
                tools("it", "fa fa-print", "fa fa-share"),
                tools("it", "bi bi-print", "bi bi-share"),
            )
            .heals(),
            Case::of_version_1(
                "another icon",
                tools("it", "fa fa-pen", "fa fa-share"),
                tools("", "fa fa-ban", "fa fa-share"),
            )
            .fails(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
