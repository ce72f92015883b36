//! What a green run remembers about an element, so that it can be known again or known to be gone.

mod capture;
pub(crate) mod clue;
mod facet;
pub(crate) mod key;
pub(crate) mod kind;
pub(crate) mod line_up;
pub(crate) mod list;
pub(crate) mod look_alike;
mod merge;
pub(crate) mod neighbourhood;
pub(crate) mod own;
pub(crate) mod page;
pub mod perceived;
pub(crate) mod picture;
pub(crate) mod portrait;
pub(crate) mod row;
pub(crate) mod shortlist;
pub(crate) mod surroundings;

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::clue::{Clue, Clues};
pub use self::facet::Facet;
use self::key::Sketch;
pub use self::kind::Kind;
use self::list::ListShape;
use self::look_alike::LookAlike;
use self::neighbourhood::Neighbourhood;
use self::page::RecordedPage;
use self::perceived::Perceived;
use self::row::RowShape;
use crate::verdict::Bounds;

/// A box as `x y width height`, to the nearest four pixels.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct CoarseBox(String);

impl From<Bounds> for CoarseBox {
    fn from(Bounds { x, y, width, height }: Bounds) -> Self {
        let coarse = [x, y, width.max(4), height.max(4)].map(|n| (n.saturating_add(2) & !3).to_string());
        Self(coarse.join(" "))
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// An element as a green run saw it, or a list by its first member.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fingerprint {
    /// Its ARIA role.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) role: String,
    /// What a person can do with it.
    pub(crate) kind: Kind,
    /// What it and its surroundings were like.
    pub(crate) clues: Clues,
    /// Whether no caption was written on or beside it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) unwritten: bool,
    /// Whether it was not visible.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) hidden: bool,
    /// Whether it was disabled.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) disabled: bool,
    /// Whether it takes a password or a one-time code.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) secret: bool,
    /// Where it was.
    #[serde(default, rename = "box", skip_serializing_if = "Option::is_none")]
    bounds: Option<CoarseBox>,
    /// The perceptual hash of its picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) picture: Option<String>,
    /// Whether another element showed the same picture.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) picture_is_shared: bool,
    /// How many other elements looked just like it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) twins: usize,
    /// How many of those came before it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) twins_before: usize,
    /// Whether its locator matched several elements, of which the call took this, the first.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub leads: bool,
    /// The size of its row or card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) row: Option<RowShape>,
    /// The names of the rows beside its own.
    #[serde(default, skip_serializing_if = "Sketch::is_empty")]
    pub(crate) other_rows: Sketch,
    /// The clues that were others on an earlier green run.
    #[serde(default, skip_serializing_if = "Sketch::is_empty")]
    pub(crate) varied: Sketch,
    /// What stood before and after it. Fingerprints of version 1 do not say.
    #[serde(default, skip_serializing_if = "Neighbourhood::is_empty")]
    pub(crate) neighbours: Neighbourhood,
    /// The title of its dialog.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dialog: Option<String>,
    /// The type of its viewer or widget.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) widget: Option<String>,
    /// Its closest rivals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) look_alikes: Vec<LookAlike>,
    /// The names that other elements went by.
    #[serde(default, skip_serializing_if = "Sketch::is_empty")]
    pub(crate) bystanders: Sketch,
    /// Its page.
    #[serde(default)]
    pub(crate) page: RecordedPage,
    /// How the other members repeat it, when a list was recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) list: Option<ListShape>,
    /// What a user perceived of it. Fingerprints of version 1 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) perceived: Option<Perceived>,
}

impl Fingerprint {
    /// A few words that tell a person which element it is, such as `button "Pay now"`.
    pub fn description(&self) -> String {
        let element = portrait::describe(&self.role, &self.clues.0);
        match (&self.list, self.values(Facet::Row).next()) {
            (Some(list), _) => format!("list of {} like {element}", list.count),
            (None, Some(key)) if self.twins > 0 => format!("{element} beside \"{key}\""),
            _ => element,
        }
    }

    /// What was recorded of one kind, the most telling first.
    pub fn values(&self, facet: Facet) -> impl Iterator<Item = &str> + Clone {
        self.all(facet).map(|clue| &*clue.value)
    }

    /// Its ARIA role, or empty.
    pub fn role(&self) -> &str {
        &self.role
    }

    /// The words on it, its label, or else its accessible name.
    pub fn caption(&self) -> Option<&str> {
        self.values(Facet::Caption).next()
    }

    /// The title of its dialog.
    pub fn dialog(&self) -> Option<&str> {
        self.dialog.as_deref()
    }

    /// The type of its viewer or widget.
    pub fn widget(&self) -> Option<&str> {
        self.widget.as_deref()
    }

    /// A few words on each of its closest rivals.
    pub fn look_alikes(&self) -> impl Iterator<Item = &str> {
        self.look_alikes.iter().map(|rival| rival.description.as_str())
    }

    /// Its box, to the nearest four pixels.
    pub fn bounds(&self) -> Option<Bounds> {
        let mut numbers = self.bounds.as_ref()?.0.split(' ').map(|number| number.parse().ok());
        let mut next = || numbers.next().flatten();
        Some(Bounds { x: next()?, y: next()?, width: next()?, height: next()? })
    }

    pub(crate) fn all(&self, facet: Facet) -> impl Iterator<Item = &Clue<'static>> + Clone {
        self.clues.0.iter().filter(move |clue| clue.facet == facet)
    }

    /// Its caption and aliases.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.values(Facet::Caption).chain(self.values(Facet::Alias))
    }

    /// Whether `candidate` has the attribute, such as `data-date`, that told it from its twins.
    pub(crate) fn shares_record_key(&self, candidate: &portrait::Portrait) -> bool {
        self.twins > 0 && self.all(Facet::Attribute).any(|it| it.names_a_record() && candidate.has(it.key))
    }

    /// A class by which `candidate` is one of its former ancestors, if it has none of the element's own.
    pub(crate) fn class_of_ancestor<'p>(&self, candidate: &'p portrait::Portrait) -> Option<&'p Clue<'p>> {
        let had = |facet, class: &Clue| self.values(facet).any(|old| old == class.value);
        let mut classes = candidate.all(Facet::Class);
        let has_own = classes.clone().any(|class| had(Facet::Class, class));
        classes.find(|class| !has_own && had(Facet::Ancestor, class))
    }

    /// Whether both say the same about the element itself, whatever fonts did to the layout.
    pub(crate) fn is_same_apart_from_layout(&self, other: &Self) -> bool {
        let facts = |it: &Self| {
            let chosen_by_rarity =
                |facet| matches!(facet, Facet::Hint | Facet::Ancestor | Facet::Home | Facet::Icon);
            let mut keys: Vec<_> =
                it.clues.0.iter().filter(|clue| !chosen_by_rarity(clue.facet)).map(|clue| clue.key).collect();
            keys.sort_unstable();
            (keys, it.kind, it.dialog.clone(), it.list.clone(), it.page.platform_version.clone())
        };
        facts(self) == facts(other)
    }
}
