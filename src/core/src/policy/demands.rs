//! What a locator demands, and of which element.

use regex::regex;

use crate::locator::parts::{Combinator, Operator, Part, Requirement, TextSource};
use crate::locator::{Chain, Link, TextMatch};
use crate::wording::listed;

/// A selector list with more branches, or an argument with more parentheses, is not read further.
const MAX_BRANCHES: usize = 16;
/// The attributes that users read.
const READ_ATTRIBUTES: &str = "aria-label title alt placeholder";
/// The position that `:last-child` names.
pub const LAST: usize = usize::MAX;
/// The name of what is demanded in a syntax that is not understood, such as a custom engine's.
pub const UNREAD: &str = "unread";

/// Which element a locator demands something of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Own,
    Above,
    Inside,
    /// An earlier sibling of it or of an ancestor. If `is_next`, no like element stands between them.
    Before {
        is_next: bool,
    },
    /// Anything else near it, such as what an XPath passes through.
    Around,
    /// It must not hold for the element itself.
    Absent,
}

/// One requirement of a locator. `:has()`, `:not()` and filters are resolved into its place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Demand {
    pub place: Place,
    pub requirement: Requirement,
}

impl Demand {
    /// The words that it asks for, as a user reads them.
    pub fn text(&self) -> Option<TextMatch> {
        match &self.requirement {
            Requirement::Text(_, text) => Some(text.clone()),
            Requirement::Attribute { name, operator, value } if listed(READ_ATTRIBUTES, name) => {
                Some(TextMatch::literal(value, *operator == Operator::Equals))
            }
            _ => None,
        }
    }

    /// The role that it asks for.
    pub fn role(&self) -> Option<&str> {
        match &self.requirement {
            Requirement::Role(role) => Some(role),
            Requirement::Attribute { name, value, .. } if name == "role" => Some(value),
            _ => None,
        }
    }

    /// Whether the element meets it with its own content.
    pub fn is_own(&self) -> bool {
        matches!(self.place, Place::Own | Place::Inside)
    }
}

/// The demands of each way in which a locator can match.
type Branches = Vec<Vec<Demand>>;

fn only(place: Place, requirement: Requirement) -> Branches {
    vec![vec![Demand { place, requirement }]]
}

fn joined(one: Branches, other: Branches) -> Branches {
    one.iter().flat_map(|a| other.iter().map(move |b| [&a[..], b].concat())).take(MAX_BRANCHES).collect()
}

/// The same demands, made of an element that stands so to the locator's own.
fn placed(mut branches: Branches, place: Place) -> Branches {
    for demands in &mut branches {
        // What an ancestor or a part must not have is not followed.
        demands.retain(|it| it.place != Place::Absent);
        for it in demands {
            it.place = match (it.place, place) {
                (old @ Place::Before { .. }, Place::Above) => old,
                (old, _) if old == Place::Own || old == place => place,
                _ => Place::Around,
            };
        }
    }
    branches
}

/// Only a lone demand has an opposite that is a demand too.
fn negated(branches: Branches) -> Branches {
    let lone = branches.into_iter().filter(|it| it.len() == 1).flatten().filter(|it| it.place == Place::Own);
    vec![lone.map(|it| Demand { place: Place::Absent, ..it }).collect()]
}

/// Splits at each separator outside quotes and brackets.
fn split<'s>(selector: &'s str, separator: &str) -> Vec<&'s str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for token in regex!(r#"(?s)\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|>>|[()\[\],/]"#).find_iter(selector) {
        match token.as_str() {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            found if found == separator && depth == 0 => {
                parts.push(selector[std::mem::replace(&mut start, token.end())..token.start()].trim());
            }
            _ => {}
        }
    }
    parts.push(selector[start..].trim());
    parts
}

fn of_part(part: Part, selector: &str) -> Branches {
    let written = &selector[part.span];
    let argument = written.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or_default();
    let unquoted = argument.trim().trim_matches(['"', '\'']);
    let name = match &part.requirement {
        Requirement::Has(_) => "has",
        Requirement::Not(_) => "not",
        Requirement::Other(name) => name,
        _ => "",
    };
    let own = |requirement| only(Place::Own, requirement);
    match (name, argument.trim().parse()) {
        _ if argument.matches('(').count() > MAX_BRANCHES => own(Requirement::Other(UNREAD.into())),
        ("is" | "where" | "matches", _) => of_selector(argument),
        ("has", _) => placed(of_selector(argument), Place::Inside),
        ("not", _) => negated(of_selector(argument)),
        ("-p-xpath", _) => of_xpath(unquoted),
        ("contains", _) => own(Requirement::Text(TextSource::Content, TextMatch::literal(unquoted, false))),
        ("first-child" | "first-of-type", _) => own(Requirement::NthChild(1)),
        ("last-child" | "last-of-type", _) => own(Requirement::NthChild(LAST)),
        ("position", _) => match written.trim_matches(['[', ']', ' ']).parse() {
            Ok(position) => own(Requirement::NthChild(position)),
            Err(_) => own(Requirement::NthChild(LAST)),
        },
        ("nth-of-type", Ok(position)) => own(Requirement::NthChild(position)),
        ("", _) => own(part.requirement),
        _ => only(if written.ends_with("=false]") { Place::Absent } else { Place::Own }, part.requirement),
    }
}

