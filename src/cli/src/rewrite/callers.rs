//! Tells apart the callers that give one helper the same string, by the stack of a look-up.
//!
//! `press('Save')` may break on one page and hold on another. Only the caller that broke is edited.

use std::collections::BTreeMap;
use std::ptr;

use self_heal_core::locator::StandIn;
use self_heal_core::look_up::SourcePlace;
use self_heal_core::snapshot::is_masked;

use super::module::{Call, Module, Span};
use super::origin::{Origin, Piece};
use super::plan::edit;
use super::site::Site;
use super::sources::Spot;
use super::{Edit, spell};

impl<'s> Origin<'s> {
    fn callers(&self) -> impl Iterator<Item = (&'s Module, &'s Call)> {
        let expressions = self.pieces.iter().flat_map(|piece| &piece.expressions);
        expressions.flat_map(|found| &found.passed_by).copied()
    }

    fn is_passed_along(&self, stack: &[SourcePlace]) -> bool {
        // The frame of an async function stands at its `await`, which may be lines above the method's name.
        let is_on_the_stack = |(module, call): (&Module, &Call)| {
            let lines = module.line(call.span.start)..=module.line(call.name_span.start);
            stack.iter().any(|frame| frame.file == module.file && lines.contains(&frame.line))
        };
        self.callers().next().is_some() && self.callers().all(is_on_the_stack)
    }

    /// The name of a constant, where that is a whole argument of the outermost caller.
    fn mention(&self) -> Option<(&'s Module, Span)> {
        let &(module, call) = self.found.passed_by.first()?;
        let is_on_the_way =
            |span: Span| self.found.trail.iter().any(|it| ptr::eq(it.0, module) && it.1 == span);
        Some((module, call.arguments.iter().map(|it| it.span).find(|&span| is_on_the_way(span))?))
    }

    /// Callers that pass one constant have the same.
    fn literals(&self) -> Vec<Spot> {
        self.pieces.iter().filter_map(Piece::spot).collect()
    }
}

impl<'s> Site<'s> {
    /// Whether the link's string is written in more than one place.
    pub fn has_several_callers(&self) -> bool {
        self.origins.windows(2).any(|pair| pair[0].literals() != pair[1].literals())
    }

    /// The site as a look-up with this stack reached it. It stays whole if the stack shows no caller.
    pub fn called_from(&self, stack: &[SourcePlace]) -> Self {
        let mut site = self.clone();
        site.reached = self.origins.iter().filter(|origin| origin.is_passed_along(stack)).cloned().collect();
        let passed = Vec::from_iter(site.reached.iter().map(Origin::literals));
        site.origins.retain(|origin| passed.is_empty() || passed.contains(&origin.literals()));
        site
    }

    /// Whether a look-up with this stack may have got its string from where this site has it.
    pub fn may_be_called_from(&self, stack: &[SourcePlace]) -> bool {
        let may_be = |origin: &Origin| origin.callers().next().is_none() || origin.is_passed_along(stack);
        self.origins.is_empty() || self.origins.iter().any(may_be)
    }

    /// The site once for each place where its string is written.
    pub fn by_caller(&self) -> Vec<Self> {
        if !self.has_several_callers() {
            return vec![self.clone()];
        }
        let mut parts = BTreeMap::<_, Vec<Origin>>::new();
        self.origins
            .iter()
            .for_each(|origin| parts.entry(origin.literals()).or_default().push(origin.clone()));
        parts.into_values().map(|origins| Self { origins, ..self.clone() }).collect()
    }

    /// Names the call, the literals that give it its string, and the arguments that pass that on.
    pub fn key(&self) -> (SourcePlace, Vec<Spot>) {
        let mentions = self.reached.iter().filter_map(Origin::mention);
        let mentions = mentions.map(|(module, span)| (module.file.clone(), span));
        (self.place(), self.origins.iter().flat_map(Origin::literals).chain(mentions).collect())
    }

    /// Writes the string in each call that reached the helper, in the place of a constant's name.
    pub(super) fn inline_in_callers(&self, text: &str) -> Option<Vec<Edit>> {
        let inline = |origin: &Origin| {
            let (module, span) = origin.mention().filter(|_| origin.is_constant())?;
            Some(edit(module, span, spell::quoted(text, origin.pieces.first()?.literal?.quote)))
        };
        let can_be_written = !self.reached.is_empty() && !is_masked(text);
        self.reached.iter().map(inline).collect::<Option<_>>().filter(|_| can_be_written)
    }

    /// The files of the outermost calls that lead here, each with the title of the test that holds it.
    pub fn entrances(&self) -> Vec<(&'s str, Option<&'s str>)> {
        let own = (self.module, self.call);
        let outermost = self.origins.iter().map(|origin| origin.callers().next().unwrap_or(own));
        let calls = outermost.chain(self.origins.is_empty().then_some(own));
        calls.map(|(module, call)| (module.file.as_str(), call.test.as_deref())).collect()
    }

    /// Whether writing `new` for the look-ups with the `changed` stacks leaves the `other` caller alone.
    pub fn spares(&self, new: &StandIn, changed: &[&[SourcePlace]], other: &Self) -> bool {
        if !self.has_several_callers() || changed.is_empty() {
            return false;
        }
        let sites = Vec::from_iter(changed.iter().map(|stack| self.called_from(stack)));
        let rewrites = self.sources.rewrite(&Vec::from_iter(sites.iter().map(|site| (site, new))));
        let (_, mut its_code) = other.key();
        its_code.push((self.module.file.clone(), Span::new(self.call.name_span.start, self.call.span.end)));
        let touches = |edit: &Edit| {
            let (start, end) = (edit.offset as u32, (edit.offset + edit.old.len()) as u32);
            its_code.iter().any(|(file, span)| *file == edit.file && start <= span.end && span.start <= end)
        };
        rewrites.iter().all(|rewrite| rewrite.as_ref().is_ok_and(|it| !it.edits.iter().any(touches)))
    }
}
