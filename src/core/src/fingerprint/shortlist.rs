//! One cheap pass over the page that picks the elements worth a close look.

use rustc_hash::FxHashMap;

use super::clue::{Clue, rarity};
use super::facet::Facet;
use super::key::Key;
use super::kind::Kind;
use super::own::{drawing, identifies};
use crate::snapshot::Node;
use crate::verdict::Bounds;
use crate::wording::{mentions, words};

/// How many elements get a close look.
const LENGTH: usize = 40;
/// A text that occurs more often points at no place.
const MAX_LANDMARKS: usize = 12;
/// The most elements around a text that count as near it.
const MAX_SURROUNDING: usize = 400;
/// How many of a caption's words are looked for, and the longest text that could be a caption.
const MAX_WORDS: usize = 3;
const MAX_CAPTION: usize = 60;

/// The elements that hold each wanted key.
struct Sightings<'a>(FxHashMap<Key, Vec<Node<'a>>>);

/// Text is looked for wherever it is written, whatever it was to the recorded element.
fn search_key(clue: &Clue) -> Option<Key> {
    match clue.facet {
        facet if facet.is_text() => Some(Key::of(Facet::Caption, &clue.value)),
        Facet::Icon => Some(Key::of(Facet::Class, &clue.value)),
        Facet::Home => Some(Key::of(Facet::Attribute, &clue.value)),
        Facet::Link => Some(Key::of(Facet::Link, last_step(&clue.value))),
        Facet::Tag | Facet::Ancestor | Facet::Place | Facet::Hint => None,
        _ => Some(clue.key),
    }
}

fn last_step(href: &str) -> &str {
    href.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

impl<'a> Sightings<'a> {
    fn note(&mut self, key: Key, node: Node<'a>) {
        if let Some(holders) = self.0.get_mut(&key).filter(|holders| holders.last() != Some(&node)) {
            holders.push(node);
        }
    }

    fn look_at(&mut self, node: Node<'a>) {
        if node.texts().len() == 0 && !node.name().is_empty() || !node.label().is_empty() {
            self.note(Key::of(Facet::Caption, node.name()), node);
        }
        for (name, value) in node.attributes() {
            match name {
                "class" => value.split(' ').for_each(|class| self.note(Key::of(Facet::Class, class), node)),
                "title" | "placeholder" => self.note(Key::of(Facet::Caption, value), node),
                "href" if node.tag() != "use" => self.note(Key::of(Facet::Link, last_step(value)), node),
                _ if matches!(name, "id" | "type") || identifies(name) => {
                    self.note(Key::of(if name == "id" { Facet::Id } else { Facet::TestId }, value), node);
                    self.note(Key::of_attribute(Facet::Attribute, name, value), node);
                }
                _ => drawing(name, value, node)
                    .into_iter()
                    .for_each(|it| self.note(Key::of(Facet::Class, it), node)),
            }
        }
    }
}

/// Credits everything around `landmark`, the nearer in the tree the more.
fn credit_around(landmark: Node, credit: f64, promise: &mut [f64]) {
    let containers = landmark.lineage().take_while(|it| it.descendants().len() <= MAX_SURROUNDING);
    for container in containers.filter(|it| it.children().nth(1).is_some()).take(3) {
        let first = container.id().0 as usize;
        promise[first..=first + container.descendants().len()].iter_mut().for_each(|it| *it += credit / 3.0);
    }
}

/// Credits the texts that share a word with the caption, since one of them may be its rewording.
fn credit_shared_words(root: Node, wanted: &Wanted, promise: &mut [f64]) {
    let Some(caption) = wanted.clues.iter().find(|clue| clue.facet == Facet::Caption) else { return };
    let mut words = words(&caption.value);
    words.retain(|word| word.len() > 2);
    words.truncate(MAX_WORDS);
    for word in &words {
        let has_it = |text: &str| text.len() <= MAX_CAPTION && mentions(text, word);
        let owners: Vec<_> = root.texts().filter(|(_, text)| has_it(text)).take(MAX_LANDMARKS + 1).collect();
        let credit = Facet::Caption.trust() * rarity(owners.len() as u32) / (words.len() as f64).sqrt();
        for (owner, _) in owners.iter().filter(|_| owners.len() <= MAX_LANDMARKS) {
            owner.lineage().take(2).for_each(|it| promise[it.id().0 as usize] += credit);
        }
    }
}

/// What the shortlist is drawn up for.
pub(crate) struct Wanted<'w> {
    pub clues: &'w [Clue<'w>],
    pub kind: Kind,
    pub bounds: Option<Bounds>,
}

