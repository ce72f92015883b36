//! `self-heal run` and `validate`: pay heals back with edits that the tests themselves have proven.

mod dry_run;
mod show;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

use self_heal_core::store::{CaseId, CaseState, repository_of};

use self::show::Summary;
use crate::failure::Failure;
use crate::model_pick::{self, Proposer};
use crate::repair::plan::backlog::{Backlog, case_id};
use crate::repair::prove::prover::Prover;
use crate::repair::record::Need;
use crate::repair::replay::Replayer;
use crate::repair::write::{conclude, deliver};
use crate::repair::{Repair, app_change, witness, worktree};
use crate::rewrite::Sources;
use crate::terminal::remark;
use crate::{here, interrupt, test_command};

/// The options of `self-heal run`.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Apply the diff to the working tree. A proposal waits until it is accepted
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
    /// Replay a proposal or a model's pick even if its action cannot be undone
    #[arg(long)]
    allow_destructive: bool,
    #[command(flatten)]
    model: model_pick::Options,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Run these tests first, to queue what is broken
    #[arg(last = true, conflicts_with = "dry_run", value_name = "TEST COMMAND")]
    tests: Vec<String>,
}

/// The options of `self-heal validate`.
#[derive(clap::Args)]
pub struct ValidateArgs {
    /// The case's id, as `self-heal queue` lists it
    #[arg(value_parser = case_id)]
    case: CaseId,
    /// Replay a proposal or a model's pick even if its action cannot be undone
    #[arg(long)]
    allow_destructive: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Gives each proposal what git says about its change.
fn call_witnesses(root: &Path, repairs: &mut [Repair]) {
    for change in app_change::group(repairs.iter().filter(|repair| repair.state == CaseState::Proposed)) {
        let members = change.repairs.iter().flat_map(|repair| &repair.cases).map(|it| &it.test_ref.file);
        let edited = change.repairs.iter().flat_map(|repair| repair.digests.keys());
        let tests: BTreeSet<&str> = members.chain(edited).map(String::as_str).collect();
        let (witness, cases) =
            (witness::find(root, change.element(), &tests), BTreeSet::from_iter(change.cases()));
        repairs.iter_mut().filter(|it| cases.contains(&it.id)).for_each(|it| it.witness.clone_from(&witness));
    }
}

/// Takes every open case to an end state, and prints or applies the diff.
pub fn run(args: &RunArgs) -> Result<ExitCode, Failure> {
    interrupt::watch();
    let project = here::project()?;
    let proposer = Proposer::new(&project, &args.model)?;
    let have_failed = !args.tests.is_empty() && !test_command::run(&args.tests, &here::folder()?, None)?;
    let (backlog, sources) = (Backlog::load(&project)?, Sources::under(&project.root));
    let replayer = Replayer::new(&project, &sources, args.allow_destructive);
    let mut prover = Prover::new(replayer, Some(&proposer), args.case.as_ref());
    prover.add(backlog.open_cases(&project, args.case.as_ref())?)?;
    if args.dry_run {
        return dry_run::show(&project, &proposer, &prover.attempts, args.json).map(|()| ExitCode::SUCCESS);
    }
    let stamp = worktree::stamp(&project.root);
    let means =
        [proposer.has_key().then_some(Need::Model), args.allow_destructive.then_some(Need::Permission)];
    let means = Vec::from_iter(means.into_iter().flatten());
    backlog.resume(&mut prover.attempts, &stamp.all, args.write && !args.model.escalate, &means);
    let settled = prover.settle();

    let (stamp, needs_undo) = (stamp.after_replays(&project.root), args.write && !args.allow_dirty);
    let written = needs_undo.then_some(backlog.earlier.as_slice());
    let mut repairs = conclude::conclude(&project, &sources, &prover.attempts, &stamp, written)?;
    call_witnesses(&project.root, &mut repairs);
    let settled = settled.and_then(|()| interrupt::check());
    repairs.iter_mut().for_each(|repair| repair.interrupted = settled.is_err());
    deliver::keep(&project, &repairs, &backlog.earlier)?;
    settled?;

    let mut summary = Summary::of(&project, repairs)?;
    if args.write {
        deliver::write(&project, &mut summary.repairs, &summary.changes)?;
    }
    (summary.written, summary.cost_usd) = (args.write && !summary.changes.is_empty(), proposer.spent_usd());
    summary.print(args.json);
    if have_failed && summary.repairs.is_empty() {
        remark(
            "The tests failed, and queued no locator. Only one that a green run has recorded can be repaired.",
        );
    }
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
    let replayer = Replayer::new(&project, &sources, args.allow_destructive);
    let mut prover = Prover::new(replayer, None, Some(&args.case));
    prover.add(backlog.open_cases(&project, Some(&args.case))?)?;
    for attempt in &mut prover.attempts {
        if let Some(earlier) =
            backlog.repair_of(attempt.id()).filter(|earlier| earlier.model.is_some() && earlier.new.is_some())
        {
            attempt.adopt(earlier);
        }
    }
    prover.settle()?;
    let mut repairs = conclude::conclude(&project, &sources, &prover.attempts, "", None)?;
    call_witnesses(&project.root, &mut repairs);
    Summary { is_stored: false, ..Summary::of(&project, repairs)? }.print(args.json);
    Ok(ExitCode::SUCCESS)
}
