//! `self-heal review`: puts each change to the app to a person, and carries out the answer.

mod card;
mod walk;

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use self_heal_core::store::{CaseId, CaseState, Mark, Project};
use serde::Serialize;

use self::card::Card;
use crate::failure::Failure;
use crate::repair::app_change::{self, AppChange, Briefing};
use crate::repair::marks::{Marks, Proven};
use crate::repair::plan::backlog::{case_id, unknown_case};
use crate::repair::write::verdicts::drop_marks;
use crate::terminal::{counted, one_line, say, say_json, warn};
use crate::{here, interrupt, repair};

/// The options of `self-heal review`.
#[derive(clap::Args)]
pub struct Args {
    /// Accept the proposals of these cases, and write their edits
    #[arg(long, value_name = "CASE", num_args = 1.., value_delimiter = ',', value_parser = case_id)]
    accept: Vec<CaseId>,
    /// Reject the proposals of these cases: never heal to them or propose them again
    #[arg(long, value_name = "CASE", num_args = 1.., value_delimiter = ',', value_parser = case_id)]
    reject: Vec<CaseId>,
    /// Accept every proposal that waits, but for those of --reject
    #[arg(long)]
    accept_all: bool,
    /// Take back the verdicts on these cases, and their edits
    #[arg(long, value_name = "CASE", num_args = 1.., value_delimiter = ',', value_parser = case_id)]
    undo: Vec<CaseId>,
    /// Print the result as JSON, and ask nothing
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Answer {
    Accept,
    Reject,
    Undo,
}

impl Answer {
    /// Carries it out, and says so in one line.
    fn give(self, change: &mut AppChange, project: &Project) -> Result<String, Failure> {
        let (files, id) = (change.edited_files(), change.id().clone());
        match self {
            Self::Accept => change.accept(project).map(|()| format!("Accepted {id}, and edited {files}.")),
            Self::Reject => change
                .reject(project)
                .map(|()| format!("Rejected {id}. Its tests fail until the app is mended.")),
            Self::Undo => change.undo(project).map(|()| format!("Took back the verdict on {id}.")),
        }
    }
}

/// What the command did, and what is left.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Reviewed {
    /// Those that still wait.
    proposals: Vec<Briefing>,
    accepted: Vec<Briefing>,
    rejected: Vec<Briefing>,
    undone: Vec<CaseId>,
    /// The cases with a question that `run` has not proven.
    unproven: Vec<CaseId>,
}

/// The marks that answer the same question as the case's. After a rejection, `run` keeps no proposal to name them.
fn marks_like(project: &Project, case: &CaseId) -> Result<Vec<(String, Mark)>, Failure> {
    let files = project.registry().read_all()?.items;
    let marks = || files.iter().flat_map(|it| it.marks.iter().map(|mark| (it.file.clone(), mark.clone())));
    let own: Vec<Mark> = marks().map(|(_, mark)| mark).filter(|mark| mark.case_id == *case).collect();
    let is_like = |mark: &Mark, own: &Mark| {
        own.question.is_some() && (own.review, &own.question) == (mark.review, &mark.question)
    };
    Ok(marks()
        .filter(|(_, mark)| mark.case_id == *case || own.iter().any(|own| is_like(mark, own)))
        .collect())
}

fn no_proposal(project: &Project, case: &CaseId) -> Failure {
    match project.queue().case(case) {
        Ok(None) => unknown_case(case),
        _ => Failure::bad_input(
            format!("case {case} has no proven proposal"),
            "`npx self-heal run` proves proposals; `npx self-heal mark` judges any candidate.",
        ),
    }
}

/// The answers that the flags give. Nothing is done unless every case is known and has one answer.
fn answers(args: &Args, project: &Project, proven: &Proven) -> Result<Vec<(Answer, AppChange)>, Failure> {
    let mut answers: Vec<(Answer, AppChange)> = Vec::new();
    for (answer, cases) in
        [(Answer::Undo, &args.undo), (Answer::Reject, &args.reject), (Answer::Accept, &args.accept)]
    {
        for case in cases {
            let change = match proven.change_of(case) {
                Some(change) => change,
                None if answer == Answer::Undo && !marks_like(project, case)?.is_empty() => continue,
                None => return Err(no_proposal(project, case)),
            };
            match answers.iter().find(|(_, known)| known.id() == change.id()) {
                None => answers.push((answer, change)),
                Some((earlier, _)) if *earlier == answer => {}
                Some(_) => {
                    let problem =
                        format!("case {case} gets two answers, to: {}", one_line(&change.element().question));
                    return Err(Failure::bad_input(problem, "One answer covers every case of a change."));
                }
            }
        }
    }
    let mut others = if args.accept_all { app_change::group(&proven.proposals) } else { Vec::new() };
    others.retain(|change| answers.iter().all(|(_, known)| known.id() != change.id()));
    answers.extend(others.into_iter().map(|change| (Answer::Accept, change)));
    Ok(answers)
}

