//! A value that a selector names is expected of the element. In a check, a lost token must be a rename.

use regex::regex;

use super::expectation::{is_in_state, is_state_attribute};
use super::{Objection, Pairing};
use crate::fingerprint::Kind;
use crate::fingerprint::list::member_key;
use crate::fingerprint::perceived::Aspect;
use crate::fingerprint::perceived::tokens::{REACH, neighbours, tokens};
use crate::locator::parts::Requirement;
use crate::policy::demands::{Place, UNREAD, demands};
use crate::policy::markup::{Fate, Loss, Named, losses};
use crate::policy::usage::Usage;
use crate::snapshot::generated::is_state_class;
use crate::snapshot::{Node, looks_generated};
use crate::wording::{became_broken, has_failed_part, identifier_words, is_number, standing, words};

/// Of a longer list, only the first and the last items are looked at.
const MAX_MEMBERS: usize = 24;

/// What each element that a heal would use lacks of the selector.
pub(super) fn all_losses<'p>(pairing: &Pairing<'p>) -> Vec<(Node<'p>, Loss<'p>)> {
    let members = pairing.members.unwrap_or_default();
    let (first, rest) = members.split_at(members.len().min(MAX_MEMBERS / 2));
    let members = first.iter().chain(rest.iter().rev().take(MAX_MEMBERS / 2));
    let lost = |&node: &Node<'p>| losses(pairing.question, node).into_iter().map(move |it| (node, it));
    members.flat_map(lost).collect()
}

fn noun(named: &Named) -> String {
    match named.attribute.as_str() {
        _ if named.is_attribute_name() => "attribute".into(),
        "testid" | "data-testid" => "test id".into(),
        "href" => "link target".into(),
        "id" | "class" | "tag" => named.attribute.clone(),
        other => format!("`{other}`"),
    }
}

/// What happened, in words that are the same for every test that the change broke.
fn change(loss: &Loss) -> String {
    let old = format!("the {} \"{}\"", noun(&loss.named), loss.named.text);
    match loss.successor {
        Some((_, new)) if new.text == loss.named.text => format!("{old} is now in `{}`", new.attribute),
        Some((it, new)) if !new.is_attribute_name() && !loss.named.is_about(new.attribute, it.snapshot()) => {
            format!("{old} is gone, and `{}` is \"{}\"", new.attribute, new.text)
        }
        Some((_, new)) => format!("{old} is now \"{}\"", new.text),
        None => format!("{old} is gone"),
    }
}

fn gravest(objections: impl Iterator<Item = Objection>) -> Option<Objection> {
    objections.min_by_key(|it| (it.ruling.limit, it.question.is_none()))
}

/// The numbers and hashes in a token that may say which record it is: not the `1` of `f1`.
fn record_ids(token: &str) -> Vec<String> {
    let parts = token.split(|c: char| !c.is_alphanumeric());
    let ids = parts.filter_map(|part| match identifier_words(part).as_slice() {
        [.., stem, number] if is_number(number) && stem.len() > 2 && !is_number(stem) => Some(number.clone()),
        [number] if is_number(number) => Some(number.clone()),
        _ => looks_generated(part).then(|| part.to_lowercase()),
    });
    ids.collect()
}

fn is_in_record(node: Node) -> bool {
    node.lineage().take(6).any(|it| matches!(it.role(), "row" | "listitem" | "article"))
}

/// `driver-17` is not `driver-18`, whatever else may be renamed.
fn other_record(pairing: &Pairing, node: Node, loss: &Loss) -> Option<Objection> {
    let (named, is_check) = (&loss.named, pairing.usage().is_check());
    let new_ids = loss.successor.map(|(_, it)| record_ids(it.text)).unwrap_or_default();
    let id = record_ids(&named.text).into_iter().find(|id| !new_ids.contains(id))?;
    // Frameworks number the fields of a form and the controls of a kind, and give hashes to anything.
    let is_kind = |word: &String| is_number(word) || word == node.role() || word == node.tag();
    let is_counter = named.attribute == "id"
        && !is_in_record(node)
        && (Kind::of(node).is_field()
            || (!is_check && (id.contains(char::is_alphabetic) || named.words().iter().all(is_kind))));
    let is_shown = || {
        node.lineage().take(3).any(|it| tokens(it).any(|it| record_ids(it.text).contains(&id)))
            || words(&node.text()).contains(&id)
    };
    match loss.fate {
        _ if is_counter || (named.attribute == "class" && !is_check) => None,
        Fate::Altered if !new_ids.is_empty() && matches!(named.attribute.as_str(), "id" | "class") => {
            Some(Objection::ask("selected-value", &change(loss), false))
        }
        Fate::Altered if !new_ids.is_empty() => Some(Objection::refuse("selected-value", change(loss))),
        // A single digit is more often a position than a record.
        _ if is_check
            && named.attribute != "class"
            && (id.len() > 1 || !new_ids.is_empty())
            && !is_shown() =>
        {
            Some(Objection::ask("selected-value", &change(loss), false))
        }
        _ => None,
    }
}

