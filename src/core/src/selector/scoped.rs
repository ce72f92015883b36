//! Selectors for an element with twins: its row, card or dialog first, then the element in it.

use super::hooks::{self, is_record, is_steady, is_writable};
use super::search::{Search, below};
use super::step::{Mark, Step};
use super::{Basis, Written, position, syntax};
use crate::locator::Link;
use crate::snapshot::Node;

/// These limits bound the passes over the snapshot.
const MAX_CONTAINERS: usize = 12;
const MAX_KEYS: usize = 4;
const MAX_TRIES: usize = 48;
/// How far into a container its key is looked for.
const KEY_REACH: usize = 40;

/// A selector that matches just the wanted elements through one of their containers.
pub fn write<'a>(search: &Search<'a>) -> Option<Written<'a>> {
    let mut steps = hooks::shared(search);
    steps.retain(|(basis, _)| *basis != Basis::Numbered);
    // Inside one row, a bare tag or a column outlasts the text that it shows today.
    let (content, lasting) = steps.into_iter().partition(|(basis, _)| *basis == Basis::Content);
    by_container(search, lasting).or_else(|| by_column(search)).or_else(|| by_container(search, content))
}

/// The most stable container in which one of `inner` matches just the wanted elements.
fn by_container<'a>(search: &Search<'a>, inner: Vec<(Basis, Step<'a>)>) -> Option<Written<'a>> {
    let inner: Vec<_> = inner.into_iter().map(|(_, step)| (search.matches(&step), step)).collect();
    let mut pairs = Vec::new();
    for container in search.containers().take(MAX_CONTAINERS) {
        let Some(fitting) = inner.iter().find(|(matches, _)| below(&[container], matches) == search.wanted)
        else {
            break;
        };
        pairs.extend(
            descriptions(search, container).into_iter().map(|(basis, outer)| (basis, outer, fitting)),
        );
    }
    pairs.sort_by_key(|(basis, ..)| *basis);
    pairs.into_iter().take(MAX_TRIES).find_map(|(_, outer, (matches, inner))| {
        let found = below(&search.matches_as_container(&outer), matches);
        let [outer, inner] = [&outer, inner].map(|step| syntax::step(step, search.dialect));
        (found == search.wanted).then(|| search.written(Basis::Scoped, &format!("{outer} {inner}"), found))
    })
}

/// The container by what tells it from its like, and the wanted elements in it by what is not their text.
pub fn through<'a>(search: &Search<'a>, container: Node<'a>) -> Option<Link> {
    let outer = unique(search, container, descriptions(search, container))?;
    let (_, inner) = hooks::shared(search).into_iter().find(|(basis, step)| {
        !matches!(basis, Basis::Numbered | Basis::Content)
            && below(&[container], &search.matches(step)) == search.wanted
    })?;
    let [outer, inner] = [&outer, &inner].map(|step| syntax::step(step, search.dialect));
    Some(search.written(Basis::Scoped, &format!("{outer} {inner}"), Vec::new()).link)
}

/// The row by what it holds, and the way from there by position, since cells seldom have hooks.
fn by_column<'a>(search: &Search<'a>) -> Option<Written<'a>> {
    let row = search.containers().take(MAX_CONTAINERS).find(|&node| is_record(node))?;
    let step = unique(search, row, descriptions(search, row))?;
    let selector = format!("{} > {}", syntax::step(&step, search.dialect), position::path_from(search, row)?);
    Some(search.written(Basis::Scoped, &selector, search.wanted.clone()))
}

/// The first of `steps` that matches no container but `node`.
pub fn unique<'a>(search: &Search<'a>, node: Node<'a>, steps: Vec<(Basis, Step<'a>)>) -> Option<Step<'a>> {
    steps.into_iter().map(|(_, step)| step).find(|step| search.matches_as_container(step) == [node])
}

/// Steps for a container: by its own hooks, or by something in it that tells it from its like.
fn descriptions<'a>(search: &Search<'a>, container: Node<'a>) -> Vec<(Basis, Step<'a>)> {
    let mut steps = hooks::of(search, container);
    // A row's classes and tag say nothing of which row it is, even while no other row shares them.
    let weakest = if is_record(container) { Basis::Attribute } else { Basis::Class };
    steps.retain(|(basis, step)| {
        let is_dialog = *basis == Basis::Kind && super::is_landmark(container);
        (*basis <= weakest || is_dialog) && step.holds.is_none() && !step.reads_text()
    });
    let like = match hooks::kind_classes(container).first() {
        Some(class) if !is_record(container) => Step::like(container).with(Mark::Class(class)),
        _ => Step::like(container),
    };
    // A bare `div` that holds the key could as well be the list around the cards.
    let keyed =
        if like.marks.is_empty() && container.tag() == "div" { Basis::Numbered } else { Basis::Scoped };
    let is_beside = |node: Node| !search.first().contains(node);
    if search.can_read_text(container) {
        let mut texts: Vec<_> = (container.texts().take(KEY_REACH))
            .filter(|&(owner, text)| {
                is_beside(owner) && is_writable(text) && text.contains(char::is_alphanumeric)
            })
            .collect();
        // A bare number is often the row's place, or a figure that changes.
        texts.sort_by_key(|(_, text)| (!text.contains(char::is_alphabetic), !is_steady(text)));
        let keys = texts.into_iter().take(MAX_KEYS);
        steps.extend(keys.map(|(owner, text)| (keyed, hooks::showing(like.clone(), container, owner, text))));
    }
    let marks = (container.descendants().take(KEY_REACH).filter(|&node| is_beside(node)))
        .flat_map(hooks::attributes)
        .filter(|(basis, _)| *basis != Basis::Numbered);
    steps.extend(marks.take(MAX_KEYS).map(|(_, mark)| (keyed, like.clone().holding(mark))));
    steps
}

/// The wanted element and those of its tag, under the nearest container that has a hook of its own.
pub fn siblings<'a>(search: &Search<'a>) -> Option<Written<'a>> {
    let like = Step::like(search.first());
    search.containers().take(MAX_CONTAINERS).filter(|&node| !is_record(node)).find_map(|container| {
        let step = anchor(search, container)?;
        let [outer, inner] = [&step, &like].map(|step| syntax::step(step, search.dialect));
        Some(search.written(
            Basis::Scoped,
            &format!("{outer} {inner}"),
            below(&[container], &search.matches(&like)),
        ))
    })
}

/// A step that matches only `node`, by an attribute or class of its own.
pub fn anchor<'a>(search: &Search<'a>, node: Node<'a>) -> Option<Step<'a>> {
    let mut steps = hooks::of(search, node);
    steps.retain(|(basis, step)| *basis <= Basis::Class && step.holds.is_none() && !step.reads_text());
    steps.truncate(MAX_KEYS);
    unique(search, node, steps)
}
