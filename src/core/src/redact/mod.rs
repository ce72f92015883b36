//! Keeps typed values and private text out of everything that is stored.
//!
//! Snapshots and locators are masked before anything else sees them, on green and later runs alike,
//! so masked values still compare as equal.

#[cfg(test)]
mod fuzz;
mod ids;
mod literals;
mod options;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

pub use self::ids::{ids_in, is_id_segment, page_key, without_ids};
use self::literals::Literals;
pub use self::options::Redact;
use crate::digest::digest;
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

/// Words that the policy reads on the page. A test that types one ("delete", to confirm) reveals nothing.
const PAGE_VOCABULARY: [&str; 12] = [
    "password", "text", "email", "search", "button", "submit", "true", "false", "delete", "remove",
    "confirm", "yes",
];

/// Masks text for one test.
#[derive(Debug, Default)]
pub struct Redactor {
    options: Redact,
    typed_values: Vec<String>,
    typed: Literals,
    secrets: Literals,
}

fn distinguishable(label: &str, text: &str) -> String {
    // Letters only, since matching takes digits for generated values and skips them.
    let hex = digest(&[text], 6);
    let letters: String =
        hex.chars().filter_map(|c| c.to_digit(16)).map(|n| char::from(b'a' + n as u8)).collect();
    format!("‹{label} {letters}›")
}

impl Redactor {
    /// A redactor that knows no typed values yet.
    pub fn new(options: Redact) -> Self {
        Self { options, ..Self::default() }
    }

    /// Masks `value` from now on. A `secret` one went into a password or one-time-code field.
    pub fn note_typed(&mut self, value: &str, secret: bool) {
        if PAGE_VOCABULARY.iter().any(|word| word.eq_ignore_ascii_case(value.trim())) {
            return;
        }
        if !self.typed_values.iter().any(|known| known == value) {
            self.typed_values.push(value.into());
            self.typed.add(value, format!("‹typed {}›", self.typed_values.len()));
        }
        if secret {
            self.secrets.add(value, "‹secret›".into());
        }
    }

    /// Grows whenever the same text might be masked differently.
    pub fn revision(&self) -> usize {
        self.typed_values.len()
    }

    /// `text` with typed values, e-mail addresses and configured patterns masked.
    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.patterns(self.typed.mask(text))
    }

    /// `text` with only passwords and codes masked, for what was captured before they were typed.
    pub fn without_secrets<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.secrets.mask(text)
    }

    /// Whether the test has typed a password or a code.
    pub fn knows_secrets(&self) -> bool {
        !self.secrets.is_empty()
    }

    fn patterns<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        let email = (self.options.emails && text.contains(['@', '%'])).then(|| ("e-mail", &*EMAIL));
        let configured = self.options.patterns.iter().map(|pattern| ("masked", pattern.regex()));
        email.into_iter().chain(configured).fold(text, |text, (label, regex)| {
            let mask = |found: &Captures| match &found[0] {
                "" => String::new(),
                found => distinguishable(label, found),
            };
            changed(regex.replace_all(&text, mask)).map_or(text, Cow::Owned)
        })
    }

    /// Masks a whole snapshot, the text inside `redact` selectors included.
    pub fn snapshot(&self, snapshot: &mut Snapshot) {
        let mut private = Literals::default();
        for text in snapshot.private_texts() {
            private.add(&text, distinguishable("masked", &text));
        }
        snapshot.mask(|text| {
            let typed = self.typed.mask(text);
            let private = changed(private.mask(&typed)).map_or(typed, Cow::Owned);
            changed(self.patterns(private))
        });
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
                let typed = SELECTOR_TEXT
                    .replace_all(selector, |part: &Captures| self.typed.mask(&part[0]).into_owned());
                *selector = self.secrets.mask(&self.patterns(typed)).into_owned();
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
            Link::Role { name: None, .. } | Link::Visible { .. } | Link::Nth { .. } | Link::EnterFrame => {}
        }
        link
    }
}

fn changed(text: Cow<'_, str>) -> Option<String> {
    match text {
        Cow::Borrowed(_) => None,
        Cow::Owned(text) => Some(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_typing(values: &[&str]) -> Redactor {
        let mut redactor = Redactor::default();
        values.iter().for_each(|value| redactor.note_typed(value, false));
        redactor
    }

    #[test]
    fn typed_values_become_the_same_placeholders_on_every_run() {
        let masked =
            |name: &str| after_typing(&["Oslo", name]).text(&format!("{name} from OSLO")).into_owned();
        assert_eq!(masked("Kari 81x"), "‹typed 2› from ‹typed 1›");
        assert_eq!(masked("Åse 07q"), "‹typed 2› from ‹typed 1›");
    }

    #[test]
    fn masked_addresses_stay_distinguishable() {
        let redactor = Redactor::default();
        let (first, second) = (redactor.text("to a@example.com."), redactor.text("to b@example.com."));
        assert!(first.starts_with("to ‹e-mail ") && first.ends_with("›."), "{first}");
        assert_ne!(first, second);
    }

    #[test]
    fn a_selector_keeps_its_ids_and_loses_its_typed_text() {
        let chain = Chain::from(Link::selector(r#"#admin li:has-text("admin")"#));
        assert_eq!(after_typing(&["admin"]).chain(&chain).to_string(), r#"#admin li:has-text("‹typed 1›")"#);
    }

    #[test]
    fn typing_a_confirmation_word_does_not_hide_a_destructive_button() {
        assert_eq!(after_typing(&["DELETE"]).text("Delete account"), "Delete account");
    }
}
