//! Turns queued cases into proven edits, in three stages.
//!
//! `plan` groups the cases by where their selector is written. `prove` moves each group on through `replay`s
//! and questions to a model until it is settled. `write` works out the edits, and stores and applies them.

pub mod plan;
pub mod prove;
pub mod record;
pub mod replay;
pub mod worktree;
pub mod write;

pub use self::record::{Repair, proven, stored};
pub use self::worktree::text_digest;
pub use self::write::deliver::changes;
