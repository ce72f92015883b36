//! Stretches of a text that are to be masked.

use std::borrow::Cow;
use std::ops::Range;

/// Bytes of a text, and what replaces them.
#[derive(Debug)]
pub struct Span {
    pub bytes: Range<usize>,
    pub mask: String,
}

/// `text` with every span replaced. A span inside an earlier one adds nothing.
pub fn replaced(text: &str, mut spans: Vec<Span>) -> Cow<'_, str> {
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    spans.sort_by_key(|span| (span.bytes.start, usize::MAX - span.bytes.end));
    let (mut masked, mut done) = (String::new(), 0);
    for Span { bytes, mask } in spans {
        if bytes.end > done {
            masked.extend([&text[done..bytes.start.max(done)], &mask]);
            done = bytes.end;
        }
    }
    Cow::Owned(masked + &text[done..])
}

/// Where each longest run of characters that pass `test` lies.
pub fn runs(text: &str, test: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    text.split(move |c| !test(c)).filter(|run| !run.is_empty()).map(|run| {
        let start = run.as_ptr() as usize - text.as_ptr() as usize;
        start..start + run.len()
    })
}

/// Applies one more masking step, and copies nothing if neither step changed the text.
pub fn then<'t>(text: Cow<'t, str>, step: impl FnOnce(&str) -> Cow<'_, str>) -> Cow<'t, str> {
    changed(step(&text)).map_or(text, Cow::Owned)
}

/// The text, if masking changed it.
pub fn changed(text: Cow<'_, str>) -> Option<String> {
    match text {
        Cow::Borrowed(_) => None,
        Cow::Owned(text) => Some(text),
    }
}
