//! The text, state and role that a locator selects its element by.

use std::sync::LazyLock;

use regex::Regex;

use crate::locator::{Chain, Link, TextMatch};

/// One thing that a locator demands of an element.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Demand {
    Text(TextMatch),
    NotText(TextMatch),
    Role(String),
    /// An accessible name or a label.
    Name,
    Class(String),
    /// A pseudo-class such as `checked`, or an option of `getByRole`, and whether it must be on.
    State(String, bool),
    Attribute(String, Option<String>),
}

fn regex(source: &str) -> Regex {
    Regex::new(&source.replace("QUOTED", r#"(?:"([^"]*)"|'([^']*)')"#)).expect("the pattern is valid")
}

static TEXT: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?::has-text|:text|:text-is|:contains|::-p-text|::-p-aria)\(\s*(?:QUOTED|([^)\[]*))",
        r"|(?:text\(\)|normalize-space\([^)]*\)+|normalize-space|[\[(]\s*\.)\s*[=,]\s*QUOTED",
        r"|(?:\[|@)(?:aria-label|title|alt|placeholder)\s*[*^$~]?[=,]\s*(?:QUOTED|([^\]]*))",
        r"|^role=\w+.*\[name\s*=\s*QUOTED",
        r"|^(?:text[=/]|aria/)(?:QUOTED$|([^\[]+))|^QUOTED$",
    ))
});
static ROLE: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?:^|\[@?)role\s*=\s*["']?(\w+)"#));
static NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^aria/|::-p-aria|^role=\w+.*\[name|\[@?aria-label\b"));
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"[\[@]@?([\w-]+)\s*(?:=\s*(?:QUOTED|([\w-]+))|\])"));
static CLASS_ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"[\[@]class\s*[*^$~]?[=,]\s*(?:QUOTED|([\w-]+))"));
static NEGATION: LazyLock<Regex> = LazyLock::new(|| regex(r":?not\(((?:[^()]|\([^()]*\))*)\)"));
static LITERAL: LazyLock<Regex> = LazyLock::new(|| regex(r"QUOTED|\[[^\]]*\]"));
static CLASS_OR_STATE: LazyLock<Regex> = LazyLock::new(|| regex(r"([.:])([A-Za-z_][\w-]*)"));

fn first_group<'t>(found: &regex::Captures<'t>, from: usize) -> Option<&'t str> {
    found.iter().skip(from).flatten().next().map(|it| it.as_str().trim())
}

/// The starts of those matches of `TEXT` that want the whole text.
static EXACT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"^(?::text-is|(?:text=)?["']|(?:text\(\)|normalize-space[().]*|[\[@(][\w. -]+)\s*=)"#)
});

fn text_match(text: &str, exact: bool) -> TextMatch {
    match text.strip_prefix('/').and_then(|rest| rest.rsplit_once('/')) {
        Some((source, flags)) => TextMatch::Pattern { source: source.into(), flags: flags.into() },
        None => TextMatch::Literal { text: text.into(), exact },
    }
}

fn of_plain_selector(selector: &str) -> Vec<Demand> {
    let texts = (TEXT.captures_iter(selector))
        .filter_map(|found| Some(text_match(first_group(&found, 1)?, EXACT.is_match(&found[0]))));
    let mut demands: Vec<_> = texts.map(Demand::Text).collect();
    demands.extend(ROLE.captures_iter(selector).map(|found| Demand::Role(found[1].into())));
    demands.extend(NAME.is_match(selector).then_some(Demand::Name));
    if ["text=", "text/", "aria/"].iter().any(|engine| selector.starts_with(engine)) {
        return demands;
    }
    let attributes = ATTRIBUTE.captures_iter(selector);
    demands.extend(
        attributes.map(|found| Demand::Attribute(found[1].into(), first_group(&found, 2).map(Into::into))),
    );
    let classes = CLASS_ATTRIBUTE.captures_iter(selector).filter_map(|found| first_group(&found, 1));
    demands.extend(classes.flat_map(str::split_whitespace).map(|class| Demand::Class(class.into())));
    demands.extend(CLASS_OR_STATE.captures_iter(&LITERAL.replace_all(selector, "")).map(
        |found| match &found[1] {
            "." => Demand::Class(found[2].into()),
            _ => Demand::State(found[2].into(), true),
        },
    ));
    demands
}

