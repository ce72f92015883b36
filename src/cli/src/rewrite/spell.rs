//! Writes strings and calls as JavaScript, in the manner of the code around them.

use std::fmt::Write;

use regex::regex;
use self_heal_core::locator::{Link, TextMatch};

use super::link_text::method_of;

/// The text as it must stand between two `quote` characters.
pub fn escaped(text: &str, quote: char) -> String {
    let mut spelled = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let opens_placeholder = quote == '`' && c == '$' && text[at + 1..].starts_with('{');
        match c {
            '\n' => spelled.push_str("\\n"),
            _ if c == quote || c == '\\' || opens_placeholder => spelled.extend(['\\', c]),
            _ if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') => {
                let _ = write!(spelled, "\\u{:04x}", c as u32);
            }
            _ => spelled.push(c),
        }
    }
    spelled
}

/// The text as a string literal.
pub fn quoted(text: &str, quote: char) -> String {
    format!("{quote}{}{quote}", escaped(text, quote))
}

/// A string, or a regular expression: as a literal where no character of it could end that early.
pub fn text(text: &TextMatch, quote: char) -> String {
    let is_a_literal = |written: &str| {
        regex!(r"^/(?:[^*/\\\[\p{C}\p{Zl}\p{Zp}]|\\[^\p{C}\p{Zl}\p{Zp}])+/[a-z]*$").is_match(written)
    };
    match text {
        TextMatch::Literal { text, .. } => quoted(text, quote),
        TextMatch::Pattern { .. } if is_a_literal(&text.to_string()) => text.to_string(),
        TextMatch::Pattern { source, flags } => {
            format!("new RegExp({}, {})", quoted(source, quote), quoted(flags, quote))
        }
    }
}

/// The link as a Playwright call. `padded` puts spaces inside the braces of its options.
pub fn call(link: &Link, quote: char, padded: bool) -> String {
    let (method, wanted) = (method_of(link), link.text());
    let spelled = wanted.map(|wanted| text(wanted, quote));
    let mut options = Vec::new();
    let first = match link {
        Link::Selector { selector } => quoted(selector, quote),
        Link::Role { role, .. } => {
            options.extend(spelled.map(|name| format!("name: {name}")));
            quoted(role, quote)
        }
        _ => spelled.unwrap_or_default(),
    };
    if wanted.is_some_and(TextMatch::is_exact) && !matches!(link, Link::TestId { .. }) {
        options.push("exact: true".into());
    }
    if let Link::Role { states, .. } = link {
        let plain = states.iter().filter(|(state, _)| state.chars().all(|c| c.is_ascii_alphabetic()));
        options.extend(plain.map(|(state, value)| format!("{state}: {value}")));
    }
    let pad = if padded { " " } else { "" };
    match options.as_slice() {
        [] => format!("{method}({first})"),
        _ => format!("{method}({first}, {{{pad}{}{pad}}})", options.join(", ")),
    }
}
