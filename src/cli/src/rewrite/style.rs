//! Picks, among links that find the same element, the one that the suite's authors would write.

use std::cmp::Reverse;
use std::collections::HashMap;

use regex::{Regex, regex};
use self_heal_core::locator::{Link, StandIn};
use self_heal_core::selector::{is_revision, selected_texts};

use super::link_text::method_of;
use super::module::{Module, Value};
use super::site::Site;

/// Attributes whose use in CSS is a habit of its own.
const NAMING_ATTRIBUTES: [&str; 2] = ["[name=", "[data-"];

const PLAIN_CSS: &str = "css";

fn css_manner(selector: &str) -> &'static str {
    NAMING_ATTRIBUTES.into_iter().find(|attribute| selector.contains(attribute)).unwrap_or(PLAIN_CSS)
}

fn manner(link: &Link) -> &'static str {
    match link {
        Link::Selector { selector } => css_manner(selector),
        other => method_of(other),
    }
}

/// How a file writes its locators.
#[derive(Debug)]
pub struct Habits {
    /// How often it uses each manner.
    manners: HashMap<String, usize>,
    /// Whether it puts spaces inside braces.
    pub pads_braces: bool,
}

impl Module {
    /// The file's habits.
    pub fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| {
            let mut manners = HashMap::new();
            for call in &self.calls {
                let manner = match (call.name.as_str(), call.arguments.first().map(|first| &first.value)) {
                    ("locator" | "querySelector" | "querySelectorAll", Some(Value::Text(selector))) => {
                        css_manner(&selector.text)
                    }
                    (method, _) if method.starts_with("getBy") => method,
                    _ => continue,
                };
                *manners.entry(manner.to_owned()).or_default() += 1;
            }
            // Plain CSS is what is left when nothing better exists, so it is no habit to keep up.
            manners.remove(PLAIN_CSS);
            let count = |text| self.source.matches(text).count();
            Habits { manners, pads_braces: count("{ ") >= count("{") / 8 }
        })
    }
}

fn depends_on_position(link: &Link) -> bool {
    matches!(link, Link::Selector { selector } if selector.contains(":nth-") || selector.contains(" > "))
}

impl Site<'_> {
    /// The stand-ins, best first, and those that cannot be written here last. They come most stable first.
    pub fn in_style(&self, stand_ins: &[StandIn]) -> Vec<StandIn> {
        let habits = &self.module.habits().manners;
        let old = manner(&self.link);
        let uses_get_by = habits.keys().any(|habit| habit.starts_with("getBy"));
        let requoted = |stand_in: &StandIn| StandIn {
            link: self.requoted(&stand_in.link.unmasked(&self.stored, &self.link)),
            ..*stand_in
        };
        let mut stand_ins: Vec<StandIn> = stand_ins.iter().map(requoted).collect();
        let adds_text =
            |link: &Link| selected_texts(&self.link).is_empty() && !selected_texts(link).is_empty();
        let reads_text =
            self.is_used_with(regex!(r"to(?:Have|Contain)Text|[tT]extContent|[iI]nnerText|innerHTML"));
        // The resolver puts a message's text first where nothing else would tell it from a failure's.
        let is_presence_check = self.is_used_with(regex!("toBeVisible|toBeAttached|isVisible|waitFor"));
        let by_message = stand_ins.first().filter(|it| is_presence_check && adds_text(&it.link)).cloned();
        stand_ins.sort_by_cached_key(|stand_in| {
            let (link, new) = (&stand_in.link, manner(&stand_in.link));
            let is_small_edit = is_revision(&self.link, link) || by_message.as_ref() == Some(stand_in);
            let by_habit = (
                depends_on_position(link),
                self.is_indirect() && !self.takes_in_place(stand_in),
                !(new == old && old != PLAIN_CSS),
                Reverse(habits.get(new).copied().unwrap_or(0)),
                new.starts_with("getBy") && !uses_get_by && new != "getByTestId",
            );
            // Small edits come smallest first, and stay in that order.
            let keeps_tail = stand_in.replaces == 1 || self.as_filter_edits(stand_in).is_some();
            (
                !self.takes(stand_in),
                reads_text && adds_text(link),
                (!(is_small_edit && keeps_tail)).then_some(by_habit),
            )
        });
        stand_ins
    }

    fn is_used_with(&self, method: &Regex) -> bool {
        self.call.statements.iter().any(|&statement| method.is_match(self.module.text(statement)))
    }

    /// Inside a double-quoted string, CSS reads better with single quotes than with escapes.
    fn requoted(&self, link: &Link) -> Link {
        let has_double_quotes = self.link.string().is_some_and(|old| old.contains('"'));
        match link {
            Link::Selector { selector }
                if self.quote() == '"' && !has_double_quotes && !selector.contains(['\'', '\\']) =>
            {
                Link::selector(selector.replace('"', "'"))
            }
            other => other.clone(),
        }
    }
}
