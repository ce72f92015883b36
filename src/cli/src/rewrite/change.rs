//! Decides which bytes change when a site gets a new link.

use std::collections::{HashMap, HashSet};

use self_heal_core::locator::{Link, StandIn, TextMatch};

use super::follow::Origin;
use super::link_text::{class_selector, method_and_text, with_text};
use super::module::{Module, Span, Value};
use super::site::{BY_CLASS_NAME, Site};
use super::sources::{Sources, Spot};
use super::{Edit, Obstacle, spell};

/// The edits for one site.
#[derive(Debug, Default)]
pub struct Rewrite {
    pub edits: Vec<Edit>,
    /// What a reviewer should know, such as a constant that was left alone.
    pub note: Option<String>,
}

fn edit(module: &Module, span: Span, new: String) -> Edit {
    let (file, line) = (module.file.clone(), module.line(span.start));
    Edit { file, line, offset: span.start as usize, old: module.text(span).to_owned(), new }
}

impl Site<'_> {
    /// Whether the stand-in can be written here.
    pub fn takes(&self, new: &StandIn) -> bool {
        let fits = self.new_string(&new.link).is_some() || self.new_call(new).is_some();
        fits && self.tail(new.replaces).is_some() && (new.link != self.link || new.replaces > 1)
    }

    pub(super) fn quote(&self) -> char {
        let own = self.origins.iter().flat_map(|origin| &origin.pieces).map(|(_, piece)| *piece);
        let others = self.module.calls.iter().filter_map(|call| match &call.arguments.first()?.value {
            Value::Text(literal) => Some(literal),
            _ => None,
        });
        own.chain(others).map(|literal| literal.quote).find(|&quote| quote != '`').unwrap_or('\'')
    }

    /// The string that turns this call into `new`, if that takes nothing more.
    pub(super) fn new_string(&self, new: &Link) -> Option<String> {
        let text = match (new, method_and_text(new).1) {
            (Link::Selector { selector: text }, _) | (_, Some(TextMatch::Literal { text, .. })) => text,
            _ => return None,
        };
        if self.origins.is_empty() || without_text(&self.link) != without_text(new) {
            return None;
        }
        if self.call.name != BY_CLASS_NAME {
            return Some(text.clone());
        }
        let names = text.replace('.', " ").trim().to_owned();
        let is_plain = names.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        (is_plain && class_selector(&names) == *text).then_some(names)
    }

    /// Another call in the place of this one, from the method's name on.
    fn new_call(&self, StandIn { link: new, replaces }: &StandIn) -> Option<Edit> {
        let is_fixed = self.origins.iter().all(|origin| origin.found.certain);
        if !(is_fixed && self.link.selects() && new.selects()) {
            return None;
        }
        let padded = self.module.habits().pads_braces;
        let spelled = match (self.call.name.as_str(), new) {
            // The class list is live and the other is not, which only shows if it is kept.
            (BY_CLASS_NAME, Link::Selector { selector }) if self.call.used_at_once => {
                format!("querySelectorAll({})", spell::quoted(selector, self.quote()))
            }
            ("locator", _) if self.call.arguments.len() == 1 || *replaces > 1 => {
                spell::call(new, self.quote(), padded)
            }
            (method, _) if method.starts_with("getBy") => spell::call(new, self.quote(), padded),
            _ => return None,
        };
        Some(edit(self.module, Span::new(self.call.name_span.start, self.call.span.end), spelled))
    }

    /// Writes the string in the call itself, in the place of the constant's name.
    fn inline(&self, text: &str) -> Option<Edit> {
        let [only] = self.origins.as_slice() else { return None };
        let in_call = |&&(module, span): &&(&Module, Span)| {
            std::ptr::eq(module, self.module)
                && self.call.arguments.iter().any(|argument| argument.span.contains_inclusive(span))
        };
        // The longest mention in the arguments is the whole `a.b.c`; it must be the string itself.
        let &(_, mention) = only.found.trail.iter().filter(in_call).max_by_key(|(_, span)| span.size())?;
        let is_argument = self
            .call
            .arguments
            .iter()
            .any(|argument| matches!(argument.value, Value::Read { span, .. } if span == mention));
        let takes_options =
            matches!(self.link, Link::Role { .. } | Link::HasText { .. }) || self.call.name == "anchor";
        let before = self.module.source[..mention.start as usize].trim_end();
        let literal = spell::quoted(text, self.quote());
        let spelled = match (takes_options, is_argument) {
            (false, true) => literal,
            (true, false) if before.ends_with(':') => literal,
            (true, false) if before.ends_with(['{', ',']) => {
                format!("{}: {literal}", self.module.text(mention))
            }
            _ => return None,
        };
        only.found.certain.then(|| edit(self.module, mention, spelled))
    }
}

