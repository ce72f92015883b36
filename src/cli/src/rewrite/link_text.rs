//! The methods that make links.

use self_heal_core::locator::Link;

/// The method that makes a link.
pub fn method_of(link: &Link) -> &'static str {
    match link {
        Link::Role { .. } => "getByRole",
        Link::Text { .. } => "getByText",
        Link::Label { .. } => "getByLabel",
        Link::Placeholder { .. } => "getByPlaceholder",
        Link::AltText { .. } => "getByAltText",
        Link::Title { .. } => "getByTitle",
        Link::TestId { .. } => "getByTestId",
        Link::HasText { .. } => "filter",
        _ => "locator",
    }
}

/// The selector that `getElementsByClassName(names)` stands for.
pub fn class_selector(names: &str) -> String {
    names.split_whitespace().map(|name| format!(".{name}")).collect()
}
