//! The XPath that tests are mostly written in: child and descendant steps with plain predicates.

use std::ops::Range;

use regex::{Captures, regex};

use super::{Combinator, Compound, Operator, Part, Quoting, Requirement, TextSource};
use crate::locator::TextMatch;

/// The compounds of the XPath in `range` of `selector`.
pub fn compounds(selector: &str, range: Range<usize>) -> Option<Vec<Compound>> {
    let (mut compounds, mut at) = (Vec::new(), range.start);
    while at < range.end {
        let step = regex!(r"^\.?(//?)(\*|[\w-]+)").captures(&selector[at..range.end])?;
        let tag = at + step.get(2)?.start()..at + step[0].len();
        let mut parts = Vec::from_iter((&step[2] != "*").then(|| Part {
            requirement: Requirement::Tag(step[2].into()),
            span: tag.clone(),
            value: tag.clone(),
            quoting: Quoting::Identifier,
        }));
        at = tag.end;
        while let Some(found) = predicate(&selector[at..range.end]) {
            parts.push(part(&found, at)?);
            at += found[0].len();
        }
        let combinator = if &step[1] == "/" { Combinator::Child } else { Combinator::Descendant };
        compounds.push(Compound { combinator, parts, span: tag.start..at, is_css: false });
    }
    Some(compounds).filter(|compounds| !compounds.is_empty())
}

/// One test in square brackets, or one of several that `and` joins.
fn predicate(rest: &str) -> Option<Captures<'_>> {
    regex!(
        r#"(?x) ^(?: \[ | and ) \s*
        (?: \d+ | last\(\) | (?: (?<function> contains | starts-with ) \( \s* )?
            (?: @ (?<attribute> [\w-]+ ) | text\(\) | \. | normalize-space\( (?: \. | text\(\) )? \) )
            (?: \s* [=,] \s* (?<value> "[^"]*" | '[^']*' ) \s* \)? )? )
        \s* \]?"#
    )
    .captures(rest)
}

fn part(found: &Captures, offset: usize) -> Option<Part> {
    let quoted = found.name("value");
    let value = quoted.map_or("", |quoted| &quoted.as_str()[1..quoted.len() - 1]);
    let operator = match (quoted, found.name("function").map(|name| name.as_str())) {
        (None, _) => Operator::Exists,
        (_, None) => Operator::Equals,
        (_, Some("contains")) => Operator::Contains,
        (_, Some(_)) => Operator::StartsWith,
    };
    let requirement = match (found.name("attribute"), operator) {
        (Some(name), _) => {
            Requirement::Attribute { name: name.as_str().into(), operator, value: value.into() }
        }
        (None, Operator::Exists) => Requirement::Other("position".into()),
        (None, _) => {
            let source =
                if found[0].contains("text()") { TextSource::Innermost } else { TextSource::Content };
            Requirement::Text(source, TextMatch::literal(value, operator == Operator::Equals))
        }
    };
    let mut part = Part { span: offset..offset + found[0].len(), ..Part::unplaced(requirement) };
    if let Some(quoted) = quoted {
        part.value = offset + quoted.start()..offset + quoted.end();
        part.quoting = Quoting::Verbatim(quoted.as_str().chars().next()?);
    }
    Some(part)
}
