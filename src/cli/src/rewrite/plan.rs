//! The ways in which one site's source can be made to give a new link, the smallest first.

use std::collections::BTreeSet;

use self_heal_core::locator::{Link, StandIn, TextMatch};
use self_heal_core::snapshot::is_masked;

use super::follow::Found;
use super::link_text::class_selector;
use super::module::{Argument, Module, Span, Value};
use super::origin::{Origin, Piece};
use super::site::{BY_CLASS_NAME, Site};
use super::sources::Spot;
use super::{Edit, spell};

/// Edits of a string where it is written, and what else reads them.
#[derive(Default)]
pub struct Plan<'s> {
    pub edits: Vec<Edit>,
    /// The expressions that then give another string.
    pub spots: Vec<Spot>,
    /// The mentions through which this site reads them.
    pub trail: Vec<(&'s Module, Span)>,
    /// The function to which the changed text is passed, if it is an argument.
    pub argument_of: Option<&'s str>,
}

pub fn edit(module: &Module, span: Span, new: String) -> Edit {
    let (file, line) = (module.file.clone(), module.line(span.start));
    Edit { file, line, offset: span.start as usize, old: module.text(span).to_owned(), new }
}

impl<'s> Plan<'s> {
    /// `expressions` starts with the one that is edited, and goes on with each that it is put into.
    fn new(edits: Vec<Edit>, expressions: &[Found<'s>]) -> Self {
        let mut plan = Self { edits, ..Self::default() };
        for found in expressions {
            // An argument changes what one call of a function gives, and not the function.
            plan.spots.extend(if plan.argument_of.is_some() { found.builder_call() } else { found.spot() });
            plan.trail.extend(&found.trail);
            plan.argument_of = plan.argument_of.or(found.argument_of);
        }
        plan
    }
}

impl<'s> Origin<'s> {
    /// Each literal or template that can take the whole change, outermost first, then the expression as a whole.
    pub(super) fn plans(&self, text: &str, site: &Site) -> Vec<Plan<'s>> {
        if text == self.text {
            return vec![Plan::default()];
        }
        let mut pieces = Vec::from_iter(self.pieces.iter().filter(|piece| piece.literal.is_some()));
        pieces.sort_by_key(|piece| piece.expressions.len());
        let mut seen = BTreeSet::new();
        pieces.retain(|piece| seen.insert(piece.spot()));
        let is_selector = matches!(site.link, Link::Selector { .. });
        let mut plans =
            Vec::from_iter(pieces.iter().filter_map(|it| self.plan_beside(it, text, is_selector)));
        if self.pieces.len() > 1 && self.is_constant() && !self.found.is_built_by_a_call() && !is_masked(text)
        {
            let whole = edit(self.found.module, self.span, spell::quoted(text, site.quote()));
            plans.push(Plan::new(vec![whole], std::slice::from_ref(&self.found)));
        }
        plans
    }

    /// Changes only the pieces that are written in the same expression as `changed`.
    fn plan_beside(&self, changed: &Piece<'s>, text: &str, is_selector: bool) -> Option<Plan<'s>> {
        let parts = self.split(text, |piece| piece.spot() == changed.spot())?;
        let is_template = self.pieces.iter().filter(|piece| piece.spot() == changed.spot()).count() > 1;
        // `a-${x}` must not become `a-${x}s`, which fits this one value by chance.
        if is_template
            && joined_words(parts.iter()) > joined_words(self.pieces.iter().map(|piece| &piece.text))
        {
            return None;
        }
        let mut edits = Vec::new();
        for (piece, new) in self.pieces.iter().zip(parts).filter(|(piece, new)| piece.text != *new) {
            // A name that is put into a selector must stay a name.
            let is_a_name =
                is_selector && piece.expressions.len() > 1 && !piece.text.starts_with(['#', '.', '[']);
            let adds_syntax = new.contains(|c| "\"'[]>=#:(\\".contains(c) && !piece.text.contains(c));
            if is_masked(&new) || (is_a_name && adds_syntax) {
                return None;
            }
            let literal = piece.literal?;
            edits.push(edit(
                piece.expressions[0].module,
                literal.inside,
                spell::escaped(&new, literal.quote),
            ));
        }
        Some(Plan::new(edits, &changed.expressions))
    }
}

/// In how many places one word runs on from a piece into the next.
fn joined_words<'t>(pieces: impl Iterator<Item = &'t String> + Clone) -> usize {
    let pairs = pieces.clone().zip(pieces.skip(1));
    pairs.filter(|(a, b)| a.ends_with(char::is_alphanumeric) && b.starts_with(char::is_alphanumeric)).count()
}

