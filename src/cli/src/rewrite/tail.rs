//! Finds the source of the links after a site, which go when one new link replaces several.

use self_heal_core::locator::parts::{Part, Requirement, TextSource};
use self_heal_core::locator::{Link, StandIn};
use self_heal_core::look_up::SourcePlace;
use self_heal_core::selector::{as_css, split_at_has};

use super::module::{Call, Module, Span, Value};
use super::site::{Shown, Site};

/// How many links an object of options adds. `None` if the source does not show it.
fn links_in_options(call: &Call, index: usize) -> Option<usize> {
    match call.arguments.get(index).map(|options| &options.value) {
        None => Some(0),
        Some(Value::Object(options)) => {
            options.iter().all(|(name, _)| name.is_some()).then_some(options.len())
        }
        Some(_) => None,
    }
}

/// How many links a call adds to a chain. `None` if it is no such call.
fn links_in(call: &Call) -> Option<usize> {
    match call.name.as_str() {
        "locator" => Some(1 + links_in_options(call, 1)?),
        "filter" => links_in_options(call, 0),
        "first" | "last" | "nth" | "and" | "or" => Some(1),
        method => method.starts_with("getBy").then_some(1),
    }
}

impl<'s> Site<'s> {
    /// The calls that make `replaces` links from this one on. `None` unless they are written right here.
    fn calls_for(&self, replaces: usize) -> Option<Vec<&'s Call>> {
        let (mut links, mut calls) = (links_in(self.call).filter(|_| self.link.selects())?, vec![self.call]);
        while links < replaces {
            let end = calls.last()?.span.end;
            let next = self.module.calls_in(Span::new(end, u32::MAX)).first()?;
            links += links_in(next).filter(|_| next.receiver_end == Some(end))?;
            calls.push(next);
        }
        (links == replaces).then_some(calls)
    }

    /// Whether the code there reads a parameter or a variable that can have several values.
    fn has_a_variable(&self, code: Span) -> bool {
        self.module.reads.iter().any(|read| match read {
            Value::Read { span, of } if code.contains_inclusive(*span) => {
                let is_named = match &**of {
                    Value::Field { object, .. } => matches!(**object, Value::Class(_)),
                    other => matches!(other, Value::Variable(_)),
                };
                is_named && !matches!(&self.sources.follow(self.module, read)[..], [only] if only.certain)
            }
            _ => false,
        })
    }

    /// What to cut so that `replaces` links go, this one included. `None` if a variable would go with them.
    pub(super) fn tail(&self, replaces: usize) -> Option<Vec<Span>> {
        if replaces <= 1 {
            return Some(Vec::new());
        }
        let mut cuts = Vec::new();
        if let ("locator", [selector, options]) = (self.call.name.as_str(), self.call.arguments.as_slice()) {
            cuts.push(Span::new(selector.span.end, options.span.end));
        }
        cuts.extend(
            self.calls_for(replaces)?.windows(2).map(|pair| Span::new(pair[0].span.end, pair[1].span.end)),
        );
        (!cuts.iter().any(|&cut| self.has_a_variable(cut))).then_some(cuts)
    }

    /// What to cut if the stand-in is the last link that it replaces, so that only its containers go.
    pub(super) fn cut_before(&self, new: &StandIn) -> Option<Span> {
        let last = *self.calls_for(new.replaces).filter(|calls| calls.len() > 1)?.last()?;
        let cut = Span::new(self.call.name_span.start, last.name_span.start);
        let is_as_written = self.sources.site(self.module, last, &new.link, Shown::Part).is_some()
            && links_in(last) == Some(1)
            && new.link.text().is_none_or(|text| {
                last.name == "getByTestId"
                    || text.is_exact()
                        == self
                            .module
                            .text(Span::new(last.name_span.end, last.span.end))
                            .contains("exact: true")
            });
        (is_as_written && !self.has_a_variable(cut)).then_some(cut)
    }

    /// If the stand-in drops this link's container and edits the next link, what to cut and that link's site.
    /// The edit then keeps the variables of that call.
    pub(super) fn as_edit_of_the_next(&self, new: &StandIn) -> Option<(Span, Self)> {
        let next =
            self.next.as_ref().filter(|it| new.replaces == 2 && it.selects() && self.tail(2).is_none())?;
        let last = *self.calls_for(2)?.last()?;
        let cut = Span::new(self.call.name_span.start, last.name_span.start);
        let site = self.sources.site(self.module, last, next, Shown::Nothing)?;
        (!self.has_a_variable(cut) && self.cut_before(new).is_none()).then_some((cut, site))
    }

    /// The call that adds the filter after this link. A test may add it to a page object's locator.
    fn filter_call(&self) -> Option<(&'s Module, &'s Call)> {
        let elsewhere = || {
            let place = self.next_place.as_ref()?;
            let module = self.sources.module(&place.file).ok()?;
            let is_it =
                |call: &&Call| call.name == "filter" && module.column(call.name_span.start) == place.column;
            Some((module, module.calls_on(place.line).iter().find(is_it)?))
        };
        self.calls_for(2).and_then(|calls| Some((self.module, *calls.last()?))).or_else(elsewhere)
    }

    /// A stand-in that has taken in the filter after this link, as edits of the link and the filter where they are.
    pub(super) fn as_filter_edits(&self, new: &StandIn) -> Option<Vec<(Self, StandIn)>> {
        let next = self.next.as_ref().filter(|_| new.replaces == 2)?;
        let (module, call) = self.filter_call()?;
        let site_of = |call, link| self.sources.site(module, call, link, Shown::Part);
        let (own, filter) = match next {
            Link::Has { chain } | Link::HasNot { chain } => {
                let (outer, inner) = split_at_has(&new.link, &as_css(chain)?.1)?;
                let calls = module.calls_in(Span::new(call.name_span.end, call.span.end));
                let site = calls.iter().find_map(|call| site_of(call, chain.0.first()?))?;
                (Link::selector(outer), (site, Link::selector(inner)))
            }
            old => {
                let added = new.link.string()?.strip_prefix(self.link.string()?)?;
                let compounds = Link::selector(added).compounds()?;
                let [Part { requirement: Requirement::Text(TextSource::Content, text), .. }] =
                    &compounds.first()?.parts[..]
                else {
                    return None;
                };
                (self.link.clone(), (site_of(call, old)?, Link::HasText { text: text.clone() }))
            }
        };
        let edits = (own != self.link).then(|| (self.clone(), own)).into_iter().chain([filter]);
        Some(edits.map(|(site, link)| (site, StandIn { link, replaces: 1 })).collect())
    }

    /// The site, for the look-ups in which this link comes after its own.
    pub fn followed_by(self, next: Option<&Link>, place: Option<&SourcePlace>) -> Self {
        Self { next: next.cloned(), next_place: place.cloned(), ..self }
    }
}
