//! Elements that look the same must be told apart by more than chance.

use super::{Objection, Pairing};
use crate::matching::{Contender, SIGNALS};
use crate::verdict::Reason;

/// Signals that say where an element is, and nothing about what it is.
const POSITIONAL: [&str; 10] = [
    "slot",
    "head-count",
    "gap",
    "place",
    "twins",
    "position",
    "size",
    "neighbours",
    "look-alike",
    "nearby-text",
];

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

/// Position tells twins apart only while there are as many as before, each in a place of its own.
pub fn twins(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let refuse = |detail| Some(Objection::refuse("twins", detail).with_reason(Reason::AmbiguousCandidates));
    let in_order = pairing.contender.reading("twins").support > 0.0;
    let is_placed = |twin: &Contender| match twin.unit.parent() == candidate.unit.parent() {
        true => {
            in_order
                && (recorded.unwritten
                    || twin.unit.id().0.abs_diff(candidate.unit.id().0) as usize
                        > twin.unit.descendants().len() + 1)
        }
        false => in_order || pairing.contender.stands_in_its_place(),
    };
    let count = inseparable(pairing).filter(|twin| recorded.list.is_none() && !is_placed(twin)).count() + 1;
    (count > 1).then(|| {
        refuse(format!("{count} elements look like {}, and nothing separates them", recorded.description()))
    })?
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
