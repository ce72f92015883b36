//! The absolute XPaths of a corpus's answer key.

use self_heal_core::snapshot::{Flags, Node, Snapshot};
use serde::{Deserialize, Serialize};

/// A tag and its place among the siblings with that tag, or `None` to enter a shadow root.
pub type Step = Option<(String, usize)>;

/// A path such as `/html[1]/body[1]/div[2]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ElementPath(pub Vec<Step>);

fn step(text: &str) -> Option<Step> {
    let (tag, place) = match text.strip_suffix(']') {
        Some(rest) => rest.split_once('[').and_then(|(tag, place)| Some((tag, place.parse().ok()?)))?,
        None => (text, 1),
    };
    let is_tag = !tag.is_empty() && tag.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | ':'));
    match tag {
        // A declared shadow root is a `template` in the file, and no element in the page.
        "#shadow-root" | "template" => Some(None),
        _ => (is_tag && place > 0).then(|| Some((tag.to_lowercase(), place))),
    }
}

impl TryFrom<String> for ElementPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let steps = text.trim().strip_prefix('/').and_then(|rest| rest.split('/').map(step).collect());
        steps
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not an absolute path such as /html[1]/body[1]/div[2]"))
    }
}

impl ElementPath {
    /// The element at this path.
    pub fn find<'a>(&self, snapshot: &'a Snapshot) -> Option<Node<'a>> {
        let (first, rest) = self.0.split_first()?;
        let mut node = snapshot.nodes().next().filter(|root| *first == Some((root.tag().into(), 1)))?;
        let mut in_shadow = false;
        for step in rest {
            if let Some((tag, place)) = step {
                let is_like =
                    |it: &Node| it.tag().eq_ignore_ascii_case(tag) && it.is(Flags::SHADOW_CHILD) == in_shadow;
                node = node.children().filter(is_like).nth(place - 1)?;
            }
            in_shadow = step.is_none();
        }
        Some(node)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz::{seeded, text_from};

    const PAGE: &str =
        "<div><template shadowrootmode=open><p>inner</p></template><p>a</p><i></i><p>b</p></div>";

    #[test]
    fn a_path_counts_siblings_by_tag_and_enters_shadow_roots() {
        let snapshot = Snapshot::from_html(PAGE).unwrap();
        let text =
            |path: &str| ElementPath::try_from(path.to_owned()).unwrap().find(&snapshot).map(Node::text);
        assert_eq!(text("/html[1]/body[1]/div[1]/p[2]").as_deref(), Some("b"));
        assert_eq!(text("/HTML/body/div/#shadow-root/p").as_deref(), Some("inner"));
        assert_eq!(text("/html/body/div/p[3]"), None);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_text_is_refused_or_finds_the_tag_that_it_names(
            rest in text_from(&["/div", "/p", "[1]", "[0]", "[", "]", "/", "/template"]),
        ) {
            let snapshot = Snapshot::from_html(PAGE).unwrap();
            if let Ok(path) = ElementPath::try_from(format!("/html/body{rest}"))
                && let (Some(node), Some(Some((tag, _)))) = (path.find(&snapshot), path.0.last())
            {
                prop_assert_eq!(node.tag(), tag);
            }
        }
    }
}
