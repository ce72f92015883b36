//! An assertion's locator may hold its expectation. A rewrite must keep it, or the check is lost for good.

use std::mem::discriminant;

use super::expectation::{PSEUDO_CLASSES, is_state_attribute};
use crate::locator::parts::{Operator, Requirement};
use crate::locator::{Chain, Dialect, Link, StandIn, TextMatch};
use crate::look_up::LookUp;
use crate::policy::demands::{Demand, Place, demands};
use crate::snapshot::generated::is_state_class;
use crate::snapshot::is_masked;
use crate::wording::{identifier_words, listed, standing};

fn last_word(name: &str) -> String {
    identifier_words(name).pop().unwrap_or_default()
}

/// What the last selecting link and its filters demand, but for tags and ids, which expect nothing.
fn of_last_step(chain: &Chain) -> Vec<Demand> {
    let last_step = chain.0.iter().rposition(Link::selects).unwrap_or_default();
    let is_telling = |it: &Demand| !matches!(it.requirement, Requirement::Tag(_) | Requirement::Id(_));
    demands(&Chain(chain.0[last_step..].to_vec())).filter(is_telling).collect()
}

fn is_expectation(demand: &Demand) -> bool {
    match &demand.requirement {
        _ if demand.text().is_some() || demand.place == Place::Absent => true,
        Requirement::Class(class) => is_state_class(class) || standing::says_outcome(&last_word(class)),
        Requirement::Other(state) => listed(PSEUDO_CLASSES, state),
        Requirement::Attribute { name, .. } => is_state_attribute(name),
        _ => false,
    }
}

fn implies(new: &Demand, old: &Demand) -> bool {
    (new.place == Place::Absent) == (old.place == Place::Absent)
        && match (new.text(), old.text(), &new.requirement, &old.requirement) {
            (
                Some(TextMatch::Literal { text, .. }),
                Some(old @ TextMatch::Literal { exact: false, .. }),
                ..,
            ) => old.matcher()(&text),
            (new @ Some(_), old, ..) => new == old,
            (.., Requirement::Class(new), Requirement::Class(old)) => last_word(new) == last_word(old),
            (.., new, old) => new == old,
        }
}

/// The demand as the end of a CSS selector, where it can be one.
fn as_css(demand: &Demand, dialect: Dialect) -> Option<String> {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let css = match (&demand.requirement, dialect) {
        (Requirement::Class(class), _) => format!(".{class}"),
        (Requirement::Other(state), _) => format!(":{state}"),
        (Requirement::Attribute { name, operator: Operator::Exists, .. }, _) => format!("[{name}]"),
        (Requirement::Attribute { name, operator, value }, _) => {
            format!("[{name}{}={}]", if *operator == Operator::Equals { "" } else { "*" }, quoted(value))
        }
        (Requirement::Text(_, TextMatch::Literal { text, exact }), Dialect::Playwright) => {
            format!(":{}({})", if *exact { "text-is" } else { "has-text" }, quoted(text))
        }
        (Requirement::Text(_, TextMatch::Literal { text, .. }), Dialect::Puppeteer) => {
            format!("::-p-text({})", quoted(text))
        }
        _ => return None,
    };
    match demand.place {
        _ if is_masked(&css) => None,
        Place::Own => Some(css),
        Place::Absent => Some(format!(":not({css})")),
        Place::Inside => Some(format!(":has({css})")),
        Place::Above | Place::Before { .. } | Place::Around => None,
    }
}

/// The stand-in, with any text or state added that the test checks through the old links. `None` if it cannot take them.
pub fn keeping_expectations(look_up: &LookUp, broken_link: usize, stand_in: &StandIn) -> Option<StandIn> {
    let kept = of_last_step(&stand_in.applied_to(&look_up.chain, broken_link));
    let mut lost = of_last_step(&look_up.chain);
    // Whether a text or state may give way to another is for the rules and the reviewer to say.
    let kind = |it: &Demand| (it.place, discriminant(&it.requirement));
    let is_one_for_one = lost.iter().map(kind).eq(kept.iter().map(kind));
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
            (Action::Assert, css("li.todo:not(.done)"), css("#milk"), Some(css("#milk:not(.done)"))),
            (Action::Assert, css(".pane.active h2"), css("#title"), None),
            (Action::Assert, css("#total"), css("#sum"), Some(css("#sum"))),
            (Action::Click, css("li.todo.completed"), css("#milk"), Some(css("#milk"))),
        ] {
            let look_up = LookUp { chain: old.clone().into(), action, ..LookUp::default() };
            let kept = keeping_expectations(&look_up, 0, &StandIn { link: new, replaces: 1 });
            assert_eq!(kept.map(|it| it.link), expected, "{old}");
        }
    }
}