fn lost_value(pairing: &Pairing, loss: &Loss) -> Option<Objection> {
    let (named, is_check) = (&loss.named, pairing.usage().is_check());
    let is_state = is_state_attribute(&named.attribute) && named.attribute != "value";
    let rule = if is_state { "selected-state" } else { "selected-value" };
    let is_target = matches!(named.attribute.as_str(), "href" | "src" | "action" | "formaction" | "value");
    let new = loss.successor.map(|(_, it)| it.text);
    let is_amount = |text: &str| text.contains(char::is_numeric) && !is_target;
    let is_wrong = new.is_some_and(|new| {
        let is_unseen = new.contains("‹query›");
        (became_broken(&named.text, new) && !is_unseen && (is_target || !new.contains(['_', '.', ':'])))
            || (is_amount(&named.text) && is_amount(new))
            || matches!(new, "true" | "false")
            || standing::has_other_outcome(&named.words(), &loss.new_words())
    });
    match new {
        _ if is_wrong => Some(Objection::refuse(rule, change(loss))),
        None if is_state => Some(Objection::refuse(rule, change(loss))),
        _ if is_check || is_state => Some(Objection::ask(rule, &change(loss), false)),
        // A step's element is known by more than an attribute that was dropped, or by its type.
        None => None,
        Some(_) if matches!(named.attribute.as_str(), "type" | "tabindex" | "role") => None,
        Some(_) if is_target || standing::has_turned(&named.words(), &loss.new_words()) => {
            Some(Objection::ask(rule, &change(loss), false))
        }
        Some(_) => Some(Objection::ask(rule, &change(loss), !pairing.recorded().kind.is_field())),
    }
}

/// `getByRole('heading', { level: 2 })` asserts the level.
fn other_level(pairing: &Pairing) -> Option<Objection> {
    let link = pairing.look_up().chain.0.iter().rfind(|it| it.selects())?.to_string();
    let named = regex!(r"[\[ ]level(?:=|: )(\d+)").captures(&link).filter(|_| pairing.usage().is_check())?;
    let level =
        pairing.members?.iter().filter_map(|it| it.heading_level()).find(|it| it.to_string() != named[1])?;
    Some(Objection::ask("selected-value", &format!("the heading level {} is now {level}", &named[1]), false))
}

/// A number, a record's id, a link target or another attribute's value that the selector names must hold.
pub fn selected_value(pairing: &Pairing) -> Option<Objection> {
    let unexplained = pairing.losses().iter().filter(|(_, loss)| loss.fate != Fate::Renamed);
    gravest(
        unexplained
            .filter_map(|(node, loss)| match loss.named.is_value(node.snapshot()) {
                true => lost_value(pairing, loss),
                false => other_record(pairing, *node, loss),
            })
            .chain(other_level(pairing)),
    )
}

/// Whether the class only qualified another class of the selector, which the element has kept, if by a new name.
fn is_modifier(pairing: &Pairing, node: Node, named: &Named) -> bool {
    let stem = named.text.rsplit_once('-').map(|(stem, _)| stem.trim_end_matches('-'));
    let is_plain = pairing.recorded().kind == Kind::Plain;
    let mut others = demands(&pairing.look_up().chain).flat_map(|it| Named::all(&it));
    let is_renamed =
        |other: &Named| pairing.losses().iter().any(|(_, it)| it.named == *other && it.fate == Fate::Renamed);
    let comes_first = |other: &Named| {
        other.attribute == "class"
            && other.place == named.place
            && (other.place.bearers(node).iter().any(|it| other.is_on(*it)) || is_renamed(other))
    };
    (is_plain && named.place == Place::Own && stem.is_some_and(|stem| node.classes().any(|it| it == stem)))
        || others.by_ref().take_while(|other| other != named).any(|other| comes_first(&other))
}

