//! Reads the ids, classes and attributes out of a locator, with the element that each is asked of.

use std::sync::LazyLock;

use regex::Regex;

use crate::locator::{Chain, Link, TextMatch};
use crate::wording::listed;

/// A selector list with more branches is read only this far.
const MAX_ALTERNATIVES: usize = 16;
const MAX_NESTING: usize = 8;
/// Tags that a selector names for what they show, and not as a step on its way.
const TELLING_TAGS: &str = "s del strike ins mark img svg canvas video progress";

/// Which element a selector asks something of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Own,
    Above,
    Inside,
    /// A sibling of it or of an ancestor, or anything that an XPath passes through.
    Around,
    /// It must not hold for the element itself.
    Absent,
}

/// How much of a value the selector gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Start,
    End,
    Part,
}

/// One id, class or attribute in a selector.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Named {
    pub place: Place,
    /// Beside real attributes: `tag`, `testid` for any test id, and `position` for the rank among siblings.
    pub attribute: String,
    /// For an attribute that only has to be there, its name.
    pub text: String,
    pub extent: Extent,
}

impl Named {
    fn new(place: Place, attribute: &str, text: &str, extent: Extent) -> Self {
        Self { place, attribute: attribute.to_lowercase(), text: text.into(), extent }
    }

    pub fn is_attribute_name(&self) -> bool {
        self.attribute == self.text
    }
}

/// What each branch of a selector list names.
type Alternatives = Vec<Vec<Named>>;

fn joined(one: Alternatives, other: &Alternatives) -> Alternatives {
    one.iter().flat_map(|a| other.iter().map(move |b| [&a[..], b].concat())).take(MAX_ALTERNATIVES).collect()
}

fn placed(mut alternatives: Alternatives, place: Place) -> Alternatives {
    for named in alternatives.iter_mut() {
        // What an ancestor or a part must not have is not followed.
        named.retain(|it| place == Place::Own || it.place != Place::Absent);
        for it in named.iter_mut().filter(|_| place != Place::Own) {
            it.place = if it.place == Place::Own || it.place == place { place } else { Place::Around };
        }
    }
    alternatives
}

