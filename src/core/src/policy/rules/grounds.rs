//! A match needs grounds: something of the element's own, or else its old company.

use super::twins::inseparable;
use super::{Objection, Pairing};
use crate::fingerprint::Facet;
use crate::fingerprint::row::is_small_number;

/// The signals for what an element has of its own, besides its words.
const OWN_MARKS: &[&str] = &["test-id", "id", "attribute", "link", "icon", "class", "hint", "picture"];

/// Whether anything of the element's own speaks for the candidate with at least this strength.
fn is_named(pairing: &Pairing, strength: f64) -> bool {
    let says_the_same =
        !pairing.ranking.search.text_is_expected && pairing.is_backed_by(&["name", "text"], strength);
    says_the_same || pairing.is_backed_by(OWN_MARKS, strength)
}

/// Without a name or an identifier in common, it must at least be the same tag in the same company.
pub fn nothing_in_common(pairing: &Pairing) -> Option<Objection> {
    let is_built_alike = pairing.is_backed_by(&["tag"], 0.01)
        || (pairing.contender.reading("tag").against < 1.0 && pairing.is_backed_by(&["row"], 0.9));
    let is_in_its_place = is_built_alike && !has_lost_company(pairing);
    let detail = || {
        format!(
            "{} is gone: {} has nothing in common with it",
            pairing.recorded().description(),
            pairing.candidate().description()
        )
    };
    let is_text_all_it_had = pairing.ranking.search.text_is_expected
        && pairing.contender.reading("neighbours").against == 0.0
        && pairing.is_backed_by(&["neighbours"], 0.5);
    (!is_named(pairing, 0.1) && !is_in_its_place && !is_text_all_it_had && !pairing.is_pick)
        .then(|| Objection::refuse("nothing-in-common", detail()))
}

/// Position is right until the day that something is inserted.
pub fn position_only(pairing: &Pairing) -> Option<Objection> {
    let recorded = pairing.recorded();
    let is_identified = is_named(pairing, if recorded.twins > 0 { 0.1 } else { 0.45 })
        || pairing.is_backed_by(&["row"], 0.45);
    (recorded.list.is_none() && (!is_identified || inseparable(pairing).next().is_some()))
        .then(|| Objection::flag("position-only", "only its position identifies it"))
}

fn has_lost_company(pairing: &Pairing) -> bool {
    ["nearby-text", "neighbours"].iter().all(|signal| pairing.contender.reading(signal).against > 0.55)
}

fn has_more_than_a_name(pairing: &Pairing) -> bool {
    pairing.is_backed_by(OWN_MARKS, 0.3)
}

/// Other elements still have its classes, and the candidate has none: one more difference is too many.
pub fn other_family(pairing: &Pairing) -> Option<Objection> {
    let says_the_same =
        pairing.recorded().all(Facet::Caption).any(|caption| pairing.candidate().has(caption.key));
    let is_other = pairing.contender.reading("class").against > 0.75
        && !has_more_than_a_name(pairing)
        && (!says_the_same || has_lost_company(pairing));
    let detail = || {
        format!(
            "{} is gone: {} is another kind of thing",
            pairing.recorded().description(),
            pairing.candidate().description()
        )
    };
    (is_other && !pairing.is_pick).then(|| Objection::refuse("other-family", detail()))
}

/// The shipping form has a Street too.
pub fn other_section(pairing: &Pairing) -> Option<Objection> {
    let (old, new) =
        pairing.recorded().values(Facet::Section).zip(pairing.candidate().all(Facet::Section)).next()?;
    let is_elsewhere = pairing.contender.reading("heading").against > 0.0
        && !has_more_than_a_name(pairing)
        && !pairing.is_backed_by(&["row"], 0.45);
    let detail = || format!("it was under \"{old}\", and the best candidate is under \"{}\"", new.value);
    let objection =
        if pairing.contender.reading("gap").against > 0.0 { Objection::refuse } else { Objection::flag };
    is_elsewhere.then(|| objection("other-section", detail()))
}

