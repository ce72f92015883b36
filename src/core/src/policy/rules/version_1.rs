//! A fingerprint of version 1 knows no effect and little of what a user perceived, so it takes only known rewordings.

use super::meaning::{change, checks_value};
use super::{Objection, Pairing};
use crate::fingerprint::{Facet, Kind};
use crate::snapshot::generated::steadied;
use crate::wording::{Change, mentions, words};

/// Whether a field's label changed to what its markup always called it, as `name=email` to Email.
fn takes_its_own_name(pairing: &Pairing, old: &str, new: &str) -> bool {
    let (recorded, old, new) = (pairing.recorded(), words(old), words(new));
    let identifiers = [Facet::Id, Facet::TestId, Facet::Attribute, Facet::Class, Facet::Ancestor]
        .map(|facet| recorded.values(facet));
    let is_its_own =
        |word: &String| word.len() > 3 && identifiers.iter().cloned().flatten().any(|it| mentions(it, word));
    new.len() >= old.len() && new.iter().filter(|word| !old.contains(word)).all(is_its_own)
}

/// Save may become Save changes, and may not become Publish.
pub fn wording(pairing: &Pairing) -> Option<Objection> {
    let (recorded, look_up) = (pairing.recorded(), pairing.look_up());
    let old = recorded.caption().filter(|_| pairing.is_version_1() && recorded.list.is_none())?;
    let Some(new) = pairing.candidate().caption() else {
        return Some(Objection::flag("reworded", format!("it no longer says \"{old}\"")));
    };
    let detail = format!("\"{old}\" became \"{new}\"");
    let (is_field, is_plain) = (recorded.kind.is_field(), recorded.kind == Kind::Plain);
    let is_content = is_plain && !look_up.action.acts();
    let keeps_its_link = pairing.is_backed_by(&["link"], 0.9);
    // A region, or a link around a whole record, is known by how it begins.
    let begins_the_same = recorded.all(Facet::Text).take(1).any(|first| pairing.candidate().has(first.key));
    let rule = match change(pairing)? {
        Change::None => return None,
        _ if !is_field && checks_value(pairing) && pairing.ranking.search.may_change_text => "value-changed",
        Change::Reworded => "reworded",
        _ if is_plain && steadied(new).is_some_and(|steady| steady == old) => "value-changed",
        _ if is_content && begins_the_same => "value-changed",
        Change::Numbers if is_content || (begins_the_same && keeps_its_link) => "value-changed",
        // Placeholders are rewritten freely, and so are the words on a link to the same place.
        Change::Replaced if keeps_its_link => "reworded",
        Change::Replaced if is_field && recorded.unwritten && pairing.contender.kept_identifier() => {
            "reworded"
        }
        Change::Replaced if is_field && takes_its_own_name(pairing, old, new) => "reworded",
        _ => return Some(Objection::refuse("meaning-changed", format!("its meaning changed: {detail}"))),
    };
    Some(Objection::flag(rule, detail))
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
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
