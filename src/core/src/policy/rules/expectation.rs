//! Text or state that a locator selects by is what the test expects. Only the locator is healed.

use super::caption::{new_wording, selected_wording};
use super::{Objection, Pairing};
use crate::fingerprint::Kind;
use crate::locator::parts::Requirement;
use crate::locator::{Chain, TextMatch};
use crate::policy::demands::{Demand, LAST, Place, branches};
use crate::policy::markup::{Named, is_in_other_row};
use crate::snapshot::generated::{is_state_class, without_hash};
use crate::snapshot::{Flags, Node};
use crate::wording::{identifier_words, listed, standing};

pub(in crate::policy) const PSEUDO_CLASSES: &str =
    "checked disabled enabled focus selected pressed expanded required";

/// States that a snapshot does not show, so that no candidate can be known to be in them.
const UNSEEN_STATES: &str = "invalid valid user-invalid user-valid empty read-only read-write indeterminate \
    placeholder-shown in-range out-of-range open popover-open target";

/// A locator with more demands is a copied path, which repeats a name only on its way through the layout.
const MAX_WRITTEN_DEMANDS: usize = 6;

pub fn says(node: Node, wanted: &TextMatch) -> bool {
    let attributes =
        ["title", "alt", "placeholder", "value"].map(|name| node.attribute(name).unwrap_or_default());
    let mut texts =
        [node.name(), node.label()].into_iter().chain(attributes).chain(node.texts().map(|(_, text)| text));
    let fits = wanted.matcher();
    fits(&node.text()) || texts.any(|text| !text.is_empty() && fits(text))
}

/// A fault that leaves the locator no way to match. `fault` is asked of each demand and its branch.
fn unmet<Fault>(pairing: &Pairing, fault: impl Fn(&Demand, &[Demand]) -> Option<Fault>) -> Option<Fault> {
    let branches = branches(&pairing.look_up().chain);
    let faults: Option<Vec<_>> =
        branches.iter().map(|branch| branch.iter().find_map(|it| fault(it, branch))).collect();
    faults?.into_iter().next()
}

fn shows(node: Node, place: Place, wanted: &TextMatch) -> bool {
    match place {
        Place::Own => says(node, wanted),
        Place::Absent => !says(node, wanted),
        Place::Inside => [node].into_iter().chain(place.bearers(node)).any(|it| says(it, wanted)),
        // In `tr:has-text("Oslo") td`, the text is that of its own row.
        Place::Above | Place::Before { .. } | Place::Around => node
            .lineage()
            .find(|it| says(*it, wanted))
            .is_some_and(|holder| !holder.children().any(|it| is_in_other_row(it, node) && says(it, wanted))),
    }
}

/// Tells the elements that have the text that a locator selects by.
pub fn text_filter(chain: &Chain) -> impl Fn(Node) -> bool + use<> {
    let branches = branches(chain);
    move |node| {
        let holds =
            |it: &Demand| it.place != Place::Own || it.text().is_none_or(|wanted| says(node, &wanted));
        branches.iter().any(|branch| branch.iter().all(holds))
    }
}

/// `getByText('Paid')` asserts the word.
pub fn selected_text(pairing: &Pairing) -> Option<Objection> {
    let members = pairing.members.filter(|_| !pairing.look_up().action.acts())?;
    let (place, wanted) = unmet(pairing, |demand, _| {
        let wanted =
            demand.text().filter(|_| demand.place == Place::Absent || Named::all(demand).is_empty())?;
        (!members.iter().all(|it| shows(*it, demand.place, &wanted))).then_some((demand.place, wanted))
    })?;
    let detail = format!(
        "the locator selects by {}the text {wanted}, which does not hold for {}",
        if place == Place::Absent { "not having " } else { "" },
        pairing.candidate().description()
    );
    let wording = selected_wording(pairing).or_else(|| new_wording(pairing));
    Some(match wording.filter(|_| place == Place::Own && !pairing.is_version_1()) {
        Some(wording) if wording.is_respelling_of(&wanted, pairing.recorded().kind == Kind::Plain) => {
            Objection::flag("selected-text", wording.change(pairing))
        }
        Some(wording) => Objection::ask("selected-text", &wording.change(pairing), false),
        None => Objection::refuse("selected-text", detail),
    })
}