/// `li.completed` asserts that the item is completed, and `.tab.active` clicks the tab that is active.
pub fn selected_class(pairing: &Pairing) -> Option<Objection> {
    let is_check = pairing.usage().is_check();
    let lost = pairing.losses().iter().filter(|(_, it)| it.fate != Fate::Renamed);
    gravest(lost.filter_map(|(node, loss)| {
        let named = &loss.named;
        let word = named.words().pop().filter(|_| named.attribute == "class" || named.is_attribute_name())?;
        let is_caption =
            pairing.recorded().names().any(|name| words(name).contains(&word)) && named.place == Place::Own;
        let is_state = match named.is_attribute_name() {
            true => is_state_attribute(&named.text),
            false => is_state_class(&named.text) && (is_check || !is_caption),
        };
        let is_outcome = is_check && standing::says_outcome(&word);
        let is_kept = named.place.bearers(*node).into_iter().any(|it| is_in_state(it, &word));
        let has_turned = standing::has_turned(&named.words(), &loss.new_words()) && loss.successor.is_some();
        let says_it_otherwise = tokens(*node)
            .any(|it| identifier_words(it.text).iter().any(|new| standing::is_same_outcome(&word, new)));
        match loss.fate {
            _ if is_kept => None,
            Fate::Went if is_state && says_it_otherwise => {
                Some(Objection::ask("selected-state", &change(loss), false))
            }
            _ if is_state && (has_turned || loss.fate == Fate::Went) => {
                Some(Objection::refuse("selected-state", change(loss)))
            }
            Fate::Went if is_outcome && named.words().len() == 1 => {
                Some(Objection::refuse("selected-state", change(loss)))
            }
            _ if is_state || (is_check && is_modifier(pairing, *node, named)) => {
                Some(Objection::ask("selected-state", &change(loss), false))
            }
            _ => None,
        }
    }))
}

fn is_list_unchanged(pairing: &Pairing) -> bool {
    let (recorded, members) = (pairing.recorded(), pairing.members.unwrap_or_default());
    let Some(shape) = recorded.list.as_ref().filter(|it| it.count == members.len()) else { return false };
    match &recorded.perceived {
        Some(perceived) => super::perceived::holds(pairing, perceived, Aspect::Text),
        None => members.iter().take(24).filter_map(|it| member_key(*it)).all(|key| shape.texts.holds(key)),
    }
}

fn are_fellows(one: Node, other: Node) -> bool {
    one.tag() == other.tag() && one.ancestors().count() == other.ancestors().count()
}

/// Whether it has a class that its fellows had before: it no longer stands out from them, or is the one that is left.
fn has_joined_its_fellows(pairing: &Pairing, node: Node) -> bool {
    let Some(perceived) = &pairing.recorded().perceived else { return false };
    let mut taken = node.classes().filter(|it| perceived.tokens.was_nearby(&identifier_words(it)));
    taken.any(|class| {
        let mut others =
            neighbours(node, REACH).filter(|it| it.classes().any(|other| other == class)).peekable();
        others.peek().is_none() || others.any(|it| are_fellows(it, node))
    })
}

/// Whether the token is still in use where it tells elements apart: on another container, or on a like element.
fn is_still_in_use(node: Node, named: &Named) -> bool {
    let is_rival =
        |it: Node| named.attribute != "class" || named.place != Place::Own || are_fellows(it, node);
    named.attribute != "tag" && node.snapshot().nodes().any(|it| named.is_on(it) && is_rival(it))
}

/// Whether it has changed containers, and the one that it left may have gone because it was empty.
fn is_in_a_former_neighbour(pairing: &Pairing, node: Node) -> bool {
    pairing.recorded().perceived.as_ref().is_some_and(|it| it.tokens.was_another_container(node))
}

/// Whether a class that went had set one item of a list apart from the others.
fn marked_an_item(pairing: &Pairing, node: Node, named: &Named) -> bool {
    let is_item =
        |it: &Node| matches!(it.role(), "listitem" | "row" | "tab" | "option" | "treeitem" | "menuitem");
    let mut items = node.lineage().take(if named.place == Place::Own { 1 } else { 4 }).filter(is_item);
    let is_alone = pairing.recorded().list.as_ref().is_none_or(|it| !it.whole);
    is_alone && items.any(|item| item.parent().is_some_and(|it| it.children().nth(1).is_some()))
}