fn of_selector(selector: &str) -> Vec<Demand> {
    let negated = NEGATION.captures_iter(selector).flat_map(|found| of_plain_selector(&found[1]));
    let opposites = negated.filter_map(|demand| match demand {
        Demand::Class(state) | Demand::State(state, _) | Demand::Attribute(state, None) => {
            Some(Demand::State(state, false))
        }
        Demand::Text(text) => Some(Demand::NotText(text)),
        _ => None,
    });
    of_plain_selector(&NEGATION.replace_all(selector, "")).into_iter().chain(opposites).collect()
}

fn of_link(link: &Link) -> Vec<Demand> {
    match link {
        Link::Selector { selector } => {
            selector.split(">>").flat_map(|part| of_selector(part.trim())).collect()
        }
        Link::Role { role, name, states } => {
            let named = name.iter().flat_map(|name| [Demand::Name, Demand::Text(name.clone())]);
            let states =
                states.iter().filter_map(|(state, on)| Some(Demand::State(state.clone(), on.as_bool()?)));
            [Demand::Role(role.clone())].into_iter().chain(named).chain(states).collect()
        }
        Link::Label { text } => vec![Demand::Name, Demand::Text(text.clone())],
        Link::Text { text }
        | Link::HasText { text }
        | Link::Placeholder { text }
        | Link::AltText { text }
        | Link::Title { text } => {
            vec![Demand::Text(text.clone())]
        }
        Link::HasNotText { text } => vec![Demand::NotText(text.clone())],
        Link::And { chain } => demands(chain),
        Link::Has { chain } => {
            demands(chain).into_iter().filter(|it| matches!(it, Demand::Text(_))).collect()
        }
        _ => Vec::new(),
    }
}

/// What the chain's last step, with the filters after it, demands.
pub(super) fn demands(chain: &Chain) -> Vec<Demand> {
    let last_step = chain.0.iter().rposition(Link::selects).unwrap_or_default();
    chain.0[last_step..].iter().flat_map(of_link).collect()
}

/// A selector's last step, which is about the element itself.
fn last_step(selector: &str) -> &str {
    let (mut start, mut depth, mut quote) = (0, 0, None);
    for (at, c) in selector.trim_end().char_indices() {
        match (quote, c) {
            (Some(open), _) => quote = (open != c).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') => depth -= 1,
            (None, ' ' | '>' | '+' | '~' | '/') if depth == 0 => start = at + 1,
            _ => {}
        }
    }
    &selector[start..]
}

/// Those of the chain's demands that no ancestor can meet for the element.
pub(super) fn own_demands(chain: &Chain) -> Vec<Demand> {
    match chain.0.iter().rfind(|link| link.selects()) {
        Some(Link::Selector { selector }) => of_selector(last_step(selector)),
        _ => demands(chain),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    #[test]
    fn text_is_found_in_every_selector_syntax() {
        let selectors = [
            ("text=Paid", false),
            ("text=\"Paid\"", true),
            ("'Paid'", true),
            ("td:has-text('Paid')", false),
            ("td:text-is('Paid')", true),
            (".row >> text=Paid", false),
            ("::-p-text(Paid)", false),
            ("text/Paid", false),
            ("aria/Paid[role=\"cell\"]", false),
            ("//td[text()='Paid']", true),
            ("//td[contains(., \"Paid\")]", false),
            ("//td[normalize-space()='Paid']", true),
            ("[title=Paid]", true),
            ("[title*=Paid]", false),
            ("role=cell[name=\"Paid\"]", false),
        ];
        for (selector, exact) in selectors {
            let demands = of_link(&Link::selector(selector));
            assert!(demands.contains(&Demand::Text(text_match("Paid", exact))), "{selector}: {demands:?}");
        }
    }

    #[test]
    fn classes_and_states_are_not_read_from_quoted_text() {
        let expected = [
            Demand::Attribute("href".into(), Some("a.html".into())),
            Demand::Class("todo".into()),
            Demand::State("checked".into(), true),
            Demand::State("done".into(), false),
        ];
        assert_eq!(of_selector("a[href='a.html'].todo:checked:not(.done)"), expected);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_selector_can_be_read(parts in prop::collection::vec(r#"text=|:not\(|:has-text\(|role=|>>|[\[\]()'"/.:=@é a]"#, 0..12)) {
            let selector = parts.concat();
            for demand in of_link(&Link::selector(&selector)) {
                if let Demand::Class(class) = demand {
                    prop_assert!(!class.is_empty());
                }
            }
        }
    }
}
