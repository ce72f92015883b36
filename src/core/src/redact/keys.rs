//! Works out the text that a test enters key by key.

/// The keys that Playwright and Puppeteer name by their place on a US keyboard, and their characters with and without Shift.
const BY_PLACE: &str = "Backquote`~ Minus-_ Equal=+ BracketLeft[{ BracketRight]} Backslash\\| Semicolon;: \
    Quote'\" Comma,< Period.> Slash/? Digit11! Digit22@ Digit33# Digit44$ Digit55% Digit66^ Digit77& Digit88* \
    Digit99( Digit00)";

/// What a key does to the text in a field.
#[derive(Debug, PartialEq)]
pub enum Keystroke {
    Adds(char),
    RemovesLast,
    /// Shift or Caps Lock, by itself.
    Nothing,
    /// Any other key may submit the text or move the caret.
    Ends,
}

impl Keystroke {
    /// Reads a key as `keyboard.press` takes it, such as `a`, `Shift+KeyA` or `Enter`.
    pub fn of(key: &str) -> Self {
        let (name, is_shifted) = key.strip_prefix("Shift+").map_or((key, false), |name| (name, true));
        let character = ["Key", "Numpad"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(name);
        match (name, character.parse::<char>()) {
            ("Space", _) => Self::Adds(' '),
            ("Backspace", _) => Self::RemovesLast,
            ("Shift" | "ShiftLeft" | "ShiftRight" | "CapsLock", _) => Self::Nothing,
            (_, Ok(c)) if c.is_control() => Self::Ends,
            (_, Ok(c)) if name.starts_with("Key") && !is_shifted => Self::Adds(c.to_ascii_lowercase()),
            (_, Ok(c)) => Self::Adds(c),
            _ => (BY_PLACE.split(' ').filter_map(|entry| entry.strip_prefix(name)))
                .find(|characters| characters.len() == 2)
                .and_then(|characters| characters.chars().nth(usize::from(is_shifted)))
                .map_or(Self::Ends, Self::Adds),
        }
    }
}
