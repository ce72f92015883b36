//! Finds the source of the links after a site, which go when one new link replaces several.

use self_heal_core::locator::parts::{Part, Requirement, TextSource};
use self_heal_core::locator::{Link, StandIn};
use self_heal_core::selector::as_css;

use super::module::{Call, Span, Value};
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

    /// If the stand-in only changes the filter after this link, the site and the new link of that change.
    pub(super) fn as_filter_edit(&self, new: &StandIn) -> Option<(Self, StandIn)> {
        let added = new.link.string()?.strip_prefix(self.link.string()?).filter(|_| new.replaces == 2)?;
        let call = *self.calls_for(2)?.last()?;
        let site_of = |call, link| self.sources.site(self.module, call, link, Shown::Part);
        let (site, link) = match self.next.as_ref()? {
            Link::Has { chain } => {
                let (old, texts) = (chain.0.first()?, as_css(chain)?.1);
                let inner = added.strip_prefix(":has(")?.strip_suffix(')')?.strip_suffix(&texts)?;
                let calls = self.module.calls_in(Span::new(call.name_span.end, call.span.end));
                (calls.iter().find_map(|call| site_of(call, old))?, Link::selector(inner))
            }
            old => {
                let compounds = Link::selector(added).compounds()?;
                let [Part { requirement: Requirement::Text(TextSource::Content, text), .. }] =
                    &compounds.first()?.parts[..]
                else {
                    return None;
                };
                (site_of(call, old)?, Link::HasText { text: text.clone() })
            }
        };
        Some((site, StandIn { link, replaces: 1 }))
    }

    /// The site, for the look-ups in which this link comes after its own.
    pub fn followed_by(self, next: Option<&Link>) -> Self {
        Self { next: next.cloned(), ..self }
    }
}
