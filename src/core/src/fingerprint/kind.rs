//! What kind of control an element is, and which elements are one control with it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::snapshot::{Flags, Node};

/// What a person can do with an element.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// Nothing, as far as the markup says.
    #[default]
    Plain,
    /// Press it: a button, a link, a tab, a menu item, an option or a custom picker.
    Button,
    /// Type into it.
    TextField,
    /// Switch it on and off.
    Checkbox,
    /// Choose it among others.
    Radio,
    /// Pick from its list.
    Select,
    /// Drag it along a range.
    Slider,
    /// Give it files.
    FileField,
}

impl Kind {
    /// The kind of an element.
    pub fn of(node: Node) -> Self {
        match (node.tag(), node.role()) {
            (_, "checkbox" | "switch") => Self::Checkbox,
            (_, "radio") => Self::Radio,
            (_, "slider") => Self::Slider,
            ("input", "button") if node.attribute("type") == Some("file") => Self::FileField,
            (_, "button" | "link" | "tab" | "option") | ("button" | "summary" | "a", "") => Self::Button,
            (_, "menuitem" | "menuitemcheckbox" | "menuitemradio") => Self::Button,
            ("select", _) => Self::Select,
            ("input" | "textarea", _) | (_, "textbox" | "searchbox" | "spinbutton") => Self::TextField,
            _ if node.is(Flags::EDITABLE) => Self::TextField,
            (_, "combobox") | ("button" | "a", _) => Self::Button,
            _ if shadow_button(node).is_some() => Self::Button,
            _ => Self::Plain,
        }
    }

    /// Whether it holds a value, so that its label names it and its content does not.
    pub fn is_field(self) -> bool {
        !matches!(self, Self::Plain | Self::Button)
    }

    /// Whether one can stand in for the other: any element may be given a click handler.
    pub fn is_like(self, other: Self) -> bool {
        self == other || !(self.is_field() || other.is_field())
    }

    /// Its name in a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Plain => "plain element",
            Self::Button => "button or link",
            Self::TextField => "text field",
            Self::Checkbox => "checkbox",
            Self::Radio => "radio button",
            Self::Select => "drop-down list",
            Self::Slider => "slider",
            Self::FileField => "file field",
        }
    }
}

/// The button or link that is all that a custom element shows. It takes the click, and the host has the markup.
fn shadow_button(host: Node) -> Option<Node> {
    let has_shadow = host.descendants().next()?.is(Flags::SHADOW_CHILD);
    let is_content = |it: &Node| it.is(Flags::SHADOW_CHILD) && it.tag() != "style";
    let mut content = has_shadow.then(|| host.children().filter(is_content))?;
    content.next().filter(|it| content.next().is_none() && Kind::of(*it) == Kind::Button)
}

/// The element that has the role and the state of a control.
pub(crate) fn operated(control: Node) -> Node {
    shadow_button(control).filter(|_| control.role().is_empty()).unwrap_or(control)
}

/// The element that has the words and the icon of a control.
pub(crate) fn captioned(control: Node) -> Node {
    control.parent().filter(|it| shadow_button(*it) == Some(control)).unwrap_or(control)
}

fn is_control(node: Node) -> bool {
    Kind::of(node) != Kind::Plain
}

fn wraps(parent: Node, child: Node) -> bool {
    let (texts, others) = (child.texts().len(), parent.descendants().len() - child.descendants().len() - 1);
    if matches!(parent.tag(), "body" | "html") {
        return false;
    }
    let is_icon =
        texts == 0 && !is_control(child) && (Kind::of(parent) == Kind::Button || parent.tag() == "svg");
    if is_icon || shadow_button(parent) == Some(child) {
        return true;
    }
    let only_decoration = || {
        let mut beside = parent.children().filter(|other| *other != child);
        texts > 0
            && others <= 8
            && !beside.any(|other| is_control(other) || other.descendants().any(is_control))
    };
    parent.texts().len() == texts && (others == 0 || only_decoration())
}

/// The outermost element that is one thing with `node`: a link, its span and its icon share it.
pub(crate) fn unit(node: Node) -> Node {
    node.lineage().find(|inner| !inner.parent().is_some_and(|parent| wraps(parent, *inner))).unwrap_or(node)
}
