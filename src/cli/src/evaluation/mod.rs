//! Scores verdicts on labelled before-and-after pages, for `eval` and `calibrate`.

mod browser;
pub mod condition;
mod corpus;
pub mod pages;
mod path;
mod plot;
pub mod results;
pub mod table;
pub mod trial;

use std::path::Path;

use self::results::Results;
use crate::failure::Failure;

/// Writes the calibration plot, if one is wanted.
pub fn write_plot(results: &Results, file: Option<&Path>) -> Result<(), Failure> {
    file.map_or(Ok(()), |file| {
        std::fs::write(file, plot::svg(&results.calibration)).map_err(Failure::at(file))
    })
}
