//! Takes a fingerprint.

use super::clue::{Clue, Clues};
use super::facet::Facet;
use super::kind::operated;
use super::line_up::LineUp;
use super::list::ListShape;
use super::page::RecordedPage;
use super::portrait::{Portrait, vocabulary};
use super::shortlist::Wanted;
use super::{Fingerprint, Kind, look_alike, picture, row, surroundings};
use crate::snapshot::generated::steadied;
use crate::snapshot::{Flags, Node, Snapshot};
use crate::verdict::NodeId;
use crate::wording::shortened;

/// How many clues of a kind are kept, the rarest first.
fn allowance(facet: Facet) -> usize {
    match facet {
        Facet::Attribute | Facet::Icon | Facet::Hint => 4,
        Facet::Home => 2,
        _ => 3,
    }
}

/// The words of the element's identifiers that none of `others` uses and its caption does not say.
fn hints(target: &Portrait, others: &[&Portrait], twins: &[Node]) -> Vec<Clue<'static>> {
    // Its twins in other rows share its words, and the row tells them apart.
    let is_twin = |other: &Portrait| twins.contains(&other.unit);
    let rivals = others.iter().filter(|other| !other.node.contains(target.node) && !is_twin(other));
    let in_caption: Vec<_> = vocabulary(target.all(Facet::Caption)).collect();
    let is_taken = |word: &String| in_caption.contains(word) || rivals.clone().any(|it| it.mentions(word));
    let identifiers = target.clues.iter().filter(|clue| clue.is_identifier() && clue.is_steady());
    vocabulary(identifiers).filter(|word| !is_taken(word)).map(|word| Clue::new(Facet::Hint, word)).collect()
}

/// A time or a serial number in a text is its value, unless that is what tells it from its like.
/// On a control it stays, since booking 10:30 is not booking 11:30.
fn steady_caption(target: &mut Portrait, others: &[&Portrait]) {
    for clue in target.clues.iter_mut().filter(|clue| matches!(clue.facet, Facet::Caption | Facet::Alias)) {
        let Some(steady) = steadied(&clue.value).filter(|_| target.kind == Kind::Plain) else { continue };
        let is_its_like = |other: &&Portrait| {
            other.node.tag() == target.node.tag()
                && other.caption().and_then(steadied).as_ref() == Some(&steady)
        };
        if !others.iter().any(is_its_like) {
            *clue = Clue::new(clue.facet, steady);
        }
    }
}

/// The steady clues, counted, in the order in which they are stored.
fn kept(clues: Vec<Clue>, line_up: &LineUp) -> Vec<Clue<'static>> {
    let holders = |clue: &Clue| if clue.facet == Facet::Place { 1 } else { line_up.holders(clue.key).max(1) };
    let counted = clues.into_iter().filter(Clue::is_steady);
    let mut clues: Vec<_> = counted.map(|clue| Clue { holders: holders(&clue), ..clue }).collect();
    clues.sort_by_key(|clue| {
        let is_ordered = clue.facet.is_text() || clue.facet == Facet::Place;
        // The order of attributes and classes in the markup must not show.
        (clue.facet, (!is_ordered).then(|| (clue.holders, clue.value.clone())))
    });
    let mut kept: Vec<Clue<'static>> = Vec::new();
    for clue in clues {
        let same_facet = kept.iter().filter(|other| other.facet == clue.facet);
        if same_facet.clone().count() < allowance(clue.facet)
            && same_facet.clone().all(|it| it.key != clue.key)
        {
            kept.push(clue.into_owned());
        }
    }
    kept
}

impl Fingerprint {
    /// Records one element.
    ///
    /// # Panics
    /// If the id is not from this snapshot.
    pub fn capture(snapshot: &Snapshot, node: NodeId) -> Self {
        Self::of(snapshot.node(node), &[])
    }

    /// Records the elements that one selector found. No elements give a fingerprint that matches nothing.
    pub fn capture_list(snapshot: &Snapshot, nodes: &[NodeId]) -> Self {
        let mut members: Vec<_> = nodes.iter().filter_map(|id| snapshot.get(*id)).collect();
        members.sort_unstable_by_key(|member| member.id());
        members.dedup();
        match members.first() {
            None => Self { list: Some(ListShape::default()), ..Self::default() },
            Some(first) => Self {
                list: Some(ListShape::of(&members)),
                perceived: Some(super::Perceived::of_list(&members)),
                ..Self::of(*first, &members)
            },
        }
    }