fn without_text(link: &Link) -> Link {
    match link {
        // A test id is always matched whole, whatever `exact` says.
        Link::TestId { .. } => Link::TestId { text: TextMatch::Literal { text: String::new(), exact: true } },
        other => with_text(other, ""),
    }
}

impl Origin<'_> {
    /// Changes one literal if the rest of the string stays, and otherwise the whole expression.
    fn edit(&self, text: &str, quote: char) -> Edit {
        let module = self.found.module;
        let in_one_piece = self.pieces.iter().find_map(|&(start, piece)| {
            let (before, after) = (&self.text[..start], &self.text[start + piece.text.len()..]);
            let middle = text.strip_prefix(before)?.strip_suffix(after)?;
            Some(edit(module, piece.inside, spell::escaped(middle, piece.quote)))
        });
        in_one_piece.unwrap_or_else(|| edit(module, self.span, spell::quoted(text, quote)))
    }
}

impl Sources {
    /// The edits that give each site its new link, in the order of `wishes`.
    ///
    /// A string that is written away from its call changes only if each of its uses wishes the same.
    pub fn rewrite(&self, wishes: &[(&Site, &StandIn)]) -> Vec<Result<Rewrite, Obstacle>> {
        let mut agreed: HashMap<(Spot, String), HashSet<Spot>> = HashMap::new();
        let mut wanted: HashMap<Spot, HashSet<String>> = HashMap::new();
        for (site, new) in wishes {
            let Some(text) = site.new_string(&new.link) else { continue };
            for origin in &site.origins {
                let trail = origin.found.trail.iter().map(|(module, span)| (module.file.clone(), *span));
                agreed.entry((origin.spot(), text.clone())).or_default().extend(trail);
                wanted.entry(origin.spot()).or_default().insert(text.clone());
            }
        }
        let rewrite_one = |&(site, new): &(&Site, &StandIn)| {
            let unfit = || Obstacle::Unfit { place: site.place().to_string(), link: new.link.to_string() };
            let tail = site.tail(new.replaces).ok_or_else(unfit)?;
            let with_tail = |own: Edit, note| {
                let own_span = own.offset..own.offset + own.old.len();
                let is_apart =
                    |span: &&Span| own.file != site.module.file || !own_span.contains(&(span.start as usize));
                let cuts: Vec<Edit> = tail
                    .iter()
                    .filter(is_apart)
                    .map(|&span| edit(site.module, span, String::new()))
                    .collect();
                Rewrite { edits: [vec![own], cuts].concat(), note }
            };
            let Some(text) = site.new_string(&new.link) else {
                return Ok(with_tail(site.new_call(new).ok_or_else(unfit)?, None));
            };
            let origin = &site.origins[0];
            if site.origins.iter().any(|other| other.spot() != origin.spot()) {
                return Err(Obstacle::several(
                    site.origins.iter().map(|origin| self.describe(&origin.spot())),
                ));
            }
            let spot = origin.spot();
            let agreeing = &agreed[&(spot.clone(), text.clone())];
            let uses = if site.is_indirect() { self.uses_of(&spot) } else { &[] };
            let other_use = uses.iter().find(|mention| !agreeing.contains(mention));
            let Some(dissent) = other_use.or((wanted[&spot].len() > 1).then_some(&spot)) else {
                return Ok(with_tail(origin.edit(&text, site.quote()), None));
            };
            let shared = Obstacle::Shared { constant: self.describe(&spot), other: self.describe(dissent) };
            match site.inline(&text) {
                Some(edit) => Ok(with_tail(edit, Some(format!("{shared}, so it stays as it is")))),
                None => Err(shared),
            }
        };
        wishes.iter().map(rewrite_one).collect()
    }

    fn describe(&self, (file, span): &Spot) -> String {
        format!("{file}:{}", self.module(file).map_or(0, |module| module.line(span.start)))
    }
}
