//! What one test has typed, at once or key by key.

use std::borrow::Cow;

use super::keys::Keystroke;
use super::literals::Literals;
use super::spans::{Span, then};

/// Words that the policy reads on the page. A test that types one ("delete", to confirm) reveals nothing.
const PAGE_VOCABULARY: [&str; 12] = [
    "password", "text", "email", "search", "button", "submit", "true", "false", "delete", "remove",
    "confirm", "yes",
];

fn reveals_nothing(value: &str) -> bool {
    PAGE_VOCABULARY.iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

/// The text that the latest keys spell, which the next key may change.
#[derive(Debug, Default)]
struct Spelling {
    text: String,
    is_secret: bool,
    literal: Literals,
}

#[derive(Debug, Default)]
pub struct Typed {
    values: Vec<String>,
    /// Texts entered key by key have numbers of their own, since those of `values` are in stored keys.
    spelled: Vec<String>,
    spelling: Spelling,
    keystrokes: usize,
    all: Literals,
    secrets: Literals,
}

impl Typed {
    pub fn note(&mut self, value: &str, secret: bool) {
        match value.parse::<char>() {
            Ok(_) => self.note_key(value, secret),
            Err(_) => self.end_keys(),
        }
        if reveals_nothing(value) {
            return;
        }
        if !self.values.iter().any(|known| known == value) {
            self.values.push(value.into());
            self.all.add_typed(value, format!("‹typed {}›", self.values.len()));
        }
        if secret {
            self.secrets.add_typed(value, "‹secret›".into());
        }
    }

    pub fn note_key(&mut self, key: &str, secret: bool) {
        match Keystroke::of(key) {
            Keystroke::Adds(character) => self.spelling.text.push(character),
            Keystroke::RemovesLast => drop(self.spelling.text.pop()),
            Keystroke::Nothing => return,
            Keystroke::Ends => return self.end_keys(),
        }
        self.keystrokes += 1;
        self.spelling.is_secret |= secret;
        self.spelling.literal = Literals::default();
        if !reveals_nothing(&self.spelling.text) {
            let mask = self.mask_of_spelling();
            self.spelling.literal.add_typed(&self.spelling.text, mask);
        }
    }

    pub fn end_keys(&mut self) {
        let mask = self.mask_of_spelling();
        let Spelling { text, is_secret, literal } = std::mem::take(&mut self.spelling);
        if literal.is_empty() {
            return;
        }
        if is_secret {
            self.secrets.add_typed(&text, "‹secret›".into());
        }
        if !self.spelled.contains(&text) {
            self.all.add_typed(&text, mask);
            self.spelled.push(text);
        }
    }

    fn mask_of_spelling(&self) -> String {
        format!("‹keys {}›", self.spelled.len() + 1)
    }

    pub fn revision(&self) -> usize {
        self.values.len() + self.keystrokes
    }

    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        then(self.all.mask(text), |text| self.spelling.literal.mask(text))
    }

    /// Where typed values stand in a text that is joined from those of several elements.
    pub fn spread_over<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        self.all.regrouped_in(text).chain(self.spelling.literal.regrouped_in(text))
    }

    pub fn has_secrets(&self) -> bool {
        !self.secrets.is_empty() || self.spelling.is_secret
    }

    pub fn mask_secrets<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let masked = self.secrets.mask(text);
        if self.spelling.is_secret { then(masked, |text| self.spelling.literal.mask(text)) } else { masked }
    }
}