/// Whether an element is in a state, however its markup spells that.
pub(super) fn is_in_state(node: Node, state: &str) -> bool {
    let ends_so = |text: &str| {
        identifier_words(&without_hash(text)).last().is_some_and(|word| word == state)
            && !text.contains("not-")
    };
    let by_flag = match state {
        "checked" | "selected" => node.is(Flags::CHECKED),
        "disabled" => node.is(Flags::DISABLED),
        "enabled" => !node.is(Flags::DISABLED),
        "focus" => node.is(Flags::FOCUSED),
        _ => false,
    };
    let is_set = |name| node.attribute(name).is_some_and(|value| value != "false");
    by_flag
        || (listed("active current selected", state) && (is_set("aria-selected") || is_set("aria-current")))
        || node.classes().any(ends_so)
        || node.attributes().any(|(name, value)| {
            (ends_so(name) && value != "false") || (name.starts_with("data-") && value == state)
        })
}

pub(super) fn is_state_attribute(name: &str) -> bool {
    let last = name.rsplit('-').next().unwrap_or(name);
    is_state_class(name)
        || standing::says_outcome(last)
        || matches!(last, "state" | "status" | "value" | "readonly" | "required" | "sort")
}

/// Whether the element, or the ancestor that the locator asks it of, is in this state.
fn bears_state(node: Node, place: Place, state: &str) -> bool {
    let is_wrapper = |it: &Node| it.texts().len() == node.texts().len();
    match place {
        Place::Own if state == "enabled" => is_in_state(node, state),
        Place::Own => node.lineage().take(6).take_while(is_wrapper).any(|it| is_in_state(it, state)),
        _ => place.bearers(node).into_iter().any(|it| is_in_state(it, state)),
    }
}

/// Whether the item that the element is, or is in, stands at this position of its list.
/// Any element is an item if the locator names it by its text, since a position is then no way to find it.
fn stands_at(node: Node, place: Place, position: usize, is_named: bool) -> bool {
    let mut items = node.lineage().take(if place == Place::Own { 1 } else { 4 });
    let is_item = |it: &Node| matches!(it.role(), "row" | "listitem") || (is_named && place == Place::Own);
    items.find(is_item).is_none_or(|item| {
        let mut fellows =
            item.parent().into_iter().flat_map(Node::children).filter(|it| it.tag() == item.tag());
        Some(item) == if position == LAST { fellows.last() } else { fellows.nth(position.wrapping_sub(1)) }
    })
}

/// The only position of a branch, or else that of its last row or item. A long path also counts its way
/// through the layout.
fn telling_position(branch: &[Demand]) -> Option<&Demand> {
    let mut is_of_item = false;
    let positions = branch.iter().filter_map(|demand| {
        if let Requirement::Tag(tag) = &demand.requirement {
            is_of_item = listed("li tr", tag);
        }
        matches!(demand.requirement, Requirement::NthChild(_)).then_some((demand, is_of_item))
    });
    let positions = Vec::from_iter(positions);
    positions.iter().rfind(|(_, is_of_item)| *is_of_item || positions.len() == 1).map(|(demand, _)| *demand)
}

/// Whether the locator names an element inside its like, as `li li` does, and `node` is less deep in them.
fn has_lost_nesting(node: Node, demand: &Demand, branch: &[Demand]) -> bool {
    let meets_it = |it: &Node| match &demand.requirement {
        Requirement::Tag(tag) => it.tag() == tag && listed("li ul ol blockquote details", tag),
        Requirement::Class(class) => it.classes().any(|own| own == class),
        _ => demand.role().is_some_and(|role| it.role() == role),
    };
    let is_again =
        |it: &&Demand| matches!(it.place, Place::Own | Place::Above) && it.requirement == demand.requirement;
    branch.len() <= MAX_WRITTEN_DEMANDS
        && (1..branch.iter().filter(is_again).count()).contains(&node.lineage().filter(meets_it).count())
}

