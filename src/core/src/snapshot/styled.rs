//! The classes, ids and attribute values that a page's style sheets name, as hashes.

use std::sync::LazyLock;

use regex::Regex;

use super::Snapshot;

/// The same expression as in `js/page/collector/styled.ts`.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let source =
        r#"([.#])((?:[\w-]|\\.)+)|\[\s*([\w-]+)\s*(?:[~|^$*]?=\s*(?:"([^"]*)"|'([^']*)'|([^\]\s]*)))?"#;
    Regex::new(source).expect("a valid pattern")
});

/// The hash that the page collector computes too.
pub(super) fn hash(text: &str) -> u32 {
    let step = |hash: u32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
    text.encode_utf16().take(4096).fold(0x811c_9dc5, step)
}

/// The names in the selectors of a style sheet.
pub(super) fn names_in(css: &str) -> impl Iterator<Item = u32> {
    let heads = css.split_inclusive('{').filter(|part| part.ends_with('{'));
    let selectors = heads.filter_map(|head| head.rsplit(['}', ';']).next());
    selectors.flat_map(|selector| NAME.captures_iter(selector)).map(|found| {
        let name =
            [2, 4, 5, 6, 3].into_iter().find_map(|group| found.get(group)).map_or("", |it| it.as_str());
        hash(&format!("{}{}", found.get(1).map_or("[", |it| it.as_str()), name.replace('\\', "")))
    })
}

impl Snapshot {
    /// Whether a style sheet selects by this value of an attribute, or by an attribute of this name.
    pub fn is_styled(&self, attribute: &str, value: &str) -> bool {
        let sign = match attribute {
            "class" => ".",
            "id" => "#",
            _ => "[",
        };
        [sign, "["].iter().any(|sign| self.page.styled.contains(&hash(&format!("{sign}{value}"))))
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::Page;

    #[test]
    fn selectors_are_read_and_declarations_are_not() {
        let css =
            r"@media print { .md\:wide, #top > [data-tone='calm'] { color: #abc; background: url(a.png) } }";
        let page = Page::new(&format!("<style>{css}</style>"));
        let is_styled = |(attribute, value)| page.0.is_styled(attribute, value);
        assert!([("class", "md:wide"), ("id", "top"), ("data-tone", "calm")].into_iter().all(is_styled));
        assert!(![("id", "abc"), ("class", "png"), ("class", "top")].into_iter().any(is_styled));
    }
}
