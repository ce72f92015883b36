//! Where the evidence does not single out one element.

use super::{Objection, Pairing, Rule, grounds, twins};
use crate::fingerprint::Facet;
use crate::fingerprint::list::member_key;
use crate::snapshot::Node;
use crate::verdict::Reason;
use crate::wording::Change;

/// The rules about a best candidate that the evidence does not single out.
pub(super) const RULES: [Rule; 8] = [
    twins::twins,
    twins::twin_missing,
    grounds::now_hidden,
    list,
    grounds::position_only,
    grounds::other_section,
    grounds::name_only,
    grounds::number_only,
];

/// A second match is new markup if it is another thing, and a bug if it is a duplicate.
pub fn several_matches(pairing: &Pairing) -> Option<Objection> {
    let (question, node) = (pairing.question, pairing.contender.node);
    let others = question.several.iter().filter_map(|id| question.snapshot.get(*id)).filter(|it| *it != node);
    let count = Some(question.several.len()).filter(|count| *count > 0)?;
    let name = |it: Node| if it.name().is_empty() { it.text() } else { it.name().to_owned() };
    let refuse = |why: &str| {
        let objection =
            Objection::refuse("several-matches", format!("the selector matches {count} elements, {why}"));
        Some(objection.with_reason(Reason::AmbiguousCandidates).explaining_absence(true))
    };
    if others.into_iter().any(|it| it.role() == node.role() && name(it) == name(node)) {
        return refuse("and they are duplicates");
    }
    if !question.look_up.action.acts() {
        return refuse("and only an action may choose among them");
    }
    Some(Objection::flag("several-matches", format!("the selector matches {count} elements")))
}

/// An element that stood beside ours on the green run is not ours.
pub fn look_alike(pairing: &Pairing) -> Option<Objection> {
    let was_there = pairing.is_pick && pairing.contender.reading("bystander").against >= 1.0;
    // With a twin missing, or in the rival's row, a slight resemblance says which one is left.
    let is_in_rivals_row = pairing.contender.resemblance.is_some_and(|it| {
        pairing.recorded().twins > 0
            && pairing.candidate().all(Facet::Row).any(|text| it.rival.marks.holds(text.key))
    });
    let is_left_of_twins = pairing.candidate().twins.len() < pairing.recorded().twins
        && pairing.contender.resemblance.is_some_and(|it| pairing.recorded().was_twin(it.rival));
    let is_other_field = pairing.recorded().kind.is_field()
        && pairing
            .recorded()
            .caption()
            .zip(pairing.candidate().caption())
            .is_some_and(|(old, new)| Change::between(old, new) > Change::Reworded);
    let enough = if is_in_rivals_row && is_left_of_twins {
        0.1
    } else if is_in_rivals_row
        || is_other_field
        || pairing.contender.reading("twins").against == 1.0
        || pairing.candidate().twins.len() + 1 == pairing.recorded().twins
    {
        0.2
    } else {
        0.45
    };
    let rival =
        pairing.contender.resemblance.filter(|it| it.degree >= enough).map(|it| it.rival.description.clone());
    let rival = rival.or_else(|| was_there.then(|| pairing.candidate().description()))?;
    let detail = format!(
        "{} is gone: the best candidate resembles {rival}, which was there beside it",
        pairing.recorded().description()
    );
    Some(
        Objection::refuse("look-alike", detail)
            .explaining_absence(pairing.recorded().role == pairing.contender.node.role()),
    )
}

