//! `self-heal calibrate`: fits the matcher's weights, and scores each UI with weights that never saw it.

mod examples;
mod fit;
mod marks;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;
use self_heal_core::matching::Weights;
use self_heal_core::policy::Settings;
use self_heal_core::store::Project;
use serde::Serialize;

use self::examples::examples;
use self::fit::{Example, fit, tempered};
use crate::evaluation::pages::Sources;
use crate::evaluation::results::Results;
use crate::evaluation::trial::{Trial, trials};
use crate::evaluation::{self, table};
use crate::failure::Failure;
use crate::here;
use crate::terminal::{progress, say, say_json};

/// With many test files, this many groups of them are left out in turn.
const MARK_GROUPS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Also fit to the pages in this folder, without scoring them
    #[arg(long, value_name = "FOLDER", requires = "folders")]
    with: Vec<PathBuf>,
    /// Write the weights to this file, as the `weights` option takes them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write the calibration plot, as SVG
    #[arg(long, value_name = "FILE", requires = "folders")]
    plot: Option<PathBuf>,
    /// Print the weights and the figures as JSON
    #[arg(long)]
    json: bool,
}

/// How often the resolver does as people said.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Agreement {
    marks: usize,
    followed_before: usize,
    /// With each test file left out of the fit.
    followed_after: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Calibration {
    weights: Weights,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<Results>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agreement: Option<Agreement>,
}

/// Weights for each group from the examples of all others, and under `None` from every example.
fn fit_without_each<G: Ord + Clone + Send + Sync>(
    examples: &[(G, Example)],
    groups: BTreeSet<G>,
    prior: &Weights,
) -> BTreeMap<Option<G>, Weights> {
    let groups: Vec<_> = groups.into_iter().map(Some).chain([None]).collect();
    let bar = progress("Fitting", groups.len());
    let fit_without = |group: Option<G>| {
        let others = examples.iter().filter(|(other, _)| Some(other) != group.as_ref());
        let weights = fit(&others.map(|(_, example)| example).collect::<Vec<_>>(), prior);
        bar.inc(1);
        (group, weights)
    };
    let fitted = groups.into_par_iter().map(fit_without).collect();
    bar.finish_and_clear();
    fitted
}

fn on_pages(args: &Args, project: &Project) -> Result<Calibration, Failure> {
    let extra = trials(args.sources.load(&args.with, &project.config)?)?;
    let trials = trials(args.sources.load(&args.sources.folders, &project.config)?)?;
    let settings =
        |weights: &Weights| Settings { weights: weights.clone(), ..Settings::from(&project.config) };
    let prior = settings(&Weights::prior());
    let examples_of = |trial: &Trial| {
        examples(trial, &prior).into_iter().map(|it| (trial.ui.clone(), it)).collect::<Vec<_>>()
    };
    let examples: Vec<_> = trials.par_iter().chain(&extra).flat_map_iter(examples_of).collect();
    let mut fitted =
        fit_without_each(&examples, trials.iter().map(|it| it.ui.clone()).collect(), &prior.weights);
    fitted.values_mut().for_each(|weights| *weights = tempered(weights));
    let scored = trials.par_iter().map(|trial| trial.score(&settings(&fitted[&Some(trial.ui.clone())])));
    Ok(Calibration {
        weights: fitted[&None].clone(),
        left_out: Some(Results::of(scored.collect())),
        agreement: None,
    })
}

fn on_marks(project: &Project) -> Result<Calibration, Failure> {
    let (judged, current) = (marks::judged(project)?, Settings::from(&project.config));
    if judged.is_empty() {
        return Err(Failure::bad_input(
            "no queued heal has been accepted or rejected",
            "Judge some with `self-heal mark`, or name a folder of labelled pages.",
        ));
    }
    let files: BTreeSet<_> = judged.iter().map(|it| &it.case.test_ref.file).collect();
    let group =
        |it: &marks::Judged| files.range::<&String, _>(..&it.case.test_ref.file).count() % MARK_GROUPS;
    let examples: Vec<_> =
        judged.par_iter().filter_map(|it| Some((group(it), it.example(&current)?))).collect();
    // From the shipped weights, so that the same marks do not count again on each run.
    let fitted = fit_without_each(&examples, judged.iter().map(group).collect(), &Weights::default());
    let without =
        |it: &marks::Judged| Settings { weights: fitted[&Some(group(it))].clone(), ..current.clone() };
    let agreement = Agreement {
        marks: judged.len(),
        followed_before: judged.par_iter().filter(|it| it.is_followed(&current)).count(),
        followed_after: judged.par_iter().filter(|it| it.is_followed(&without(it))).count(),
    };
    Ok(Calibration { weights: fitted[&None].clone(), left_out: None, agreement: Some(agreement) })
}

fn print(calibration: &Calibration, weights: &str) {
    if let Some(results) = &calibration.left_out {
        table::lines(results).iter().for_each(say);
        say("Each UI was scored with weights fitted to the others.");
    }
    if let Some(Agreement { marks, followed_before, followed_after }) = calibration.agreement {
        say(format!("The resolver does as you said on {followed_before} of {marks} marks."));
        say(format!("Calibrated with each test file left out of the fit, it does on {followed_after}."));
    }
    say(format!("\nFor self-healing.config.json:\n\"weights\": {weights}"));
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let project = here::project()?;
    let calibration =
        if args.sources.folders.is_empty() { on_marks(&project)? } else { on_pages(args, &project)? };
    crate::interrupt::check()?;
    let weights = serde_json::to_value(&calibration.weights).expect("weights have only string keys");
    match args.json {
        true => say_json(&calibration),
        false => print(&calibration, &weights.to_string()),
    }
    if let Some(file) = &args.out {
        std::fs::write(file, format!("{weights:#}\n")).map_err(Failure::at(file))?;
    }
    calibration
        .left_out
        .iter()
        .try_for_each(|results| evaluation::write_plot(results, args.plot.as_deref()))?;
    Ok(ExitCode::SUCCESS)
}
