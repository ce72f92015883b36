//! An element's state, as far as its markup tells.

use scraper::ElementRef;

use super::tree::{ancestors, has_word, input_type, tag};
use crate::snapshot::Flags;

pub fn flag_if(holds: bool, flag: Flags) -> Flags {
    if holds { flag } else { Flags::default() }
}

/// Whether the element's own markup hides it, and so everything in it.
pub fn hides(element: ElementRef) -> bool {
    let style = element.attr("style").unwrap_or_default().to_ascii_lowercase().replace(' ', "");
    let hiding = |rule: &str| rule.starts_with("display:none") || rule.starts_with("visibility:hidden");
    element.attr("hidden").is_some()
        || style.split(';').any(hiding)
        || has_word("head script style template noscript datalist", tag(element))
        || input_type(element).as_deref() == Some("hidden")
        || (tag(element) == "dialog" && element.attr("open").is_none())
}

pub fn flags(element: ElementRef) -> Flags {
    let has = |name| element.attr(name).is_some();
    let is_true = |name| element.attr(name) == Some("true");
    let kind = input_type(element);
    let is_field = match &kind {
        Some(kind) => !has_word("button submit reset checkbox radio image hidden", kind),
        None => matches!(tag(element), "select" | "textarea"),
    };
    let disables = |above: ElementRef| tag(above) == "fieldset" && above.attr("disabled").is_some();
    let is_disabled = has_word("button input select textarea option optgroup fieldset", tag(element))
        && (has("disabled") || ancestors(element).any(disables));
    let autocomplete = element.attr("autocomplete").unwrap_or_default().to_ascii_lowercase();
    let is_secret = kind.as_deref() == Some("password")
        || (is_field && (autocomplete.contains("password") || autocomplete.contains("one-time-code")));
    let is_editor = element.attr("contenteditable").is_some_and(|value| value != "false");
    let is_checked = (kind.is_some() && has("checked")) || (tag(element) == "option" && has("selected"));
    flag_if(is_disabled || is_true("aria-disabled"), Flags::DISABLED)
        | flag_if((is_field && !has("readonly")) || is_editor, Flags::EDITABLE)
        | flag_if(is_secret, Flags::SECRET)
        | flag_if(is_checked || is_true("aria-checked"), Flags::CHECKED)
}
