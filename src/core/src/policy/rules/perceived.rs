//! A check heals only if a user would perceive what green runs did. Any element keeps its notice or card.

use super::{Objection, Pairing};
use crate::fingerprint::clue::Clue;
use crate::fingerprint::perceived::tokens::state_tokens;
use crate::fingerprint::perceived::{Aspect, Perceived};
use crate::fingerprint::{Facet, Kind};
use crate::look_up::{Reads, Route};
use crate::policy::demands::Place;
use crate::policy::markup::Fate;
use crate::policy::usage::Usage;
use crate::snapshot::generated::steadied;
use crate::verdict::Bounds;
use crate::wording::{
    Change, became_broken, identifier_words, is_opposite, overlap, shortened, standing, template, words,
};

const RULE: &str = "not-as-recorded";
/// A container with more pieces of text is a region of the page, whose content is not one message.
const MAX_MESSAGE_TEXTS: usize = 4;

/// Whether the assertion compares this aspect itself, or another rule does.
fn is_left_out(pairing: &Pairing, aspect: Aspect) -> bool {
    let (recorded, look_up, usage) = (pairing.recorded(), pairing.look_up(), pairing.usage());
    let members = pairing.members.unwrap_or_default();
    let is_recounted =
        usage == Usage::Count && recorded.list.as_ref().is_some_and(|it| it.count != members.len());
    let is_region = look_up.passes_through()
        && (members.len() > 1 || pairing.contender.node.texts().len() > MAX_MESSAGE_TEXTS);
    match aspect {
        Aspect::Holder => true,
        // The words that stood beside a lone text went, and no others took their place.
        Aspect::Row if usage == Usage::WholeText && recorded.twins == 0 && recorded.row.is_none() => {
            aspect.of(members).is_empty()
        }
        Aspect::Label | Aspect::Row | Aspect::Heading => false,
        Aspect::Role => recorded.kind == Kind::Button && recorded.list.is_none(),
        _ if is_recounted || is_region => true,
        Aspect::Text => usage == Usage::WholeText,
        Aspect::Name => recorded.kind.is_field(),
        Aspect::States => look_up.reads == Reads::State,
        Aspect::Picture | Aspect::Link => false,
    }
}

/// Whether the elements are as recorded in this aspect. A count is the same in any order.
pub(super) fn holds(pairing: &Pairing, perceived: &Perceived, aspect: Aspect) -> bool {
    let members = pairing.members.unwrap_or_default();
    let counted = pairing.recorded().list.as_ref().filter(|_| pairing.usage() == Usage::Count);
    perceived.holds(aspect, members)
        || counted.is_some_and(|shape| perceived.holds(aspect, &shape.in_recorded_order(members)))
}

fn described(pairing: &Pairing, aspect: Aspect, old: &str, new: &str) -> String {
    let quoted = |text: &str| format!("\"{}\"", template::readable(shortened(text, 80)));
    let what = pairing.recorded().description();
    let noun = match aspect {
        Aspect::Text if pairing.recorded().list.is_some() => return format!("the {what} has other items"),
        Aspect::Text if !old.is_empty() && !new.is_empty() => {
            return format!("the {} {} is now {}", pairing.noun(), quoted(old), quoted(new));
        }
        Aspect::Picture => return format!("the {what} shows another icon or picture"),
        Aspect::Text => "text",
        Aspect::Name => "name",
        Aspect::Role => "role",
        Aspect::States => "state",
        Aspect::Link => "link target",
        Aspect::Label => "label",
        Aspect::Row => "row",
        Aspect::Heading => "heading",
        Aspect::Holder => "notice or card",
    };
    match (old, new) {
        ("", _) => format!("the {what} now has the {noun} {}", quoted(new)),
        (_, "") => format!("the {what} no longer has the {noun} {}", quoted(old)),
        _ => format!("the {noun} of the {what} was {} and is {}", quoted(old), quoted(new)),
    }
}

/// The recorded values of one kind that the candidate has lost, and those that it has gained.
fn exchanged<'p>(
    pairing: &'p Pairing,
    facet: Facet,
) -> (impl Iterator<Item = &'p Clue<'static>>, Vec<&'p str>) {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let is_new = |value: &&str| recorded.values(facet).all(|old| old != *value);
    let added = candidate.all(facet).map(|it| &*it.value).filter(is_new).collect();
    (recorded.all(facet).filter(|it| !candidate.has(it.key)), added)
}

