//! Turns queued cases into proven edits, in three stages.
//!
//! `plan` groups the cases by where their selector is written. `prove` moves each group on through `replay`s
//! and questions to a model until it is settled. `write` works out the edits, and stores and applies them.
//! An edit with a question waits as part of an `app_change` until a person gives a verdict.

pub mod app_change;
pub mod marks;
pub mod plan;
pub mod prove;
pub mod record;
pub mod replay;
pub mod witness;
pub mod worktree;
pub mod write;

pub use self::record::{Repair, stored};
pub use self::worktree::text_digest;
pub use self::write::deliver::changes;
