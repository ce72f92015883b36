//! The ids, classes and other names in the markup, and what green runs learnt about them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fingerprint::Facet;
use crate::fingerprint::key::{Key, Sketch};
use crate::fingerprint::kind::unit;
use crate::snapshot::generated::{is_made_up, is_state_class};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;
use crate::wording::identifier_words;
use crate::wording::standing::says_outcome;

/// How many ids, how many test ids and how many classes of other elements are remembered.
const NEIGHBOURS_OF_A_KIND: usize = 4;
/// How many elements away, in document order, they may be.
pub(crate) const REACH: u32 = 150;
/// How many ancestors of an element its selector is likely to name.
const NAMED_ANCESTORS: usize = 3;
const MAX_PASSING: usize = 8;

/// One name on an element: its id, one of its classes, the value of an attribute, or an attribute's own name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub attribute: &'a str,
    pub text: &'a str,
}

impl Token<'_> {
    /// Whether the token is the name of its attribute, as in `[data-toast]`.
    pub fn is_attribute_name(self) -> bool {
        self.attribute == self.text
    }
}

/// Whether an attribute is there for tests to find elements by.
pub(crate) fn is_test_attribute(name: &str, snapshot: &Snapshot) -> bool {
    let says_so =
        |word: &str| word.starts_with("test") || matches!(word, "qa" | "cy" | "e2e" | "automation" | "pw");
    snapshot.page().test_id_attributes.iter().any(|it| it == name) || name.split('-').any(says_so)
}

/// Every token of an element. What users read, and where links lead, are not tokens.
pub(crate) fn tokens<'a>(node: Node<'a>) -> impl Iterator<Item = Token<'a>> + Clone {
    let is_read = |name: &str| {
        matches!(
            name,
            "class" | "title" | "alt" | "placeholder" | "aria-label" | "href" | "src" | "d" | "::before"
        )
    };
    let others = node.attributes().filter(move |(name, _)| !is_read(name)).flat_map(|(attribute, value)| {
        let is_switch = matches!(value, "" | "true") || (attribute.starts_with("data-") && value != "false");
        let texts =
            [(!matches!(value, "" | "true" | "false")).then_some(value), is_switch.then_some(attribute)];
        texts.into_iter().flatten().map(move |text| Token { attribute, text })
    });
    let tag = node.tag().contains('-').then(|| Token { attribute: "tag", text: node.tag() });
    node.classes().map(|text| Token { attribute: "class", text }).chain(others).chain(tag)
}

/// The elements around `node` in document order, nearest first.
pub(crate) fn neighbours<'a>(node: Node<'a>, reach: u32) -> impl Iterator<Item = Node<'a>> {
    let at = node.id().0;
    let ids = (1..=reach).flat_map(move |step| [at.checked_sub(step), at.checked_add(step)]).flatten();
    ids.filter_map(move |id| node.snapshot().get(NodeId(id)))
}

/// The first two words of each of its longer classes, such as `shop-cart-`.
fn families<'a>(node: Node<'a>) -> impl Iterator<Item = &'a str> {
    node.classes().filter_map(|it| Some(&it[..=it.match_indices('-').nth(1)?.0]))
}

fn key(words: &[String]) -> Key {
    Key::of(Facet::Class, &words.join("-"))
}

/// The ids, test ids and classes that say which element it is, and not what state it is in.
fn names(node: Node) -> impl Iterator<Item = Key> {
    let is_name = move |it: &Token| match it.attribute {
        "id" | "class" => !is_state_class(it.text),
        name => !it.is_attribute_name() && is_test_attribute(name, node.snapshot()),
    };
    let steady = tokens(node).filter(is_name).filter(|it| !crate::snapshot::looks_generated(it.text));
    steady.map(|it| key(&identifier_words(it.text)))
}

/// The tokens that say a state or an outcome, on an element and its wrappers.
pub(crate) fn state_tokens<'a>(node: Node<'a>) -> Vec<&'a str> {
    let outermost = unit(node);
    let wrappers = node.lineage().take_while(|it| outermost.contains(*it));
    let is_mark = |text: &&str| {
        is_state_class(text) || identifier_words(text).last().is_some_and(|it| says_outcome(it))
    };
    wrappers.flat_map(tokens).map(|it| it.text).filter(is_mark).collect()
}

/// For each like sibling next to a near ancestor, a name that no ancestor has.
fn containers_beside(node: Node) -> Vec<Key> {
    let own = Vec::from_iter(node.lineage().flat_map(names));
    let next_to = |it: Node<'_>| {
        it.beside(|other| other.tag() == it.tag()).map(|other| names(other?).find(|name| !own.contains(name)))
    };
    node.ancestors().take(NAMED_ANCESTORS).flat_map(next_to).flatten().collect()
}