/// Without its font an icon is only a class, of which one word says what it shows: `fa-check`.
pub(super) fn has_other_icon_class(pairing: &Pairing) -> bool {
    let is_icon = pairing.recorded().caption().is_none() && pairing.contender.node.descendants().len() == 0;
    let (lost, added) = exchanged(pairing, if is_icon { Facet::Class } else { Facet::Icon });
    let added: Vec<_> = added.into_iter().map(identifier_words).collect();
    lost.filter(|it| !it.is_drawing()).map(|it| identifier_words(&it.value)).any(|old| {
        let Some((last, family)) = old.split_last().filter(|(_, family)| !family.is_empty()) else {
            return false;
        };
        added.iter().all(|new| !new.contains(last)) && added.iter().any(|new| new.starts_with(family))
    })
}

/// A class or an attribute's value that now says another outcome, as `alert-success` and `alert-danger` do.
/// It often sets a colour, which a snapshot does not show.
fn turned_marker(pairing: &Pairing) -> Option<String> {
    let [(classes, new_classes), (attributes, new_attributes)] =
        [Facet::Class, Facet::Attribute].map(|facet| exchanged(pairing, facet));
    let added = [new_classes, new_attributes].concat();
    classes.chain(attributes).find_map(|Clue { value, .. }| {
        let old = identifier_words(value);
        let is_kept = added.iter().any(|new| identifier_words(new).ends_with(&old));
        let has_turned = |new: &&&str| standing::has_other_outcome(&old, &identifier_words(new));
        let new = added.iter().find(has_turned).filter(|_| !is_kept)?;
        Some(format!(
            "the {} was marked \"{value}\" and is marked \"{new}\"",
            pairing.recorded().description()
        ))
    })
}

/// A runner takes an element for visible that is shrunk for screen readers, or pushed off the page's side.
fn out_of_sight(pairing: &Pairing) -> Option<String> {
    let is_a_dot = |it: Bounds| it.width <= 4 && it.height <= 4;
    let is_seen = |it: Bounds| !is_a_dot(it) && it.x.saturating_add(it.width) > 0;
    let (then, now) = pairing.recorded().bounds().zip(pairing.contender.node.bounds())?;
    (is_seen(then) && !is_seen(now))
        .then(|| format!("the {} is out of sight", pairing.recorded().description()))
}

/// An element may gain a label and mean the same, but not one such as "No results for".
fn denied(pairing: &Pairing, perceived: &Perceived) -> Option<String> {
    let (old, new) = (perceived.recorded(Aspect::Label), Aspect::Label.of(&[pairing.contender.node]));
    let before = Vec::from_iter(pairing.recorded().values(Facet::Before).flat_map(words));
    (old.is_empty() && standing::has_worsened(&before, &words(&new)))
        .then(|| described(pairing, Aspect::Label, old, &new))
}

/// A test may ask that a class or attribute is missing, which holds on any other node and under any other name.
fn may_miss_its_markup(pairing: &Pairing, perceived: &Perceived) -> Option<String> {
    let (recorded, look_up, node) = (pairing.recorded(), pairing.look_up(), pairing.contender.node);
    let is_unspoken =
        matches!(look_up.reads, Reads::Attribute | Reads::Anything) && look_up.expected.is_empty();
    if !is_unspoken || look_up.route != Route::Locator {
        return None;
    }
    let (what, states) = (recorded.description(), state_tokens(node));
    let old_tag = recorded.values(Facet::Tag).next().filter(|tag| *tag != node.tag());
    // A custom element has the markup for the control in its shadow root.
    let mut nodes = Place::Own.bearers(node).into_iter().filter(|it| it.shadow_host() == node.shadow_host());
    let namesake = nodes.find(|it| Some(it.tag()) == old_tag);
    match namesake {
        Some(other) => {
            Some(format!("the {what} is now two elements, `{}` and `{}`", other.tag(), node.tag()))
        }
        None => (states.len() > perceived.tokens.state_tokens)
            .then(|| format!("the {what} is now marked \"{}\"", states.join(" "))),
    }
}

/// A fingerprint of version 1 knows the start of the text, and not whether its numbers vary.
fn of_version_1(pairing: &Pairing) -> Option<Objection> {
    let (old, new) = (pairing.recorded().caption()?, pairing.candidate().caption()?);
    let is_other = Change::between(old, &steadied(new).unwrap_or_else(|| new.into())) > Change::Numbers;
    let is_read = pairing.recorded().list.is_none() && !is_left_out(pairing, Aspect::Text);
    (is_other && is_read && pairing.recorded().kind == Kind::Plain)
        .then(|| Objection::ask(RULE, &described(pairing, Aspect::Text, old, new), false))
}

