//! Which cases a run takes on, and how they are grouped.

pub mod agree;
pub mod attempt;
pub mod backlog;
pub mod group;
