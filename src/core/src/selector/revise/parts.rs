//! What can take the place of one part of a selector that its element no longer meets.

use std::ops::Range;

use super::captions;
use crate::locator::TextMatch;
use crate::locator::parts::{Compound, Operator, Part, Quoting, Requirement, TextSource};
use crate::selector::Basis;
use crate::selector::evaluate::{meets, text_of};
use crate::selector::hooks::{self, is_control, is_steady, is_writable_apart_from_masks, names_a_kind};
use crate::selector::step::{Step, is_identifier};
use crate::selector::syntax::css_string;
use crate::snapshot::generated::{is_state_class, looks_generated};
use crate::snapshot::{Node, is_masked};
use crate::wording::{identifier_words, is_number};

/// How large each kind of change is. A rename grows by up to [`UNLIKE`] as the names differ.
pub const SAME_KIND: u32 = 10;
pub const UNLIKE: u32 = 12;
pub const OTHER_KIND: u32 = 23;
pub const DROPPED: u32 = 30;

/// Attributes whose value a person reads.
const CAPTIONS: [&str; 5] = ["aria-label", "title", "alt", "placeholder", "value"];

/// New text for a range of a selector.
#[derive(Debug, Clone)]
pub struct Splice {
    pub size: u32,
    pub range: Range<usize>,
    pub text: String,
}

/// The id, class, value or text that a requirement names.
pub fn value_of(requirement: &Requirement) -> Option<&str> {
    match requirement {
        Requirement::Id(value)
        | Requirement::Class(value)
        | Requirement::Text(_, TextMatch::Literal { text: value, .. }) => Some(value),
        Requirement::Attribute { name, operator: Operator::Exists, .. } => Some(name),
        Requirement::Attribute { value, .. } => Some(value),
        _ => None,
    }
}

/// Whether it expects a number, a link target or a state, where other attributes only name the element.
pub fn names_a_value(requirement: &Requirement) -> bool {
    let Requirement::Attribute { name, value, .. } = requirement else { return false };
    let is_token = matches!(name.as_str(), "id" | "class" | "name" | "for") || name.contains("test");
    !is_token
        && (matches!(name.as_str(), "href" | "src" | "value")
            || value.contains(|c: char| c.is_ascii_digit())
            || hooks::holds_a_state(name, value))
}

/// Whether the part says more than which element is meant, so that an edit must not drop it.
pub fn is_expectation(requirement: &Requirement) -> bool {
    match requirement {
        Requirement::Tag(_) | Requirement::Id(_) | Requirement::Role(_) => false,
        Requirement::Class(class) => is_state_class(class),
        Requirement::Attribute { name, .. } => {
            names_a_value(requirement) || CAPTIONS.contains(&name.as_str())
        }
        _ => true,
    }
}

/// The share of their words that two names have in common, from 0 to 1.
pub fn likeness(old: &str, new: &str) -> f64 {
    let [old, new] = [old, new].map(|name| identifier_words(name.trim_start_matches("data-")));
    let shared = old.iter().filter(|word| new.contains(word)).count();
    (2 * shared) as f64 / (old.len() + new.len()).max(1) as f64
}

fn rename_size(base: u32, old: &str, new: &str) -> u32 {
    base + (f64::from(UNLIKE) * (1.0 - likeness(old, new))) as u32
}

/// Whether `new` can be the name that `old` was: it will last, and it is not another record's number.
pub fn may_rename(node: Node, old: &str, new: &str) -> bool {
    let old_words = identifier_words(old);
    let is_new = |word: &&str| !word.is_empty() && !old.contains(word);
    let numbers = |words: &[String]| Vec::from_iter(words.iter().filter(|word| is_number(word)).cloned());
    let (had, has) = (numbers(&old_words), numbers(&identifier_words(new)));
    let keeps_numbers = !had.is_empty() && had == has;
    let is_numbered = hooks::unless_numbered(Basis::Id, node, new) == Basis::Numbered;
    let lasts = if keeps_numbers || is_masked(old) {
        !new.split(['-', '_', ' ', '/']).filter(is_new).any(looks_generated)
    } else {
        is_steady(new) && !is_numbered && (had.is_empty() || has.is_empty())
    };
    lasts && is_writable_apart_from_masks(new)
}

