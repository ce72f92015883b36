//! Proves or rules out each candidate by running its tests again.

mod assess;
pub mod bystanders;
mod guess;
pub mod judge;
mod passes;
pub mod prover;
mod question;
mod rule_out;
mod skipping;
mod spare;
mod unrecorded;
