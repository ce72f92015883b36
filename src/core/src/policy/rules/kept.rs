//! An assertion's locator may hold its expectation. A rewrite must keep it, or the check is lost for good.

use std::mem::discriminant;

use super::expectation::{OUTCOMES, PSEUDO_CLASSES, is_state_attribute};
use crate::locator::{Dialect, Link, StandIn, TextMatch};
use crate::look_up::LookUp;
use crate::policy::selected_by::{Demand, demands};
use crate::snapshot::generated::is_state_class;
use crate::snapshot::is_masked;
use crate::wording::{identifier_words, listed};

fn last_word(name: &str) -> String {
    identifier_words(name).pop().unwrap_or_default()
}

fn is_expectation(demand: &Demand) -> bool {
    match demand {
        Demand::Text(_) | Demand::NotText(_) | Demand::State(_, false) => true,
        Demand::Class(class) => is_state_class(class) || listed(OUTCOMES, &last_word(class)),
        Demand::State(state, true) => listed(PSEUDO_CLASSES, state),
        Demand::Attribute(name, _) => is_state_attribute(name),
        _ => false,
    }
}

fn implies(new: &Demand, old: &Demand) -> bool {
    use TextMatch::Literal;
    match (new, old) {
        (_, Demand::Text(Literal { exact: true, .. })) => new == old,
        (Demand::Text(Literal { text: new, .. }), Demand::Text(Literal { text: old, .. })) => {
            new.to_lowercase().contains(&old.to_lowercase())
        }
        (Demand::Class(new), Demand::Class(old)) => last_word(new) == last_word(old),
        _ => new == old,
    }
}

/// The demand as the end of a CSS selector, where it can be one.
fn as_css(demand: &Demand, dialect: Dialect) -> Option<String> {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    Some(match (demand, dialect) {
        (Demand::Class(class), _) => format!(".{class}"),
        (Demand::State(state, true), _) => format!(":{state}"),
        (Demand::State(state, false), _) if listed(PSEUDO_CLASSES, state) => {
            format!(":not(:{state}, .{state})")
        }
        (Demand::State(state, false), _) => format!(":not(.{state}, [{state}])"),
        (Demand::Attribute(name, None), _) => format!("[{name}]"),
        (Demand::Attribute(name, Some(value)), _) => format!("[{name}={}]", quoted(value)),
        (Demand::Text(TextMatch::Literal { text, exact }), Dialect::Playwright) => {
            format!(":{}({})", if *exact { "text-is" } else { "has-text" }, quoted(text))
        }
        (Demand::Text(TextMatch::Literal { text, .. }), Dialect::Puppeteer) => {
            format!("::-p-text({})", quoted(text))
        }
        _ => return None,
    })
    .filter(|css| !is_masked(css))
}

/// The stand-in, with any text or state added that the test checks through the old links. `None` if it cannot take them.
pub fn keeping_expectations(look_up: &LookUp, broken_link: usize, stand_in: &StandIn) -> Option<StandIn> {
    let kept = demands(&stand_in.applied_to(&look_up.chain, broken_link));
    let mut lost = demands(&look_up.chain);
    // Whether a text or state may give way to another is for the rules and the reviewer to say.
    let is_one_for_one = lost.iter().map(discriminant).eq(kept.iter().map(discriminant));
    lost.retain(|old| is_expectation(old) && !kept.iter().any(|new| implies(new, old)));
    if look_up.action.acts() || lost.is_empty() || is_one_for_one {
        return Some(stand_in.clone());
    }
    let Link::Selector { selector } = &stand_in.link else { return None };
    let ending = lost.iter().map(|demand| as_css(demand, look_up.dialect)).collect::<Option<String>>()?;
    Some(StandIn { link: Link::selector(format!("{selector}{ending}")), ..*stand_in })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::look_up::Action;

    #[test]
    fn an_assertion_keeps_the_text_and_state_that_it_selected_by() {
        let text = |text: &str| Link::Text { text: TextMatch::Literal { text: text.into(), exact: false } };
        let css = Link::selector;
        for (action, old, new, expected) in [
            (Action::Assert, css("li.todo.completed"), css("#milk"), Some(css("#milk.completed"))),
            (
                Action::Assert,
                css("li.todo.completed"),
                css(".task.is-completed"),
                Some(css(".task.is-completed")),
            ),
            (Action::Assert, css("li.todo.completed"), text("Milk"), None),
            (Action::Assert, css("#terms:checked"), css("#agree"), Some(css("#agree:checked"))),
            (Action::Assert, css(".state:has-text('Paid')"), css("#s"), Some(css("#s:has-text(\"Paid\")"))),
            (Action::Assert, css(".state:has-text('Paid')"), text("paid today"), Some(text("paid today"))),
            (Action::Assert, text("Saved"), text("Stored"), Some(text("Stored"))),
            (Action::Assert, css(".alert-success"), css(".alert-good"), Some(css(".alert-good"))),
            (Action::Assert, css("#total"), css("#sum"), Some(css("#sum"))),
            (Action::Click, css("li.todo.completed"), css("#milk"), Some(css("#milk"))),
        ] {
            let look_up = LookUp { chain: old.clone().into(), action, ..LookUp::default() };
            let kept = keeping_expectations(&look_up, 0, &StandIn { link: new, replaces: 1 });
            assert_eq!(kept.map(|it| it.link), expected, "{old}");
        }
    }
}