/// The failure often stands just where the success stood.
pub fn not_as_recorded(pairing: &Pairing) -> Option<Objection> {
    let members = pairing.members.filter(|_| pairing.usage().is_check())?;
    let Some(perceived) = &pairing.recorded().perceived else { return of_version_1(pairing) };
    let mut compared = Aspect::ALL.into_iter().filter(|aspect| !is_left_out(pairing, *aspect));
    let is_broken = |aspect: Aspect| {
        let (old, new) = (perceived.recorded(aspect), aspect.of(members));
        // Where a whole value varies, it may well look like a key.
        matches!(aspect, Aspect::Text | Aspect::Name | Aspect::Link)
            && !old.contains("‹and ")
            && became_broken(&format!("{old} a"), &format!("{new} a"))
    };
    // A gap stands for data, and not for a "not" or a "failed".
    let has_turned = |aspect: Aspect| {
        let old = perceived.recorded(aspect);
        aspect == Aspect::Text
            && old.contains(template::ANY)
            && standing::has_worsened(&words(old), &words(shortened(&aspect.of(members), 80)))
    };
    let Some(aspect) =
        compared.find(|it| !holds(pairing, perceived, *it) || is_broken(*it) || has_turned(*it))
    else {
        let is_redrawn =
            !is_left_out(pairing, Aspect::Picture) && members.len() == 1 && has_other_icon_class(pairing);
        let is_left_to_the_test =
            pairing.usage() == Usage::WholeText && !perceived.holds(Aspect::Text, members);
        let turned = (turned_marker(pairing).filter(|_| pairing.look_up().reads != Reads::Attribute))
            .or_else(|| out_of_sight(pairing))
            .or_else(|| denied(pairing, perceived))
            .or_else(|| may_miss_its_markup(pairing, perceived))
            .filter(|_| members.len() == 1);
        return match turned {
            Some(change) => Some(Objection::ask(RULE, &change, false)),
            None if is_redrawn => {
                Some(Objection::ask(RULE, &described(pairing, Aspect::Picture, "", ""), false))
            }
            None => is_left_to_the_test
                .then(|| Objection::flag("value-changed", "its text changed, which the assertion judges")),
        };
    };
    let (old, new) = (perceived.recorded(aspect), aspect.of(members));
    let change = described(pairing, aspect, old, &new);
    let is_message = aspect == Aspect::Text && members.len() == 1 && !old.contains('‹');
    Some(match () {
        () if is_broken(aspect) || (is_message && became_broken(old, &new)) => {
            Objection::refuse("broken-text", change)
        }
        () if is_message && is_opposite(old, &new) => Objection::refuse("meaning-changed", change),
        () => Objection::ask(RULE, &change, false),
    })
}

/// Every notice has its Close, and an optional click on one must not land on the next.
pub fn other_holder(pairing: &Pairing) -> Option<Objection> {
    let (recorded, node) = (pairing.recorded(), pairing.contender.node);
    let perceived = recorded.perceived.as_ref().filter(|it| !it.holds(Aspect::Holder, &[node]))?;
    let is_message = pairing.usage().is_check() && recorded.kind == Kind::Plain && !recorded.unwritten;
    // The selector would have found this very element, had its token kept the old name.
    let is_only_renamed = !pairing.losses().is_empty()
        && pairing.losses().iter().all(|(_, it)| {
            it.fate == Fate::Renamed
                && it.successor.is_some_and(|(_, new)| !crate::snapshot::looks_generated(new.text))
        });
    if is_message
        || is_only_renamed
        || recorded.list.is_some()
        || pairing.look_up().passes_through()
        || pairing.is_backed_by(&["link"], 0.9)
    {
        return None;
    }
    let (old, new) = (perceived.recorded(Aspect::Holder), Aspect::Holder.of(&[node]));
    let change = described(pairing, Aspect::Holder, old, &new);
    let keeps_its_container = recorded.all(Facet::Home).all(|it| pairing.candidate().has(it.key));
    let is_edited =
        Change::between(old, &new) <= Change::Numbers || overlap(&words(old), &words(&new)) >= 0.7;
    // The only text of its kind is its own message, and no other notice has come around it.
    let is_left_alone = recorded.kind == Kind::Plain
        && !recorded.unwritten
        && recorded.twins == 0
        && pairing.is_backed_by(&["name"], 1.0)
        && !template::readable(&new).contains(char::is_alphabetic);
    Some(match ((is_edited && keeps_its_container) || is_left_alone) && !is_opposite(old, &new) {
        true => Objection::flag("other-holder", change),
        false => Objection::ask("other-holder", &change, false),
    })
}

#[cfg(test)]
mod tests;
