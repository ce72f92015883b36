//! Selectors for a check, which must go on failing for the bug that it was written to catch.

use super::hooks::{self, is_control, is_steady};
use super::search::Search;
use super::step::{Mark, Step};
use super::{scoped, syntax};
use crate::locator::parts::{Compound, Requirement};
use crate::locator::{Dialect, Link, TextMatch};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;
use crate::wording::identifier_words;

/// How far above an element its field, row or card is looked for.
const GROUP_LEVELS: usize = 3;

/// The texts and attribute values that a link selects its own element by. Ids and classes are none.
pub fn selected_texts(link: &Link) -> Vec<TextMatch> {
    fn of(compounds: &[Compound]) -> Vec<TextMatch> {
        let parts = compounds.last().into_iter().flat_map(|own| &own.parts);
        (parts.flat_map(|part| match &part.requirement {
            Requirement::Text(_, text) => vec![text.clone()],
            Requirement::Attribute { name, value, .. }
                if hooks::DESCRIPTIVE_ATTRIBUTES.contains(&name.as_str()) =>
            {
                vec![TextMatch::literal(value, true)]
            }
            Requirement::Has(inner) => of(inner),
            _ => Vec::new(),
        }))
        .collect()
    }
    match link {
        Link::TestId { .. } => Vec::new(),
        // Puppeteer selects by text through an XPath of our own making.
        Link::Selector { selector } if selector.ends_with("']]\")") => {
            Vec::from_iter(selector.rsplit('\'').nth(1).map(|text| TextMatch::literal(text, true)))
        }
        _ => of(&link.compounds().unwrap_or_default()),
    }
}

/// A link through the label before the element, or through the group that it shares with its label.
/// A class alone would also find the same message under another field.
pub fn write_by_surroundings(
    snapshot: &Snapshot,
    node: NodeId,
    within: Option<NodeId>,
    dialect: Dialect,
) -> Option<Link> {
    let search = Search::new(snapshot, &[node], within, dialect)?;
    let is_one_of_several = |group: Node| {
        let is_alike = |it: Node| it != group && it.tag() == group.tag() && it.classes().eq(group.classes());
        let is_a_kind = hooks::is_record(group) || group.classes().next().is_some();
        is_a_kind && group.parent().is_some_and(|parent| parent.children().any(is_alike))
    };
    let in_group = || {
        let group = search.containers().take(GROUP_LEVELS).find(|&it| is_one_of_several(it))?;
        scoped::through(&search, group)
    };
    after_its_label(&search).or_else(in_group)
}

fn after_its_label(search: &Search) -> Option<Link> {
    let node = search.first();
    let label = node.parent()?.children().take_while(|&it| it != node).last()?;
    let text = label.own_texts().next().filter(|text| is_steady(text))?;
    let (before, own) = (Step::like(label).with(Mark::Text(text)), Step::like(node));
    let is_its_label = matches!(label.tag(), "dt" | "th") && label.tag() != node.tag();
    (is_its_label && search.dialect == Dialect::Playwright && search.matches(&before) == [label])
        .then(|| Link::selector([before, own].map(|step| syntax::step(&step, search.dialect)).join(" + ")))
}

/// `new` tied to the element's text, if `old` named a message by words that `new` neither keeps nor replaces.
/// `#banner` would also be there when `#sync-success` would not have been.
pub fn write_with_message(node: Node, old: &Link, new: &Link, dialect: Dialect) -> Option<Link> {
    let words = |link: &Link| {
        let own = link.compounds().and_then(|mut compounds| compounds.pop()).unwrap_or_default();
        let tokens = own.parts.into_iter().filter_map(|part| match part.requirement {
            Requirement::Id(token) | Requirement::Class(token) => Some(token),
            Requirement::Attribute { value, .. } => Some(value),
            Requirement::Text(_, TextMatch::Literal { text, .. }) => Some(text),
            _ => None,
        });
        Vec::from_iter(tokens.flat_map(|token| identifier_words(&token)))
    };
    let (had, has) = (words(old), words(new));
    let kept = had.iter().filter(|word| has.contains(word)).count();
    let says_less = kept < had.len() && (kept == 0 || has.len() < had.len());
    let text = node.text();
    let is_message = node.texts().len() == 1 && !is_control(node) && is_steady(&text);
    if !(says_less && is_message && dialect == Dialect::Playwright && selected_texts(new).is_empty()) {
        return None;
    }
    Some(match new {
        Link::Selector { selector } if new.compounds()?.last()?.is_css => {
            Link::selector(format!("{selector}:has-text({})", syntax::css_string(&text)))
        }
        _ => Link::Text { text: TextMatch::literal(text, true) },
    })
}
