//! A heal needs grounds: something of the element's own, and some of its old company.

use super::twins::inseparable;
use super::{Objection, Pairing};
use crate::fingerprint::Facet;
use crate::fingerprint::row::is_small_number;

/// The signals for what an element has of its own, besides its words.
const OWN_MARKS: &[&str] =
    &["test-id", "id", "attribute", "respelling", "link", "icon", "class", "hint", "picture"];

/// Whether anything of the element's own speaks for the candidate with at least this strength.
fn is_named(pairing: &Pairing, strength: f64) -> bool {
    let search = &pairing.ranking.search;
    let is_value = search.text_is_expected
        || (search.may_change_text && pairing.recorded().caption().is_some_and(is_small_number));
    let says_the_same = !is_value && pairing.is_backed_by(&["name", "text"], strength);
    says_the_same || pairing.is_backed_by(OWN_MARKS, strength)
}

fn has_company(pairing: &Pairing) -> bool {
    let has_neighbours = pairing.is_backed_by(&["slot", "nearby-text", "neighbours", "row", "column"], 0.25);
    (has_neighbours && pairing.contender.reading("gap").against == 0.0)
        || (pairing.is_backed_by(&["place"], 1.0) && pairing.recorded().all(Facet::Place).count() > 2)
}

/// Whether it stands between the recorded neighbours, or is a value in the recorded row and column.
fn is_in_its_place(pairing: &Pairing) -> bool {
    let (search, contender) = (&pairing.ranking.search, pairing.contender);
    let is_in_its_cell = search.may_change_text
        && search.row_keys.first().is_some_and(|name| pairing.candidate().has(name.key))
        && contender.reading("column").support > 0.0
        && contender.reading("bystander").against < 0.5;
    is_in_its_cell || contender.stands_in_its_place()
}

/// Without a name or an identifier in common, it must at least be in the same company.
pub fn nothing_in_common(pairing: &Pairing) -> Option<Objection> {
    let detail = || {
        let (recorded, candidate) = (pairing.recorded().description(), pairing.candidate().description());
        format!("{recorded} is gone: {candidate} has nothing in common with it")
    };
    let has_kept_company = pairing.is_backed_by(&["tag"], 0.01) && has_company(pairing);
    let is_stranger = !(is_named(pairing, 0.1) || is_in_its_place(pairing) || has_kept_company);
    (is_stranger && !pairing.is_pick).then(|| Objection::refuse("nothing-in-common", detail()))
}

/// A namesake, or the twin that is left, looks just like an element that moved. Only a person can tell.
pub fn unsure(pairing: &Pairing) -> Option<Objection> {
    let (recorded, contender) = (pairing.recorded(), pairing.contender);
    let against = |signal| contender.reading(signal).against;
    // Its containers are still there, and a page may lead to the same address from several of them.
    let is_elsewhere = against("ancestors") == 1.0 && against("nearby-text") > 0.0;
    let is_itself = contender.kept_identifier()
        && (!is_elsewhere || pairing.is_backed_by(&["test-id", "id", "attribute", "class"], 0.6));
    if pairing.is_pick || recorded.list.is_some() || is_itself {
        return None;
    }
    let is_sure = pairing.ranking.score(contender).0 >= pairing.question.settings.thresholds.high;
    let has_lost_a_twin = pairing.candidate().twins.len() < recorded.twins && against("twins") == 1.0;
    let has_lost_its_icon = recorded.caption().is_none() && against("icon") > 0.0 && !is_named(pairing, 0.1);
    let is_stray = is_elsewhere
        || (against("nearby-text") == 1.0 && !is_named(pairing, 0.9))
        || (against("slot") > 0.0 && against("tag") > 0.0);
    let is_contested = match is_in_its_place(pairing) {
        // Neighbours without a name, as on a toolbar, make one place look like the next.
        true => !is_sure && contender.reading("slot").support < 0.5,
        false => !is_sure || is_stray || against("head-count") == 1.0 || against("bystander") >= 0.5,
    };
    if !(has_lost_a_twin || has_lost_its_icon || is_contested) {
        let has_moved = against("gap") > 0.0 || against("heading") == 1.0;
        return has_moved.then(|| Objection::flag("unsure", "it has left its place or its heading"));
    }
    let (then, now) = (recorded.description(), pairing.candidate().description());
    let detail = format!("{now} may be {then} in another place, or another element like it");
    Some(Objection::propose("unsure", detail, format!("Is this {now} the {then} that the test used?")))
}

/// Position is right until the day that something is inserted.
pub fn position_only(pairing: &Pairing) -> Option<Objection> {
    let recorded = pairing.recorded();
    let is_identified = is_named(pairing, if recorded.twins > 0 { 0.1 } else { 0.45 })
        || pairing.is_backed_by(&["row"], 0.45);
    (recorded.list.is_none() && (!is_identified || inseparable(pairing).next().is_some()))
        .then(|| Objection::flag("position-only", "only its position identifies it"))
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
            Case::new("the same number in another place", weeks(1, 3), weeks(0, 3)).reading().flagged_by("position-only"),
            Case::new("cut out, and a namesake under another heading", blog("", "<a it href=#>Design</a>"), blog("<a it href=#>Design</a>", "")).proposed_by("unsure"),
            Case::new("kept, and a namesake under another heading", blog("", "<a it href=#>Design</a>"), blog("<a href=#>Design</a>", "<a it href=#>Design</a>")).heals(),
            Case::new("hidden, and only read", "<p it id=it class=sum data-testid=sum>Total due</p>", "<p it hidden class=sum data-testid=sum>Total due</p>").reading().proposed_by("not-as-recorded"),
            Case::new("only its position", "<input id=a><input it id=it><input id=c>", "<input><input it><input>").filling().flagged_by("position-only"),
            Case::new("only its name", "<p>Shop <a it href=#>Home</a> Sale</p>", "<p>Shop</p><p>Sale</p><hr><div><b>Menu</b><a it href=#>Home</a><b>Help</b></div>").flagged_by("unsure"),
            Case::new("reworded, and unlike its fellows", "<a it class=nav>Items</a><a class=nav>Help</a>", "<a it>Get items</a><a class=nav>Help</a>").proposed_by("reworded"),
            Case::new("cut out, and the menu leads there too", "<div class=trail><a href=/>Home</a><a it href=/beds>Beds</a></div><h1>Kale</h1>", "<div class=trail><a href=/>Home</a></div><h1>Kale</h1><p>Sown in May</p><p>Netted</p><ul><li>Tools<li><a it href=/beds>Beds</a><li>Seeds</ul>").fails(),
            Case::new("another link in its place", "<p>Plot <a it href=/beds>Beds</a> Help</p>", "<p>Plot <a href=/tools>Tools</a> Help</p>").fails_by("meaning-changed"),
            Case::new("an unknown icon in its place", "<p>Kale <button it><i class=pen></i></button> Leek</p>", "<p>Kale <button it><b class=x9q1z></b></button> Leek</p>").proposed_by("unsure"),
            Case::new("only a hidden copy is left", "<p it class=sum>Total due</p>", "<div hidden><p class=sum>Total due</p></div>").reading().fails_by("now-hidden"),
            Case::new("under another heading", street("Shipping", "it id=it"), street("Delivery", "it")).filling().flagged_by("unsure"),
            Case::new("the next column's field slides in", options("<input it class=label>"), options("<b></b>")).filling().fails(),
            Case::new("an icon that was given its name", "<button it class=tool-strike></button><button class=tool-bold></button>", "<button aria-label=Bold></button><button aria-label=Undo></button><button it aria-label=Strike></button>").heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
