//! Finds the source of the links after a site, which go when one new link replaces several.

use super::module::{Call, Span, Value};
use super::site::Site;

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

impl Site<'_> {
    /// What to cut so that `replaces` links go, this one included. `None` unless they are written right here.
    pub(super) fn tail(&self, replaces: usize) -> Option<Vec<Span>> {
        if replaces <= 1 {
            return Some(Vec::new());
        }
        let mut links = links_in(self.call).filter(|_| self.link.selects())?;
        let mut cuts = Vec::new();
        if let ("locator", [selector, options]) = (self.call.name.as_str(), self.call.arguments.as_slice()) {
            cuts.push(Span::new(selector.span.end, options.span.end));
        }
        let mut last = self.call;
        while links < replaces {
            let next = self.module.calls_in(Span::new(last.span.end, u32::MAX)).first()?;
            links += links_in(next).filter(|_| next.receiver_end == Some(last.span.end))?;
            cuts.push(Span::new(last.span.end, next.span.end));
            last = next;
        }
        (links == replaces).then_some(cuts)
    }
}
