//! Fills the templates in `prompts/`. Equal cases give equal prompts, and no test's name or source is in them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::{Environment, context};
use self_heal_core::fingerprint::{Facet, Fingerprint};
use self_heal_core::locator::{Chain, Dialect, Link};
use self_heal_core::look_up::LookUp;
use self_heal_core::redact::Redactor;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::verdict::Candidate;
use serde_json::{Value, json};

use super::answer::ProposeLocators;
use super::line::brief;
use super::tree;
use crate::claude::{BYTES_PER_TOKEN, Family, Model, Question, as_data};

const TEMPLATE: &str = include_str!("../../../../prompts/user.md");
const MOST_TRIED: usize = 20;
/// How long a selector or a clue may be, until a quarter of the budget is left for the tree.
const TEXT_LIMITS: [usize; 3] = [200, 60, 16];
/// The hints, icons and positions that are left out mean something only to the matcher.
const FACETS: [Facet; 15] = {
    use Facet::*;
    [
        Tag, Caption, Alias, TestId, Id, Attribute, Link, Class, Text, Row, Column, Section, Near, Home,
        Ancestor,
    ]
};

/// The instructions with the three worked examples: the prefix that the API caches.
pub fn system_prompt() -> &'static str {
    static SYSTEM: LazyLock<String> = LazyLock::new(|| {
        let parts = [
            include_str!("../../../../prompts/system.md"),
            include_str!("../../../../prompts/examples/1-renamed.md"),
            include_str!("../../../../prompts/examples/2-restructured.md"),
            include_str!("../../../../prompts/examples/3-removed.md"),
        ];
        parts.join("\n").replace("\r\n", "\n")
    });
    &SYSTEM
}

/// All that a prompt is made from.
pub struct Facts<'a> {
    pub look_up: &'a LookUp,
    pub broken_link: usize,
    pub fingerprint: &'a Fingerprint,
    /// The resolver's best. They decide which part of the page is shown, and are not pointed out.
    pub candidates: &'a [Candidate],
    pub snapshot: &'a Snapshot,
    pub tried: &'a [Link],
}

/// The most tokens in a request, system prompt and tool included.
fn budget(family: Family) -> usize {
    match family {
        Family::Haiku => 8_000,
        Family::Sonnet => 32_000,
        Family::Opus => 64_000,
    }
}

/// The size of `text` inside a request's JSON.
pub fn request_bytes(text: &str) -> usize {
    Value::from(text).to_string().len() - "\"\"".len()
}

/// The question for `model`, within its budget.
pub fn question(facts: &Facts, model: Model, redactor: &Redactor) -> Question<ProposeLocators> {
    let ask = |case: &minijinja::Value, tree: &str| {
        let text = Environment::new().render_str(TEMPLATE, context! { tree, ..case.clone() });
        Question::new(model.clone(), system_prompt(), &text.expect("the template is valid"))
    };
    let budget = budget(model.family);
    let room = |case: &minijinja::Value| budget.saturating_sub(ask(case, "").input_tokens());
    let [full, short, shortest] = TEXT_LIMITS.map(|longest| describe(facts, longest, redactor));
    let case = [full, short].into_iter().find(|case| room(case) >= budget / 4).unwrap_or(shortest);
    ask(&case, &tree::render(facts, redactor, room(&case) * BYTES_PER_TOKEN))
}

/// The template's values, apart from the tree.
fn describe(facts: &Facts, longest: usize, redactor: &Redactor) -> minijinja::Value {
    let Facts { look_up, broken_link, .. } = *facts;
    let shown = |links: &[Link]| brief(&Chain(links.to_vec()).calls(), longest, redactor);
    let part =
        |links: Option<&[Link]>| links.filter(|links| !links.is_empty()).map(|links| as_data(&shown(links)));
    let tried: Vec<String> = facts.tried.chunks(1).rev().take(MOST_TRIED).map(shown).collect();
    let wants = if look_up.list { "every member of a list" } else { "one element" };
    context! {
        action => as_data(&json!({ "kind": look_up.action, "method": look_up.method, "wants": wants })),
        syntax => match look_up.dialect {
            Dialect::Playwright => "css, testid, role, text, xpath",
            Dialect::Puppeteer => "css, testid, xpath",
            Dialect::Dom => "css, testid",
        },
        before => part(look_up.chain.0.get(..broken_link)),
        failed => part(look_up.chain.0.get(broken_link..=broken_link)).unwrap_or_else(|| "null".into()),
        after => part(look_up.chain.0.get(broken_link + 1..)),
        tried => as_data(&tried),
        fingerprint => as_data(&readable(facts.fingerprint, longest, redactor)),
    }
}

/// The part of a fingerprint that a reader can use.
fn readable(fingerprint: &Fingerprint, longest: usize, redactor: &Redactor) -> Value {
    let text = |text: &str| brief(text, longest, redactor);
    let clues = FACETS.map(|facet| (facet, fingerprint.values(facet).map(text).collect::<Vec<_>>()));
    let mut readable = json!(clues.into_iter().collect::<BTreeMap<_, _>>());
    readable["role"] = text(fingerprint.role()).into();
    readable["dialog"] = fingerprint.dialog().map(text).into();
    readable["widget"] = fingerprint.widget().map(text).into();
    readable["lookAlikes"] = fingerprint.look_alikes().map(text).collect();
    if let Some(fields) = readable.as_object_mut() {
        fields.retain(|_, value| !(value.is_null() || *value == "" || *value == json!([])));
    }
    readable
}
