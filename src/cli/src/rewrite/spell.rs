//! Writes strings and calls as JavaScript, in the manner of the code around them.

use std::fmt::Write;

use self_heal_core::locator::{Link, TextMatch};

use super::link_text::method_and_text;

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

/// The link as a Playwright call. `padded` puts spaces inside the braces of its options.
pub fn call(link: &Link, quote: char, padded: bool) -> String {
    let (method, text) = method_and_text(link);
    let spelled = text.map(|text| match text {
        TextMatch::Literal { text, .. } => quoted(text, quote),
        TextMatch::Pattern { source, flags } => {
            format!("new RegExp({}, {})", quoted(source, quote), quoted(flags, quote))
        }
    });
    let mut options = Vec::new();
    let first = match link {
        Link::Selector { selector } => quoted(selector, quote),
        Link::Role { role, .. } => {
            options.extend(spelled.map(|name| format!("name: {name}")));
            quoted(role, quote)
        }
        _ => spelled.unwrap_or_default(),
    };
    if matches!(text, Some(TextMatch::Literal { exact: true, .. })) && !matches!(link, Link::TestId { .. }) {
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
