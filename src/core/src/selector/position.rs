//! The last resort: a path of children from the nearest container that has a hook.

use super::search::Search;
use super::step::Step;
use super::{Basis, Written, scoped, syntax};
use crate::snapshot::{Flags, Node};

/// How many containers are asked for a hook before the path starts at the top.
const MAX_ANCHORS: usize = 8;

/// A path that matches just the wanted elements. A list's path names no place where its items differ,
/// so that it also counts an item that comes later.
pub fn write<'a>(search: &Search<'a>) -> Option<Written<'a>> {
    let anchored = search.containers().take(MAX_ANCHORS).find_map(|container| {
        let step = scoped::anchor(search, container)?;
        Some(format!("{} > {}", syntax::step(&step, search.dialect), path_from(search, container)?))
    });
    let selector = anchored.or_else(|| from_the_top(search))?;
    Some(search.written(Basis::Position, &selector, search.wanted.clone()))
}

fn from_the_top(search: &Search) -> Option<String> {
    if search.is_in_shadow_root() {
        let mut hosts: Vec<Node> = search.wanted.iter().filter_map(|node| node.shadow_host()).collect();
        hosts.dedup();
        return Some(format!(":host > {}", path(search, &hosts, true)?));
    }
    match search.within {
        Some(within) => Some(format!(":scope > {}", path_from(search, within)?)),
        None if search.first().parent().is_none() => (!search.is_list()).then(|| ":root".into()),
        None => Some(format!(":root > {}", path_from(search, search.first().lineage().last()?)?)),
    }
}

/// The child steps from `start` that end at just the wanted elements.
pub fn path_from(search: &Search, start: Node) -> Option<String> {
    path(search, &[start], false)
}

fn path(search: &Search, starts: &[Node], into_shadow_roots: bool) -> Option<String> {
    let mut levels = vec![search.wanted.clone()];
    loop {
        let mut parents: Vec<Node> =
            levels.last()?.iter().map(|node| node.parent()).collect::<Option<_>>()?;
        parents.dedup();
        if parents == starts {
            break;
        }
        levels.push(parents);
    }
    let mut reached = starts.to_vec();
    let mut steps = Vec::new();
    for level in levels.iter().rev() {
        let enters = into_shadow_roots && steps.is_empty();
        let is_seen =
            |child: Node| if enters { child.is(Flags::SHADOW_CHILD) } else { search.parent(child).is_some() };
        let mut like = Step::like(level[0]);
        like.tag = like.tag.filter(|tag| level.iter().all(|node| node.tag() == *tag));
        let mut children: Vec<_> = reached.iter().flat_map(|&parent| places(parent)).collect();
        children.retain(|&(child, _)| is_seen(child) && like.fits(child));
        let mut step = syntax::step(&like, search.dialect);
        let mut used =
            children.iter().filter(|(child, _)| super::search::has(level, *child)).map(|&(_, place)| place);
        let place = used.next()?;
        if used.all(|other| other == place) && children.len() > level.len() {
            children.retain(|&(_, other)| other == place);
            step += &format!(":nth-child({place})");
        }
        reached = children.into_iter().map(|(child, _)| child).collect();
        steps.push(step);
    }
    (reached == search.wanted).then(|| steps.join(" > "))
}

/// Each child with its `:nth-child` number. A shadow root counts its own children.
fn places(parent: Node<'_>) -> impl Iterator<Item = (Node<'_>, usize)> {
    let mut counts = [0, 0];
    parent.children().map(move |child| {
        let count = &mut counts[usize::from(child.is(Flags::SHADOW_CHILD))];
        *count += 1;
        (child, *count)
    })
}
