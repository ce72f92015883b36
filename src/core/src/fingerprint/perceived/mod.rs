//! What a user perceives of an element. A check heals only while this is as recorded.

pub(super) mod context;
mod own;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;

use std::collections::BTreeMap;

use regex::regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::tokens::TokenMemory;
use super::Fingerprint;
use crate::snapshot::generated::steadied;
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;
use crate::wording::{is_failed_moment, template};

/// The most bytes of a text that are kept as they are. The rest is kept as a digest.
const MAX_TEXT: usize = 60;

/// One thing that a user perceives of an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Aspect {
    /// The text that it shows; for a list, that of all its items.
    Text,
    /// Its label, tooltip and the names of its images, where they add to its text.
    Name,
    /// Its role, unless that is only a matter of layout.
    Role,
    /// Its states and those of its parts, such as `checked` or `expanded=false`.
    States,
    /// A digest of its icons and images.
    Picture,
    /// Where it links to.
    Link,
    /// The label, term or column header that it belongs to.
    Label,
    /// The text that names its row or card.
    Row,
    /// The heading that it stands under.
    Heading,
    /// The first words of the notice, dialog or card that holds it.
    Holder,
}

impl Aspect {
    pub(crate) const ALL: [Self; 10] = [
        Self::Text,
        Self::Name,
        Self::Role,
        Self::States,
        Self::Picture,
        Self::Link,
        Self::Label,
        Self::Row,
        Self::Heading,
        Self::Holder,
    ];

    /// Whether it is about what is around the element. A page may gain such things and mean the same.
    fn is_context(self) -> bool {
        self >= Self::Label
    }

    /// What it is for these elements, which are one element or the items of a list.
    pub(crate) fn of(self, members: &[Node]) -> String {
        let members = &as_seen(members)[..];
        let Some(&first) = members.first() else { return String::new() };
        match self {
            Self::Text => steady(&own::text(members)),
            Self::Name => steady(&own::name(members)),
            Self::Role => own::role(first).to_owned(),
            Self::States => own::states(members),
            Self::Picture => own::picture(members, false),
            Self::Link => own::link(members),
            Self::Heading => steady(&context::headings(first).next().unwrap_or_default()),
            _ if members.len() > 1 => String::new(),
            Self::Label => steady(context::label(first).unwrap_or_default()),
            Self::Row => context::row_name(first).unwrap_or_default().to_owned(),
            Self::Holder => context::holder(first),
        }
    }

    /// Whether the elements show what `recorded` says. Markup may be rebuilt around the same words.
    fn fits(self, recorded: &str, members: &[Node]) -> bool {
        let fits = |text: &str| template::fits(recorded, &steady(text));
        let members = &as_seen(members)[..];
        let Some(&first) = members.first() else { return true };
        match self {
            _ if self.is_context() && recorded.is_empty() => true,
            Self::Label => context::label(first).map_or_else(|| context::just_before(first).any(fits), fits),
            Self::Row => context::row_texts(first).any(fits),
            Self::Heading => {
                context::headings(first).any(|heading| fits(&heading))
                    || context::is_heading_demoted(first, fits)
            }
            // A tooltip that went takes nothing from the words that stayed.
            Self::Name if own::name(members).is_empty() && !own::text(members).is_empty() => true,
            // Its tools may have lacked the markup that they are now known by.
            Self::Picture if template::fits(recorded, &own::picture(members, true)) => true,
            Self::Holder => template::fits(
                &format!("{0} {recorded} {0}", template::ANY),
                &steady(&context::around(first)),
            ),
            _ => template::fits(recorded, &self.of(members)),
        }
    }
}

fn as_seen<'a>(members: &[Node<'a>]) -> Vec<Node<'a>> {
    members.iter().map(|it| super::kind::captioned(*it)).collect()
}

