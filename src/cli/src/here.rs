//! Where the command was started.

use std::path::PathBuf;

use self_heal_core::store::Project;

use crate::failure::Failure;

/// The current folder.
pub fn folder() -> Result<PathBuf, Failure> {
    std::env::current_dir().map_err(Failure::at("."))
}

/// The project around the current folder.
pub fn project() -> Result<Project, Failure> {
    Ok(Project::discover(&folder()?)?)
}