/// A list heals as a whole, with however many members it has now, or not at all.
pub fn list(pairing: &Pairing) -> Option<Objection> {
    let shape = pairing.recorded().list.as_ref()?;
    let Some(members) = pairing.members.filter(|members| !members.is_empty()) else {
        return Some(Objection::refuse(
            "list",
            "the selector took only some items of a list, and what marked them is gone",
        ));
    };
    let has_known_member = members.iter().filter_map(|it| member_key(*it)).any(|key| shape.texts.holds(key));
    // One unknown item may be the note that says that the list is empty.
    let is_same_list = has_known_member
        || shape.texts.is_empty()
        || members.len() > 1
        || pairing.is_backed_by(&["class", "test-id", "attribute"], 0.1);
    Some(match is_same_list {
        true => Objection::flag("list", "a list is healed as a whole"),
        false => Objection::refuse("list", "none of the list's items is left"),
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn doubt_flags_or_refuses() {
        const ADD: &str = "<button it id=it>Add</button>";
        const FRUIT: [&str; 3] = ["Apples", "Pears", "Plums"];
        let list = |marks: &str, items: &[&str]| {
            format!(
                "<ul>{}</ul>",
                items.iter().map(|item| format!("<li {marks}>{item}</li>")).collect::<String>()
            )
        };
        let tags = |first: &str, extra: &str, third: &str| {
            let tag = |tick, name| format!("<div class=tag>{tick}<u>{name}</u>{extra}</div>");
            format!("<div>{}{}{third}</div>", tag(first, "offer"), tag("<b class=tick></b>", "seasonal"))
        };
        let cases = [
            Case::new("a similar id is left", "<button it id=tab-1>Orders</button><button id=tab-12>Refunds</button>", "<button id=tab-12>Refunds</button>").by("#tab-1").fails_by("look-alike"),
            Case::new("a longer caption is left", "<button it>Save</button><button>Save draft</button>", "<button>Save draft</button>").fails_by("look-alike"),
            Case::new("a neighbour slides in", "<button class=tool>Print</button><button it class=tool>Export</button><button class=tool>Share</button>", "<button class=tool>Print</button><button class=tool>Share</button>").fails(),
            Case::new("a value's neighbour slides in", "<p it class=n>12.00</p><p class=n>3.50</p>", "<p class=n>3.50</p>").reading().fails(),
            Case::new("a smaller twin is left", tags(r#"<b it class=tick></b>"#, "<i>×</i><i>drag</i>", "<div class=tag><b class=tick></b><u>new</u></div>"), tags("", "", "")).fails(),
            Case::new("the next field borrows the text before it", "<div><b>Link</b><input it placeholder=Caption><input placeholder=Address></div>", "<div><b>Link</b><input placeholder='Web address'></div>").filling().fails(),
            Case::new("used as another element", ADD, "<button taken>Add</button>").fails(),
            Case::new("outside its container", ADD, "<div within>Empty</div><button>Add</button>").fails(),
            Case::new("a second match of another kind", ADD, "<a match href=/>Help</a><button it match>Add</button>").flagged_by("several-matches"),
            Case::new("a second match, asserted", ADD, "<a match href=/>Help</a><button match>Add</button>").asserting_visible().fails_by("several-matches"),
            Case::new("a duplicate", ADD, "<button match>Add</button><button match>Add</button>").fails_by("several-matches"),
            Case::new("a list renamed", list("it class=item", &FRUIT), list("it class=entry", &FRUIT)).by(".item").counting().flagged_by("list"),
            Case::new("a list that lost an item", list("it class=item", &FRUIT), list("it class=my-item", &FRUIT[1..])).by(".item").counting().flagged_by("list"),
            Case::new("a list that gained an item", list("it class=item", &FRUIT[1..]), list("it class=my-item", &FRUIT)).by(".item").counting().flagged_by("list"),
            Case::new("a list beside another", list("it class=item", &FRUIT), list("", &["Home", "Help"]) + &list("it class=entry", &FRUIT)).by(".item").counting().flagged_by("list"),
            Case::new("a list that is empty", list("it class=item", &FRUIT[..1]), list("class=empty", &["Nothing here"])).by(".item").counting().fails(),
            Case::new("a selection whose mark is gone", "<ul><li it class=ripe>Apples<li>Pears</ul>", "<ul><li>Apples<li>Pears</ul>").by(".ripe").counting().fails(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
