//! Reads a model's selector as a link. Its declared type does not fix its syntax: models put CSS under any.

use regex::{Match, regex};
use self_heal_core::locator::{Dialect, Link, TextMatch};
use self_heal_core::snapshot::is_masked;

use super::answer::SelectorType;

/// The link that `selector` stands for, if it is well-formed and `dialect` has a way to write it.
pub fn read(selector: &str, kind: SelectorType, dialect: Dialect) -> Option<Link> {
    let selector = selector.trim();
    if selector.is_empty() || is_masked(selector) || selector.contains(char::is_control) {
        return None;
    }
    if let Some(path) = xpath(selector, kind) {
        let prefix = match dialect {
            Dialect::Playwright => "xpath=",
            Dialect::Puppeteer => "xpath/",
            Dialect::Dom => return None,
        };
        return is_one_selector(path, dialect).then(|| Link::selector(format!("{prefix}{path}")));
    }
    match (by_meaning(selector, kind), dialect) {
        (Some(link), Dialect::Playwright) => Some(link),
        (Some(_), _) => None,
        (None, _) => {
            let css = selector.strip_prefix("css=").unwrap_or(selector);
            // An engine's prefix or a call is no CSS.
            let is_css = !regex!(r#"^(?:$|["']|[\w:-]+=|internal:|[\w.$]+\()"#).is_match(css);
            (is_css && is_one_selector(css, dialect)).then(|| Link::selector(css))
        }
    }
}

fn xpath(selector: &str, kind: SelectorType) -> Option<&str> {
    let is_bare = regex!(r"^\(*\.{0,2}/").is_match(selector) && kind != SelectorType::Text;
    selector.strip_prefix("xpath=").or(is_bare.then_some(selector))
}

/// A link by role, text or test id, in Playwright's string syntax, as its call, or bare.
fn by_meaning(selector: &str, kind: SelectorType) -> Option<Link> {
    let exact = |text: &str| TextMatch::Literal { text: text.into(), exact: true };
    let quoted =
        |found: Match| exact(&regex!(r"\\(.)").replace_all(&found.as_str()[1..found.len() - 1], "$1"));
    let role = regex!(r#"^(role=)?([a-z]+)(?:\[name=("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*') ?[is]?\])?$"#);
    let role_call = regex!(
        r#"^(?:page\.)?(getByRole)\(["']([a-z]+)["'](?:, *\{ *name: *("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')(?:, *exact: *\w+)? *\})?\)$"#
    );
    if let Some(found) = role.captures(selector).or_else(|| role_call.captures(selector))
        && (found.get(1).is_some() || kind == SelectorType::Role)
    {
        return Some(Link::Role {
            role: found[2].into(),
            name: found.get(3).map(quoted),
            states: Default::default(),
        });
    }
    let by_text = regex!(
        r#"^(?:text=|(?:page\.)?getBy(Text|TestId|Label|Placeholder)\()?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')(?:(?:, *\{ *exact: *\w+ *\})?\))?$"#
    );
    if let Some(found) = by_text.captures(selector)
        && (kind == SelectorType::Text || !selector.starts_with(['"', '\'']))
    {
        let text = quoted(found.get(2)?);
        return Some(match found.get(1).map(|method| method.as_str()) {
            Some("TestId") => Link::TestId { text },
            Some("Label") => Link::Label { text },
            Some("Placeholder") => Link::Placeholder { text },
            _ => Link::Text { text },
        });
    }
    let looks_like_css = regex!(r"^[a-z0-9]*[.#][\w-]|\[.*\]|:[\w-]+\(|^css=").is_match(selector);
    match (selector.strip_prefix("text="), kind) {
        (Some(text), _) => Some(Link::Text { text: TextMatch::Literal { text: text.into(), exact: false } }),
        (None, SelectorType::Text) if !looks_like_css => Some(Link::Text { text: exact(selector) }),
        (None, SelectorType::Testid) if regex!(r"^\w[\w:-]*$").is_match(selector) => {
            Some(Link::TestId { text: exact(selector) })
        }
        _ => None,
    }
}

/// Whether its quotes and brackets close, and it chains no further selector on.
fn is_one_selector(selector: &str, dialect: Dialect) -> bool {
    let bare = regex!(r#"\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#).replace_all(selector, "_");
    let mut open = Vec::new();
    let nests = bare.chars().all(|c| match c {
        '(' | '[' => {
            open.push(if c == '(' { ')' } else { ']' });
            true
        }
        ')' | ']' => open.pop() == Some(c),
        _ => !"\"'\\{};`".contains(c),
    });
    nests && open.is_empty() && !bare.is_empty() && (dialect == Dialect::Puppeteer || !bare.contains(">>"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::SelectorType::*;
    use super::*;
    use crate::fuzz;

    fn call(selector: &str, kind: SelectorType, dialect: Dialect) -> String {
        read(selector, kind, dialect).map(|link| link.to_string()).unwrap_or_default()
    }

    #[test]
    fn each_way_of_writing_a_selector_gives_its_link() {
        for (kind, selector, expected) in [
            (Css, " #pay ", "locator('#pay')"),
            (Css, r#"input[name="zip"]"#, r#"locator('input[name="zip"]')"#),
            (Testid, r#"[data-qa="a]"]"#, r#"locator('[data-qa="a]"]')"#),
            (Testid, "pay-now", "getByTestId('pay-now')"),
            (
                Role,
                r#"role=button[name="Say \"hi\""]"#,
                r#"getByRole('button', { name: 'Say "hi"', exact: true })"#,
            ),
            (Role, "getByRole('link', { name: 'Home' })", "getByRole('link', { name: 'Home', exact: true })"),
            (Role, r#"[role="tab"]"#, r#"locator('[role="tab"]')"#),
            (Text, r#"text="Save draft""#, "getByText('Save draft', { exact: true })"),
            (Text, "Don't save", r"getByText('Don\'t save', { exact: true })"),
            (Text, "a:has-text('Go')", r"locator('a:has-text(\'Go\')')"),
            (Css, "getByLabel('Zip')", "getByLabel('Zip', { exact: true })"),
            (Xpath, "(//a)[2]", "locator('xpath=(//a)[2]')"),
        ] {
            assert_eq!(call(selector, kind, Dialect::Playwright), expected);
        }
    }

    #[test]
    fn what_is_malformed_masked_or_code_is_no_link() {
        for selector in [
            " ",
            "a[b",
            "a[b='‹typed 1›']",
            "a\nb",
            "a >> nth=0",
            "internal:control=x",
            "'); exit(); ('",
            "page.click('a')",
        ] {
            assert_eq!(call(selector, Css, Dialect::Playwright), "", "{selector}");
        }
    }

    #[test]
    fn a_runner_gets_only_the_syntax_that_it_knows() {
        assert_eq!(call("//a", Xpath, Dialect::Puppeteer), "locator('xpath///a')");
        assert_eq!(call("//a", Xpath, Dialect::Dom), "");
        assert_eq!(call("role=button", Role, Dialect::Puppeteer), "");
    }

    const PIECES: &[&str] = &[
        "role=",
        "text=",
        "xpath=",
        "css=",
        "getByText(",
        "a",
        "[name=",
        "]",
        "(",
        ")",
        "\"",
        "'",
        "\\",
        "//",
        "\n",
        "‹b›",
    ];

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn any_text_gives_one_clean_link_or_none(text in fuzz::text_from(PIECES), cut in 1..30_usize) {
            let text: String = text.chars().take(cut).collect();
            for kind in [Css, Xpath, Role, Testid, Text] {
                let shown = call(&text, kind, Dialect::Playwright);
                prop_assert!(!shown.contains('\n') && !is_masked(&shown));
                prop_assert!(matches!(read(&text, kind, Dialect::Dom), None | Some(Link::Selector { .. })), "{text}");
            }
        }
    }
}
