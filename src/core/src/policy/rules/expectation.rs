//! Text or state that a locator selects by is what the test expects. Only the locator is healed.

use super::{Objection, Pairing};
use crate::fingerprint::Facet;
use crate::locator::TextMatch;
use crate::matching::satisfies;
use crate::policy::selected_by::{Demand, demands, own_demands};
use crate::snapshot::generated::is_state_class;
use crate::snapshot::{Flags, Node};
use crate::wording::{identifier_words, listed};

/// Words that tell how something turned out. On a button they are only its colour.
pub(super) const OUTCOMES: &str = "success successful succeeded error danger warning failed failure completed complete done \
    finished paid unpaid pending approved rejected overdue online offline unread empty saved";
pub(super) const PSEUDO_CLASSES: &str = "checked disabled enabled focus selected pressed expanded required";

/// States that a snapshot does not show, so that no candidate can be known to be in them.
const UNSEEN_STATES: &str = "invalid valid user-invalid user-valid empty read-only read-write indeterminate \
    placeholder-shown in-range out-of-range open popover-open target";

pub(super) fn says(node: Node, wanted: &TextMatch) -> bool {
    let attributes =
        ["title", "alt", "placeholder", "value"].map(|name| node.attribute(name).unwrap_or_default());
    let mut texts =
        [node.name(), node.label()].into_iter().chain(attributes).chain(node.texts().map(|(_, text)| text));
    satisfies(&node.text(), wanted) || texts.any(|text| !text.is_empty() && satisfies(text, wanted))
}

/// `getByText('Paid')` asserts the word.
pub fn selected_text(pairing: &Pairing) -> Option<Objection> {
    let (recorded, members) = (pairing.recorded(), pairing.members?);
    let holds = |node: &Node, wanted: &TextMatch| {
        // In `tr:has-text("Oslo") td`, the text is the row's.
        let is_own = recorded.names().any(|name| satisfies(name, wanted));
        let is_in_row = || {
            pairing
                .candidate()
                .all(Facet::Row)
                .chain(pairing.candidate().all(Facet::Near))
                .any(|it| satisfies(&it.value, wanted))
        };
        says(*node, wanted) || (!is_own && is_in_row())
    };
    demands(&pairing.look_up().chain).into_iter().filter(|_| !pairing.look_up().action.acts()).find_map(
        |demand| {
            let is_wanted = matches!(demand, Demand::Text(_));
            let wanted = match demand {
                Demand::Text(wanted) if !members.iter().all(|it| holds(it, &wanted)) => {
                    format!("the text {wanted}")
                }
                Demand::NotText(unwanted) if members.iter().any(|it| says(*it, &unwanted)) => {
                    format!("not having the text {unwanted}")
                }
                _ => return None,
            };
            let detail = format!(
                "the locator selects by {wanted}, which does not hold for {}",
                pairing.candidate().description()
            );
            Some(
                match super::caption::new_wording(pairing).filter(|_| is_wanted && !pairing.is_version_1()) {
                    Some(wording) => Objection::ask("selected-text", &wording.change(pairing), false),
                    None => Objection::refuse("selected-text", detail),
                },
            )
        },
    )
}

/// Whether an element is in a state, however its markup spells that.
pub(super) fn is_in_state(node: Node, state: &str) -> bool {
    let ends_so = |text: &str| {
        identifier_words(text).last().is_some_and(|word| word == state) && !text.contains("not-")
    };
    let by_flag = match state {
        "checked" | "selected" => node.is(Flags::CHECKED),
        "disabled" => node.is(Flags::DISABLED),
        "enabled" => !node.is(Flags::DISABLED),
        "focus" => node.is(Flags::FOCUSED),
        _ => false,
    };
    by_flag
        || node.classes().any(ends_so)
        || node.attributes().any(|(name, value)| {
            (ends_so(name) && value != "false") || (name.starts_with("data-") && value == state)
        })
}

pub(super) fn is_state_attribute(name: &str) -> bool {
    let last = name.rsplit('-').next().unwrap_or(name);
    is_state_class(name)
        || listed(OUTCOMES, last)
        || matches!(last, "state" | "status" | "value" | "readonly" | "required" | "sort")
}

/// `input:checked` asserts that the box is checked.
pub fn selected_state(pairing: &Pairing) -> Option<Objection> {
    let (members, observes) = (pairing.members?, pairing.usage().is_check());
    let demands = demands(&pairing.look_up().chain);
    // The state may be an ancestor's, as in `fieldset:disabled input`. That of `input:checked` is at most a wrapper's.
    let own = own_demands(&pairing.look_up().chain);
    let everywhere = |demand: &Demand, holds: &dyn Fn(Node) -> bool| {
        members.iter().all(|member| {
            let may_bear = |it: &Node| !own.contains(demand) || it.texts().len() == member.texts().len();
            member.lineage().take_while(|it| it.tag() != "body" && may_bear(it)).take(6).any(holds)
        })
    };
    let state = demands.iter().find_map(|demand| match demand {
        Demand::State(state, true) if listed(PSEUDO_CLASSES, state) => {
            let holds = if state == "enabled" {
                members.iter().all(|it| is_in_state(*it, state))
            } else {
                everywhere(demand, &|it| is_in_state(it, state))
            };
            (!holds).then(|| state.clone())
        }
        Demand::State(state, true) if listed(UNSEEN_STATES, state) => observes.then(|| format!(":{state}")),
        Demand::State(state, false) => {
            let word = identifier_words(state).pop().unwrap_or_default();
            members.iter().any(|it| is_in_state(*it, &word)).then(|| format!("not {state}"))
        }
        _ => None,
    })?;
    let detail = format!(
        "the locator selects by the state {state}, which does not hold for {}",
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
                "the expected text elsewhere",
                "<h1>Order</h1><p>Status: <span it id=it>Paid</span></p>",
                "<h1>Order</h1><footer><span>Paid</span></footer>",
            )
            .asserting_text("Paid")
            .fails(),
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