/// The same element at another moment: it has the same id or test id, or the same place and look.
fn counterpart<'a>(node: Node, other_moment: &'a Snapshot) -> Option<Node<'a>> {
    let name = node.attribute("id").map(|id| ("id", id)).or(node.test_id());
    let namesakes = |snapshot: &'_ Snapshot| -> Vec<NodeId> {
        let has_name =
            |it: &Node| name.is_some_and(|(attribute, value)| it.attribute(attribute) == Some(value));
        snapshot.nodes().filter(has_name).map(Node::id).take(2).collect()
    };
    if name.is_some()
        && let ([only], [_]) = (&namesakes(other_moment)[..], &namesakes(node.snapshot())[..])
    {
        return other_moment.get(*only);
    }
    let like = |it: Node| {
        it.parent().into_iter().flat_map(Node::children).filter(|other| other.tag() == it.tag()).count()
    };
    let path: Vec<_> = node.lineage().collect();
    let placed = path.iter().rev().skip(1).try_fold(other_moment.nodes().next()?, |parent, step| {
        let is_like = |it: &Node| it.tag() == step.tag();
        let rank = step.parent()?.children().filter(is_like).position(|it| it == *step)?;
        parent.children().filter(is_like).nth(rank)
    })?;
    // A row that slides into the place of another has the same classes, and another text.
    let is_only_one =
        like(node) == 1 && like(placed) == 1 && node.descendants().len() == placed.descendants().len();
    let shares_class = node.classes().any(|class| placed.classes().any(|it| it == class));
    (placed.text() == node.text() || (is_only_one && shares_class)).then_some(placed)
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// What tells a token that was renamed from one that stood for a state.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct TokenMemory {
    /// The tokens of the elements around it, which a rename across the page changes too.
    #[serde(skip_serializing_if = "Sketch::is_empty")]
    nearby: Sketch,
    /// One token of each container beside its own, by which that was another.
    #[serde(skip_serializing_if = "Sketch::is_empty")]
    beside: Sketch,
    /// The tokens that green runs saw come or go on it or on an ancestor.
    #[serde(skip_serializing_if = "Sketch::is_empty")]
    passing: Sketch,
    /// How many of its tokens a build tool had made up.
    #[serde(skip_serializing_if = "is_zero")]
    pub made_up: usize,
    /// How many tokens of a state or an outcome it and its wrappers had.
    #[serde(skip_serializing_if = "is_zero")]
    pub state_tokens: usize,
}

impl TokenMemory {
    pub(super) fn of(node: Node) -> Self {
        // A rename that reaches a class on or just above it is likeliest to reach those that begin the same.
        let own = Vec::from_iter(families(node));
        let above = Vec::from_iter(node.ancestors().take(NAMED_ANCESTORS).flat_map(families));
        let mut counts = [0; 5];
        let mut nearby: Vec<Key> = Vec::new();
        for token in neighbours(node, REACH).flat_map(tokens) {
            let kind = match token.attribute {
                "id" => 0,
                "class" if own.iter().any(|it| token.text.starts_with(it)) => 3,
                "class" if above.iter().any(|it| token.text.starts_with(it)) => 4,
                "class" => 1,
                name if !token.is_attribute_name() && is_test_attribute(name, node.snapshot()) => 2,
                _ => continue,
            };
            if counts[kind] < NEIGHBOURS_OF_A_KIND
                && !is_state_class(token.text)
                && !crate::snapshot::looks_generated(token.text)
            {
                let key = key(&identifier_words(token.text));
                if !nearby.contains(&key) && !tokens(node).any(|own| own.text == token.text) {
                    counts[kind] += 1;
                    nearby.push(key);
                }
            }
        }
        let made_up = tokens(node).filter(|it| is_made_up(it.text)).count();
        let beside = Sketch::of(containers_beside(node), NEIGHBOURS_OF_A_KIND);
        let (nearby, state_tokens) = (Sketch::of(nearby, usize::MAX), state_tokens(node).len());
        Self { nearby, beside, passing: Sketch::default(), made_up, state_tokens }
    }

    /// Whether `node` is in a container that stood beside the recorded element's.
    pub fn was_another_container(&self, node: Node) -> bool {
        node.ancestors().take(NAMED_ANCESTORS).flat_map(names).any(|it| self.beside.holds(it))
    }

    /// Whether an element nearby had a token of these words.
    pub fn was_nearby(&self, words: &[String]) -> bool {
        self.nearby.holds(key(words))
    }

    /// Whether green runs saw this token come or go.
    pub fn is_passing(&self, token: &str) -> bool {
        self.passing.holds(key(&identifier_words(token)))
    }

    pub(super) fn note_passing(&mut self, node: Node, other_moment: &Snapshot) -> bool {
        let known = self.passing.clone();
        for now in node.lineage().take(6) {
            let Some(then) = counterpart(now, other_moment) else { continue };
            let passed =
                tokens(now).filter(|it| !is_made_up(it.text) && !tokens(then).any(|other| other == *it));
            for token in passed {
                self.add_passing(key(&identifier_words(token.text)).short());
            }
        }
        self.passing != known
    }

    fn add_passing(&mut self, entry: [u8; 4]) {
        if self.passing.entries().len() < MAX_PASSING && !self.passing.entries().contains(&entry) {
            self.passing.0.extend(entry.map(char::from));
        }
    }

    pub(crate) fn inherit(&mut self, earlier: &Self) {
        earlier.passing.entries().iter().for_each(|entry| self.add_passing(*entry));
    }
}
