//! `self-heal judge`: a replayed test asks here before it acts on a candidate.

use std::io;
use std::process::ExitCode;

use self_heal_core::config::Config;
use self_heal_core::locator::Dialect;
use self_heal_core::policy::{self, Question, Settings};
use self_heal_core::replay::{Finding, Flaw, Inquiry, Trust};
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{Case, EventKind};
use self_heal_core::verdict::{NodeId, Verdict};
use self_heal_core::wording::is_destructive;

use crate::failure::Failure;
use crate::here;
use crate::repair::plan::backlog::unknown_case;
use crate::terminal::say_json;

/// How many of the matcher's reasons a reviewer gets.
const MOST_REASONS: usize = 6;

/// Reads an inquiry from standard input, and prints the finding.
pub fn run() -> Result<ExitCode, Failure> {
    let unusable =
        |problem: String| Failure::bad_input(problem, "Only a test that `self-heal run` replays calls this.");
    let text = io::read_to_string(io::stdin()).map_err(Failure::at("standard input"))?;
    let inquiry: Inquiry = serde_json::from_str(&text).map_err(|error| unusable(error.to_string()))?;
    let snapshot = Snapshot::parse(&inquiry.snapshot).map_err(|error| unusable(error.to_string()))?;
    let mut nodes =
        [&inquiry.within, &inquiry.old, &inquiry.rejected].into_iter().chain(&inquiry.candidates).flatten();
    if nodes.any(|&node| snapshot.get(node).is_none()) {
        return Err(unusable("an element is not in the snapshot".into()));
    }
    let project = here::project()?;
    let case = project.queue().case(&inquiry.case)?.ok_or_else(|| unknown_case(&inquiry.case))?;
    let test_file = project.root.join(&case.test_ref.file);
    let config = Config::load(&project.root, test_file.parent().unwrap_or(&project.root), None)?;
    say_json(&find(&inquiry, &case, &snapshot, &Settings::from(&config)));
    Ok(ExitCode::SUCCESS)
}

fn find(inquiry: &Inquiry, case: &Case, snapshot: &Snapshot, settings: &Settings) -> Finding {
    let old = inquiry.old.as_slice();
    let has_several = old.len() > 1 && !case.look_up.list;
    if !old.is_empty() && !has_several && policy::still_matches(&case.fingerprint, snapshot, old, settings) {
        return Finding::OldIsIt;
    }
    if !old.is_empty() && !has_several && case.kind != EventKind::Misdirected {
        return Finding::OldFindsAnother;
    }
    let question = Question {
        fingerprint: &case.fingerprint,
        snapshot,
        look_up: &case.look_up,
        settings,
        within: inquiry.within.first().copied().filter(|_| inquiry.within.len() == 1),
        several: if has_several { old } else { &[] },
        taken: &inquiry.rejected,
    };
    let decided = policy::decide(&question);
    let verdicts =
        inquiry.candidates.iter().map(|nodes| check(&question, &decided, nodes, inquiry.trust, case));
    let verdicts: Vec<Result<Verdict, Flaw>> = verdicts.collect();
    let evidence = verdicts.iter().flatten().next().map(evidence).unwrap_or_default();
    Finding::Broken {
        flaws: verdicts.into_iter().map(Result::err).collect(),
        evidence,
        heals: decided.band.heals(),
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
    let wrong = |why: &str| Err(Flaw::Wrong(why.into()));
    let is_chosen =
        decided.chosen.len() == nodes.len() && nodes.iter().all(|node| decided.chosen.contains(node));
    let node = match nodes {
        [] => return Err(Flaw::Absent),
        _ if nodes.iter().any(|node| question.taken.contains(node)) => {
            return wrong("a person has rejected that element");
        }
        _ if is_chosen && trust == Trust::Resolver => return Ok(decided.clone()),
        _ if question.look_up.list && is_chosen => return Ok(decided.clone()),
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
    let was_healed_to =
        case.verdict.band.heals() && !decided.band.heals() && described(&vetted) == described(&case.verdict);
    let element = question.snapshot.node(node);
    // A test may click what a raw look-up gives it.
    let may_act = question.look_up.action.acts() || question.look_up.dialect == Dialect::Dom;
    let is_risky = vetted.rulings.iter().any(|ruling| ruling.rule == "destructive")
        || (may_act && [element.name(), &element.text()].into_iter().any(is_destructive));
    match trust {
        Trust::Resolver if !was_healed_to => wrong("it is not the element that the test healed to"),
        Trust::Model if is_risky => Err(Flaw::Destructive),
        _ => Ok(vetted),
    }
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
