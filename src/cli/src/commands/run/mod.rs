//! `self-heal run` and `validate`: pay heals back with edits that the tests themselves have proven.

mod dry_run;
mod show;

use std::collections::HashSet;
use std::fs;
use std::process::ExitCode;

use self_heal_core::store::{CaseId, CaseState, Project, repository_of};

use self::show::Summary;
use crate::failure::Failure;
use crate::model_pick::{self, Proposer};
use crate::repair::plan::backlog::{Backlog, case_id};
use crate::repair::prove::prover::Prover;
use crate::repair::write::{conclude, deliver};
use crate::repair::{Repair, worktree};
use crate::rewrite::{FileChange, Sources};
use crate::terminal::remark;
use crate::{here, interrupt};

/// The options of `self-heal run`.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Apply the diff to the working tree
    #[arg(long, conflicts_with = "dry_run")]
    write: bool,
    /// Show the plan, the prompts and the estimated cost, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Repair only this case, with the others of its test
    #[arg(long, value_name = "ID", value_parser = case_id)]
    case: Option<CaseId>,
    /// Write to files that are untracked or have uncommitted edits too
    #[arg(long, requires = "write")]
    allow_dirty: bool,
    /// Replay a model's pick even if its action cannot be undone
    #[arg(long)]
    allow_destructive: bool,
    #[command(flatten)]
    model: model_pick::Options,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The options of `self-heal validate`.
#[derive(clap::Args)]
pub struct ValidateArgs {
    /// The case's id, as `self-heal queue` lists it
    #[arg(value_parser = case_id)]
    case: CaseId,
    /// Replay a model's pick even if its action cannot be undone
    #[arg(long)]
    allow_destructive: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn changes_on_disk(project: &Project, repairs: &[Repair]) -> Result<Vec<FileChange>, Failure> {
    let repaired: Vec<&Repair> =
        repairs.iter().filter(|repair| repair.state == CaseState::Repaired).collect();
    deliver::source_changes(&repaired, |file| fs::read_to_string(project.root.join(file)))
}

/// Takes every open case to an end state, and prints or applies the diff.
pub fn run(args: &RunArgs) -> Result<ExitCode, Failure> {
    interrupt::watch();
    let project = here::project()?;
    let proposer = Proposer::new(&project, &args.model)?;
    let (backlog, sources) = (Backlog::load(&project)?, Sources::under(&project.root));
    let mut prover = Prover {
        project: &project,
        sources: &sources,
        proposer: Some(&proposer),
        focus: args.case.as_ref(),
        allow_destructive: args.allow_destructive,
        attempts: Vec::new(),
        discovered: HashSet::new(),
    };
    prover.add(backlog.open_cases(&project, args.case.as_ref())?)?;
    if args.dry_run {
        return dry_run::show(&project, &proposer, &prover.attempts, args.json).map(|()| ExitCode::SUCCESS);
    }
    let stamp = worktree::stamp(&project.root);
    backlog.resume(&mut prover.attempts, &stamp, args.write && !args.model.escalate);
    let settled = prover.settle();

    let needs_undo = args.write && !args.allow_dirty;
    let mut repairs = conclude::conclude(&project.root, &sources, &prover.attempts, &stamp, needs_undo);
    let settled = settled.and_then(|()| interrupt::check());
    repairs.iter_mut().for_each(|repair| repair.interrupted = settled.is_err());
    deliver::keep(&project, &repairs, &backlog.earlier)?;
    settled?;

    let changes = changes_on_disk(&project, &repairs)?;
    if args.write {
        deliver::write(&project, &mut repairs, &changes)?;
    }
    let mut summary = Summary::of(&repairs, changes.iter().map(FileChange::diff).collect());
    (summary.written, summary.cost_usd) = (args.write && !changes.is_empty(), proposer.spent_usd());
    summary.print(args.json);
    if summary.written && needs_undo && repository_of(&project.root).is_none() {
        remark("This project is not in git. Keep the diff if you may want to undo the edits.");
    }
    proposer.failure().map_or(Ok(ExitCode::SUCCESS), Err)
}

/// Proves one case's candidate afresh. It asks no model and stores no result.
pub fn validate(args: &ValidateArgs) -> Result<ExitCode, Failure> {
    interrupt::watch();
    let project = here::project()?;
    let (backlog, sources) = (Backlog::load(&project)?, Sources::under(&project.root));
    let mut prover = Prover {
        project: &project,
        sources: &sources,
        proposer: None,
        focus: Some(&args.case),
        allow_destructive: args.allow_destructive,
        attempts: Vec::new(),
        discovered: HashSet::new(),
    };
    prover.add(backlog.open_cases(&project, Some(&args.case))?)?;
    for attempt in &mut prover.attempts {
        if let Some(earlier) =
            backlog.repair_of(attempt.id()).filter(|earlier| earlier.model.is_some() && earlier.new.is_some())
        {
            attempt.adopt(earlier);
        }
    }
    prover.settle()?;
    let repairs = conclude::conclude(&project.root, &sources, &prover.attempts, "", false);
    let diff = changes_on_disk(&project, &repairs)?.iter().map(FileChange::diff).collect();
    Summary::of(&repairs, diff).print(args.json);
    Ok(ExitCode::SUCCESS)
}
