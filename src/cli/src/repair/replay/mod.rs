//! Runs tests again through their own runner, with candidates in the place of broken links.

mod command;
mod notes;
mod watch;

use std::collections::BTreeSet;
use std::time::Duration;
use std::{env, fs};

use self_heal_core::config::Config;
use self_heal_core::replay::{ReplayPlan, Swap};
use self_heal_core::store::{Case, Project, Runner};

pub use self::command::{Target, distinct};
pub use self::notes::{Runs, Seen, TestKey, TestResult, TestRun, key};
use self::watch::Watch;
use crate::child::{self, Echo, Ending, Finished};
use crate::failure::Failure;
use crate::rewrite::Sources;
use crate::terminal::{counted, remark};
use crate::{here, interrupt};

const LEFT_OUT: &str = "the runner left the test out, or ran it without self-heal; if it is skipped, enable it, \
    and if it is deleted, delete its case from the queue's folder";

/// Why tests are run again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// To see them pass with the candidates.
    Prove,
    /// To have healing queue the locators that break further on.
    Discover,
    /// To see them fail without a step that is in doubt.
    Skip,
    /// To see that a shared locator is not needed as it is.
    Spare,
    /// To see whether tests without a recording need the same edit.
    Spread,
}

impl Aim {
    fn doing(self) -> &'static str {
        match self {
            Self::Prove => "with healing off",
            Self::Discover => "to find further broken locators",
            Self::Skip => "without the step in question",
            Self::Spare => "that may share a repaired locator",
            Self::Spread => "without a recording, for the same selector",
        }
    }
}

/// What every replay of one run shares.
pub struct Replayer<'s> {
    pub project: &'s Project,
    pub sources: &'s Sources,
    pub allow_destructive: bool,
    /// The files whose tests have turned out to need those before them.
    pub whole_files: BTreeSet<String>,
}

impl<'s> Replayer<'s> {
    pub fn new(project: &'s Project, sources: &'s Sources, allow_destructive: bool) -> Self {
        Self { project, sources, allow_destructive, whole_files: BTreeSet::new() }
    }

    /// Whether a test of this file runs with all the others in it.
    pub fn runs_whole(&self, file: &str) -> bool {
        self.whole_files.contains(file) || self.sources.has_serial_group(file)
    }

    /// Whether the runner leaves out the tests before the case's own. A script cannot.
    pub fn runs_alone(&self, case: &Case) -> bool {
        case.rerun.runner != Runner::Script && !self.runs_whole(&case.test_ref.file)
    }

    /// Runs the targets. The result has a run for each of them, and for other tests that ran along.
    pub fn replay(&self, aim: Aim, swaps: &[Swap], targets: &[Target]) -> Result<Runs, Failure> {
        if targets.is_empty() {
            return Ok(Runs::new());
        }
        remark(format!("Replaying {} {}", counted(targets.len(), "test"), aim.doing()));
        let mut watch = Watch::new(targets.len());
        let mut runs = Runs::new();
        let completed = |it: &Target| Target {
            with_its_file: it.with_its_file || self.runs_whole(&it.test.file),
            ..it.clone()
        };
        for batch in command::batches(&Vec::from_iter(targets.iter().map(completed))) {
            interrupt::check()?;
            runs.extend(self.run_batch(aim, swaps, &batch, &mut watch)?);
        }
        Ok(runs)
    }

    fn run_batch(
        &self,
        aim: Aim,
        swaps: &[Swap],
        batch: &[&Target],
        watch: &mut Watch,
    ) -> Result<Runs, Failure> {
        let Self { project, sources, allow_destructive, .. } = *self;
        let scratch = tempfile::tempdir().map_err(Failure::at(env::temp_dir()))?;
        let (plan_path, notes) = (scratch.path().join("plan.json"), scratch.path().join("notes"));
        fs::create_dir(&notes).map_err(Failure::at(&notes))?;
        let plan = ReplayPlan {
            judge: env::current_exe().map_err(Failure::at("self-heal"))?,
            cwd: here::folder()?,
            root: project.root.clone(),
            notes,
            files: batch.iter().map(|target| target.test.file.clone()).collect(),
            swaps: swaps.to_vec(),
        };
        let json = serde_json::to_vec(&plan).map_err(std::io::Error::from);
        json.and_then(|json| fs::write(&plan_path, json)).map_err(Failure::at(&plan_path))?;

        let options = Config::load(&project.root, &project.root.join(&batch[0].rerun.cwd), None)?.replay;
        let finished =
            command::command(project, &options.command, batch, scratch.path()).and_then(|mut command| {
                command
                    .env("SELF_HEAL_REPLAY", &plan_path)
                    .env("SELF_HEAL", if aim == Aim::Discover { "frozen" } else { "off" });
                command.env("SELF_HEAL_ALLOW_DESTRUCTIVE", if allow_destructive { "1" } else { "0" });
                let timeout = Duration::from_millis(options.timeout_ms);
                watch
                    .during(&plan.notes, batch, |idle| {
                        child::run_until(&mut command, || idle() > timeout, Echo::Silent)
                    })
                    .map_err(|error| format!("cannot start {}: {error}", command.get_program().display()))
            });
        let trouble = match &finished {
            Err(problem) => problem.clone(),
            Ok(Finished { ending: Ending::Interrupted, .. }) => return Err(Failure::Interrupted),
            Ok(Finished { ending: Ending::TimedOut, .. }) => {
                format!(
                    "no test of the replay ended for {} ms, the limit of `replay.timeoutMs`",
                    options.timeout_ms
                )
            }
            Ok(Finished { output, .. }) => {
                format!("the runner did not run the test to its end: {}", notes::gist(output))
            }
        };
        interrupt::check()?;
        let mut runs = notes::read_all(&plan.notes, &trouble)?;
        let ran_what_it_has = finished.is_ok_and(|Finished { ending, output }| {
            ending == Ending::Exited(0) || output.contains("No tests found")
        });
        let others_ran = !runs.is_empty();
        for Target { test, .. } in batch {
            runs.entry(key(test)).or_insert_with(|| {
                let result = if (ran_what_it_has || others_ran) && sources.lacks_test(&test.file, &test.title)
                {
                    TestResult::Missing
                } else {
                    TestResult::NoResult(if ran_what_it_has { LEFT_OUT.into() } else { trouble.clone() })
                };
                TestRun { test: test.clone(), result, aided: false, seen: Vec::new() }
            });
        }
        Ok(runs)
    }
}
