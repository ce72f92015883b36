//! `self-heal eval`: scores the matcher and the policy on labelled before-and-after pages.

use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;
use self_heal_core::policy::Settings;

use crate::evaluation::pages::Sources;
use crate::evaluation::results::Results;
use crate::evaluation::{table, trial, write_plot};
use crate::failure::Failure;
use crate::here;
use crate::terminal::{progress, say, say_json};

#[derive(clap::Args)]
#[command(mut_arg("folders", |folders| folders.required(true)))]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Also write the calibration plot, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print the figures and the misses as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let config = here::project()?.config;
    let (trials, settings) =
        (trial::trials(args.sources.load(&args.sources.folders, &config)?)?, Settings::from(&config));
    let bar = progress("Matching", trials.len());
    let scored = trials.par_iter().map(|trial| trial.score(&settings)).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    crate::interrupt::check()?;
    let results = Results::of(scored);
    match args.json {
        true => say_json(&results),
        false => table::lines(&results).iter().for_each(say),
    }
    write_plot(&results, args.plot.as_deref())?;
    Ok(ExitCode::SUCCESS)
}