/// Whether the locator tells its element by an icon in it, which has become another.
fn is_other_icon(pairing: &Pairing, node: Node, loss: &Loss) -> bool {
    let is_redrawn =
        || pairing.recorded().perceived.as_ref().is_some_and(|it| !it.holds(Aspect::Picture, &[node]));
    loss.named.place == Place::Inside
        && loss.successor.is_some_and(|(bearer, _)| bearer.texts().len() == 0)
        && (loss.fate == Fate::Altered || (loss.fate == Fate::Replaced && is_redrawn()))
}

fn unexplained(pairing: &Pairing, node: Node, loss: &Loss) -> Option<Objection> {
    const RULE: &str = "token-lost";
    let (named, usage) = (&loss.named, pairing.usage());
    let (old, new) = (named.words(), loss.new_words());
    let doubt = |why: &str| {
        let objection = Objection::ask(RULE, &change(loss), false);
        Some(objection.because(why))
    };
    let is_passing =
        pairing.recorded().perceived.as_ref().is_some_and(|it| it.tokens.is_passing(&named.text));
    let has_turned =
        loss.fate != Fate::Renamed && loss.successor.is_some() && standing::has_turned(&old, &new);
    let is_class = named.attribute == "class";
    // Every row of a table may be called a row, so two such names have nothing in common.
    let shares_only_its_kind = loss.fate == Fate::Altered
        && pairing.recorded().list.as_ref().is_some_and(|it| it.whole)
        && old.iter().filter(|word| new.contains(word)).all(|word| word == node.role());
    let is_unrelated =
        loss.fate == Fate::Replaced || (loss.fate == Fate::Went && !is_class) || shares_only_its_kind;
    let has_failed_value =
        loss.successor.is_some_and(|(_, it)| has_failed_part(it.text) && !has_failed_part(&named.text));
    match loss.fate {
        _ if has_failed_value => doubt("which looks like a value that failed"),
        _ if is_passing && (usage.is_check() || loss.fate != Fate::Renamed) => {
            doubt("green runs saw it come or go")
        }
        _ if !usage.is_check() && is_other_icon(pairing, node, loss) => {
            Some(Objection::ask("icon-changed", &change(loss), true))
        }
        // On a control that is used, a class such as `btn-danger` is only a colour.
        _ if !usage.is_check() => doubt("which may be another state").filter(|_| has_turned && !is_class),
        _ if has_turned && standing::has_other_outcome(&old, &new) => {
            Some(Objection::refuse(RULE, format!("{}, which is another outcome", change(loss))))
        }
        _ if named.attribute != "tag" && node.snapshot().is_styled(&named.attribute, &named.text) => {
            doubt("the style sheets still name it")
        }
        Fate::Renamed => None,
        _ if has_turned => doubt("which may be another state"),
        _ if is_still_in_use(node, named) => doubt("another element still has it"),
        _ if named.place == Place::Above && is_in_a_former_neighbour(pairing, node) => {
            doubt("it is in a container that stood beside its own")
        }
        _ if named.place == Place::Inside => doubt("that part is what the locator checks"),
        Fate::Went if is_class && marked_an_item(pairing, node, named) => doubt("it set one item apart"),
        _ if is_class && named.place == Place::Own && has_joined_its_fellows(pairing, node) => {
            doubt("it set one item apart")
        }
        _ if is_unrelated
            && (usage.reads_content() || usage == Usage::Unknown || is_list_unchanged(pairing)) =>
        {
            None
        }
        _ if usage.reads_content() => Some(Objection::flag(RULE, change(loss))),
        _ => doubt("nothing shows that it was only renamed"),
    }
}

/// The token may be all that a check is about, as in `getByTestId('sync-success')`.
pub fn token_lost(pairing: &Pairing) -> Option<Objection> {
    let mut demands = demands(&pairing.look_up().chain);
    if pairing.usage() == Usage::Presence
        && demands.any(|it| it.requirement == Requirement::Other(UNREAD.into()))
    {
        let change = format!("the selector no longer finds the {}", pairing.recorded().description());
        return Some(
            Objection::ask("token-lost", &change, false).because("its syntax does not show what it checks"),
        );
    }
    let lost = pairing
        .losses()
        .iter()
        .filter(|(node, it)| it.fate == Fate::Renamed || !it.named.is_value(node.snapshot()));
    gravest(lost.filter_map(|(node, loss)| unexplained(pairing, *node, loss)))
}

#[cfg(test)]
mod tests;
