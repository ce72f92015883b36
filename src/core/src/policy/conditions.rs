//! What a check's locator asks that no snapshot shows, such as `:modal` or `count(li)=2`.
//!
//! Such a condition may be the very thing that the test checks. Only the browser can say that it still
//! holds, so a check heals only with a selector that keeps it.

use regex::regex;

use super::rules::PSEUDO_CLASSES;
use crate::locator::{Chain, Link, StandIn};
use crate::look_up::{LookUp, Reads};
use crate::wording::listed;

/// The pseudo-classes and role options that the policy reads, or that only find the way.
const UNDERSTOOD: &str = "has has-text text text-is text-matches contains is where matches visible scope root light \
    first-child last-child first-of-type last-of-type -p-text -p-aria -p-xpath level exact includeHidden";

fn is_understood(name: &str) -> bool {
    listed(UNDERSTOOD, name) || listed(PSEUDO_CLASSES, name)
}

fn of_selector(selector: &str, counts_order: bool) -> Vec<String> {
    let is_xpath = regex!(r"^(?:xpath[=/]|\(*\.{0,2}/)").is_match(selector);
    let bare = regex!(r#"(?s)\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#).replace_all(selector, "_");
    if is_xpath {
        let found =
            regex!(r"\b(?:not|count|position|string-length)\(|!=|[<>]|(?:following|preceding)[a-z-]*::");
        let all = found.find_iter(&bare).map(|it| it.as_str().to_owned());
        return all.filter(|it| counts_order || !it.ends_with("::")).collect();
    }
    // Brackets hold an attribute, and a prefix such as `text=` starts a text.
    let bare = regex!(r"\[[^\]]*\]|(?:^|>>)\s*[a-z]+[=/][^>]*").replace_all(&bare, "_");
    let condition = |found: regex::Captures| {
        let is_position = found.name("place").is_some() && listed("nth-child nth-of-type", &found["name"]);
        let is_read = is_position || is_understood(&found["name"]);
        // Alone, it is asked of any element and no longer of the one that it was written on.
        let subject = if found.name("alone").is_some() { "*" } else { "" };
        (!is_read).then(|| format!("{subject}:{}", &found["name"]))
    };
    let pseudo_class = regex!(r"(?<alone>^|[\s>+~*])?::?(?<name>[a-z-]+)(?<place>\(\d+\))?");
    pseudo_class.captures_iter(&bare).filter_map(condition).collect()
}

fn conditions(chain: &Chain, counts_order: bool) -> Vec<String> {
    let of_link = |link: &Link| match link {
        Link::Selector { selector } => {
            selector.split(" >> ").flat_map(|step| of_selector(step, counts_order)).collect()
        }
        Link::Role { states, .. } => states.keys().filter(|it| !is_understood(it)).cloned().collect(),
        _ => Vec::new(),
    };
    chain.0.iter().flat_map(of_link).collect()
}

/// A condition of a check's locator that is gone once the stand-in takes the place of the broken link.
pub fn dropped_condition(look_up: &LookUp, broken_link: usize, stand_in: &StandIn) -> Option<String> {
    if !look_up.is_check() {
        return None;
    }
    // A check that reads a value knows it by its label, wherever that stands.
    let counts_order = look_up.reads == Reads::Presence && !look_up.passes_through();
    let mut kept = conditions(&stand_in.applied_to(&look_up.chain, broken_link), counts_order);
    let is_dropped =
        |old: &String| kept.iter().position(|new| new == old).map(|at| kept.remove(at)).is_none();
    let dropped = conditions(&look_up.chain, counts_order).into_iter().find(is_dropped);
    Some(dropped?.trim_matches(['*', '(']).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::look_up::Action;

    #[test]
    fn a_check_keeps_what_only_the_browser_can_see() {
        for (old, new, dropped) in [
            ("dialog:modal", "#pay", Some(":modal")),
            ("dialog.pay:modal", "dialog.my-pay:modal", None),
            ("li:nth-child(even)", "li", Some(":nth-child")),
            ("div > li:nth-child(2):visible", "li.second", None),
            (".row:not(.a.b)", "div.row", Some(":not")),
            (".panel:not(.shut) p", ":not(.shut) p", Some(":not")),
            (".a:not(.b):not(.c)", ".a:not(.b)", Some(":not")),
            ("button:below(:text('Title'))", "#go", Some(":below")),
            ("a[href='mailto:ask'][rel=x:y].md\\:flex >> text=Note:paid", "#ask", None),
            ("//ul[count(li)=2]", "ul", Some("count")),
            ("//p[not(@hidden)]", "//div//p[not(@hidden)]", None),
            ("//p[.='a > b']/ancestor::li", "li", None),
            ("//h2/following-sibling::p", "p", Some("following-sibling::")),
        ] {
            let stand_in = StandIn { link: Link::selector(new), replaces: 1 };
            let of = |action| LookUp { chain: Link::selector(old).into(), action, ..LookUp::default() };
            assert_eq!(dropped_condition(&of(Action::Assert), 0, &stand_in).as_deref(), dropped, "{old}");
            assert_eq!(dropped_condition(&of(Action::Click), 0, &stand_in), None);
        }
    }
}
