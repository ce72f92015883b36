//! Which attributes a snapshot keeps, as in `js/page/collector/attributes.ts`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use scraper::ElementRef;

use super::tree::{has_word, tag};
use crate::secret_names::names_a_credential;

const NEVER: &str = "style srcdoc srcset nonce integrity content aria-valuenow aria-valuetext";

static QUERY_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([?&#][0-9A-Za-z_.%\[\]-]+=|;jsessionid=)[^&#\s'"]+"#).expect("a valid pattern")
});
static CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"//[^/\s@]+@").expect("a valid pattern"));

/// Stands for a long value that is only ever compared. The collector computes the same digits.
fn digest(value: &str) -> String {
    let hash = crate::snapshot::styled::hash(value);
    let places = std::iter::successors(Some(hash), |rest| Some(rest / 36).filter(|rest| *rest > 0));
    let digits: Vec<char> = places.filter_map(|rest| char::from_digit(rest % 36, 36)).collect();
    format!("‹data {}›", digits.iter().rev().collect::<String>())
}

fn cleaned<'a>(name: &str, value: &'a str) -> Cow<'a, str> {
    if matches!(name, "d" | "points") || (value.len() > 30 && value.starts_with("data:")) {
        digest(value).into()
    } else if value.contains(['=', '@']) {
        let without_query = QUERY_VALUE.replace_all(value, "${1}‹query›");
        CREDENTIALS.replace_all(&without_query, "//‹credentials›@").into_owned().into()
    } else {
        value.into()
    }
}

/// Whether a snapshot has this attribute of an element with this tag and `type`.
pub fn is_kept(name: &str, tag: &str, kind: Option<&str>) -> bool {
    let value_is_markup = || match kind.filter(|_| tag == "input") {
        Some(kind) => has_word("button submit reset checkbox radio image", &kind.to_ascii_lowercase()),
        None => has_word("button option li data", tag),
    };
    let is_secret = name.len() > 5 && (names_a_credential(name) || name.contains("ng-reflect-"));
    !has_word(NEVER, name) && !is_secret && (name != "value" || value_is_markup())
}

pub fn kept(element: ElementRef<'_>) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    (element.value().attrs.iter())
        .map(|(name, value)| match (name.prefix.as_deref(), &*name.local) {
            (Some("xlink"), "href") => ("xlink:href", value),
            (_, local) => (local, value),
        })
        .filter(move |(name, _)| {
            tag(element) != "script" && is_kept(name, tag(element), element.attr("type"))
        })
        .map(|(name, value)| (name, cleaned(name, value)))
}