/// Splits at each separator outside quotes and brackets. Each part comes with the separators after it.
fn split<'s>(selector: &'s str, separators: &str) -> Vec<(&'s str, String)> {
    let mut parts: Vec<(&str, String)> = Vec::new();
    let (mut start, mut depth, mut quote, mut is_escaped) = (0, 0_usize, None, false);
    for (at, c) in selector.char_indices() {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (_, '\\') => is_escaped = true,
            (Some(open), _) => quote = (open != c).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') => depth = depth.saturating_sub(1),
            (None, _) if depth == 0 && separators.contains(c) => {
                parts.extend((at > start).then(|| (&selector[start..at], String::new())));
                parts.last_mut().into_iter().for_each(|(_, after)| after.push(c));
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    parts.extend((start < selector.len()).then(|| (&selector[start..], String::new())));
    parts
}

fn regex(source: &str) -> Regex {
    Regex::new(&source.replace("QUOTED", r#"(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')"#))
        .expect("the pattern is valid")
}

static SIMPLE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?:([.#]?)((?:[\w-]|\\.)+)|\[\s*([\w:-]+)\s*(?:([~|^$*]?)=\s*(?:QUOTED|([^\]\s]*))\s*[is]?\s*)?\]|::?([\w-]+))",
    )
});
static PREDICATE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?:(contains|starts-with)\([^@]*?)?@([\w-]+)(?:[\s)]*(?:,\s*['"] ['"]\s*\))?\s*[=,]\s*(?:QUOTED|(\d+)))?"#,
    )
});
static ENGINE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?s)^(?:([\w:-]+)=|(xpath|pierce|text|aria)/)(.*)"));
static NEGATED: LazyLock<Regex> = LazyLock::new(|| regex(r"not\((?:[^()]|\([^()]*\))*\)"));
static SPECIAL: LazyLock<Regex> = LazyLock::new(|| regex(r"\\[a-zA-Z]|\[[^\]]*\]|\{[^}]*\}|[\\^$.*+?()]"));

fn of_attribute(name: &str, extent: Extent, value: Option<&str>) -> Vec<Named> {
    let named = |text: &str| Named::new(Place::Own, name, &text.replace('\\', ""), extent);
    match value {
        Some(classes) if name == "class" => classes.split_whitespace().map(named).collect(),
        _ => vec![named(value.unwrap_or(&name.to_lowercase()))],
    }
}

fn of_pseudo_class(name: &str, argument: &str, nesting: usize) -> Alternatives {
    let position = |rank: &str| vec![vec![Named::new(Place::Own, "position", rank, Extent::Whole)]];
    match name {
        "is" | "where" | "matches" => of_css(argument, nesting),
        "has" => placed(of_css(argument, nesting), Place::Inside),
        "not" => {
            let single = of_css(argument, nesting).into_iter().filter(|it| it.len() == 1).flatten();
            let own = single.filter(|it| it.place == Place::Own && it.attribute != "position");
            vec![own.map(|it| Named { place: Place::Absent, ..it }).collect()]
        }
        "-p-xpath" => of_xpath(argument),
        "first-child" | "first-of-type" => position("1"),
        "last-child" | "last-of-type" => position("last"),
        "nth-child" | "nth-of-type" if argument.trim().parse::<usize>().is_ok() => position(argument.trim()),
        _ => vec![Vec::new()],
    }
}

fn of_compound(compound: &str, nesting: usize) -> Alternatives {
    let (mut all, mut rest) = (vec![Vec::new()], compound.trim_start_matches('*'));
    while let Some(found) = SIMPLE.captures(rest) {
        rest = &rest[found[0].len()..];
        let group = |at: usize| found.get(at).map(|it| it.as_str());
        let named = match (group(1), group(3), group(8)) {
            (Some("."), ..) => vec![of_attribute("class", Extent::Whole, group(2))],
            (Some("#"), ..) => vec![of_attribute("id", Extent::Whole, group(2))],
            (Some(_), ..) if found[2].contains('-') || listed(TELLING_TAGS, &found[2]) => {
                vec![of_attribute("tag", Extent::Whole, group(2))]
            }
            (_, Some(name), _) => {
                let extent = match group(4) {
                    Some("^" | "|") => Extent::Start,
                    Some("$") => Extent::End,
                    Some("*") => Extent::Part,
                    Some("~") if name != "class" => Extent::Part,
                    _ => Extent::Whole,
                };
                vec![of_attribute(name, extent, group(5).or(group(6)).or(group(7)))]
            }
            (.., Some(name)) => {
                let call = split(rest, ".#:").first().map_or("", |(call, _)| *call);
                let call = call.rfind(')').filter(|_| rest.starts_with('(')).map_or("", |end| &call[..=end]);
                rest = &rest[call.len()..];
                of_pseudo_class(name, call.get(1..call.len().max(1) - 1).unwrap_or_default(), nesting + 1)
            }
            _ => continue,
        };
        all = joined(all, &named);
    }
    all
}

fn of_css(selector: &str, nesting: usize) -> Alternatives {
    let of_branch = |(branch, _): (&str, String)| {
        let compounds = split(branch.trim(), " \t\r\n>+~");
        compounds.iter().enumerate().fold(vec![Vec::new()], |all, (at, (compound, after))| {
            let place = match after.contains(['+', '~']) {
                _ if at + 1 == compounds.len() => Place::Own,
                true => Place::Around,
                false => Place::Above,
            };
            joined(all, &placed(of_compound(compound, nesting), place))
        })
    };
    let branches = split(selector, ",").into_iter().filter(|_| nesting < MAX_NESTING);
    let all: Alternatives = branches.flat_map(of_branch).take(MAX_ALTERNATIVES).collect();
    if all.is_empty() { vec![Vec::new()] } else { all }
}

fn of_xpath(path: &str) -> Alternatives {
    let path = NEGATED.replace_all(path.trim_start_matches('('), "");
    let steps = split(&path, "/");
    let of_step = |(at, (step, _)): (usize, &(&str, String))| {
        let predicates = PREDICATE.captures_iter(step).flat_map(|found| {
            let extent = match found.get(1).map(|it| it.as_str()) {
                Some("contains") => Extent::Part,
                Some(_) => Extent::Start,
                None => Extent::Whole,
            };
            of_attribute(&found[2], extent, found.iter().skip(3).flatten().next().map(|it| it.as_str()))
        });
        let is_own = at + 1 == steps.len() && !step.contains('/');
        predicates
            .map(|it| Named { place: if is_own { Place::Own } else { Place::Around }, ..it })
            .collect::<Vec<_>>()
    };
    vec![steps.iter().enumerate().flat_map(of_step).collect()]
}

fn of_engine(selector: &str) -> Option<Alternatives> {
    let Some(found) = ENGINE.captures(selector) else {
        return Some(match selector.chars().next()? {
            '"' | '\'' => vec![Vec::new()],
            _ if selector.trim_start_matches(['(', '.']).starts_with('/') || selector == ".." => {
                of_xpath(selector)
            }
            _ => of_css(selector, 0),
        });
    };
    let (engine, body) = (found.get(1).or(found.get(2))?.as_str(), found[3].trim());
    Some(match engine {
        "nth" | "visible" => return None,
        "css" | "pierce" => of_css(body, 0),
        "xpath" => of_xpath(body),
        _ if engine == "id" || engine.starts_with("data-") => {
            vec![of_attribute(engine, Extent::Whole, Some(body.trim_matches(['"', '\''])))]
        }
        _ => vec![Vec::new()],
    })
}

/// `inner`, found inside what `outer` finds.
fn nested(outer: Alternatives, inner: &Alternatives) -> Alternatives {
    joined(placed(outer, Place::Above), inner)
}

fn of_selector(selector: &str) -> Alternatives {
    // Playwright's `>>` and Puppeteer's `>>>` begin a selector of their own; a lone `>` is CSS.
    let (mut parts, mut part) = (Vec::new(), String::new());
    for (piece, after) in split(selector, ">") {
        part.push_str(piece);
        if after.len() > 1 { parts.push(std::mem::take(&mut part)) } else { part.push_str(&after) }
    }
    parts.push(part);
    parts
        .iter()
        .filter_map(|part| of_engine(part.trim()))
        .fold(vec![Vec::new()], |all, part| nested(all, &part))
}

fn of_test_id(text: &TextMatch) -> Alternatives {
    let named = |text: &str, extent| Named::new(Place::Own, "testid", text, extent);
    match text {
        TextMatch::Literal { text, .. } => vec![vec![named(text, Extent::Whole)]],
        TextMatch::Pattern { source, .. } => {
            let literals = |branch| SPECIAL.split(branch).filter(|it| it.contains(char::is_alphanumeric));
            source
                .split('|')
                .map(|branch| literals(branch).map(|it| named(it, Extent::Part)).collect())
                .collect()
        }
    }
}

/// What a locator names within its last frame. There is one list for each way in which it can match.
pub fn alternatives(chain: &Chain) -> Alternatives {
    chain.0.iter().fold(vec![Vec::new()], |all, link| match link {
        Link::EnterFrame => vec![Vec::new()],
        Link::Selector { selector } => nested(all, &of_selector(selector)),
        Link::TestId { text } => nested(all, &of_test_id(text)),
        Link::And { chain } => joined(all, &alternatives(chain)),
        Link::Has { chain } => joined(all, &placed(alternatives(chain), Place::Inside)),
        Link::Or { chain } => [all, alternatives(chain)].concat(),
        link if link.selects() => placed(all, Place::Above),
        _ => all,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    fn read(selector: &str) -> String {
        let shown = |it: &Named| format!("{:?} {}={}", it.place, it.attribute, it.text);
        let branches = alternatives(&Link::selector(selector).into());
        branches
            .iter()
            .map(|it| it.iter().map(shown).collect::<Vec<_>>().join(", "))
            .collect::<Vec<_>>()
            .join(" | ")
    }

    #[test]
    fn names_are_found_in_every_selector_syntax() {
        for (selector, expected) in [
            ("#a > li.b[data-c='x y']", "Above id=a, Own class=b, Own data-c=x y"),
            (r".md\:flex[open]", "Own class=md:flex, Own open=open"),
            (".a + p:has(.b):not(.c).d", "Around class=a, Inside class=b, Absent class=c, Own class=d"),
            (".a, :is(#b, #c) p", "Own class=a | Above id=b | Above id=c"),
            ("p:has-text('.a >> #b') >> nth=0", ""),
            (".a >> text=b.c", "Above class=a"),
            ("my-card >>> data-test=a", "Above tag=my-card, Own data-test=a"),
            ("li:nth-child(2) s", "Above position=2, Own tag=s"),
            ("//div[@id='a']//b[contains(@class, \"c\") and not(@d)]", "Around id=a, Own class=c"),
            ("xpath=//p[contains(concat(' ', normalize-space(@class), ' '), ' a ')]", "Own class=a"),
            ("::-p-xpath(//p[@data-n=3])", "Own data-n=3"),
        ] {
            assert_eq!(read(selector), expected, "{selector}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_selector_has_a_reading(parts in prop::collection::vec(r#":is\(|:not\(|xpath=|>>|[\[\]()'"/.,:=@#\\é a]"#, 0..14)) {
            prop_assert!((1..=MAX_ALTERNATIVES).contains(&alternatives(&Link::selector(parts.concat()).into()).len()));
        }
    }
}
