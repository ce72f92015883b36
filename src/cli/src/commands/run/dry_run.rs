//! `run --dry-run`: what a run would do and cost. It starts no test, asks no model and writes nothing.

use std::collections::HashSet;

use self_heal_core::locator::Chain;
use self_heal_core::look_up::SourcePlace;
use self_heal_core::store::{CaseId, Project};
use serde::Serialize;

use super::show::heading;
use crate::failure::Failure;
use crate::model_pick::{self, Estimate, Proposer};
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::terminal::{counted, one_line, say, say_json};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Plan {
    dry_run: bool,
    groups: Vec<Step>,
    system_prompt: Option<String>,
    estimated_cost_usd: f64,
}

#[derive(Serialize)]
struct Step {
    id: CaseId,
    cases: Vec<CaseId>,
    place: Option<SourcePlace>,
    old: String,
    /// What would be done, in words.
    plan: String,
    candidates: Vec<String>,
    question: Option<Estimate>,
}

/// `covered` holds the proposals about which an earlier step asks a model.
fn step(
    project: &Project,
    proposer: &Proposer,
    attempt: &Attempt,
    covered: &mut HashSet<String>,
) -> Result<Step, Failure> {
    let candidates: Vec<String> =
        attempt.candidates.iter().map(|it| Chain::from(it.link.clone()).to_string()).collect();
    let needs_model = candidates.is_empty() && attempt.stage == Stage::Replay;
    let change = attempt.change().filter(|_| !candidates.is_empty());
    let is_news = change.as_ref().is_some_and(|it| proposer.has_key() && covered.insert(it.question.clone()));
    let subject = if needs_model {
        attempt.case_for_a_model()
    } else {
        attempt.case_for_an_opinion().filter(|_| is_news)
    };
    let prompt = attempt.prompt(subject, project, proposer)?;
    let question = prompt.map(|prompt| proposer.estimate(&prompt));
    let mut plan = match (&attempt.stage, candidates.first(), &question) {
        (Stage::Ended(_, why), ..) => format!("nothing: {why}"),
        (_, Some(best), _) => {
            format!(
                "prove {best}{}",
                change.map(|it| format!(", and ask: {}", it.question)).unwrap_or_default()
            )
        }
        (_, _, Some(question)) => {
            format!("ask {} (about ${:.4}), then prove its pick", question.model, question.estimated_cost_usd)
        }
        _ => format!("only check whether it works again: {}", attempt.group.cases[0].verdict.explanation),
    };
    if let (Err(obstacle), Stage::Replay) = (&attempt.group.sites, &attempt.stage) {
        plan += &format!("; {obstacle}");
    }
    let first = &attempt.group.cases[0];
    Ok(Step {
        id: attempt.id().clone(),
        cases: attempt.group.cases.iter().map(|case| case.id.clone()).collect(),
        place: attempt.group.place(),
        old: Chain(Vec::from_iter(first.look_up.chain.0.get(first.broken_link).cloned())).to_string(),
        plan,
        candidates,
        question,
    })
}

pub fn show(project: &Project, proposer: &Proposer, attempts: &[Attempt], json: bool) -> Result<(), Failure> {
    let mut covered = HashSet::new();
    let groups = attempts
        .iter()
        .map(|attempt| step(project, proposer, attempt, &mut covered))
        .collect::<Result<Vec<_>, _>>()?;
    let questions = || groups.iter().filter_map(|step| step.question.as_ref());
    let estimated_cost_usd = questions().fold(0.0, |sum, question| sum + question.estimated_cost_usd);
    let system_prompt = questions().next().map(|_| model_pick::system_prompt().to_string());
    let plan = Plan { dry_run: true, groups, system_prompt, estimated_cost_usd };
    if json {
        say_json(&plan);
        return Ok(());
    }
    if let Some(prompt) = &plan.system_prompt {
        say(format!("System prompt:\n{prompt}\n"));
    }
    for step in &plan.groups {
        say(format!(
            "{}\n  {}\n  plan: {}",
            heading(&step.id, step.place.as_ref(), step.cases.len()),
            step.old,
            one_line(&step.plan)
        ));
        step.question.iter().for_each(|question| say(format!("  prompt:\n{}", question.prompt)));
    }
    say(format!(
        "{} planned, at an estimated cost of ${estimated_cost_usd:.4}. Nothing was changed.",
        counted(plan.groups.len(), "locator")
    ));
    Ok(())
}
