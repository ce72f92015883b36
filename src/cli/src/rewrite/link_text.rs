//! The string in a link, and the method that takes it.

use regex::{Regex, regex};
use self_heal_core::locator::{Link, TextMatch};
use self_heal_core::snapshot::is_masked;

/// The method that makes a link, and the text that it selects by.
pub fn method_and_text(link: &Link) -> (&'static str, Option<&TextMatch>) {
    match link {
        Link::Role { name, .. } => ("getByRole", name.as_ref()),
        Link::Text { text } => ("getByText", Some(text)),
        Link::Label { text } => ("getByLabel", Some(text)),
        Link::Placeholder { text } => ("getByPlaceholder", Some(text)),
        Link::AltText { text } => ("getByAltText", Some(text)),
        Link::Title { text } => ("getByTitle", Some(text)),
        Link::TestId { text } => ("getByTestId", Some(text)),
        Link::HasText { text } => ("filter", Some(text)),
        _ => ("locator", None),
    }
}

/// The link with another string in the place of its own.
pub fn with_text(link: &Link, new: &str) -> Link {
    let mut link = link.clone();
    if let Link::Selector { selector: text }
    | Link::Role { name: Some(TextMatch::Literal { text, .. }), .. }
    | Link::Text { text: TextMatch::Literal { text, .. } }
    | Link::Label { text: TextMatch::Literal { text, .. } }
    | Link::Placeholder { text: TextMatch::Literal { text, .. } }
    | Link::AltText { text: TextMatch::Literal { text, .. } }
    | Link::Title { text: TextMatch::Literal { text, .. } }
    | Link::TestId { text: TextMatch::Literal { text, .. } }
    | Link::HasText { text: TextMatch::Literal { text, .. } } = &mut link
    {
        new.clone_into(text);
    }
    link
}

/// Whether redaction could have made `masked` of `text`.
pub fn fits_mask(text: &str, masked: &str) -> bool {
    let mask = regex!("‹[^‹›]*›");
    let whole = || Vec::from_iter(mask.split(masked).map(regex::escape)).join(".+");
    is_masked(masked) && Regex::new(&format!("(?s)^{}$", whole())).is_ok_and(|whole| whole.is_match(text))
}

/// The selector that `getElementsByClassName(names)` stands for.
pub fn class_selector(names: &str) -> String {
    names.split_whitespace().map(|name| format!(".{name}")).collect()
}
