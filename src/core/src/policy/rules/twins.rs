//! Elements that look the same must be told apart by more than chance.

use super::{Objection, Pairing};
use crate::fingerprint::Facet;
use crate::fingerprint::look_alike::LookAlike;
use crate::matching::{Contender, SIGNALS};
use crate::snapshot::Node;
use crate::verdict::Reason;

/// Signals that say where an element is, and nothing about what it is.
const POSITIONAL: [&str; 9] =
    ["head-count", "gap", "place", "twins", "position", "size", "neighbours", "look-alike", "nearby-text"];

/// Whether anything but position speaks more for the candidate than for `other`.
fn is_set_apart(pairing: &Pairing, other: &Contender) -> bool {
    let readings = SIGNALS.iter().zip(pairing.contender.readings.iter().zip(&other.readings));
    let mut telling = readings.filter(|(signal, _)| !POSITIONAL.contains(&signal.name));
    telling.any(|(_, (ours, theirs))| (ours.support - ours.against) - (theirs.support - theirs.against) > 0.1)
}

/// The twins of the candidate that only position tells from it.
pub(super) fn inseparable<'t>(pairing: &'t Pairing) -> impl Iterator<Item = &'t Contender<'t>> {
    let twins = pairing.ranking.contenders.iter().filter(|it| pairing.candidate().twins.contains(&it.unit));
    twins.filter(|twin| !is_set_apart(pairing, twin))
}

/// Whether the candidate has nothing that set the recorded element apart from one of its twins.
fn could_be_its_twin(pairing: &Pairing) -> bool {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let clues = || recorded.clues.0.iter().enumerate();
    let is_told_from = |twin: &LookAlike| {
        clues().any(|(at, clue)| clue.facet != Facet::Place && !twin.shared(at) && candidate.has(clue.key))
    };
    let search = &pairing.ranking.search;
    recorded.list.is_none()
        && !search.shows_its_picture(candidate.node)
        && !search.is_in_its_widget(candidate)
        && !recorded.look_alikes.iter().filter(|rival| recorded.was_twin(rival)).all(is_told_from)
}

/// Position tells twins apart only while there are as many as before, each in a place of its own.
pub fn twins(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let shared_row_name = recorded.all(Facet::Row).next().filter(|name| name.holders > 1);
    if let Some(name) = shared_row_name.filter(|_| {
        candidate.twins.len() < recorded.twins && pairing.contender.reading("twins").against > 0.0
    }) {
        let detail = format!("several rows had \"{}\", and one of them may be gone", name.value);
        return Some(Objection::refuse("twins", detail).with_reason(Reason::AmbiguousCandidates));
    }
    if candidate.twins.len() < recorded.twins && could_be_its_twin(pairing) {
        let detail =
            format!("one of the elements like {} is gone, and nothing says which", recorded.description());
        return Some(Objection::refuse("twins", detail).with_reason(Reason::AmbiguousCandidates));
    }
    let in_order = pairing.contender.reading("twins").support > 0.0;
    let has_own_company = |twin: &Contender| {
        let lead = |signal| pairing.contender.reading(signal).support - twin.reading(signal).support;
        let is_clearer = match recorded.twins {
            0 => lead("neighbours") > 0.5 && lead("place") > 0.5,
            _ => lead("nearby-text") > 0.1 || lead("neighbours") > 0.1,
        };
        twin.unit.parent() != candidate.unit.parent() && is_clearer
    };
    let is_next_door = |twin: &Contender| {
        let (ours, theirs) = (candidate.unit, twin.unit);
        let follows = |a: Node, b: Node| b.id().0 as usize == a.id().0 as usize + a.descendants().len() + 1;
        ours.parent() == theirs.parent() && (follows(ours, theirs) || follows(theirs, ours))
    };
    let is_placed =
        |twin: &Contender| has_own_company(twin) || (in_order && (recorded.unwritten || !is_next_door(twin)));
    let count = inseparable(pairing).filter(|twin| recorded.list.is_none() && !is_placed(twin)).count() + 1;
    let detail = format!("{count} elements look like {}, and nothing separates them", recorded.description());
    (count > 1).then(|| Objection::refuse("twins", detail).with_reason(Reason::AmbiguousCandidates))
}

/// With a twin gone, only a row or an identifier says for sure that ours is not the one.
pub fn twin_missing(pairing: &Pairing) -> Option<Objection> {
    let (recorded, left) = (pairing.recorded(), pairing.candidate().twins.len());
    let is_unplaced = pairing.contender.reading("twins").against == 1.0;
    // With no twin to border on, the last one's card can seem to reach over ours.
    let may_overreach = left == 0
        && recorded.row.is_some_and(|row| !row.is_record)
        && !pairing.is_backed_by(&["test-id", "id", "attribute", "link"], 0.9);
    let stands_elsewhere =
        is_unplaced && pairing.contender.reading("position").against > 0.9 && recorded.twins == left + 1;
    let objection = if stands_elsewhere { Objection::refuse } else { Objection::flag };
    ((is_unplaced || may_overreach) && left < recorded.twins && recorded.list.is_none())
        .then(|| objection("twin-missing", "one of the elements that looked like it is gone"))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, verdicts};

    #[test]
    fn a_twin_is_not_taken_for_the_element() {
        const ADD: &str = "<button it id=it>Add</button>";
        const CHOSEN: &str = "<button it>Choose</button>";
        const CHOOSE: &str = "<button>Choose</button>";
        let plan = |name, tags, button| format!("<div><h3>{name}</h3><p>{tags}</p>{button}</div>");
        let pane =
            |class, month| format!("<div class={class}><p>{month}<select class=year></select></p></div>");
        let cases = [
            Case::new("one became two", ADD, "<button>Add</button><button>Add</button>").fails_by("twins"),
            Case::new(
                "two side by side",
                format!("{ADD}<button id=b>Add</button>"),
                "<button>Add</button><button>Add</button>",
            )
            .fails_by("twins"),
            Case::new("two became one", format!("{ADD}<button id=b>Add</button>"), "<button>Add</button>")
                .fails(),
            Case::new(
                "the twin in the other pane is left",
                pane("from", "<select it class=month></select>")
                    + &pane("to", "<select class=month></select>"),
                pane("a", "") + &pane("b", "<select class=month></select>"),
            )
            .filling()
            .fails(),
            Case::new(
                "its card lost it, and a shorter card's is left",
                format!(
                    "<main>{}{}</main>",
                    plan("Basic", "<i>Mail</i><i>Chat</i>", CHOSEN),
                    plan("Team", "", CHOOSE)
                ),
                format!(
                    "<main>{}{}</main>{}",
                    plan("Basic", "<i>Mail</i><i>Chat</i>", ""),
                    plan("Team", "", CHOOSE),
                    plan("Pro", "", CHOOSE)
                ),
            )
            .fails(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
