//! `self-heal mark`: keeps a person's verdict on a candidate in the registry, from where it reaches CI.

use std::process::ExitCode;

use self_heal_core::locator::Chain;
use self_heal_core::store::{Case, CaseId, CaseState, Mark, Review};
use serde_json::json;

use crate::failure::Failure;
use crate::here;
use crate::repair::marks::{Proven, is_overtaken};
use crate::repair::plan::backlog::{Backlog, case_id, unknown_case};
use crate::repair::write::verdicts::keep_marks;
use crate::terminal::{counted, say, say_json};

/// The options of `self-heal mark`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("review").required(true))]
pub struct Args {
    /// The case's id, as `self-heal queue` lists it
    #[arg(value_parser = case_id)]
    case: CaseId,
    /// The candidate is the right element
    #[arg(long, group = "review")]
    accepted: bool,
    /// It is not: never heal to it or propose it again
    #[arg(long, group = "review")]
    rejected: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let project = here::project()?;
    let backlog = Backlog::load(&project)?;
    let review = if args.accepted { Review::Accepted } else { Review::Rejected };
    let case = backlog.cases.iter().find(|case| case.id == args.case);
    // A test run that reopened the case may have healed to another element since.
    let has_healed_since =
        case.is_some_and(|case| case.state == CaseState::Open && !case.stand_ins.is_empty());
    let repair = backlog.repair_of(&args.case).filter(|repair| {
        let is_same =
            |case: &Case| case.stand_ins.iter().any(|stand_in| repair.selectors.contains(&stand_in.link));
        !repair.selectors.is_empty()
            && (!has_healed_since || case.is_some_and(|case| is_same(case) && !is_overtaken(repair, case)))
    });
    let marks: Vec<(String, Mark)> = match (repair, case) {
        (Some(repair), _) => match Proven::read(&project)?.change_of(&args.case) {
            Some(change) => change.marks(review),
            None => repair.marks(review),
        },
        (None, Some(case)) => {
            let asks_the_same = |other: &&Case| {
                other.id != case.id
                    && other.proposal().is_some()
                    && other.verdict.question == case.verdict.question
            };
            let cases = std::iter::once(case).chain(backlog.cases.iter().filter(asks_the_same));
            cases.map(|case| (case.test_ref.file.clone(), case.mark(review))).collect()
        }
        (None, None) => return Err(unknown_case(&args.case)),
    };
    let Some(candidate) = marks[0].1.selectors.first().cloned().map(Chain::from) else {
        let problem = format!("case {} has no candidate to judge", args.case);
        return Err(Failure::bad_input(problem, "`npx self-heal run` looks for one."));
    };
    keep_marks(&project, &marks)?;
    if args.json {
        let cases: Vec<&CaseId> = marks.iter().map(|(_, mark)| &mark.case_id).collect();
        say_json(&json!({ "review": review, "candidate": candidate.to_string(), "cases": cases }));
        return Ok(ExitCode::SUCCESS);
    }
    let verdict = if args.accepted { "Accepted" } else { "Rejected" };
    say(format!(
        "{verdict} {candidate} for {}. Commit the registry to share this.",
        counted(marks.len(), "case")
    ));
    if let Some(written) = repair.filter(|repair| args.rejected && repair.written_at.is_some()) {
        let files = Vec::from_iter(written.digests.keys().map(String::as_str)).join(", ");
        say(format!("The repair is already written; undo it in {files}."));
    } else if args.accepted
        && marks[0].1.question.is_some()
        && repair.is_none_or(|it| it.written_at.is_none())
    {
        say("`npx self-heal run --write` writes it.");
    }
    Ok(ExitCode::SUCCESS)
}
