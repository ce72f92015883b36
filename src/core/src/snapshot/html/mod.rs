//! A snapshot of saved HTML, as near to the page collector's as markup alone allows.
//!
//! No style sheet is applied, so there are no boxes, and only the markup can hide an element.

pub(super) mod attributes;
mod name;
mod role;
mod state;
mod tree;

use std::borrow::Cow;

use scraper::{ElementRef, Html};

use self::name::Namer;
use self::tree::{Child, TEXTLESS, children, has_word, shadow_root, tag};
use super::{Builder, Element, Flags, Page, Snapshot, SnapshotError};

const TEST_ID_ATTRIBUTES: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

/// What an element takes over from its ancestors.
#[derive(Clone, Copy, Default)]
struct Inherited {
    hidden: bool,
    aria_hidden: bool,
}

#[derive(Default)]
struct Walk {
    builder: Builder,
}

impl Walk {
    fn element<'a>(
        &mut self,
        element: ElementRef<'a>,
        namer: &Namer<'a>,
        above: Inherited,
        mut flags: Flags,
    ) -> Result<(), SnapshotError> {
        let hidden = above.hidden || state::hides(element);
        let aria_hidden = above.aria_hidden || hidden || element.attr("aria-hidden") == Some("true");
        flags |= state::flags(element) | state::flag_if(!hidden, Flags::VISIBLE);
        flags |= state::flag_if(aria_hidden, Flags::ARIA_HIDDEN);
        self.open(element, namer, flags)?;
        let inherited = Inherited { hidden, aria_hidden };
        if let Some(root) = shadow_root(element) {
            self.children(root, &Namer::of_tree(root), inherited, Flags::SHADOW_CHILD)?;
        }
        if !has_word(TEXTLESS, tag(element)) {
            self.children(element, namer, inherited, Flags::default())?;
        }
        self.builder.close();
        Ok(())
    }

    fn open<'a>(
        &mut self,
        element: ElementRef<'a>,
        namer: &Namer<'a>,
        flags: Flags,
    ) -> Result<(), SnapshotError> {
        let role = role::role(element);
        let kept: Vec<(&str, Cow<str>)> = attributes::kept(element).collect();
        let attributes = kept.iter().map(|(name, value)| (*name, value.as_ref())).collect();
        let (name, label) = (&namer.name(element, role), &namer.label(element));
        self.builder.open(&Element { tag: tag(element), role, name, label, flags, attributes }).map(drop)
    }

    fn children<'a>(
        &mut self,
        parent: ElementRef<'a>,
        namer: &Namer<'a>,
        inherited: Inherited,
        flags: Flags,
    ) -> Result<(), SnapshotError> {
        let mut text = String::new();
        for child in children(parent) {
            match child {
                Child::Text(piece) => text.push_str(piece),
                Child::Element(element) => {
                    self.builder.text(&std::mem::take(&mut text));
                    self.element(element, namer, inherited, flags)?;
                }
            }
        }
        self.builder.text(&text);
        Ok(())
    }
}

impl Snapshot {
    /// Reads a saved page, with its declarative shadow roots.
    pub fn from_html(html: &str) -> Result<Self, SnapshotError> {
        let document = Html::parse_document(html);
        let root = document.root_element();
        let mut walk = Walk::default();
        walk.element(root, &Namer::of_tree(root), Inherited::default(), Flags::default())?;
        let head = root.child_elements().take(1);
        let title = head.flat_map(|head| head.child_elements()).find(|child| tag(*child) == "title");
        let sheets = root.descendent_elements().filter(|it| tag(*it) == "style");
        Ok(walk.builder.finish(Page {
            title: name::collapse(&title.iter().flat_map(ElementRef::text).collect::<String>()),
            language: root.attr("lang").unwrap_or_default().to_owned(),
            test_id_attributes: TEST_ID_ATTRIBUTES.map(str::to_owned).into(),
            styled: sheets.flat_map(|sheet| sheet.text()).flat_map(super::styled::names_in).collect(),
            ..Page::default()
        }))
    }
}

#[cfg(test)]
mod tests;
