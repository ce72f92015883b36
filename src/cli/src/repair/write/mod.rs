//! Turns what was proven into edits of the source and the registry.

pub mod conclude;
pub mod deliver;
pub mod patched;
pub mod recordings;
mod undo;
pub mod verdicts;
