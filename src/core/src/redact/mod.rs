//! Keeps typed values, secrets and private text out of everything that is stored.
//!
//! Snapshots and locators are masked before anything else sees them, on green and later runs alike,
//! so masked values still compare as equal.

#[cfg(test)]
mod fuzz;
mod ids;
mod keys;
mod literals;
mod options;
mod regrouped;
mod shapes;
mod spans;
mod split;
mod tags;
mod typed;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::FxHashSet;

pub use self::ids::{ids_in, is_id_segment, page_key, without_ids};
use self::literals::Literals;
pub use self::options::Redact;
use self::spans::{changed, replaced, then};
use self::split::PageText;
use self::typed::Typed;
use crate::locator::{Chain, Link, TextMatch};
use crate::snapshot::Snapshot;

static EMAIL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[^\s@'`\x22<>()\[\],;:=/‹›]+(?:@|%40)[a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*\.[a-zA-Z]{2,}")
        .expect("the pattern is valid")
});

/// The parts of a selector that hold text, as opposed to ids, classes and attribute names.
static SELECTOR_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""[^"]*"|'[^']*'|(?:text|aria)[=/(].*|[0-9A-Za-z_-]*[0-9][0-9A-Za-z_-]*"#)
        .expect("the pattern is valid")
});

/// Masks text for one test.
#[derive(Debug, Default)]
pub struct Redactor {
    options: Redact,
    typed: Typed,
}

impl Redactor {
    /// A redactor that knows no typed values yet.
    pub fn new(options: Redact) -> Self {
        Self { options, ..Self::default() }
    }

    /// Masks `value` from now on. A `secret` one went into a password or one-time-code field.
    pub fn note_typed(&mut self, value: &str, secret: bool) {
        self.typed.note(value, secret);
    }

    /// Masks the text that this key and those before it spell. `key` is as `keyboard.press` takes it.
    pub fn note_key(&mut self, key: &str, secret: bool) {
        self.typed.note_key(key, secret);
    }

    /// Tells that the focus may have moved, so that the next key starts another text.
    pub fn end_keys(&mut self) {
        self.typed.end_keys();
    }

    /// Grows whenever the same text might be masked differently.
    pub fn revision(&self) -> usize {
        self.typed.revision()
    }

    /// `text` with typed values, secrets, e-mail addresses and configured patterns masked.
    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.shaped(self.known(text))
    }

    /// `text` with only passwords and codes masked, for what was captured before they were typed.
    pub fn without_secrets<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.typed.mask_secrets(text)
    }

    /// Whether the test has typed a password or a code.
    pub fn knows_secrets(&self) -> bool {
        self.typed.has_secrets()
    }

    /// `text` with all masked but what is only shaped like a secret.
    fn known<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.patterns(self.typed.mask(text))
    }

    fn shaped<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        if self.options.secrets { then(text, |text| replaced(text, shapes::find(text))) } else { text }
    }

    fn patterns<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        let email = (self.options.emails && text.contains(['@', '%'])).then(|| ("e-mail", &*EMAIL));
        let configured = self.options.patterns.iter().map(|pattern| ("masked", pattern.regex()));
        email.into_iter().chain(configured).fold(text, |text, (label, regex)| {
            let mask = |found: &Captures| match &found[0] {
                "" => String::new(),
                found => tags::private(label, found),
            };
            then(text, |text| regex.replace_all(text, mask))
        })
    }

    /// Masks a whole snapshot, the text inside `redact` selectors included.
    pub fn snapshot(&self, snapshot: &mut Snapshot) {
        let mut private = Literals::default();
        for text in snapshot.private_texts() {
            private.add(&text, tags::private("masked", &text));
        }
        // A hashed class or a row of utility classes can look like a key or a phrase.
        let classes: FxHashSet<_> = snapshot.nodes().filter_map(|node| node.attribute("class")).collect();
        let classes: FxHashSet<String> = classes.into_iter().map(str::to_owned).collect();
        snapshot.mask(|text| {
            let known = self.patterns(then(self.typed.mask(text), |text| private.mask(text)));
            changed(if classes.contains(text) { known } else { self.shaped(known) })
        });

        let page = PageText::of(snapshot);
        let shaped = if self.options.secrets { page.shaped_secrets() } else { Vec::new() };
        let replacements = page.replacements(self.typed.spread_over(&page.text).chain(shaped).collect());
        if !replacements.is_empty() {
            snapshot.mask(|text| replacements.get(text).cloned());
        }
    }

    /// Masks the text that an assertion expects or a locator selects by.
    pub fn text_match(&self, text: &TextMatch) -> TextMatch {
        match text {
            TextMatch::Literal { text, exact } => {
                TextMatch::Literal { text: self.text(text).into(), exact: *exact }
            }
            TextMatch::Pattern { source, flags } => {
                TextMatch::Pattern { source: self.text(source).into(), flags: flags.clone() }
            }
        }
    }

    /// Masks a locator.
    pub fn chain(&self, chain: &Chain) -> Chain {
        Chain(chain.0.iter().map(|link| self.link(link)).collect())
    }

    fn link(&self, link: &Link) -> Link {
        let mut link = link.clone();
        match &mut link {
            Link::Selector { selector } => {
                // A test that types "admin" must still be able to find and repair `#admin`.
                let mask = |part: &Captures| {
                    let is_class = selector[..part.get_match().start()].ends_with('.');
                    let typed = self.typed.mask(&part[0]);
                    if is_class { typed } else { self.shaped(typed) }.into_owned()
                };
                let masked = self.patterns(SELECTOR_TEXT.replace_all(selector, mask));
                *selector = self.without_secrets(&masked).into_owned();
            }
            Link::Role { name: Some(text), .. }
            | Link::Text { text }
            | Link::Label { text }
            | Link::Placeholder { text }
            | Link::AltText { text }
            | Link::Title { text }
            | Link::TestId { text }
            | Link::HasText { text }
            | Link::HasNotText { text } => *text = self.text_match(text),
            Link::Has { chain } | Link::HasNot { chain } | Link::And { chain } | Link::Or { chain } => {
                *chain = self.chain(chain);
            }
            Link::Role { name: None, .. }
            | Link::Visible { .. }
            | Link::Nth { .. }
            | Link::EnterFrame
            | Link::Handle => {}
        }
        link
    }
}

#[cfg(test)]
mod tests;
