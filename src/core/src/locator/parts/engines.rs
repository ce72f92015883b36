//! The runners' own selector syntax, such as `text=Pay`, `aria/Pay` and `a >> b`.

use std::ops::Range;

use regex::regex;

use super::{Compound, Operator, Part, Quoting, Requirement, TextSource, css, xpath};
use crate::locator::TextMatch;

/// The compounds of a whole selector.
pub fn compounds(selector: &str) -> Option<Vec<Compound>> {
    let string_or_arrows = regex!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|>{2,}"#);
    let joints = string_or_arrows.find_iter(selector).filter(|found| found.as_str() == ">>");
    let (mut compounds, mut start) = (Vec::<Compound>::new(), 0);
    for end in joints.map(|joint| joint.start()).chain([selector.len()]) {
        let segment = trimmed(selector, start..end);
        match regex!("^(nth|visible)=").captures(&selector[segment.clone()]) {
            Some(filter) => {
                let last = compounds.last_mut()?;
                last.parts
                    .push(Part { span: segment, ..Part::unplaced(Requirement::Other(filter[1].into())) });
            }
            None => compounds.extend(of_segment(selector, segment)?),
        }
        start = end + 2;
    }
    Some(compounds)
}

fn trimmed(selector: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - selector[range.clone()].trim_start().len();
    start..start + selector[range].trim().len()
}

fn of_segment(selector: &str, range: Range<usize>) -> Option<Vec<Compound>> {
    let written = &selector[range.clone()];
    let prefix = regex!(r"^([\w-]+)=|^(text|aria|xpath|pierce)/").captures(written);
    let body = range.start + prefix.as_ref().map_or(0, |prefix| prefix[0].len())..range.end;
    let parts = match prefix.as_ref().map(|prefix| prefix[0].trim_end_matches('=')) {
        None if written.starts_with(['"', '\'']) => vec![text(selector, body, true)],
        None if written.starts_with(['/', '(']) || written.starts_with("./") || written.starts_with("..") => {
            return xpath::compounds(selector, body);
        }
        None | Some("css" | "pierce/") => return css::compounds(selector, body),
        Some("xpath" | "xpath/") => return xpath::compounds(selector, body),
        Some("text") => vec![text(selector, body, true)],
        Some("text/") => vec![text(selector, body, false)],
        Some("aria/") => aria(selector, body)?,
        Some("role") => {
            css::compounds(selector, body)?.pop()?.parts.into_iter().map(as_role_option).collect()
        }
        Some(name) if name == "id" || name.starts_with("data-") => {
            let equals =
                |value, _| Requirement::Attribute { name: name.into(), operator: Operator::Equals, value };
            vec![maybe_quoted(selector, body, equals)]
        }
        Some(_) => return None,
    };
    Some(vec![Compound { parts, span: range, ..Compound::default() }])
}

/// A value that may be in quotes, as the part that `requirement` makes of it and of whether it is.
fn maybe_quoted(
    selector: &str,
    range: Range<usize>,
    requirement: impl FnOnce(String, bool) -> Requirement,
) -> Part {
    let range = trimmed(selector, range);
    let written = &selector[range.clone()];
    let inside = |quote| Some((written.strip_prefix(quote)?.strip_suffix(quote)?, quote));
    let (value, quoting) = match inside('"').or_else(|| inside('\'')) {
        Some((inside, quote)) => (regex!(r"\\(.)").replace_all(inside, "$1").into(), Quoting::Escaped(quote)),
        None => (written.to_owned(), Quoting::Bare),
    };
    Part {
        requirement: requirement(value, quoting != Quoting::Bare),
        span: range.clone(),
        value: range,
        quoting,
    }
}

/// The text engines. In Playwright's, quotes ask for the whole text and slashes for a pattern.
pub fn text(selector: &str, range: Range<usize>, is_playwright: bool) -> Part {
    maybe_quoted(selector, range, |text, is_quoted| {
        let pattern = text.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'));
        let wanted = match pattern.filter(|_| is_playwright && !is_quoted) {
            Some((source, flags)) => TextMatch::Pattern { source: source.into(), flags: flags.into() },
            None => TextMatch::literal(&text, is_playwright && is_quoted),
        };
        Requirement::Text(TextSource::Innermost, wanted)
    })
}

/// Puppeteer's `Pay[role="button"]`.
pub fn aria(selector: &str, range: Range<usize>) -> Option<Vec<Part>> {
    let options = selector[range.clone()].find('[').map_or(range.end, |at| range.start + at);
    let mut parts = Vec::new();
    if options > range.start {
        let by_name = |name, _| Requirement::Text(TextSource::Name, TextMatch::literal(name, true));
        parts.push(maybe_quoted(selector, range.start..options, by_name));
    }
    if options < range.end {
        parts.extend(
            css::compounds(selector, options..range.end)?.pop()?.parts.into_iter().map(as_role_option),
        );
    }
    Some(parts)
}

/// `role=button[name="Pay"]` is written like CSS, and means something else.
fn as_role_option(part: Part) -> Part {
    let requirement = match part.requirement {
        Requirement::Tag(role) => Requirement::Role(role),
        Requirement::Attribute { name, value, operator } => match (name.as_str(), operator) {
            ("role", _) => Requirement::Role(value),
            ("name", _) => {
                Requirement::Text(TextSource::Name, TextMatch::literal(value, operator == Operator::Equals))
            }
            _ => Requirement::Other(name),
        },
        other => other,
    };
    Part { requirement, ..part }
}
