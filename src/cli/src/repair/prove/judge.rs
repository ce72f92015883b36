//! Judges the candidates on the live page, before a replayed test acts on one.

use self_heal_core::fingerprint::{Facet, Fingerprint, Kind};
use self_heal_core::locator::Dialect;
use self_heal_core::policy::{self, Question, Settings};
use self_heal_core::replay::{ElementChange, Finding, Flaw, Inquiry, Trust};
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{Case, EventKind};
use self_heal_core::verdict::{NodeId, Outcome, Verdict};
use self_heal_core::wording::is_destructive;

/// How many of the matcher's reasons a reviewer gets.
const MOST_REASONS: usize = 6;

/// What an app's source spells out about an element, the most telling first.
const WRITTEN_FACETS: [Facet; 5] = [Facet::Caption, Facet::Alias, Facet::TestId, Facet::Id, Facet::Class];

pub fn find(inquiry: &Inquiry, case: &Case, snapshot: &Snapshot, settings: &Settings) -> Finding {
    // A call that was misdirected did not mind several matches: it took the first.
    let takes_the_first = case.kind == EventKind::Misdirected && !case.look_up.list;
    let old = inquiry.old.get(..1).filter(|_| takes_the_first).unwrap_or(&inquiry.old);
    let has_several = old.len() > 1 && !case.look_up.list;
    if !old.is_empty() && !has_several && policy::still_matches(&case.fingerprint, snapshot, old, settings) {
        return Finding::OldIsIt;
    }
    // The newcomer that made the link match several may be on the page before the element.
    if !old.is_empty() && !has_several && case.kind != EventKind::Misdirected && !case.verdict.narrows() {
        return Finding::OldFindsAnother;
    }
    let question = Question {
        fingerprint: &case.fingerprint,
        snapshot,
        look_up: &case.look_up,
        settings,
        within: match inquiry.within[..] {
            [found] => Some(policy::Prefix { links: case.broken_link, found }),
            _ => None,
        },
        several: if has_several { old } else { &[] },
        taken: &inquiry.rejected,
    };
    let decided = policy::decide(&question);
    let verdicts = inquiry.candidates.iter().map(|nodes| {
        let used = nodes.get(..1).filter(|_| case.fingerprint.leads && !has_several).unwrap_or(nodes);
        check(&question, &decided, used, inquiry.trust, case)
    });
    let verdicts: Vec<Result<Verdict, Flaw>> = verdicts.collect();
    let evidence = verdicts.iter().flatten().next().map(evidence).unwrap_or_default();
    let change = verdicts.iter().zip(&inquiry.candidates).find_map(|(verdict, nodes)| {
        let question = verdict.as_ref().ok()?.question.as_ref().or(case.verdict.question.as_ref())?;
        Some(Box::new(change(case, question, &Fingerprint::capture(snapshot, nodes[0]))))
    });
    Finding::Broken {
        flaws: verdicts.into_iter().map(Result::err).collect(),
        evidence,
        heals: decided.outcome() != Outcome::Refuse,
        change,
    }
}

/// The verdict on what a candidate finds, if the test may go on with it.
fn check(
    question: &Question,
    decided: &Verdict,
    nodes: &[NodeId],
    trust: Trust,
    case: &Case,
) -> Result<Verdict, Flaw> {
    let verdict = identify(question, decided, nodes, trust, case)?;
    let element = question.snapshot.node(nodes[0]);
    // A test may click what a raw look-up gives it.
    let may_act = question.look_up.action.acts() || question.look_up.dialect == Dialect::Dom;
    let is_risky = verdict.rulings.iter().any(|ruling| ruling.rule == "destructive")
        || (may_act && [element.name(), &element.text()].into_iter().any(is_destructive));
    let is_in_doubt = trust.is_of_a_model() || verdict.question.is_some() || case.verdict.question.is_some();
    if is_risky && is_in_doubt && !trust.may_destroy() { Err(Flaw::Destructive) } else { Ok(verdict) }
}

