//! Adds one thing to a selector that now also finds other elements.

use crate::locator::parts::{Quoting, Requirement};
use crate::locator::{Dialect, Link, TextMatch};
use crate::selector::evaluate::Matches;
use crate::selector::search::Search;
use crate::selector::step::{Mark, Step};
use crate::selector::syntax::{self, css_string};
use crate::selector::{Basis, hooks, scoped};

/// How many containers are asked for a hook.
const MOST_CONTAINERS: usize = 8;

/// Narrower forms of a selector that still finds the wanted element, the smallest first.
pub fn selector(search: &Search, old: &Link) -> Vec<Link> {
    let node = search.first();
    let (Link::Selector { selector }, Some(compounds)) = (old, old.compounds()) else { return Vec::new() };
    let (Some(first), Some(own)) = (compounds.first(), compounds.last()) else { return Vec::new() };
    if search.is_list() || !Matches::of(search, old).is_some_and(|matches| matches.nodes.contains(&node)) {
        return Vec::new();
    }
    let spliced = |range: std::ops::Range<usize>, text: &str| {
        Link::selector(format!("{}{text}{}", &selector[..range.start], &selector[range.end..]))
    };
    let added = |text: &str| spliced(own.span.end..own.span.end, text);
    let mut links = Vec::new();
    if search.dialect == Dialect::Playwright {
        links.extend(own.parts.iter().filter_map(|part| match &part.requirement {
            Requirement::Text(_, TextMatch::Literal { text, exact: false }) if own.is_css => {
                Some(spliced(part.span.clone(), &format!(":text-is({})", part.spell(text)?)))
            }
            Requirement::Text(_, TextMatch::Literal { text, exact: false })
                if part.quoting == Quoting::Bare =>
            {
                Some(spliced(part.value.clone(), &css_string(text)))
            }
            _ => None,
        }));
        if node.is_visible() {
            links.push(added(if own.is_css { ":visible" } else { " >> visible=true" }));
        }
    }
    if own.is_css {
        let attributes = hooks::attributes(node).into_iter().filter(|(basis, _)| *basis != Basis::Numbered);
        let marks =
            attributes.map(|(_, mark)| mark).chain(hooks::kind_classes(node).into_iter().map(Mark::Class));
        links.extend(marks.map(|mark| added(&syntax::step(&Step::marked(mark), search.dialect))));
    }
    if first.is_css || search.dialect == Dialect::Playwright {
        let joint = if first.is_css && first.span.start == 0 { " " } else { " >> " };
        let anchors = search.containers().take(MOST_CONTAINERS).filter_map(|it| scoped::anchor(search, it));
        links.extend(anchors.map(|step| spliced(0..0, &(syntax::step(&step, search.dialect) + joint))));
    }
    links
}