/// Any XPath, by the comparisons in it. Where it goes along an axis, only the last step is surely the element's.
fn of_xpath(path: &str) -> Branches {
    let path = regex!(r"not\((?:[^()]|\([^()]*\))*\)").replace_all(path.trim_start_matches('('), "");
    let comparison = regex!(
        r#"(?x) (?<function> contains | starts-with )? (?: \(concat\(['"]\ ['"],\s* | \( )? (?: normalize-space\( )?
        (?: @ (?<attribute> [\w-]+ ) | text\(\) | \. | normalize-space\(\) ) [\s)]* (?: ,\s*['"]\ ['"]\s*\) )?
        (?: \s* [=,] \s* (?<value> "[^"]*" | '[^']*' | \d+ ) )?"#
    );
    let steps = split(&path, "/");
    let of_step = |(at, step): (usize, &&str)| {
        let place = match at + 1 == steps.len() && !regex!(r"\[[./\s]*[\w*-]+\s*[\[/]").is_match(step) {
            true => Place::Own,
            false => Place::Around,
        };
        let demand = |found: regex::Captures| {
            let value = found.name("value").map(|it| it.as_str().trim_matches(['"', '\'']).trim());
            let operator = match (value, found.name("function")) {
                (None, _) => Operator::Exists,
                (_, None) => Operator::Equals,
                _ => Operator::Contains,
            };
            let requirement = match found.name("attribute").map(|it| it.as_str().to_owned()) {
                Some(name) => Requirement::Attribute { name, operator, value: value.unwrap_or("").into() },
                None => Requirement::Text(
                    TextSource::Content,
                    TextMatch::literal(value?, operator == Operator::Equals),
                ),
            };
            Some(Demand { place, requirement })
        };
        comparison.captures_iter(step).filter_map(demand).collect::<Vec<_>>()
    };
    vec![steps.iter().enumerate().flat_map(of_step).collect()]
}

/// What a selecting link demands, if it is one path of compounds.
fn of_compounds(link: &Link) -> Option<Branches> {
    let selector = link.string().unwrap_or_default();
    Some(link.compounds()?.into_iter().fold(vec![Vec::new()], |outer, compound| {
        let place = match compound.combinator {
            Combinator::Descendant | Combinator::Child => Place::Above,
            sibling => Place::Before { is_next: sibling == Combinator::NextSibling },
        };
        let outer = placed(outer, place);
        // An XPath counts the items of a list for their order, and anything else to find its way.
        let is_item = matches!(&compound.parts[..], [Part { requirement: Requirement::Tag(tag), .. }, _] if listed("li tr", tag));
        let counts = |part: &Part| is_item || part.requirement != Requirement::Other("position".into());
        compound.parts.into_iter().filter(counts).fold(outer, |all, part| joined(all, of_part(part, selector)))
    }))
}

fn of_selector(selector: &str) -> Branches {
    of_compounds(&Link::selector(selector)).unwrap_or_else(|| {
        let path = regex!(r"^xpath[=/]").replace(selector, "");
        match (&split(selector, ">>")[..], &split(selector, ",")[..]) {
            (steps @ [_, _, ..], _) => branches(&Chain(steps.iter().map(|it| Link::selector(*it)).collect())),
            _ if path != selector || regex!(r"^\(*(?:\.?/|\.\.)").is_match(selector) => of_xpath(&path),
            (_, list @ [_, _, ..]) => list.iter().take(MAX_BRANCHES).flat_map(|it| of_selector(it)).collect(),
            _ => only(Place::Own, Requirement::Other(UNREAD.into())),
        }
    })
}

/// A pattern names the literal parts of each of its branches.
fn of_test_id(text: &TextMatch) -> Branches {
    let demand = |value: &str, operator| Demand {
        place: Place::Own,
        requirement: Requirement::Attribute { name: "testid".into(), operator, value: value.into() },
    };
    let of_branch = |branch| {
        let literals = regex!(r"\\[a-zA-Z]|\[[^\]]*\]|\{[^}]*\}|[\\^$.*+?()]").split(branch);
        literals
            .filter(|it| it.contains(char::is_alphanumeric))
            .map(|it| demand(it, Operator::Contains))
            .collect()
    };
    match text {
        TextMatch::Literal { text, .. } => vec![vec![demand(text, Operator::Equals)]],
        TextMatch::Pattern { source, .. } => source.split('|').map(of_branch).collect(),
    }
}

/// What a locator demands within its last frame. There is one list for each way in which it can match.
pub fn branches(chain: &Chain) -> Branches {
    let content = |text: &TextMatch| Requirement::Text(TextSource::Content, text.clone());
    chain.0.iter().fold(vec![Vec::new()], |all, link| match link {
        Link::EnterFrame | Link::Handle => vec![Vec::new()],
        Link::Selector { selector } if regex!("^(?:nth|visible)=").is_match(selector) => all,
        Link::Selector { selector } => {
            let leaves = regex!(r"^(?:xpath[=/])?(?:\.\.|(?:\./)?[a-z-]+::[^-])").is_match(selector);
            joined(placed(all, if leaves { Place::Around } else { Place::Above }), of_selector(selector))
        }
        Link::TestId { text } => joined(placed(all, Place::Above), of_test_id(text)),
        Link::HasText { text } => joined(all, only(Place::Own, content(text))),
        Link::HasNotText { text } => joined(all, only(Place::Absent, content(text))),
        Link::Has { chain } => joined(all, placed(branches(chain), Place::Inside)),
        Link::And { chain } => joined(all, branches(chain)),
        Link::Or { chain } => [all, branches(chain)].concat(),
        Link::HasNot { .. } | Link::Visible { .. } | Link::Nth { .. } => all,
        _ => {
            let mut own = of_compounds(link).unwrap_or_default();
            let is_off = |it: &&mut Demand| match (link, &it.requirement) {
                (Link::Role { states, .. }, Requirement::Other(state)) => states[state] == false,
                _ => false,
            };
            own.iter_mut().flatten().filter(is_off).for_each(|it| it.place = Place::Absent);
            joined(placed(all, Place::Above), own)
        }
    })
}

/// The demands of all of a locator's branches.
pub fn demands(chain: &Chain) -> impl Iterator<Item = Demand> + use<> {
    branches(chain).into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixture::seeded;

    fn read(selector: &str) -> String {
        let shown = |it: &Demand| match (&it.requirement, it.text()) {
            (_, Some(text)) => format!("{:?} {text}{}", it.place, if text.is_exact() { "!" } else { "" }),
            (Requirement::Attribute { name, value, .. }, _) => format!("{:?} {name}={value}", it.place),
            (other, _) => format!("{:?} {other:?}", it.place).replace('"', ""),
        };
        let is_telling = |it: &&Demand| !matches!(it.requirement, Requirement::Tag(_));
        let of_branch = |it: &Vec<Demand>| Vec::from_iter(it.iter().filter(is_telling).map(shown)).join(", ");
        Vec::from_iter(branches(&Link::selector(selector).into()).iter().map(of_branch)).join(" | ")
    }

    #[test]
    fn each_demand_is_placed_in_every_selector_syntax() {
        for (selector, expected) in [
            ("#a > li.b[data-c='x y']", "Above Id(a), Own Class(b), Own data-c=x y"),
            (
                ".a + p:has(.b):not(.c, :checked)",
                "Before { is_next: true } Class(a), Inside Class(b), Absent Class(c), Absent Other(checked)",
            ),
            (".a, :is(#b, #c) p", "Own Class(a) | Above Id(b) | Above Id(c)"),
            ("tr:has-text('a, b') td:first-child", "Above 'a, b', Own NthChild(1)"),
            (".a >> text=\"Paid\"", "Above Class(a), Own 'Paid'!"),
            (".a >> .. >> [title*=Paid]", "Around Class(a), Own 'Paid'"),
            ("role=tab[selected=false]", "Own Role(tab), Absent Other(selected)"),
            ("aria/Paid[role=\"cell\"]", "Own 'Paid'!, Own Role(cell)"),
            ("//div[@id='a']//b[contains(@class, \"c\") and not(@d)]", "Around id=a, Own class=c"),
            ("xpath=//p[contains(concat(' ', normalize-space(@class), ' '), ' a ')]", "Own class=a"),
            (
                "//dt[normalize-space()='Fee']/following-sibling::dd[contains(., '£')]",
                "Around 'Fee'!, Own '£'",
            ),
            ("(//tr[.//b[@class='paid']])[2]", "Around class=paid"),
            ("//div[2]/ul/li[1]/b", "Above NthChild(1)"),
            ("::-p-xpath(//p[@data-n=3])", "Own data-n=3"),
            ("_react=Cart[paid=true]", "Own Other(unread)"),
        ] {
            assert_eq!(read(selector), expected, "{selector}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_selector_has_a_reading(parts in prop::collection::vec(r#":is\(|:not\(|xpath=|text=|>>|[\[\]()'"/.,:=@#\\é a]"#, 0..14)) {
            prop_assert!((1..=MAX_BRANCHES).contains(&branches(&Link::selector(parts.concat()).into()).len()));
        }
    }
}