/// `text` with a gap for each time, date and serial number. An amount is none of these, however long.
fn steady(text: &str) -> String {
    let is_passing = |word: &str| {
        steadied(word).is_some() && !regex!(r"[\p{Sc}‹›]").is_match(word) && !is_failed_moment(word)
    };
    // Scripts without spaces make one word of a whole sentence.
    let text = template::without_moments(text);
    let parts = text.split_inclusive(|c: char| c == ' ' || (c.is_alphabetic() && c > '\u{2ff}'));
    let steady = parts.map(|part| {
        let word = part.trim_end_matches(|c: char| c == ' ' || (c.is_alphabetic() && c > '\u{2ff}'));
        if is_passing(word) {
            format!("{}{}", template::NUMBER, &part[word.len()..])
        } else {
            part.to_owned()
        }
    });
    steady.collect()
}

/// The state in which green runs saw an element.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Perceived {
    /// Each aspect that it had. `‹…›` stands for words that vary between runs, and `‹n›` for a number.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    shows: BTreeMap<Aspect, String>,
    /// What is known of the ids and classes on and around it.
    #[serde(flatten)]
    pub(crate) tokens: TokenMemory,
}

impl Perceived {
    pub(crate) fn of(node: Node) -> Self {
        Self::of_list(&[node])
    }

    pub(crate) fn of_list(members: &[Node]) -> Self {
        let seen = Aspect::ALL.into_iter().map(|aspect| (aspect, aspect.of(members)));
        let shows = seen.filter(|(_, it)| !it.is_empty()).map(|(aspect, it)| (aspect, stored(aspect, &it)));
        Self {
            shows: shows.collect(),
            tokens: members.first().map(|it| TokenMemory::of(*it)).unwrap_or_default(),
        }
    }

    /// What green runs saw of one aspect, or empty.
    pub(crate) fn recorded(&self, aspect: Aspect) -> &str {
        self.shows.get(&aspect).map_or("", String::as_str)
    }

    /// Whether the elements are as recorded in this aspect.
    pub(crate) fn holds(&self, aspect: Aspect, members: &[Node]) -> bool {
        aspect.fits(self.recorded(aspect), members)
    }

    fn widen(&mut self, aspect: Aspect, other: &str) {
        let merged = template::merged(self.recorded(aspect), other);
        match aspect.is_context() && merged == template::ANY {
            true => self.shows.remove(&aspect),
            false => self.shows.insert(aspect, merged),
        };
    }
}

fn stored(aspect: Aspect, seen: &str) -> String {
    if aspect == Aspect::Holder { seen.to_owned() } else { template::of(seen, MAX_TEXT) }
}

impl Fingerprint {
    /// Takes in what another green run saw at the same use: whatever differs is left out from now on.
    /// Answers whether the fingerprint changed, which it does not when the same is seen again.
    pub fn learn(&mut self, snapshot: &Snapshot, nodes: &[NodeId]) -> bool {
        let nodes = if self.list.is_some() { nodes } else { &nodes[..nodes.len().min(1)] };
        let members: Vec<_> = nodes.iter().filter_map(|id| snapshot.get(*id)).collect();
        let known = self.perceived.clone();
        let perceived = self.perceived.get_or_insert_with(|| Perceived::of_list(&members));
        for aspect in Aspect::ALL {
            if !members.is_empty() && !perceived.holds(aspect, &members) {
                perceived.widen(aspect, &stored(aspect, &aspect.of(&members)));
            }
        }
        self.perceived != known
    }

    /// Keeps what green runs learnt of the same use, when a new fingerprint replaces `earlier`.
    /// An aspect that never varied before has changed for good, and starts afresh.
    pub fn inherit(&mut self, earlier: &Self) {
        let (Some(new), Some(old)) = (&mut self.perceived, &earlier.perceived) else { return };
        for (aspect, template) in
            old.shows.iter().filter(|(aspect, it)| **aspect != Aspect::Holder && template::has_gap(it))
        {
            new.widen(*aspect, template);
        }
        new.tokens.inherit(&old.tokens);
    }

    /// Notes the ids, classes and attribute values that the recorded `node` and its ancestors have, and do
    /// not have at another moment of the same test. Those are states. Answers whether any was news.
    pub fn note_passing(&mut self, node: Node, other_moment: &Snapshot) -> bool {
        self.perceived.as_mut().is_some_and(|it| it.tokens.note_passing(node, other_moment))
    }

    /// Only what identifies the element, as in version 1.
    pub(crate) fn without_perceived(&self) -> Self {
        Self { perceived: None, ..self.clone() }
    }
}
