//! Where the evidence does not single out one element.

use super::{Objection, Pairing, Rule, grounds, twins};
use crate::fingerprint::Facet;
use crate::fingerprint::list::member_key;
use crate::fingerprint::perceived::tokens::tokens;
use crate::fingerprint::portrait::Portrait;
use crate::locator::Link;
use crate::look_up::Action;
use crate::matching::resemblance::Resemblance;
use crate::policy::demands::{Demand, Place, demands};
use crate::policy::markup::Fate;
use crate::snapshot::Node;
use crate::verdict::Reason;

/// The rules about a best candidate that the evidence does not single out.
pub(super) const RULES: [Rule; 5] =
    [twins::twins, grounds::now_hidden, list, grounds::unsure, grounds::position_only];

/// A second match is new markup if it is another thing, and a bug if it is a duplicate.
pub fn several_matches(pairing: &Pairing) -> Option<Objection> {
    let (question, node) = (pairing.question, pairing.contender.node);
    let count = question.several.len();
    if count == 0 {
        let other = Portrait::of(renamed_namesake(pairing)?).description();
        return Some(Objection::ask("several-matches", &format!("its new name also matches {other}"), false));
    }
    let others = question.several.iter().filter_map(|id| question.snapshot.get(*id));
    let mut rivals = others.filter(|it| *it != node && (it.is_visible() || !node.is_visible()));
    let name = |it: Node| if it.name().is_empty() { it.text() } else { it.name().to_owned() };
    // A label names only the first of two copies of its field.
    let is_unnamed_copy = |it: Node| name(it).is_empty() && it.attributes().eq(node.attributes());
    let is_namesake =
        |it: &Node| it.role() == node.role() && (name(*it) == name(node) || is_unnamed_copy(*it));
    let namesakes: Vec<_> = rivals.clone().filter(is_namesake).collect();
    let detail = format!("the selector matches {count} elements");
    if namesakes.iter().any(|it| region(*it) == region(node)) {
        let objection = Objection::refuse("several-matches", detail + ", and they are duplicates");
        return Some(objection.with_reason(Reason::AmbiguousCandidates).explaining_absence(true));
    }
    // What a check would have seen beside its element may be the very thing that it should report.
    let newcomer =
        namesakes.first().copied().or_else(|| rivals.next().filter(|_| pairing.usage().is_check()));
    Some(match newcomer.map(|it| Portrait::of(it).description()) {
        Some(other) => {
            Objection::ask("several-matches", &format!("the locator now also matches {other}"), false)
        }
        None => Objection::flag("several-matches", detail),
    })
}

/// An element beside those that a heal would use, which the locator would match too once it follows a rename.
fn renamed_namesake<'p>(pairing: &Pairing<'p>) -> Option<Node<'p>> {
    let (recorded, look_up) = (pairing.recorded(), pairing.look_up());
    let (node, loss) = pairing.losses().iter().find(|(_, it)| it.named.place == Place::Own)?;
    let (_, token) = loss.successor.filter(|(bearer, _)| bearer == node && loss.fate == Fate::Renamed)?;
    let asks_nothing_else = look_up.chain.0.last().is_some_and(Link::selects)
        && demands(&look_up.chain).filter(Demand::is_own).count() == 1;
    let mut clues = [Facet::Id, Facet::TestId, Facet::Class].into_iter().flat_map(|it| recorded.all(it));
    // An assertion is strict. Any other call may have taken the first of several.
    let was_alone = look_up.action == Action::Assert
        || clues.any(|clue| clue.value == loss.named.text && clue.holders == 1);
    let members = pairing.members.filter(|_| asks_nothing_else && (was_alone || recorded.list.is_some()))?;
    let is_used = |it: Node| {
        let (before, after) = members.split_at(members.partition_point(|own| own.id() < it.id()));
        before.last().is_some_and(|own| own.contains(it))
            || after.first().is_some_and(|own| it.contains(*own))
    };
    let is_namesake = |it: &Node| it.is_visible() && tokens(*it).any(|own| own == token) && !is_used(*it);
    // A container or a handle may leave out all but the siblings, and another attribute may be shared of old.
    let is_page_wide = look_up.chain.0.len() == 1
        && demands(&look_up.chain).all(|it| it.is_own())
        && loss.named.is_about(token.attribute, node.snapshot());
    match is_page_wide {
        true => node.snapshot().nodes().find(is_namesake),
        false => node.parent()?.children().find(is_namesake),
    }
}

/// The dialog, form or landmark that an element is in.
fn region(node: Node) -> Option<Node> {
    const ROLES: [&str; 8] =
        ["dialog", "alertdialog", "navigation", "banner", "contentinfo", "complementary", "menu", "main"];
    node.ancestors().find(|it| it.tag() == "form" || ROLES.contains(&it.role()))
}

