//! The parsed tree as a browser would build it: a declarative shadow root is no child of its host.

use scraper::ElementRef;

/// Elements whose text is code or a typed value.
pub const TEXTLESS: &str = "script style noscript template textarea";

pub enum Child<'a> {
    Element(ElementRef<'a>),
    Text(&'a str),
}

pub fn has_word(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|other| other == word)
}

pub fn tag(element: ElementRef<'_>) -> &str {
    element.value().name()
}

pub fn input_type(element: ElementRef) -> Option<String> {
    (tag(element) == "input").then(|| element.attr("type").unwrap_or("text").to_ascii_lowercase())
}

fn is_shadow_root(element: ElementRef) -> bool {
    tag(element) == "template" && element.attr("shadowrootmode").is_some()
}

/// The template that stands for the element's open shadow root.
pub fn shadow_root(host: ElementRef<'_>) -> Option<ElementRef<'_>> {
    host.child_elements()
        .find(|child| is_shadow_root(*child))
        .filter(|root| root.attr("shadowrootmode").is_some_and(|mode| mode.eq_ignore_ascii_case("open")))
}

/// The host of the shadow root that the element is in.
pub fn shadow_host(element: ElementRef<'_>) -> Option<ElementRef<'_>> {
    let root = element.ancestors().filter_map(ElementRef::wrap).find(|above| is_shadow_root(*above))?;
    ancestors(root).next()
}

/// The ancestors in the same document or shadow root, nearest first.
pub fn ancestors(element: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    element.ancestors().map_while(ElementRef::wrap)
}

/// The children of an element, or of the template that stands for a shadow root.
pub fn children(parent: ElementRef<'_>) -> impl Iterator<Item = Child<'_>> {
    let content = parent.first_child().filter(|_| is_shadow_root(parent)).unwrap_or(*parent);
    content.children().filter_map(|node| match ElementRef::wrap(node) {
        Some(element) => (!is_shadow_root(element)).then_some(Child::Element(element)),
        None => node.value().as_text().map(|text| Child::Text(text)),
    })
}

/// Everything below `root` in the same document or shadow root, in document order.
pub fn descendants(root: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    let mut open = vec![children(root)];
    std::iter::from_fn(move || {
        loop {
            match open.last_mut()?.next() {
                Some(Child::Element(element)) => {
                    open.push(children(element));
                    return Some(element);
                }
                Some(Child::Text(_)) => {}
                None => drop(open.pop()),
            }
        }
    })
}
