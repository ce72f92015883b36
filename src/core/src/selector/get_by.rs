//! Playwright's `getBy…` locators, each with the elements that Playwright would find.

use std::collections::BTreeMap;

use super::hooks::{is_named_by_data, is_steady, is_writable, unless_content, unless_numbered};
use super::search::Search;
use super::step::{button_value, has_searchable_text};
use super::{Basis, Written};
use crate::locator::parts::TEST_ID;
use crate::locator::{Dialect, Link, TextMatch};
use crate::snapshot::{Flags, Node};

fn exactly(text: &str) -> TextMatch {
    TextMatch::Literal { text: text.into(), exact: true }
}

fn written<'a>(search: &Search<'a>, basis: Basis, link: Link, finds: impl Fn(Node) -> bool) -> Written<'a> {
    Written { basis, link, matches: search.reachable.iter().copied().filter(|&node| finds(node)).collect() }
}

/// Those that describe the first wanted element.
pub fn write<'a>(search: &Search<'a>) -> Vec<Written<'a>> {
    if search.dialect != Dialect::Playwright {
        return Vec::new();
    }
    let node = search.first();
    let by_attribute = |name: &str, basis, link: fn(TextMatch) -> Link| {
        let value = node.attribute(name).filter(|value| is_steady(value))?;
        let finds = |other: Node| other.attribute(name) == Some(value);
        Some(written(search, unless_numbered(basis, node, value), link(exactly(value)), finds))
    };
    let links = [
        by_attribute(TEST_ID, Basis::GetByTestId, |text| Link::TestId { text }),
        by_role(search, Some(node.name())),
        by_label(search),
        by_attribute("placeholder", Basis::Hint, |text| Link::Placeholder { text }),
        by_attribute("alt", Basis::Hint, |text| Link::AltText { text }),
        by_attribute("title", Basis::Hint, |text| Link::Title { text }),
        by_text(search),
        by_role(search, None),
    ];
    links.into_iter().flatten().collect()
}

fn by_role<'a>(search: &Search<'a>, name: Option<&str>) -> Option<Written<'a>> {
    let node = search.first();
    let role = node.role();
    if matches!(role, "" | "generic" | "presentation" | "none") {
        return None;
    }
    let basis = match name {
        None => Basis::Kind,
        // Such a name joins all the cells, with typed values and CSS text that a snapshot leaves out.
        Some(name) if !is_writable(name) || is_named_by_data(node) => return None,
        Some(name) if node.label() == name && is_steady(name) => Basis::Role,
        Some(name) => unless_content(Basis::Role, node, name),
    };
    let link = Link::Role { role: role.into(), name: name.map(exactly), states: BTreeMap::new() };
    Some(written(search, basis, link, |other| {
        other.role() == role && name.is_none_or(|name| other.name() == name) && !other.is(Flags::ARIA_HIDDEN)
    }))
}

fn by_label<'a>(search: &Search<'a>) -> Option<Written<'a>> {
    let node = search.first();
    let label = Some(node.label()).filter(|label| is_steady(label))?;
    // Playwright compares one labelling element's plain text, which includes a wrapped select's options.
    let labels_it = |other: Node| match node.attribute("aria-labelledby") {
        Some(id) => other.attribute("id") == Some(id),
        None if other.tag() != "label" => false,
        None => match other.attribute("for") {
            Some(id) => node.attribute("id") == Some(id),
            None => other.contains(node) && node.tag() != "textarea",
        },
    };
    let is_plain = node.attribute("aria-label") == Some(label)
        || node.snapshot().nodes().any(|other| labels_it(other) && other.text() == label);
    is_plain.then(|| {
        written(search, Basis::Label, Link::Label { text: exactly(label) }, |other| other.label() == label)
    })
}

fn by_text<'a>(search: &Search<'a>) -> Option<Written<'a>> {
    let node = search.first();
    let text = button_value(node).map_or_else(|| node.text(), str::to_owned);
    // Playwright also reads a textarea's text, and puts a shadow root's text last.
    let reads_otherwise = |other: Node| other.tag() == "textarea" || other.is(Flags::SHADOW_CHILD);
    if !is_writable(&text) || node.descendants().any(reads_otherwise) {
        return None;
    }
    let shows_it = |other: Node| {
        let starts_alike = other.texts().next().is_some_and(|(_, first)| text.starts_with(first));
        (starts_alike && other.text() == text) || button_value(other) == Some(&text)
    };
    let finds =
        |other: Node| shows_it(other) && !other.children().any(shows_it) && has_searchable_text(other);
    Some(written(
        search,
        unless_content(Basis::Caption, node, &text),
        Link::Text { text: exactly(&text) },
        finds,
    ))
}
