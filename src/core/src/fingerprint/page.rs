//! Enough about the page to notice that it is another one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clue::Clue;
use super::facet::Facet;
use super::key::{Key, Sketch};
use crate::snapshot::{Node, Snapshot};

const SAMPLE: usize = 8;

/// The page on which an element was recorded.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct RecordedPage {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub language: String,
    /// Its first main heading.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub heading: String,
    /// Whether it was itself an error page.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_error: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub platform_version: String,
    /// The type of the platform's current view.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub view: String,
    /// The texts nearest to the element.
    #[serde(skip_serializing_if = "Sketch::is_empty")]
    pub texts: Sketch,
}

/// The keys of the texts that a page shows, without those that may be data.
pub(crate) fn text_keys<'a>(snapshot: &'a Snapshot) -> impl Iterator<Item = (Node<'a>, Key)> {
    let is_wording = |text: &str| {
        text.contains(char::is_alphabetic) && !text.contains(|c: char| c.is_ascii_digit() || c == '‹')
    };
    let texts = snapshot.nodes().take(1).flat_map(Node::texts);
    texts
        .filter(move |(owner, text)| owner.is_visible() && is_wording(text))
        .map(|(owner, text)| (owner, Key::of(Facet::Text, text)))
}

/// The first visible heading of the top two levels.
pub(crate) fn main_heading(snapshot: &Snapshot) -> Option<Node<'_>> {
    let first = |tag| snapshot.nodes().find(|node| node.tag() == tag && node.is_visible());
    first("h1").or_else(|| first("h2"))
}

/// The status or the words by which a page says that it failed.
pub(crate) fn error_sign(snapshot: &Snapshot) -> Option<String> {
    const SIGNS: [&str; 9] = [
        "not found",
        "server error",
        "went wrong",
        "bad gateway",
        "service unavailable",
        "access denied",
        "forbidden",
        "application error",
        "unexpected error",
    ];
    let page = snapshot.page();
    let says_so = |text: &String| {
        let text = text.to_lowercase();
        SIGNS.iter().any(|sign| text.contains(sign))
            || matches!(text.trim_start_matches("error").trim(), "403" | "404" | "500" | "502" | "503")
            || text == "error"
    };
    let heading = main_heading(snapshot).map(Node::text);
    let words =
        heading.into_iter().chain([page.title.clone()]).find(says_so).map(|text| format!("\"{text}\""));
    (page.status >= 400).then(|| format!("status {}", page.status)).or(words)
}

impl RecordedPage {
    pub(super) fn around(element: Node) -> Self {
        let (snapshot, page) = (element.snapshot(), element.snapshot().page());
        let mut outside: Vec<_> =
            text_keys(snapshot).filter(|(owner, _)| !element.contains(*owner)).collect();
        // The nearest, since a site's menus are the same on all its pages.
        outside.sort_by_key(|(owner, _)| owner.id().0.abs_diff(element.id().0));
        let keys = outside.into_iter().map(|(_, key)| key).take(20 * SAMPLE);
        let heading = main_heading(snapshot).filter(|it| !it.contains(element) && !element.contains(*it));
        Self {
            language: page.language.clone(),
            heading: Clue::new(Facet::Section, heading.map(Node::text).unwrap_or_default())
                .value
                .into_owned(),
            is_error: error_sign(snapshot).is_some(),
            platform_version: page.platform_version.clone(),
            view: page.view.clone(),
            texts: Sketch::of(keys, SAMPLE),
        }
    }
}