    fn of(node: Node, members: &[Node]) -> Self {
        let snapshot = node.snapshot();
        let mut target = Portrait::of(node);
        if let [_, .., last] = members {
            // What only the first member has says nothing about the list.
            let last = Portrait::of(*last);
            let is_shared = |clue: &Clue| {
                last.has(clue.key) || matches!(clue.facet, Facet::Before | Facet::Section | Facet::Caption)
            };
            target.clues.retain(is_shared);
        }
        let steady: Vec<_> = target.clues.iter().filter(|clue| clue.is_steady()).cloned().collect();
        let wanted = Wanted { clues: &steady, kind: target.kind, bounds: node.bounds() };
        let is_other_member = |it: Node| {
            let last_before = members.partition_point(|member| member.id() <= it.id());
            last_before > 1 && members[last_before - 1].contains(it)
        };
        let allowed = |it: Node| (it.is_visible() || !node.is_visible()) && !is_other_member(it);
        let mut line_up = LineUp::new(snapshot, &wanted, allowed, &[node.id()]);
        let twins = line_up
            .portraits
            .iter()
            .find(|it| it.node == node)
            .map(|it| it.twins.clone())
            .unwrap_or_default();
        let row = row::find(node, target.unit, &twins).filter(|_| members.is_empty());
        let keys = row.map(|(row, shape)| row::keys(row, target.unit, shape)).unwrap_or_default();
        let row = row.filter(|_| !keys.is_empty());
        let other_rows = row
            .filter(|(_, shape)| shape.is_record || !twins.is_empty())
            .map(|(row, _)| row::names_beside(row, keys[0]))
            .unwrap_or_default();

        let unit = target.unit;
        let is_other = |it: &&Portrait| {
            it.unit != unit && !node.contains(it.node) && !(it.node.contains(node) && node.texts().len() > 0)
        };
        let hints = hints(&target, &line_up.portraits.iter().filter(is_other).collect::<Vec<_>>(), &twins);
        let with_hints = [steady.as_slice(), &hints].concat();
        line_up.complete(&Wanted { clues: &with_hints, ..wanted }, row.map(|(_, shape)| shape));
        let others: Vec<_> = line_up.portraits.iter().filter(is_other).collect();
        target.clues.extend(hints);
        steady_caption(&mut target, &others);
        let mut clues = target.clues.clone();
        clues.extend(keys.into_iter().map(|key| Clue::new(Facet::Row, key)));

        let mut clues = kept(clues, &line_up);
        // Everything in a row has its texts. What matters is whether a twin's row has them too.
        for key in clues.iter_mut().filter(|clue| clue.facet == Facet::Row) {
            let has_it = |twin: &&Node| {
                row.is_some_and(|(row, _)| row.contains(**twin))
                    || others
                        .iter()
                        .any(|it| it.unit == **twin && it.node.tag() == node.tag() && it.has(key.key))
            };
            key.holders = 1 + twins.iter().filter(has_it).count() as u32;
        }
        if let Some((row, shape)) = row {
            target.clues.extend(row::texts(row, target.unit, shape).map(|text| Clue::new(Facet::Row, text)));
        }
        let (look_alikes, bystanders) = look_alike::remember(&target, &clues, &others, &line_up);
        let dialog = surroundings::dialog(node).map(surroundings::dialog_title);
        let mut fingerprint = Self {
            role: operated(node).role().to_owned(),
            kind: target.kind,
            clues: Clues(clues),
            unwritten: !target.is_written,
            hidden: !node.is_visible(),
            disabled: operated(node).is(Flags::DISABLED),
            secret: node.is_secret_field(),
            bounds: node.bounds().map(Into::into),
            picture: node.picture().map(str::to_owned),
            picture_is_shared: others
                .iter()
                .any(|it| picture::likeness(node.picture(), it.node.picture()) > Some(0.0)),
            twins_before: twins.iter().filter(|twin| twin.id() < node.id()).count(),
            twins: twins.len(),
            row: row.map(|(_, shape)| shape),
            dialog: dialog.map(|title| shortened(title, 60).to_owned()),
            widget: surroundings::widget(node).map(str::to_owned),
            look_alikes,
            bystanders,
            page: RecordedPage::around(node),
            list: None,
            perceived: Some(super::Perceived::of(node)),
            other_rows,
            ..Self::default()
        };
        fingerprint.neighbours = fingerprint.sequence(snapshot.node(NodeId(0))).around(unit);
        fingerprint
    }
}