/// A page can lose its Home link and gain another elsewhere.
pub fn name_only(pairing: &Pairing) -> Option<Objection> {
    let had_little_company = pairing.recorded().all(Facet::Near).nth(1).is_none()
        && pairing.contender.reading("heading").against == 0.0;
    let has_stayed =
        had_little_company || pairing.is_backed_by(&["heading", "place", "container", "row"], 0.3);
    // A class is shared by all of its kind, wherever they are.
    let is_identified = match pairing.contender.reading("position").against {
        1.0 => pairing.is_backed_by(&["test-id", "id", "attribute", "link", "icon", "picture"], 0.3),
        _ => has_more_than_a_name(pairing),
    };
    (has_lost_company(pairing) && !is_identified && !has_stayed && pairing.recorded().list.is_none())
        .then(|| Objection::flag("name-only", "only its name identifies it, in other surroundings"))
}

/// A page is full of small numbers, and each run deals them out anew.
pub fn number_only(pairing: &Pairing) -> Option<Objection> {
    let recorded = pairing.recorded();
    let is_value = pairing.ranking.search.may_change_text && recorded.caption().is_some_and(is_small_number);
    let is_placed = pairing.is_backed_by(&["place", "column", "test-id", "id", "attribute", "class"], 0.6);
    (is_value && !is_placed && recorded.list.is_none())
        .then(|| Objection::flag("number-only", "little but a small number identifies it"))
}

/// Closed tabs and menus hold copies of what a page shows.
pub fn now_hidden(pairing: &Pairing) -> Option<Objection> {
    let is_itself = pairing.is_pick || pairing.is_backed_by(&["test-id", "id", "attribute"], 0.7);
    let objection = if is_itself { Objection::flag } else { Objection::refuse };
    (pairing.contender.reading("visibility").against == 1.0)
        .then(|| objection("now-hidden", "it was visible, and the best candidate is hidden"))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn weak_grounds_flag_or_refuse() {
        let street = |heading, marks| {
            format!("<h2>{heading}</h2><p>Where to?</p><label>Street <input {marks}></label><p>Thank you</p>")
        };
        let options = |first: &str| {
            format!(
                "<ul><li>{first}<input class=value></li><li><input class=label><input class=value></li></ul>"
            )
        };
        let weeks = |first: u32, it: u32| {
            let week = |n: u32| format!("<span {}>{n}</span>", if n == it { "it" } else { "" });
            format!("<div><b>Week</b><div>{}</div></div>", (first..first + 4).map(week).collect::<String>())
        };
        let blog = |tag: &str, category: &str| {
            format!(
                "<div><h1>Post</h1><p>Tags {tag} here</p></div><div><h2>Categories</h2><a href=#>Food</a>{category}<a href=#>Travel</a></div>"
            )
        };
        let cases = [
            Case::new("the same number in another place", weeks(1, 3), weeks(0, 3)).reading().flagged_by("number-only"),
            Case::new("cut out, and a namesake under another heading", blog("", "<a it href=#>Design</a>"), blog("<a href=#>Design</a>", "")).fails(),
            Case::new("kept, and a namesake under another heading", blog("", "<a it href=#>Design</a>"), blog("<a href=#>Design</a>", "<a it href=#>Design</a>")).heals(),
            Case::new("hidden, and only read", "<p it id=it class=sum data-testid=sum>Total due</p>", "<p it hidden class=sum data-testid=sum>Total due</p>").reading().proposed_by("not-as-recorded"),
            Case::new("only its position", "<input id=a><input it id=it><input id=c>", "<input><input it><input>").filling().flagged_by("position-only"),
            Case::new("only its name", "<p>Shop <a it href=#>Home</a> Sale</p>", "<p>Shop</p><p>Sale</p><hr><div><b>Menu</b><a it href=#>Home</a><b>Help</b></div>").flagged_by("name-only"),
            Case::new("reworded, and unlike its fellows", "<a it class=nav>Items</a><a class=nav>Help</a>", "<a>Get items</a><a class=nav>Help</a>").fails(),
            Case::new("only a hidden copy is left", "<p it class=sum>Total due</p>", "<div hidden><p class=sum>Total due</p></div>").reading().fails_by("now-hidden"),
            Case::new("under another heading", street("Shipping", "it id=it"), street("Delivery", "it")).filling().flagged_by("other-section"),
            Case::new("the next column's field slides in", options("<input it class=label>"), options("<b></b>")).filling().fails(),
            Case::new("an icon that was given its name", "<button it class=tool-strike></button><button class=tool-bold></button>", "<button aria-label=Bold></button><button aria-label=Undo></button><button it aria-label=Strike></button>").heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
