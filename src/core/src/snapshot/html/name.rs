//! Accessible names and labels, as in `js/page/collector/name.ts`.

use rustc_hash::FxHashMap;
use scraper::ElementRef;

use super::state::hides;
use super::tree::{self, Child, TEXTLESS, has_word, input_type, tag};

const FROM_CONTENT: &str = "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox \
    menuitemradio option radio row rowheader switch tab tooltip treeitem";
const NEVER_NAMED: &str = "caption code definition deletion emphasis generic insertion mark paragraph \
    presentation strong subscript superscript term time";
const LABELABLE: &str = "button input meter output progress select textarea";
const INLINE: &str = "a abbr b cite code em i img kbd label mark q s small span strong sub sup svg time u";

/// The most nodes read for one name, which keeps the time linear however names nest.
const MAX_VISITS: usize = 300;

pub fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn filled<T: AsRef<str>>(text: T) -> Option<T> {
    (!text.as_ref().trim().is_empty()).then_some(text)
}

fn attribute(element: ElementRef, name: &str) -> Option<String> {
    element.attr(name).and_then(filled).map(str::to_owned)
}

/// Computes the names in one document or shadow root.
#[derive(Default)]
pub struct Namer<'a> {
    by_id: FxHashMap<&'a str, ElementRef<'a>>,
    labels_for: FxHashMap<&'a str, Vec<ElementRef<'a>>>,
}

impl<'a> Namer<'a> {
    pub fn of_tree(root: ElementRef<'a>) -> Self {
        let mut namer = Self::default();
        for element in tree::descendants(root) {
            if let Some(id) = element.attr("id") {
                namer.by_id.entry(id).or_insert(element);
            }
            if let Some(id) = element.attr("for").filter(|_| tag(element) == "label") {
                namer.labels_for.entry(id).or_default().push(element);
            }
        }
        namer
    }

    pub fn name(&self, element: ElementRef<'a>, role: &str) -> String {
        if has_word(NEVER_NAMED, role) {
            return String::new();
        }
        let reader = || Reader::of(element);
        let from_labels = || self.labels(element).map(|label| reader().text_of(label)).collect::<Vec<_>>();
        let takes_content = has_word(FROM_CONTENT, role) || tag(element) == "summary";
        let name = (self.referenced(element))
            .or_else(|| reader().declared(element))
            .or_else(|| filled(from_labels().join(" ")))
            .or_else(|| takes_content.then(|| reader().content(element)).and_then(filled))
            .or_else(|| attribute(element, "title"))
            .or_else(|| {
                attribute(element, "placeholder").filter(|_| has_word("input textarea", tag(element)))
            });
        collapse(&name.unwrap_or_default())
    }

    pub fn label(&self, element: ElementRef<'a>) -> String {
        let label = (self.referenced(element))
            .or_else(|| attribute(element, "aria-label"))
            .or_else(|| self.labels(element).next().map(|label| Reader::of(element).content(label)));
        collapse(&label.unwrap_or_default())
    }

    fn referenced(&self, element: ElementRef<'a>) -> Option<String> {
        let ids = element.attr("aria-labelledby")?.split_whitespace().take(20);
        let targets = ids.filter_map(|id| self.by_id.get(id));
        filled(targets.map(|target| Reader::of(element).text_of(*target)).collect::<Vec<_>>().join(" "))
    }

    fn labels(&self, element: ElementRef<'a>) -> impl Iterator<Item = ElementRef<'a>> {
        let is_labelable = |other: &ElementRef| has_word(LABELABLE, tag(*other));
        let field = Some(element).filter(is_labelable);
        let around = (field.and_then(|field| tree::ancestors(field).find(|above| tag(*above) == "label")))
            .filter(|label| {
                label.attr("for").is_none() && tree::descendants(*label).find(is_labelable) == field
            });
        let id = field.and_then(|field| field.attr("id")).filter(|id| self.by_id.get(id) == Some(&element));
        around.into_iter().chain(id.and_then(|id| self.labels_for.get(id)).into_iter().flatten().copied())
    }
}

/// Reads the text that names `subject`.
struct Reader<'a> {
    subject: ElementRef<'a>,
    visits_left: usize,
}

impl<'a> Reader<'a> {
    fn of(subject: ElementRef<'a>) -> Self {
        Self { subject, visits_left: MAX_VISITS }
    }

    fn text_of(&mut self, element: ElementRef<'a>) -> String {
        self.declared(element).unwrap_or_else(|| self.content(element))
    }

    fn declared(&mut self, element: ElementRef<'a>) -> Option<String> {
        let mut caption = |caption_tag| {
            let caption = element.child_elements().find(|child| tag(*child) == caption_tag)?;
            filled(self.content(caption))
        };
        let value_or = |default: &str| attribute(element, "value").or_else(|| filled(default.to_owned()));
        attribute(element, "aria-label").or_else(|| match (tag(element), input_type(element).as_deref()) {
            ("img" | "area", _) | (_, Some("image")) => attribute(element, "alt"),
            (_, Some("submit")) => value_or("Submit"),
            (_, Some("reset")) => value_or("Reset"),
            (_, Some("button")) => value_or(""),
            ("fieldset", _) => caption("legend"),
            ("figure", _) => caption("figcaption"),
            ("table", _) => caption("caption"),
            ("svg", _) => caption("title"),
            _ => None,
        })
    }

    fn content(&mut self, element: ElementRef<'a>) -> String {
        let slotted = if tag(element) == "slot" { self.slotted(element) } else { None };
        slotted.unwrap_or_else(|| self.parts(tree::children(tree::shadow_root(element).unwrap_or(element))))
    }

    fn slotted(&mut self, slot: ElementRef<'a>) -> Option<String> {
        let is_assigned = |child: &Child| match child {
            Child::Element(element) => element.attr("slot") == slot.attr("name"),
            Child::Text(_) => slot.attr("name").is_none(),
        };
        filled(self.parts(tree::children(tree::shadow_host(slot)?).filter(is_assigned)))
    }

    fn parts(&mut self, children: impl Iterator<Item = Child<'a>>) -> String {
        let mut text = String::new();
        for child in children {
            let Some(left) = self.visits_left.checked_sub(1) else { break };
            self.visits_left = left;
            match child {
                Child::Text(piece) => text.push_str(piece),
                Child::Element(element) => text.push_str(&self.part(element)),
            }
        }
        text
    }

    fn part(&mut self, element: ElementRef<'a>) -> String {
        if element == self.subject || has_word(TEXTLESS, tag(element)) || has_word("select br", tag(element))
        {
            return " ".to_owned();
        }
        if hides(element) || element.attr("aria-hidden") == Some("true") {
            return String::new();
        }
        let text = self.text_of(element);
        let text = attribute(element, "title").filter(|_| text.trim().is_empty()).unwrap_or(text);
        let is_inline = has_word(INLINE, tag(element)) || tag(element).contains('-');
        if is_inline { text } else { format!(" {text} ") }
    }
}