/// The link without what [`Site::option_edits`] and a change of its text can alter.
fn skeleton(link: &Link) -> Link {
    let link = match link.text() {
        Some(TextMatch::Literal { .. }) => link.with_text(TextMatch::literal("", false)),
        Some(TextMatch::Pattern { flags, .. }) => {
            link.with_text(TextMatch::Pattern { source: String::new(), flags: flags.clone() })
        }
        None => link.with_string(""),
    };
    match link {
        Link::Role { name, states, .. } => Link::Role { role: String::new(), name, states },
        other => other,
    }
}

impl Site<'_> {
    /// The edits of the call's role, pattern and `exact`, if these and its string are all that `new` changes.
    pub(super) fn option_edits(&self, new: &Link) -> Option<Vec<Edit>> {
        if skeleton(&self.link) != skeleton(new)
            || (self.call.name == BY_CLASS_NAME && self.new_string(new).is_none())
        {
            return None;
        }
        let mut edits = Vec::new();
        if let (Link::Role { role: old, .. }, Link::Role { role, .. }) = (&self.link, new)
            && old != role
        {
            let Value::Text(literal) = &self.call.arguments.first()?.value else { return None };
            edits.push(edit(self.module, literal.inside, spell::escaped(role, literal.quote)));
        }
        match (self.link.text(), new.text()) {
            (Some(old), Some(new @ TextMatch::Pattern { .. })) if old != new => {
                edits.push(edit(self.module, self.pattern?, spell::text(new, self.quote())));
            }
            // A test id is always matched whole, whatever `exact` says.
            (Some(old), Some(new)) if old.is_exact() != new.is_exact() && self.call.name != "getByTestId" => {
                edits.push(self.exact_edit(new.is_exact())?);
            }
            _ => {}
        }
        Some(edits)
    }

    fn exact_edit(&self, exact: bool) -> Option<Edit> {
        let change = |start, end, new: &str| Some(edit(self.module, Span::new(start, end), new.into()));
        let first = self.call.arguments.first().filter(|_| self.call.name.starts_with("getBy"))?.span;
        let Some(Argument { span, properties, .. }) = self.call.arguments.get(1) else {
            let options =
                if self.module.habits().pads_braces { ", { exact: true }" } else { ", {exact: true}" };
            return change(first.end, first.end, options);
        };
        let spans = Vec::from_iter(properties.iter().map(|(_, span)| *span));
        match (properties.iter().position(|(name, _)| name == "exact"), exact) {
            (None, true) => change(spans.last()?.end, spans.last()?.end, ", exact: true"),
            (None, false) => None,
            (Some(at), _) if !self.module.text(spans[at]).ends_with(if exact { "false" } else { "true" }) => {
                None
            }
            (Some(at), true) => change(spans[at].start, spans[at].end, "exact: true"),
            (Some(_), false) if spans.len() == 1 => change(first.end, span.end, ""),
            (Some(0), false) => change(spans[0].start, spans[1].start, ""),
            (Some(at), false) => change(spans[at - 1].end, spans[at].end, ""),
        }
    }

    /// The string that this call must get in order to make `new`.
    pub(super) fn new_string(&self, new: &Link) -> Option<String> {
        let text = new.string()?;
        if self.call.name != BY_CLASS_NAME {
            return Some(text.into());
        }
        let names = text.replace('.', " ").trim().to_owned();
        let is_plain = names.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        (is_plain && class_selector(&names) == text).then_some(names)
    }

    /// Another call in the place of this one, from the method's name on.
    pub(super) fn new_call(&self, StandIn { link: new, replaces }: &StandIn) -> Option<Edit> {
        if !(self.is_fixed && self.link.selects() && new.selects()) || new.string().is_some_and(is_masked) {
            return None;
        }
        let call = spell::call(new, self.quote(), self.module.habits().pads_braces);
        let (spelled, end) = match (self.call.name.as_str(), new, self.call.arguments.as_slice()) {
            // The class list is live and the other is not, which only shows if it is kept.
            (BY_CLASS_NAME, Link::Selector { selector }, _) if self.call.used_at_once => {
                (format!("querySelectorAll({})", spell::quoted(selector, self.quote())), self.call.span.end)
            }
            ("locator", _, [_, filters]) if *replaces == 1 => (format!("{call}.filter("), filters.span.start),
            (method, ..) if method == "locator" || method.starts_with("getBy") => (call, self.call.span.end),
            _ => return None,
        };
        Some(edit(self.module, Span::new(self.call.name_span.start, end), spelled))
    }

    /// Writes the string in the call itself, in the place of a constant's name or a builder's call.
    pub(super) fn inline(&self, text: &str) -> Option<Edit> {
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
        (self.is_fixed && !is_masked(text)).then(|| edit(self.module, mention, spelled))
    }
}