/// An element that stood beside ours on the green run is not ours.
pub fn look_alike(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate, contender) = (pairing.recorded(), pairing.candidate(), pairing.contender);
    let was_there = pairing.is_pick && contender.reading("bystander").against >= 1.0;
    // With a twin missing, or in the rival's row, a slight resemblance says which one is left.
    let is_rival = |it: &Resemblance| {
        let is_in_its_row = recorded.twins > 0
            && !contender.stands_in_its_place()
            && candidate.all(Facet::Row).any(|text| it.rival.marks.holds(text.key));
        it.degree >= if is_in_its_row || candidate.twins.len() < recorded.twins { 0.05 } else { 0.45 }
    };
    let rival = contender.resemblance.filter(is_rival).map(|it| it.rival.description.clone());
    let rival = rival.or_else(|| was_there.then(|| candidate.description()))?;
    let detail = format!(
        "{} is gone: the best candidate resembles {rival}, which was there beside it",
        recorded.description()
    );
    Some(Objection::refuse("look-alike", detail).explaining_absence(recorded.role == contender.node.role()))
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
    use crate::verdict::Reason;

    #[test]
    fn a_rename_does_not_hide_a_second_match() {
        let page = |lamps: &str| format!("<h1>Kiln</h1><p>Fired at dawn.</p><div>{lamps}</div>");
        let case = |title, selector, green, later| {
            Case::new(title, page(green), page(later)).by(selector).asserting_visible()
        };
        let cases = [
            case(
                "a stale copy came",
                ".heat",
                "<b it class=heat>Warm</b>",
                "<b class=ui-heat>Cold as ever</b><b it class=ui-heat>Warm</b>",
            )
            .proposed_by("several-matches"),
            case(
                "the same, in a renamed container",
                ".lamps .heat",
                "<p class=lamps><b it class=heat>Warm</b></p>",
                "<p class=lamps_x7k2q9><b class=heat_p3m8z1>Cold as ever</b><b it class=heat_p3m8z1>Warm</b></p>",
            )
            .proposed_by("several-matches"),
            case(
                "a copy came elsewhere",
                ".heat",
                "<p><b it class=heat>Warm</b></p>",
                "<p><b it class=ui-heat>Warm</b></p><aside><b class=ui-heat>Cold as ever</b></aside>",
            )
            .proposed_by("several-matches"),
            case(
                "a second list came",
                ".pot",
                "<ul><li it class=pot>Mug<li it class=pot>Jug</ul>",
                "<ul><li it class=ui-pot>Mug<li it class=ui-pot>Jug</ul><ul><li class=ui-pot>Vase</ul>",
            )
            .counting()
            .proposed_by("several-matches"),
            case(
                "another kind of sibling came",
                ".heat",
                "<b it class=heat>Warm</b>",
                "<b it class=ui-heat>Warm</b><b class=ui-fan>Fan</b>",
            )
            .heals(),
            case(
                "the selector tells them apart",
                ".heat.top",
                "<b class=heat>Cold</b><b it class='heat top'>Warm</b>",
                "<b class=ui-heat>Cold</b><b it class='ui-heat top'>Warm</b>",
            )
            .heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }

    #[test]
    fn a_copy_is_neither_narrowed_away_nor_left_uncounted() {
        let form = |fields: &str| format!("<h1>Kiln</h1><form><label for=heat>Heat</label>{fields}</form>");
        let field = |title, later: &str| {
            let green = form("<input it match id=heat class=dial>");
            let later = form(&format!("<input it match id=heat class=dial>{later}"));
            Case::new(title, green, later).by(".dial").filling()
        };
        let shelves = |class: &str, beside: &str| {
            format!("<ul><li><b it class={class}>Mug</b>{beside}<li><b it class={class}>Jug</b></ul>")
        };
        let count = |title, beside| {
            Case::new(title, shelves("pot", ""), shelves("k-pot", beside)).by(".pot").counting()
        };
        let doubled = field("a field was doubled", "<input it match id=heat class=dial>").verdict();
        assert_eq!(doubled.reason, Some(Reason::AmbiguousCandidates));
        let cases = [
            field("another field came", "<input match id=time class=dial aria-label=Time>").heals(),
            count("an item was doubled within its row", "<b it class=k-pot>Mug</b>").heals(),
            count("a row gained a badge", "<b class=k-badge>New</b>").heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }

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
            Case::new("a second match, asserted", ADD, "<a match href=/>Help</a><button it match>Add</button>").asserting_visible().proposed_by("several-matches"),
            Case::new("its role moved to a wrapper, and a hidden match came", "<div class=cover><div it role=dialog class='box small'><p>Saved</p></div></div>", "<div match role=dialog hidden><input></div><div it match role=dialog class=cover><div class='box small'><p>Saved</p></div></div>").by("[role=dialog]").asserting_visible().flagged_by("several-matches"),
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
