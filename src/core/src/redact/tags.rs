//! What stands in for masked text. Equal texts get equal masks, so that rows stay distinguishable.

use crate::digest::digest;

/// A tag for a secret is one of 16³, too few to confirm a guess of a card number or a password.
const SECRET_HEX_DIGITS: usize = 3;

fn nibbles(text: &str, count: usize) -> Vec<u8> {
    digest(&[text], count).chars().filter_map(|c| c.to_digit(16)).map(|n| n as u8).collect()
}

/// A digest in letters, since matching takes digits for generated values and skips them.
pub fn letters(text: &str, count: usize) -> String {
    nibbles(text, count).into_iter().map(|n| char::from(b'a' + n)).collect()
}

/// For private text, such as an address.
pub fn private(label: &str, text: &str) -> String {
    format!("‹{label} {}›", letters(text, 6))
}

/// For the number of a card or an account, however it is grouped. It names a record, as a word does.
pub fn number(label: &str, text: &str) -> String {
    let ungrouped: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
    format!("‹{label} {}›", letters(&ungrouped, SECRET_HEX_DIGITS))
}

/// For a secret that is often new on each run. Its tag looks generated, so matching treats it as it would the secret.
pub fn generated(text: &str) -> String {
    let pairs = nibbles(text, SECRET_HEX_DIGITS).into_iter();
    let tag: String = pairs.flat_map(|n| [b'a' + n / 4, b'1' + n % 4]).map(char::from).collect();
    format!("‹secret-{tag}›")
}