/// One element, and the compound that should fit it.
pub struct Fitting<'a> {
    pub selector: &'a str,
    pub compound: &'a Compound,
    pub node: Node<'a>,
    pub old_tokens: &'a [&'a str],
}

impl Fitting<'_> {
    /// The ways to change a part that the element does not meet.
    pub fn replacements(&self, part: &Part) -> Vec<Splice> {
        let mut splices = match &part.requirement {
            Requirement::Tag(_) => self.respelled(part, Step::like(self.node).tag, SAME_KIND),
            Requirement::Role(_) => self.respelled(part, Some(self.node.role()), SAME_KIND),
            Requirement::Id(old) => self.renamed(part, old, self.node.attribute("id")),
            Requirement::Class(old) => self.other_classes(part, old),
            Requirement::Attribute { name, operator, value } => self.attribute(part, name, *operator, value),
            Requirement::Text(source, old) => self.caption(part, *source, old),
            _ => Vec::new(),
        };
        if self.compound.is_css {
            splices.extend(self.in_another_attribute(part));
            if !is_expectation(&part.requirement) && !matches!(part.requirement, Requirement::Role(_)) {
                let tag = Step::like(self.node).tag.filter(|_| self.compound.parts.len() == 1);
                // A bare tag says less than any name.
                let size = DROPPED + tag.map_or(0, |_| DROPPED);
                splices.push(Splice { size, range: part.span.clone(), text: tag.unwrap_or_default().into() });
            }
        }
        splices
    }

    fn respelled(&self, part: &Part, new: Option<&str>, size: u32) -> Vec<Splice> {
        let spell = |new: &str| match part.requirement {
            Requirement::Attribute { .. } if part.quoting == Quoting::Identifier && !is_identifier(new) => {
                Some(css_string(new))
            }
            _ => part.spell(new),
        };
        let text = new.filter(|new| !new.is_empty()).and_then(spell);
        Vec::from_iter(text.map(|text| Splice { size, range: part.value.clone(), text }))
    }

    fn was_there(&self, token: &str) -> bool {
        self.old_tokens.iter().flat_map(|old| old.split(['=', '#', '.', ' '])).any(|old| old == token)
    }

    fn renamed(&self, part: &Part, old: &str, new: Option<&str>) -> Vec<Splice> {
        let new = new.filter(|new| may_rename(self.node, old, new) && !self.was_there(new));
        self.respelled(part, new, rename_size(SAME_KIND, old, new.unwrap_or_default()))
    }

    fn other_classes(&self, part: &Part, old: &str) -> Vec<Splice> {
        let is_named =
            |class: &str| self.compound.parts.iter().any(|it| value_of(&it.requirement) == Some(class));
        // Of `btn btn-add`, the second takes the place of `btn-new`.
        let is_only_the_family = |class: &str| {
            let is_in_it = |name: &str| name.strip_prefix(class).is_some_and(|rest| rest.starts_with('-'));
            is_in_it(old) && self.node.classes().any(|it| is_in_it(it) && !self.was_there(it))
        };
        let classes =
            self.node.classes().filter(|it| !is_named(it) && !self.was_there(it) && !is_only_the_family(it));
        let replace = |class: &str| {
            let stem = class.rfind(['_', '-']).map(|end| &class[..=end]).filter(|stem| old.starts_with(stem));
            match stem.filter(|stem| {
                self.compound.is_css && looks_generated(class) && is_steady(stem) && stem.len() > 5
            }) {
                // The build gives the class another hash each time.
                Some(stem) => {
                    let text = format!("[class*={}]", css_string(stem));
                    vec![Splice { size: SAME_KIND, range: part.span.clone(), text }]
                }
                None if !is_steady(class) || is_state_class(class) && !is_state_class(old) => Vec::new(),
                None => {
                    let only_styles =
                        !names_a_kind(class) && !is_state_class(class) && likeness(old, class) == 0.0;
                    let size = rename_size(if only_styles { DROPPED } else { SAME_KIND }, old, class);
                    self.respelled(part, Some(class), size)
                }
            }
        };
        classes.flat_map(replace).collect()
    }

    fn attribute(&self, part: &Part, name: &str, operator: Operator, old: &str) -> Vec<Splice> {
        let Some(now) = self.node.attribute(name) else { return Vec::new() };
        match operator {
            Operator::Contains | Operator::HasWord if name == "class" => self.other_classes(part, old),
            Operator::Equals | Operator::Contains if CAPTIONS.contains(&name) => {
                let old = TextMatch::literal(old, operator == Operator::Equals);
                let splices = captions::texts(&old, now).into_iter().filter_map(|new| match new {
                    TextMatch::Literal { text, .. } if operator.holds(now, &text) => {
                        self.respelled(part, Some(&text), SAME_KIND + 1).pop()
                    }
                    TextMatch::Literal { text, .. } if self.compound.is_css && now.starts_with(&text) => {
                        let text = format!(
                            "[{name}^={}]",
                            part.spell(&text)
                                .filter(|_| part.quoting != Quoting::Identifier)
                                .unwrap_or_else(|| css_string(&text))
                        );
                        Some(Splice { size: SAME_KIND, range: part.span.clone(), text })
                    }
                    _ => None,
                });
                splices.collect()
            }
            // `[id^="row-"]` leaves out what differs from one element to the next.
            Operator::StartsWith | Operator::Contains if old.ends_with(['-', '_', '/']) => {
                self.renamed(part, old, now.rfind(['-', '_', '/']).map(|end| &now[..=end]))
            }
            _ if names_a_value(&part.requirement) && is_writable_apart_from_masks(now) => {
                self.respelled(part, Some(now), DROPPED)
            }
            _ => self.renamed(part, old, Some(now)),
        }
    }

    fn caption(&self, part: &Part, source: TextSource, old: &TextMatch) -> Vec<Splice> {
        // The text of a row or card says which record it is.
        if source == TextSource::Content && self.node.texts().len() > 1 && !is_control(self.node) {
            return Vec::new();
        }
        let now = text_of(self.node, source);
        let spell = |new: TextMatch| match &new {
            TextMatch::Literal { text, .. } if !old.is_exact() || *text == now => {
                self.respelled(part, Some(text), SAME_KIND).pop()
            }
            TextMatch::Literal { .. } => None,
            TextMatch::Pattern { .. } => {
                Some(Splice { size: SAME_KIND, range: part.value.clone(), text: new.to_string() })
            }
        };
        Vec::from_iter(captions::texts(old, &now).into_iter().find_map(spell))
    }

    /// The same name, or one like it, where the element now carries it.
    fn in_another_attribute(&self, part: &Part) -> Vec<Splice> {
        let (own_name, operator, old) = match &part.requirement {
            Requirement::Id(id) => ("id", Operator::Equals, id),
            Requirement::Class(class) => ("class", Operator::Equals, class),
            Requirement::Attribute { name, operator, value } => (name.as_str(), *operator, value),
            _ => return Vec::new(),
        };
        let quoted = |value: &str| match part.quoting {
            Quoting::Escaped(_) => part.spell(value),
            _ => Some(css_string(value)),
        };
        let moved = |(name, value): (&str, &str)| {
            let is_the_same = operator.holds(value, old);
            let (size, text) = match &part.requirement {
                Requirement::Attribute { .. }
                    if is_the_same && !(name == "id" && operator == Operator::Equals) =>
                {
                    let written = self.selector[part.span.clone()].replacen(own_name, name, 1);
                    let is_related = operator != Operator::Exists || likeness(own_name, name) > 0.0;
                    (rename_size(SAME_KIND, own_name, name), Some(written).filter(|_| is_related)?)
                }
                _ if operator != Operator::Equals
                    || !(name == "id" || name == "name" || name.starts_with("data-")) =>
                {
                    return None;
                }
                _ if !is_the_same && (likeness(old, value) < 0.5 || !may_rename(self.node, old, value)) => {
                    return None;
                }
                _ if name == "id" && is_identifier(value) => {
                    (rename_size(OTHER_KIND, old, value), format!("#{value}"))
                }
                _ => (rename_size(OTHER_KIND, old, value), format!("[{name}={}]", quoted(value)?)),
            };
            Some(Splice { size, range: part.span.clone(), text })
        };
        let is_other = |&(name, _): &(&str, &str)| {
            let is_named = |it: &Part| matches!(&it.requirement, Requirement::Attribute { name: named, .. } if named == name && meets(self.node, &it.requirement));
            name != own_name
                && !matches!(name, "class" | "style")
                && is_identifier(name)
                && !self.compound.parts.iter().any(is_named)
        };
        self.node.attributes().filter(is_other).filter_map(moved).collect()
    }
}
