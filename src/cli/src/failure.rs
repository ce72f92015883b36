//! Every way in which the command itself can fail, each with an exit code and a next step.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use self_heal_core::config::ConfigError;
use self_heal_core::store::StoreError;

use crate::terminal::printable;

/// A failure of the tool. A case that stays unrepaired is a result, not one of these.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{problem}")]
    BadInput { problem: String, fix: String },
    #[error("cannot use {}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    /// Something that the user gave us cannot be used.
    pub fn bad_input(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::BadInput { problem: problem.into(), fix: fix.into() }
    }

    /// For `map_err`: names the path that an I/O error is about.
    pub fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }

    fn exit_code_and_fix(&self) -> (u8, &str) {
        match self {
            Self::BadInput { fix, .. } => (2, fix),
            Self::File { .. } | Self::Store(StoreError::Io { .. }) => {
                (3, "Check the path, its permissions and the free disk space.")
            }
            Self::Store(_) => (3, "The file was left as it is."),
            Self::Config(_) => (2, "Correct the config and run the command again."),
            Self::Interrupted => (130, "Finished work is kept. Run the command again to go on."),
        }
    }

    /// What the user can do about it.
    pub fn next_step(&self) -> &str {
        self.exit_code_and_fix().1
    }

    /// Prints the failure with its next step, and gives the exit code.
    pub fn report(&self) -> ExitCode {
        let (code, fix) = self.exit_code_and_fix();
        eprintln!("self-heal: {}\n{}", printable(&self.to_string()), printable(fix));
        ExitCode::from(code)
    }
}