/// The most promising elements of the page of `root`, among those that are `allowed`, in document order.
pub(crate) fn shortlist<'a>(
    root: Node<'a>,
    wanted: &Wanted,
    allowed: impl Fn(Node) -> bool,
) -> Vec<Node<'a>> {
    let snapshot = root.snapshot();
    let mut sightings =
        Sightings(wanted.clues.iter().filter_map(search_key).map(|key| (key, vec![])).collect());
    snapshot.nodes().for_each(|node| sightings.look_at(node));
    root.texts().for_each(|(owner, text)| sightings.note(Key::of(Facet::Caption, text), owner));

    let mut promise = vec![0.0; snapshot.len()];
    for clue in wanted.clues {
        let Some(holders) = search_key(clue).and_then(|key| sightings.0.get(&key)) else { continue };
        let credit = clue.facet.trust() * (0.3 + rarity(holders.len() as u32));
        if clue.facet.is_own() {
            let reach = if clue.facet.is_text() || clue.facet == Facet::Icon { 3 } else { 1 };
            let mut credited: Vec<_> =
                holders.iter().flat_map(|it| it.lineage().take(reach)).map(Node::id).collect();
            credited.sort_unstable();
            credited.dedup();
            credited.into_iter().for_each(|id| promise[id.0 as usize] += credit);
        } else if holders.len() <= MAX_LANDMARKS {
            holders.iter().for_each(|holder| credit_around(*holder, credit, &mut promise));
        }
    }
    credit_shared_words(root, wanted, &mut promise);
    let tag = wanted.clues.iter().find(|clue| clue.facet == Facet::Tag).map(|clue| &*clue.value);
    let same_tags = snapshot.nodes().filter(|node| Some(node.tag()) == tag).count();
    let tag_credit = 2.0 + 3.0 * rarity(same_tags as u32);
    let mut ranked: Vec<_> = (snapshot
        .nodes()
        .filter(|node| allowed(*node) && !matches!(node.tag(), "html" | "head" | "body")))
    .map(|node| {
        let is_same_control = wanted.kind != Kind::Plain && Kind::of(node) == wanted.kind;
        let likeness = tag_credit * f64::from(Some(node.tag()) == tag) + 2.0 * f64::from(is_same_control);
        let nearness =
            wanted.bounds.zip(node.bounds()).map_or(0.0, |(a, b)| 100.0 / (100.0 + distance(a, b)));
        // A control's name and classes may be on its wrapper.
        let wrapper = node.parent().filter(|it| is_same_control && it.texts().len() == node.texts().len());
        let of = |it: Node| promise[it.id().0 as usize];
        (of(node).max(wrapper.map_or(0.0, of)) + likeness + nearness + f64::from(node.is_visible()), node)
    })
    .collect();
    if ranked.len() > LENGTH {
        ranked.select_nth_unstable_by(LENGTH, |a, b| b.0.total_cmp(&a.0).then(a.1.id().cmp(&b.1.id())));
        ranked.truncate(LENGTH);
    }
    ranked.sort_unstable_by_key(|(_, node)| node.id());
    ranked.into_iter().map(|(_, node)| node).collect()
}

/// How far a box moved, in pixels: by its left edge, its middle or its right edge, whichever moved least.
pub(crate) fn distance(a: Bounds, b: Bounds) -> f64 {
    let moved = |from: i32, to: i32, old: i32, new: i32| {
        let (shift, growth) = (f64::from(to) - f64::from(from), f64::from(new) - f64::from(old));
        shift.abs().min((shift + growth / 2.0).abs()).min((shift + growth).abs())
    };
    moved(a.x, b.x, a.width, b.width) + moved(a.y, b.y, a.height, b.height)
}