/// `li li` asserts that an item is under another.
pub fn selected_nesting(pairing: &Pairing) -> Option<Objection> {
    let members = pairing.members.filter(|_| pairing.usage().is_check())?;
    unmet(pairing, |demand, branch| members.iter().find(|it| has_lost_nesting(**it, demand, branch)))?;
    let change = format!("the {} is no longer nested as the locator says", pairing.recorded().description());
    Some(Objection::ask("selected-state", &change, false))
}

/// `input:checked` asserts that the box is checked, `:not(.done)` that it is not done, and
/// `li:first-child` that the item comes first.
pub fn selected_state(pairing: &Pairing) -> Option<Objection> {
    let (members, is_check) = (pairing.members?, pairing.usage().is_check());
    let state = unmet(pairing, |demand @ Demand { place, requirement }, branch| match requirement {
        Requirement::Other(state) if *place == Place::Absent => {
            members.iter().any(|it| is_in_state(*it, state)).then(|| format!("the state not {state}"))
        }
        _ if *place == Place::Absent => Named::all(demand).into_iter().find_map(|named| {
            let word =
                named.words().pop().filter(|_| named.attribute == "class" || named.is_attribute_name());
            let has_it =
                |it: &Node| named.is_on(*it) || word.as_ref().is_some_and(|word| is_in_state(*it, word));
            members.iter().any(has_it).then(|| format!("the state not {}", named.text))
        }),
        Requirement::Other(state) if listed(PSEUDO_CLASSES, state) => {
            (!members.iter().all(|it| bears_state(*it, *place, state))).then(|| format!("the state {state}"))
        }
        Requirement::Other(state) if listed(UNSEEN_STATES, state) => {
            is_check.then(|| format!("the state :{state}"))
        }
        Requirement::NthChild(position) if is_check && telling_position(branch) == Some(demand) => {
            let is_named = branch.iter().any(|it| it.place == Place::Own && it.text().is_some());
            let has_moved = pairing.recorded().list.is_none()
                && !stands_at(pairing.contender.node, *place, *position, is_named);
            has_moved.then(|| "a position".to_owned())
        }
        _ => None,
    })?;
    let detail = format!(
        "the locator selects by {state}, which does not hold for {}",
        pairing.candidate().description()
    );
    Some(Objection::refuse("selected-state", detail))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn what_a_locator_selects_by_must_hold() {
        let item = |marks, class| format!("<ul><li {marks} class='{class}'>Milk</li></ul>");
        let cases = [
            Case::new("text, asserted", "<p it id=a>Paid in full</p>", "<p it id=a>Paid</p>")
                .by("text=Paid in full")
                .asserting_visible()
                .proposed_by("selected-text"),
            Case::new("text, read", "<p it id=a>Paid</p>", "<p it id=a>Refused</p>")
                .by("p:has-text('Paid')")
                .reading()
                .proposed_by("selected-text"),
            Case::new("text in another case", "<p it id=a>It's Paid</p>", "<p it id=a>It’s paid!</p>")
                .by("text=\"It's Paid\"")
                .asserting_visible()
                .flagged_by("selected-text"),
            Case::new(
                "text with other joints",
                "<p it id=a>my-first-post</p>",
                "<p it id=a>My first post</p>",
            )
            .by("text=my-first-post")
            .asserting_visible()
            .proposed_by("selected-text"),
            Case::new(
                "a container's name in another case",
                "<section it aria-label='Open orders'><p>Open Orders</p><p>Oslo</p></section>",
                "<section it aria-label='Open Orders'><p>Open Orders</p><p>Oslo today</p></section>",
            )
            .by("[aria-label='Open orders']")
            .containing()
            .flagged_by("selected-text"),
            Case::new("text without its accents", "<p it id=a>Zoë</p>", "<p it id=a>Zoe</p>")
                .by("text=Zoë")
                .asserting_visible()
                .proposed_by("selected-text"),
            Case::new("text that holds", "<p it class=a>Paid</p>", "<p it class=my-a>Paid</p>")
                .by(".a:has-text('Paid')")
                .asserting_visible()
                .heals(),
            Case::new("a state class lost", item("it", "todo completed"), item("", "todo"))
                .by("li.todo.completed")
                .asserting_visible()
                .fails_by("selected-state"),
            Case::new("an unknown state class lost", item("it", "todo starred"), item("it", "todo"))
                .by("li.todo.starred")
                .asserting_visible()
                .proposed_by("selected-state"),
            Case::new(
                "a state class respelled",
                item("it", "todo completed"),
                item("it", "todo is-completed"),
            )
            .by("li.todo.completed")
            .asserting_visible()
            .heals(),
            Case::new(
                "success became danger",
                item("it", "alert alert-success"),
                item("", "alert alert-danger"),
            )
            .by(".alert-success")
            .asserting_visible()
            .fails_by("token-lost"),
            Case::new("exact text, now longer", "<p it id=a>Paid</p>", "<p it id=a>Partly paid</p>")
                .by("text=\"Paid\"")
                .asserting_visible()
                .proposed_by("selected-text"),
            Case::new(
                "a state that only the pane has",
                "<div class='pane active'><a it id=a class='tab active'>Orders</a><p>None</p></div>",
                "<div class='pane active'><a id=a class=tab>Orders</a><p>None</p></div>",
            )
            .by(".tab.active")
            .asserting_visible()
            .fails_by("selected-state"),
            Case::new("a state that no snapshot shows", "<input it id=mail required>", "<input id=mail>")
                .by("#mail:invalid")
                .asserting_visible()
                .fails_by("selected-state"),
            Case::new(
                "a part lost",
                "<ul><li it id=a>Milk<i class=badge></i></ul>",
                "<ul><li it id=a>Milk</ul>",
            )
            .by("li:has(.badge)")
            .asserting_visible()
            .proposed_by("token-lost"),
            Case::new("a state gained", item("it", "todo"), item("", "todo done"))
                .by("li:not(.done)")
                .asserting_visible()
                .fails_by("selected-state"),
            Case::new("nesting lost", "<ul><li>Cups<ul><li it>Mug</ul></ul>", "<ul><li>Cups<li it>Mug</ul>")
                .by("li li")
                .asserting_text("Mug")
                .proposed_by("selected-state"),
            Case::new(
                "nesting kept",
                "<ul id=a><li>Cups<ul><li it>Mug</ul></ul>",
                "<ul id=my-a><li>Cups<div><ul><li it>Mug</ul></div></ul>",
            )
            .by("#a li li")
            .asserting_text("Mug")
            .heals(),
            Case::new("unchecked", "<input it type=checkbox id=a checked>", "<input type=checkbox id=a>")
                .by("#a:checked")
                .asserting_visible()
                .fails_by("selected-state"),
            Case::new(
                "collapsed",
                "<button it aria-expanded=true>More</button>",
                "<button aria-expanded=false>More</button>",
            )
            .by("[aria-expanded=true]")
            .asserting_visible()
            .fails_by("selected-state"),
            Case::new(
                "a label gained the value",
                "<h1>Plot</h1><p>Sown <span it class=day aria-label='First day'>4 May</span></p>",
                "<h1>Plot</h1><p>Sown <span it class=day aria-label='First day: 9 May'>9 May</span></p>",
            )
            .by("[aria-label='First day']")
            .reading()
            .proposed_by("selected-text"),
            Case::new(
                "the expected text elsewhere",
                "<h1>Order</h1><p>Status: <span it id=it>Paid</span></p>",
                "<h1>Order</h1><footer><span it>Paid</span></footer>",
            )
            .asserting_text("Paid")
            .proposed_by("not-as-recorded"),
            Case::new(
                "the expected text beside the wrong one",
                "<h1>Order</h1><p>Status: <span it id=it>Paid</span></p>",
                "<h1>Order</h1><p>Status: <span it>Open</span></p><footer><span>Paid</span></footer>",
            )
            .asserting_text("Paid")
            .heals(),
            Case::new("the only heading, asserted", "<h1 it id=it>Orders</h1>", "<h1 it>Orders</h1>")
                .asserting_text("Orders")
                .heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
