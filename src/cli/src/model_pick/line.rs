//! One element as a line of the prompt's tree. Only what is listed here leaves the machine.

use self_heal_core::redact::Redactor;
use self_heal_core::snapshot::generated::{is_state_class, looks_generated};
use self_heal_core::snapshot::{Flags, Node};

use crate::claude::as_data;

const ATTRIBUTES: [&str; 9] =
    ["id", "name", "type", "for", "href", "placeholder", "title", "alt", "aria-label"];
const STATES: [(Flags, &str); 3] =
    [(Flags::DISABLED, "disabled"), (Flags::EDITABLE, "editable"), (Flags::SHADOW_CHILD, "in-shadow-root")];
const MOST_CLASSES: usize = 4;
const LONGEST_VALUE: usize = 80;

/// `text`, masked by today's config and cut to `longest` characters.
pub fn brief(text: &str, longest: usize, redactor: &Redactor) -> String {
    let text = redactor.text(text);
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}‹cut›", &text[..end]),
        None => text.into(),
    }
}

/// What is in a text area or an editor was typed.
pub fn holds_typed_text(node: Node) -> bool {
    node.tag() == "textarea" || (node.is(Flags::EDITABLE) && node.tag() != "select")
}

/// Whether the line would be more than a tag.
pub fn says_something(node: Node) -> bool {
    !matches!(node.role(), "" | "generic" | "document")
        || node.widget().is_some()
        || node.test_id().is_some()
        || ["id", "name", "class"].iter().any(|name| node.attribute(name).is_some())
        || node.own_texts().next().is_some()
}

pub fn of(node: Node, redactor: &Redactor) -> String {
    let classes = node.classes().filter(|class| !looks_generated(class) && !is_state_class(class));
    let classes = classes.take(MOST_CLASSES).collect::<Vec<_>>().join(" ");
    let text = match holds_typed_text(node) {
        true => String::new(),
        false => node.own_texts().take(5).collect::<Vec<_>>().join(" "),
    };
    let attributes = ATTRIBUTES.iter().filter_map(|&name| {
        let value = node.attribute(name)?;
        // A query or a fragment may hold a token, and an authority a password.
        let address = value.split(['?', '#', ';']).next().filter(|it| !it.contains('@'));
        Some((name, if name == "href" { address? } else { value }))
    });
    let attributes = node.test_id().into_iter().chain([("class", classes.as_str())]).chain(attributes);
    let word = |name: &str| -> String {
        name.chars().filter(|c| c.is_alphanumeric() || *c == '-').take(40).collect()
    };
    let fields = [("role".to_owned(), node.role()), ("name".into(), node.name())]
        .into_iter()
        .chain(attributes.map(|(name, value)| (format!("@{}", word(name)), value)))
        .chain(node.widget().map(|widget| ("widget".into(), widget.kind)))
        .chain((text != node.name()).then(|| ("text".into(), text.as_str())))
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!(" {name}={}", as_data(&brief(value, LONGEST_VALUE, redactor))));
    let states = STATES.iter().filter(|(flag, _)| node.is(*flag)).map(|(_, state)| *state);
    let states = states.chain((!node.is_visible()).then_some("hidden")).map(|state| format!(" {state}"));
    word(node.tag()) + &fields.chain(states).collect::<String>()
}
