//! A caption for a caption, and a role for a role.

use regex::regex;

use crate::fingerprint::row::is_named_in;
use crate::locator::parts::{Requirement, TEST_ID, TextSource};
use crate::locator::{Link, TextMatch};
use crate::selector::evaluate::text_of;
use crate::selector::hooks::{is_named_by_data, is_steady, is_writable_apart_from_masks};
use crate::selector::search::Search;
use crate::snapshot::generated::steadied;
use crate::snapshot::{Node, is_masked};

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// What could take the place of `old` now that the element says `now`, the smallest change first.
pub fn texts(old: &TextMatch, now: &str) -> Vec<TextMatch> {
    let (TextMatch::Literal { text: written, .. } | TextMatch::Pattern { source: written, .. }) = old;
    let names_a_number = matches!(old, TextMatch::Literal { .. }) && has_digit(written);
    // A count or a date that the test did not name is no part of the caption.
    let caption =
        if names_a_number { now.into() } else { regex!(r"[\s:]+\(?\d[\d\s.,:/+-]*\)?$").replace(now, "") };
    let is_usable = |text: &str| is_writable_apart_from_masks(text) && steadied(text).is_none();
    let mut texts = Vec::new();
    if old.matcher()(now) {
        texts.push(old.clone());
    }
    match old {
        TextMatch::Literal { text, exact } => {
            let has_gained_a_value = caption != now || is_masked(now) || (has_digit(now) && !names_a_number);
            if now.contains(text.as_str()) && has_gained_a_value {
                texts.push(TextMatch::literal(text, false));
            }
            if is_usable(&caption) && (caption == now || !old.matcher()(now)) {
                texts.push(TextMatch::literal(&*caption, *exact && caption == now));
            }
            if is_usable(now) {
                texts.push(TextMatch::literal(now, true));
            }
            // Words that the old text did not need are a larger change than `exact`.
            texts.sort_by_key(|new| old.matcher()(now) && new != old && !new.is_exact());
        }
        TextMatch::Pattern { source, flags } if is_usable(&caption) && !is_masked(&caption) => {
            let is_lower = flags.contains('i') && *source == source.to_lowercase();
            let caption_in_case = if is_lower { caption.to_lowercase() } else { caption.to_string() };
            let body = regex!(r"[\\^$.*+?()\[\]{}|/]").replace_all(&caption_in_case, r"\$0");
            let body =
                if source.contains(r"\d") { regex!(r"\d+").replace_all(&body, r"\d+") } else { body.clone() };
            for (start, end) in [(source.starts_with('^'), source.ends_with('$')), (true, true)] {
                let (start, end) =
                    (if start { "^" } else { "" }, if end && caption == now { "$" } else { "" });
                texts
                    .push(TextMatch::Pattern { source: format!("{start}{body}{end}"), flags: flags.clone() });
            }
        }
        TextMatch::Pattern { .. } => {}
    }
    texts
}

/// Of a name such as `Edit invoice.pdf`, the words that it has in every row.
fn before_its_row<'n>(node: Node, name: &'n str) -> Option<&'n str> {
    let row = node.ancestors().take(5).find(|it| matches!(it.role(), "row" | "listitem"))?;
    let (_, own) = row.texts().find(|(owner, text)| !node.contains(*owner) && is_named_in(name, text))?;
    Some(name.split_once(own)?.0.trim()).filter(|words| !words.is_empty() && is_steady(words))
}

/// The same call with the element's present role and heading level.
fn with_role_of(link: &Link, node: Node) -> Option<Link> {
    let Link::Role { name, states, .. } = link else { return Some(link.clone()) };
    let mut states = states.clone();
    if let Some(level) = states.get_mut("level") {
        *level = node.heading_level()?.into();
    }
    (!matches!(node.role(), "" | "generic" | "presentation" | "none")).then(|| Link::Role {
        role: node.role().into(),
        name: name.clone(),
        states,
    })
}

/// Edits of a `getBy…` call, the smallest first.
pub fn revise(search: &Search, old: &Link) -> Vec<Link> {
    let node = search.first();
    let Some(link) = with_role_of(old, node) else { return Vec::new() };
    let parts = link.compounds().into_iter().flatten().flat_map(|compound| compound.parts);
    let by_text = parts.into_iter().find_map(|part| match part.requirement {
        Requirement::Text(source, text) => Some((source, text)),
        _ => None,
    });
    let new_texts = match by_text {
        Some((source @ TextSource::Attribute(TEST_ID), TextMatch::Literal { text, .. })) => {
            let now = text_of(node, source);
            let is_its_name = now == text || super::parts::may_rename(node, &text, &now);
            Vec::from_iter(is_its_name.then(|| TextMatch::literal(now, true)))
        }
        Some((source, text)) if is_named_by_data(node) || source == TextSource::Attribute(TEST_ID) => {
            vec![text]
        }
        Some((source, text)) => {
            let now = text_of(node, source);
            let in_any_row = before_its_row(node, &now).filter(|_| matches!(text, TextMatch::Literal { .. }));
            in_any_row.map(|it| TextMatch::literal(it, false)).into_iter().chain(texts(&text, &now)).collect()
        }
        None => {
            let names = [false, true].map(|exact| link.with_text(TextMatch::literal(node.name(), exact)));
            let can_be_named = is_steady(node.name()) && !is_named_by_data(node);
            return std::iter::once(link).chain(names.into_iter().filter(|_| can_be_named)).collect();
        }
    };
    new_texts.into_iter().map(|text| link.with_text(text)).collect()
}