/// The verdict on what a candidate finds, if that may be the recorded element.
fn identify(
    question: &Question,
    decided: &Verdict,
    nodes: &[NodeId],
    trust: Trust,
    case: &Case,
) -> Result<Verdict, Flaw> {
    let wrong = |why: &str| Err(Flaw::Wrong(why.into()));
    let is_chosen =
        decided.chosen.len() == nodes.len() && nodes.iter().all(|node| decided.chosen.contains(node));
    let node = match nodes {
        [] => return Err(Flaw::Absent),
        _ if nodes.iter().any(|node| question.taken.contains(node)) => {
            return wrong("a person has rejected that element");
        }
        _ if is_chosen => return Ok(decided.clone()),
        _ if question.look_up.list => return wrong("it does not find the recorded list"),
        [node] => *node,
        several => return wrong(&format!("it finds {} elements", several.len())),
    };
    let vetted = policy::vet(question, node);
    if vetted.refused_by_policy() {
        return wrong(&vetted.explanation);
    }
    let described = |verdict: &Verdict| verdict.candidates.first().map(|best| best.description.clone());
    // The test run knew which twins it had already used, so it could choose where this page alone is a tie.
    let was_chosen = case.verdict.outcome() != Outcome::Refuse
        && decided.outcome() == Outcome::Refuse
        && described(&vetted) == described(&case.verdict);
    // One locator may be hovered and also searched in, and the two may heal to a text and to its wrapper.
    let is_wrapper = matches!(decided.chosen[..], [chosen] if wraps(question.snapshot, node, chosen));
    if trust.is_of_a_model() || was_chosen || is_wrapper {
        Ok(vetted)
    } else {
        wrong("it is not the element that the test healed to")
    }
}

/// Whether `outer` shows just what `inner` does. A click on a control's wrapper could miss it, so that is none.
fn wraps(snapshot: &Snapshot, outer: NodeId, inner: NodeId) -> bool {
    let (outer, inner) = (snapshot.node(outer), snapshot.node(inner));
    let is_plain = [outer, inner].into_iter().all(|it| Kind::of(it) == Kind::Plain);
    is_plain && outer.contains(inner) && !inner.text().is_empty() && outer.text() == inner.text()
}

fn evidence(verdict: &Verdict) -> Vec<String> {
    let Some(best) = verdict.candidates.first() else { return Vec::new() };
    let found = format!("finds {}, which scores {:.2}", best.description, best.score.0);
    let reasons = best.evidence.iter().take(MOST_REASONS);
    let reasons = reasons.map(|it| {
        format!("{} ({}): {}", if it.weight < 0.0 { "against" } else { "for" }, it.signal, it.detail)
    });
    let flags = verdict.rulings.iter().map(|ruling| format!("flagged: {}", ruling.detail));
    std::iter::once(found).chain(reasons).chain(flags).collect()
}

fn change(case: &Case, question: &str, today: &Fingerprint) -> ElementChange {
    let only_in = |one: &Fingerprint, other: &Fingerprint| -> Vec<String> {
        let values =
            |facet| one.values(facet).filter(move |value| other.values(facet).all(|it| it != *value));
        WRITTEN_FACETS.into_iter().flat_map(values).map(str::to_owned).collect()
    };
    let recorded = &case.fingerprint;
    let (mut lost, mut gained) = (only_in(recorded, today), only_in(today, recorded));
    if recorded.role() != today.role() {
        // A role is too common a word to search for, so the line is found by its caption.
        lost.extend(recorded.caption().map(str::to_owned));
        gained.extend(today.values(Facet::Tag).chain([today.role()]).map(str::to_owned));
    }
    ElementChange {
        question: question.into(),
        before: recorded.description(),
        after: today.description(),
        lost,
        gained,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapper_stands_for_a_text_that_is_all_it_shows() {
        for (html, expected) in [
            ("<div id=outer><p id=inner>Hello</p><i></i></div>", true),
            ("<div id=outer><p id=inner>Hello</p><p>Bye</p></div>", false),
            ("<div id=outer><button id=inner>Hello</button></div>", false),
            ("<div id=inner><p id=outer>Hello</p></div>", false),
            ("<div id=outer><p id=inner></p></div>", false),
        ] {
            let snapshot = Snapshot::from_html(html).unwrap();
            let node = |id| snapshot.nodes().find(|it| it.attribute("id") == Some(id)).unwrap().id();
            assert_eq!(wraps(&snapshot, node("outer"), node("inner")), expected, "{html}");
        }
    }
}