fn unproven(project: &Project) -> Result<Vec<CaseId>, Failure> {
    let (proven, mut marks, mut cases) = (Proven::read(project)?, Marks::of(project), Vec::new());
    let members = proven.proposals.iter().chain(&proven.repairs).flat_map(|repair| &repair.cases);
    let known: HashSet<&CaseId> = members.map(|member| &member.id).collect();
    for case in project.queue().each_case()?.flatten() {
        let is_due = matches!(case.state, CaseState::Open | CaseState::Deferred | CaseState::TransientError);
        if is_due
            && case.proposal().is_some()
            && !known.contains(&case.id)
            && !marks.rejected(&case.test_ref.file, &case.key)?.contains(&case.stand_ins[0].link)
        {
            cases.push(case.id);
        }
    }
    Ok(cases)
}

fn say_next_steps(project: &Project, reviewed: &Reviewed, has_answered: bool) -> Result<(), Failure> {
    match reviewed.proposals.len() {
        0 if has_answered => {}
        0 => say("No proposal is waiting for a review."),
        waiting => say(format!(
            "{} left. Answer in a terminal, or with --accept <case…>, --reject <case…> or --accept-all.",
            counted(waiting, "proposal")
        )),
    }
    if !reviewed.unproven.is_empty() {
        say(format!(
            "{} with a question must be proven first: `npx self-heal run`.",
            counted(reviewed.unproven.len(), "case")
        ));
    }
    let unwritten =
        Proven::read(project)?.repairs.iter().filter(|repair| repair.written_at.is_none()).count();
    if unwritten > 0 {
        say(format!("{} to write: `npx self-heal run --write`.", counted(unwritten, "proven repair")));
    }
    if has_answered {
        say(
            "Commit the edits with .self-heal/registry. `npx self-heal review --undo <case>` takes a verdict back.",
        );
    }
    Ok(())
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    interrupt::watch();
    let project = here::project()?;
    let stored = repair::stored(&project)?;
    stored.problems.iter().for_each(warn);
    let (proven, mut reviewed) = (Proven::read(&project)?, Reviewed::default());
    let has_flags =
        args.accept_all || [&args.accept, &args.reject, &args.undo].iter().any(|it| !it.is_empty());
    let is_asking = !has_flags && !args.json && io::stdin().is_terminal() && io::stdout().is_terminal();

    // One file that has changed must not keep the other answers from being carried out.
    let mut failure = None;
    for (answer, mut change) in answers(args, &project, &proven)? {
        interrupt::check()?;
        let briefing = Card::of(&project, &change, &stored.items).briefing;
        match answer.give(&mut change, &project) {
            Ok(line) if !args.json => say(one_line(&line)),
            Ok(_) => {}
            Err(problem) => {
                failure.replace(problem).iter().for_each(warn);
                continue;
            }
        }
        match answer {
            Answer::Accept => reviewed.accepted.push(briefing),
            Answer::Reject => reviewed.rejected.push(briefing),
            Answer::Undo => reviewed.undone.extend(briefing.cases),
        }
    }
    for case in args.undo.iter().filter(|case| proven.change_of(case).is_none()) {
        let marks = marks_like(&project, case)?;
        drop_marks(&project, &marks)?;
        reviewed.undone.extend(marks.into_iter().map(|(_, mark)| mark.case_id));
        if !args.json {
            say(format!("Took back the verdict on {case}."));
        }
    }
    let has_answered = match is_asking {
        true => walk::walk(&project, app_change::group(&proven.proposals), &stored.items)?,
        false => !(reviewed.accepted.is_empty() && reviewed.rejected.is_empty()),
    };

    let waiting = app_change::group(&Proven::read(&project)?.proposals);
    for (index, change) in waiting.iter().enumerate() {
        let card = Card::of(&project, change, &stored.items);
        if !(has_flags || is_asking || args.json) {
            card.show(index, waiting.len());
        }
        reviewed.proposals.push(card.briefing);
    }
    reviewed.unproven = unproven(&project)?;
    match args.json {
        true => say_json(&reviewed),
        false => say_next_steps(&project, &reviewed, has_answered)?,
    }
    failure.map_or(Ok(ExitCode::SUCCESS), Err)
}
